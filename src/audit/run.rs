//! A run over many entries, and the ways into it.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::{Auditor, workers};
use crate::judge::locate;
use crate::model::{Entry, Report, SkillReport, Summary};
use crate::source::Found;

impl Auditor {
    /// Audits an entry that is already in memory.
    pub fn audit_entry(&self, entry: Entry) -> SkillReport {
        let path = entry.path.clone();
        let mut report = workers::pool(1).install(|| self.examine(&path, || entry));
        locate::settle(&mut report, false);
        locate::cap(&mut report);
        report
    }

    /// Audits what [`source`](crate::source) found.
    pub fn audit(&self, found: &[Found]) -> Report {
        let mut skills = Vec::new();
        let Ok(summary) = self.stream(found, |skill| {
            skills.push(skill);
            Ok::<(), Infallible>(())
        });
        Report { skills, summary }
    }

    /// Hands each report to `take` in the order of `found`, and keeps none. Stops if `take` fails.
    pub fn stream<E>(
        &self,
        found: &[Found],
        mut take: impl FnMut(SkillReport) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let mut summary = Summary::default();
        let mut names = FxHashSet::default();
        let examine = |found: &Found| self.examine(&found.path, || found.load());
        workers::in_order(found, examine, |mut report| {
            let twin = !names.insert(report.name.clone());
            locate::settle(&mut report, twin);
            locate::cap(&mut report);
            summary.add(&report);
            take(report)
        })?;
        Ok(summary)
    }
}
