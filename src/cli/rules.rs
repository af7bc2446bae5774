//! `skillcheck rules`.

use skillcheck::Auditor;
use skillcheck::audit::samples;
use skillcheck::gate::suggestion;
use skillcheck::report::text::{count, visible};
use skillcheck::report::{Options, human, json, markdown};
use skillcheck::rules::catalog::Rule;

use super::audit::PlainFormat;
use super::trust::Trust;
use super::{Destination, Outcome, status};

#[derive(clap::Args)]
pub struct Args {
    /// A rule to explain, such as exec/download-and-run, or a family to list, such as exec
    id: Option<String>,
    /// Check that each rule fires on its `matches` and on none of its `spares`
    #[arg(long)]
    check: bool,
    #[arg(long, short, default_value = "human", conflicts_with = "check")]
    format: PlainFormat,
    #[command(flatten)]
    trust: Trust,
}

pub fn run(args: Args) -> Outcome {
    let auditor = args.trust.auditor(&[], false)?;
    let catalog = auditor.rules.catalog();
    let id = args.id.as_deref().map(|id| id.trim_end_matches(['/', '*']));
    let is_asked =
        |rule: &&Rule| id.is_none_or(|id| rule.id == id || rule.id.split('/').next() == Some(id));
    let rules: Vec<_> = catalog.iter().filter(is_asked).collect();
    if let Some(id) = id.filter(|_| rules.is_empty()) {
        let offer = suggestion(id, catalog.iter().map(|rule| rule.id.as_str()));
        return Err(format!("there is no rule `{id}`{offer}").into());
    }
    if args.check {
        let rules: Vec<_> = rules.into_iter().cloned().collect();
        return check(&rules, auditor);
    }
    let stdout = Destination::open(None)?;
    let options = stdout.adapt(Options::default());
    stdout.finish(|out| match (args.format, &rules[..]) {
        (PlainFormat::Human, [rule]) if id == Some(&rule.id) => {
            human::write_rule(rule, &options, out)
        }
        (PlainFormat::Human, _) => human::write_rule_list(&rules, &options, out),
        (PlainFormat::Json, _) => json::write_rules(&rules, out),
        (PlainFormat::Markdown, _) => markdown::write_rules(&rules, out),
    })?;
    status(false)
}

fn check(rules: &[Rule], mut auditor: Auditor) -> Outcome {
    let mut stdout = Destination::open(None)?;
    let mut faults = 0;
    for rule in rules {
        for fault in samples::check(rule, &mut auditor) {
            faults += 1;
            stdout.add(|out| writeln!(out, "{}", visible(&format!("{}: {fault}", rule.id))))?;
        }
    }
    let samples = rules
        .iter()
        .map(|rule| rule.matches.len() + rule.spares.len())
        .sum();
    let counts = [
        count(rules.len(), "rule"),
        count(samples, "sample"),
        count(faults, "fault"),
    ];
    stdout.finish(|out| writeln!(out, "{}", counts.join(", ")))?;
    status(faults > 0)
}
