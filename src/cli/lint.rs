//! `skillcheck lint`.

use skillcheck::audit::Lint;
use skillcheck::model::Threshold;
use skillcheck::{Auditor, Scope};

use super::{Outcome, Reporting, Selection};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args) -> Outcome {
    let auditor = Auditor { scope: Scope::Lint(Lint::default()), ..Auditor::default() };
    let found = args.selection.find(&auditor.rules)?;
    args.reporting.run(auditor, &found, Threshold::Medium)
}
