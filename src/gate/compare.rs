//! Compares two versions of a skill. The lock and `diff` both rest on it.

use std::collections::{BTreeMap, BTreeSet};

use super::lock::Approval;
use super::{Gate, Usage};
use crate::model::RuleId;
use crate::model::{
    Accepted, Capability, CapabilityKind, Change, Detail, Diff, EntryKind, Field, FileChanges,
    Finding, Location, Severity, SkillDiff, SkillReport, Status, TWIN, is_python_cache,
};
use crate::rules::Rules;

impl FileChanges {
    fn between(old: &Approval, new: &SkillReport) -> Self {
        let mut changes = Self::default();
        // Programs there are listed, but other clones lack them and the first locks left them out.
        let in_git = |file: &str| new.provenance.digest.is_none() && file.starts_with(".git/");
        for (file, digest) in new
            .files
            .iter()
            .filter(|(file, _)| !new.exempt.contains(*file))
        {
            match old.files.get(file) {
                None if old.details.is_none() && in_git(file) => {}
                None => changes.added.push(file.clone()),
                Some(before) if before != digest || new_detail(old, new, file).is_some() => {
                    changes.changed.push(file.clone());
                }
                Some(_) => {}
            }
        }
        let is_removed = |file: &&String| {
            !new.provenance.situation.is_partial
                && !new.files.contains_key(*file)
                && !is_python_cache(file)
                && !in_git(file)
        };
        changes.removed = old.files.keys().filter(is_removed).cloned().collect();
        changes
    }
}

/// A detail that has gone is no news: without its carriage returns, a script does what its reviewer saw.
fn new_detail<'a>(old: &Approval, new: &'a SkillReport, file: &str) -> Option<&'a Detail> {
    new.details.get(file).filter(|detail| match &old.details {
        Some(details) => details.get(file) != Some(&detail.value),
        None => detail.is_suspect || old.files.get(file) != new.files.get(file),
    })
}

/// The rule and the message for what happened to a file.
fn drift_of(word: &str, file: &str, old: &Approval, new: &SkillReport) -> (RuleId, String) {
    match new_detail(old, new, file) {
        Some(detail) if word == "changed" => {
            (RuleId::DriftOpaqueChange, format!("{file} {}", detail.news))
        }
        _ if word != "removed" && new.unread_code.contains(file) => (
            RuleId::DriftOpaqueChange,
            format!("{file} was {word}, and can run but could not be read"),
        ),
        _ => (RuleId::DriftChangedFile, format!("{file} was {word}")),
    }
}

impl Change {
    fn between(old: &Approval, new: &SkillReport) -> Self {
        let files = FileChanges::between(old, new);

        let gained = new.capabilities.iter().filter(|one| !old.covers(one));
        if files.is_empty() {
            // What a digest vouches for can only differ because skillcheck does.
            let is_vouched_for =
                |file: &str| new.digest_of(file).is_some() && !new.exempt.contains(file);
            let unvouched = gained.filter(|one| !is_vouched_for(&one.location.file));
            return Self {
                gained: unvouched.cloned().collect(),
                ..Self::default()
            };
        }
        let is_kept = |one: &Capability| {
            [
                (one.kind, one.full_target()),
                (one.kind, one.target.clone()),
            ]
        };
        let has: BTreeSet<_> = new.capabilities.iter().flat_map(is_kept).collect();
        let before = old
            .capabilities
            .iter()
            .flat_map(|(kind, all)| all.iter().map(|target| (*kind, target.clone())));
        let found: BTreeSet<_> = new.findings.iter().map(Finding::identity).collect();
        Self {
            files,
            gained: gained.cloned().collect(),
            lost: before.filter(|one| !has.contains(one)).collect(),
            gone: old
                .accepted
                .iter()
                .filter(|one| !found.contains(one.identity.as_str()))
                .cloned()
                .collect(),
            ..Self::default()
        }
    }
}

/// Accepts the findings of `skill` that `approval` holds, and adds a `drift/` finding for each change.
pub(super) fn against(
    approval: Option<&Approval>,
    skill: &mut SkillReport,
    rules: &Rules,
) -> Change {
    let Some(approval) = approval else {
        let message = "this skill is new: no earlier version was approved".to_owned();
        let location = skill.location_of(Field::Name);
        skill.findings.push(rules.catalog().finding(
            &RuleId::DriftNewSkill,
            message,
            location,
            &[&skill.content_digest],
        ));
        return Change::default();
    };
    let change = Change::between(approval, skill);
    accept(approval, &change, skill);
    for capability in &change.gained {
        let Capability {
            kind,
            target,
            location,
            ..
        } = capability;
        let (message, full_target) = (
            format!("now {}", capability.phrase()),
            capability.full_target(),
        );
        let parts = [kind.name(), &full_target, &location.file];
        let host = (*kind == CapabilityKind::Network).then(|| target.clone());
        skill.findings.push(Finding {
            host,
            ..rules.catalog().finding(
                &RuleId::DriftNewCapability,
                message,
                location.clone(),
                &parts,
            )
        });
    }
    for (word, key) in change.files.iter() {
        let file = key.split(TWIN).next().unwrap_or(key);
        let (rule, message) = drift_of(word, file, approval, skill);
        let parts = [key, skill.digest_of(key).unwrap_or_default()];
        skill.findings.push(
            rules
                .catalog()
                .finding(&rule, message, Location::file(file), &parts),
        );
    }
    change
}

fn accept(approval: &Approval, change: &Change, skill: &mut SkillReport) {
    let accepted: BTreeMap<_, _> = approval
        .accepted
        .iter()
        .map(|one| (one.identity.as_str(), one.severity))
        .collect();
    let touched: BTreeSet<_> = change.files.iter().map(|(_, file)| file).collect();
    let can_be_accepted = skill.acceptable();
    for finding in &mut skill.findings {
        let file = finding.location.file.split("!/").next().unwrap_or_default();
        let known = match accepted.get(finding.identity()) {
            // A model rates and quotes the same thing differently from one run to the next.
            Some(_) if finding.is(&RuleId::OpinionObjection) => true,
            None if finding.is(&RuleId::OpinionObjection) => {
                let is_beside = |one: &Accepted| {
                    one.rule == finding.rule
                        && one.file == finding.location.file
                        && finding.severity <= one.severity
                };
                !touched.contains(file) && approval.accepted.iter().any(is_beside)
            }
            // The same command is another matter once it is hidden or runs unasked.
            Some(severity) => finding.severity <= *severity || touched.is_empty(),
            None => finding.severity == Severity::Info && !touched.contains(file),
        };
        if known && can_be_accepted(finding) {
            finding.status = Status::Accepted;
        }
    }
}

impl Gate {
    /// Compares the new skills with the old as if those had just been approved.
    pub(crate) fn diff(&self, old: Vec<SkillReport>, new: Vec<SkillReport>, rules: &Rules) -> Diff {
        let mut diff = Diff::default();
        for (old, mut new) in pairs(old, new) {
            let before = old.as_ref().map(|old| Approval {
                files: old.files.clone(),
                ..Approval::of(old)
            });
            let mut change = match (&before, &mut new) {
                (Some(before), Some(new)) => against(Some(before), new, rules),
                (None, Some(new)) => {
                    against(None, new, rules);
                    Change::between(&Approval::of(&SkillReport::default()), new)
                }
                (Some(before), None) => Change::between(before, &SkillReport::default()),
                (None, None) => continue,
            };
            change.gained.dedup_by(|a, b| a.is_like(b));
            if let Some(new) = &mut new {
                self.policy.rate(new, rules);
                self.policy.suppress(new, rules, &mut Usage::default());
                new.settle(false);
                diff.summary.add(new);
                new.cap();
            }
            super::hunks::add(&mut change, old.as_ref(), new.as_ref());
            let [old, new] = [old, new].map(|side| {
                side.map(|skill| SkillReport {
                    texts: None,
                    ..skill
                })
            });
            diff.skills.push(SkillDiff { old, new, change });
        }
        diff
    }
}

/// Two lone skills are a pair whatever their names. Among several, a skill's old version has its
/// name and the path that ends most like its own.
fn pairs(
    mut old: Vec<SkillReport>,
    mut new: Vec<SkillReport>,
) -> Vec<(Option<SkillReport>, Option<SkillReport>)> {
    if old.len() == 1 && new.len() == 1 {
        return vec![(old.pop(), new.pop())];
    }
    let mut old: Vec<_> = old.into_iter().map(Some).collect();
    let mut pairs: Vec<_> = new.into_iter().map(|skill| (None, skill)).collect();
    let deepest = pairs
        .iter()
        .map(|(_, skill)| skill.path.split('/').count())
        .max()
        .unwrap_or(0);
    for depth in (0..=deepest).rev() {
        let key = |skill: &SkillReport| {
            let tail: Vec<_> = skill.path.rsplit('/').take(depth).collect();
            (
                skill.name.clone(),
                skill.kind == EntryKind::Skill,
                tail.join("/"),
            )
        };
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        for (index, skill) in old.iter().enumerate().rev() {
            skill
                .iter()
                .for_each(|skill| waiting.entry(key(skill)).or_default().push(index));
        }
        for (before, skill) in pairs.iter_mut().filter(|(before, _)| before.is_none()) {
            *before = waiting
                .get_mut(&key(skill))
                .and_then(Vec::pop)
                .and_then(|index| old[index].take());
        }
    }
    let removed = old.into_iter().flatten().map(|skill| (Some(skill), None));
    pairs
        .into_iter()
        .map(|(before, skill)| (before, Some(skill)))
        .chain(removed)
        .collect()
}
