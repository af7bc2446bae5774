//! The driver: runs the stages in order, over one entry or thousands.

mod pipeline;

use crate::model::{Entry, SkillReport};
use crate::rules::Rules;

pub use crate::judge::spec::Lint;

/// How much of the audit to do.
#[derive(Clone, Debug, Default)]
pub enum Scope {
    #[default]
    Audit,
    /// Only the `spec/` rules.
    Lint(Lint),
}

#[derive(Default)]
pub struct Auditor {
    pub rules: Rules,
    pub scope: Scope,
}

impl Auditor {
    pub fn audit_entry(&self, mut entry: Entry) -> SkillReport {
        let opened =
            crate::unfold::file::open(std::mem::take(&mut entry.files), std::mem::take(&mut entry.obstacles));
        let frontmatters: Vec<_> = opened.documents.iter().map(crate::unfold::data::frontmatter).collect();
        let judgement =
            pipeline::judge(&opened, &frontmatters, entry.folder_name.as_deref(), &self.scope, &self.rules);
        let declared = opened.manifest.and_then(|id| frontmatters[id.0 as usize].text("name"));
        let name = declared.map(str::to_owned).or(entry.folder_name).unwrap_or_default();
        let mut report = SkillReport {
            path: entry.path,
            name,
            kind: entry.kind,
            provenance: entry.provenance,
            ..SkillReport::default()
        };
        crate::judge::locate::complete(&mut report, judgement, &opened, &self.rules);
        report
    }
}
