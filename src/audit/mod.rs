//! The driver: runs the stages in order, over one entry or thousands.

mod pipeline;
mod run;
mod workers;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::judge::locate::{self, Locator, digest};
use crate::model::{Entry, Judgement, Opened, Place, Severity, Signal, SkillReport, Unread};
use crate::rules::Rules;
use crate::unfold;

pub use crate::judge::spec::Lint;

/// How much of the audit to do.
#[derive(Clone, Debug, Default)]
pub enum Scope {
    #[default]
    Audit,
    /// Only the `spec/` rules.
    Lint(Lint),
}

/// Audits skills. One auditor can be shared between threads and used any number of times.
#[derive(Default)]
pub struct Auditor {
    pub rules: Rules,
    pub scope: Scope,
    /// Whether locations get the line hashes that a SARIF report for GitHub carries.
    pub line_hashes: bool,
}

impl Auditor {
    /// Everything that can be said of an entry by itself. A panic ends here, as a blocking finding.
    fn examine(&self, path: &str, load: impl FnOnce() -> Entry) -> SkillReport {
        let mut report = SkillReport { path: path.to_owned(), ..SkillReport::default() };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.fill(&mut report, load()))) {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            self.record_failure(&mut report, cause.or(panic.downcast_ref::<&str>().copied()));
        }
        report
    }

    fn fill(&self, report: &mut SkillReport, entry: Entry) {
        report.files = digest::of_files(&entry);
        report.content_digest =
            digest::of_parts(report.files.iter().flat_map(|(path, digest)| [path.as_str(), digest]));
        report.name = entry.folder_name.clone().unwrap_or_default();
        report.kind = entry.kind;
        report.provenance = entry.provenance;
        let opened = unfold::file::open(entry.files, entry.obstacles);
        let frontmatters: Vec<_> = opened.documents.iter().map(unfold::data::frontmatter).collect();
        let field = |key| opened.manifest.and_then(|id| frontmatters[id.0 as usize].text(key));
        report.name = locate::presentable(field("name").unwrap_or(&report.name), &self.rules);
        report.description = self.rules.secrets().mask(field("description").unwrap_or_default()).into_owned();
        let judgement =
            pipeline::judge(&opened, &frontmatters, entry.folder_name.as_deref(), &self.scope, &self.rules);
        Locator::new(&opened, &self.rules, self.line_hashes).complete(report, judgement);
    }

    fn record_failure(&self, report: &mut SkillReport, cause: Option<&str>) {
        // The message of a panic can quote part of a secret, which masking would no longer recognise.
        let cause =
            cause.and_then(|cause| cause.split(['`', '"', '\'', '\n']).next()).unwrap_or("no cause given");
        let message = format!("skillcheck failed on this skill, so it was not audited: {}", cause.trim());
        let signal = Signal::new("coverage/internal-error", Place::File("SKILL.md".to_owned()), message);
        let judgement = Judgement {
            signals: vec![(Severity::High, signal)],
            capabilities: Vec::new(),
            unread: vec![Unread { file: ".".to_owned(), reason: "skillcheck failed".to_owned() }],
        };
        // With no digest of SKILL.md the fingerprint rests on that of the whole skill.
        let files = std::mem::take(&mut report.files);
        Locator::new(&Opened::default(), &self.rules, false).complete(report, judgement);
        report.files = files;
    }
}
