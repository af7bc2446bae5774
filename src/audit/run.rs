//! A run over many entries, and the ways into it.

use std::convert::Infallible;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Auditor, Scope, workers};
use crate::gate::{Approval, Lock, Usage};
use crate::judge::locate;
use crate::judge::neighbours::Neighbours;
use crate::model::{Diff, Entry, File, Report, SkillReport, Summary};
use crate::source::{self, Found};

impl Auditor {
    /// Audits every skill in a folder, a SKILL.md, an archive or a git address.
    pub fn audit_path(&self, target: impl AsRef<Path>) -> Result<Report, source::Error> {
        Ok(self.audit(&source::find(&[target.as_ref().into()], &self.rules)?))
    }

    /// Audits one skill in memory, given its folder's name and each file's path and contents.
    pub fn audit_files<P: Into<String>, B: Into<Vec<u8>>>(
        &self,
        folder_name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> SkillReport {
        let mut files: Vec<_> = files
            .into_iter()
            .map(|(path, bytes)| File {
                path: path.into(),
                bytes: bytes.into(),
            })
            .collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let path = folder_name.to_owned();
        self.audit_entry(Entry {
            folder_name: Some(path.clone()),
            path,
            files,
            ..Entry::default()
        })
    }

    /// Audits an entry that is already in memory.
    pub fn audit_entry(&self, entry: Entry) -> SkillReport {
        let path = entry.path.clone();
        let mut report = workers::pool(1).install(|| self.examine(&path, || entry));
        report.project_path = path;
        self.gate
            .apply(&mut report, &self.rules, &mut Usage::default());
        report.settle(false);
        report.cap();
        report
    }

    /// Audits what [`source`] found.
    pub fn audit(&self, found: &[Found]) -> Report {
        let mut report = self.uncapped(found);
        report.skills.iter_mut().for_each(SkillReport::cap);
        report
    }

    /// Hands each report to `take` in the order of `found`, and keeps none. Stops if `take` fails.
    pub fn stream<E>(
        &self,
        found: &[Found],
        mut take: impl FnMut(SkillReport) -> Result<(), E>,
    ) -> Result<Summary, E> {
        self.run(found, |mut report| {
            report.cap();
            take(report)
        })
    }

    /// Records `found` in `lock` as it is now. The report's open findings are those newly accepted.
    pub fn approve(&self, found: &[Found], lock: &mut Lock) -> Report {
        let mut report = self.uncapped(found);
        lock.skills.extend(
            report
                .skills
                .iter()
                .map(|skill| (skill.project_path.clone(), Approval::of(skill))),
        );
        report.skills.iter_mut().for_each(SkillReport::cap);
        report
    }

    /// What changes between two versions of one skill or of many.
    pub fn diff(&self, old: &[Found], new: &[Found]) -> Diff {
        let (old, new) = (self.uncapped(old), self.uncapped(new));
        let mut diff = self.gate.diff(old.skills, new.skills, &self.rules);
        diff.summary.excluded = new.summary.excluded;
        diff
    }

    fn uncapped(&self, found: &[Found]) -> Report {
        let mut skills = Vec::new();
        let Ok(summary) = self.run(found, |skill| {
            skills.push(skill);
            Ok::<(), Infallible>(())
        });
        Report { skills, summary }
    }

    fn project_path(&self, found: &Found) -> String {
        let project = &self.gate.project;
        if let Some(folder) = found.folder() {
            return project.name_resolved(folder, found.real_folder());
        }
        let (file, member) = found
            .path
            .split_at(found.path.find("!/").unwrap_or(found.path.len()));
        if Path::new(file).is_file() {
            project.name(Path::new(file)) + member
        } else {
            found.path.clone()
        }
    }

    fn run<E>(
        &self,
        found: &[Found],
        mut take: impl FnMut(SkillReport) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let mut usage = Usage::default();
        let mut included: Vec<_> = found
            .iter()
            .map(|found| (found, self.project_path(found)))
            .collect();
        included.retain(|(_, project_path)| !self.gate.policy.excludes(project_path, &mut usage));
        let mut summary = Summary {
            excluded: found.len() - included.len(),
            ..Summary::default()
        };
        let mut neighbours = Neighbours::default();
        let lint = if let Scope::Lint(lint) = &self.scope {
            Some(lint)
        } else {
            None
        };
        let mut names = FxHashSet::default();
        let examine = |(found, project_path): &(&Found, String)| {
            let mut exempt = Vec::new();
            let mut report = self.examine(&self.rules.secrets().mask(&found.path), || {
                let mut entry = found.load();
                exempt = self.gate.set_aside(&mut entry, project_path);
                entry
            });
            // A forged cache is loaded only if it comes with the time of its source, as from an archive.
            report.exempt.retain(|cache| found.was_written_here(cache));
            report.exempt.extend(exempt);
            SkillReport {
                project_path: self.rules.secrets().mask(project_path).into_owned(),
                ..report
            }
        };
        let prepare = || {
            if lint.is_none() && !included.is_empty() {
                self.rules.prepare_for_audit();
            }
        };
        workers::in_order(&included, examine, prepare, |mut report| {
            let remarks = neighbours.meet(&report, lint, &self.rules);
            locate::add_remarks(&mut report, &remarks, &self.rules);
            self.gate.apply(&mut report, &self.rules, &mut usage);
            let twin = !names.insert(report.name.clone());
            report.settle(twin);
            summary.add(&report);
            take(report)
        })?;
        summary.notices = self.gate.notices(&usage);
        Ok(summary)
    }
}
