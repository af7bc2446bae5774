//! What several formats say alike.

use std::collections::BTreeMap;

use super::text::count;
use crate::model::{Capability, CapabilityKind, CapabilitySource, Severity, SkillReport, Summary};
use crate::rules::catalog::Rule;

/// Where a skill came from, each fact as a phrase.
pub fn provenance(skill: &SkillReport) -> impl Iterator<Item = String> {
    let origin = &skill.provenance;
    let agents = (!origin.loaded_by.is_empty())
        .then(|| format!("loaded by {}", origin.loaded_by.join(", ")));
    let commit = origin
        .commit
        .as_ref()
        .map(|commit| format!("commit {commit}"));
    let shadows = origin
        .shadowed_by
        .iter()
        .map(|shadow| format!("{} loads {} instead", shadow.agent, shadow.path));
    [commit, origin.digest.clone(), agents]
        .into_iter()
        .flatten()
        .chain(shadows)
}

/// Each kind of capability that a skill has from one source, with its members.
pub fn abilities(
    skill: &SkillReport,
    source: CapabilitySource,
) -> impl Iterator<Item = (CapabilityKind, Vec<&Capability>)> {
    let groups = skill.capabilities.chunk_by(|a, b| a.kind == b.kind);
    groups
        .map(move |group| {
            (
                group[0].kind,
                Vec::from_iter(group.iter().filter(|one| one.source == source)),
            )
        })
        .filter(|(_, members)| !members.is_empty())
}

/// What follows a capability's verb.
pub fn target(capability: &Capability) -> String {
    match capability.target.as_str() {
        "…" => "(chosen at run time)".to_owned(),
        _ => capability.full_target(),
    }
}

/// Each source of capabilities, with what stands over its list.
pub const SOURCES: [(CapabilitySource, &str); 2] = [
    (CapabilitySource::Script, "In its scripts and settings"),
    (CapabilitySource::Documentation, "Only in its documentation"),
];

/// The files that were not read, by reason.
pub fn unread(skill: &SkillReport) -> BTreeMap<&str, Vec<&str>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    skill.unread.iter().for_each(|one| {
        groups
            .entry(one.reason.as_str())
            .or_default()
            .push(one.file.as_str())
    });
    groups
}

/// `3 skills: 1 block, 2 pass`.
pub fn verdict_counts(summary: &Summary) -> String {
    let counts = [
        (summary.block, "block"),
        (summary.review, "review"),
        (summary.pass, "pass"),
    ];
    let parts: Vec<_> = counts
        .iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, word)| format!("{n} {word}"))
        .collect();
    listed(count(summary.skills, "skill"), &parts)
}

/// `3 findings: 1 high, 2 low`.
pub fn finding_counts(summary: &Summary) -> String {
    let counts =
        Severity::WORST_FIRST.map(|severity| (summary.findings.of(severity), severity.name()));
    let parts: Vec<_> = counts
        .iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, word)| format!("{n} {word}"))
        .collect();
    listed(
        count(counts.iter().map(|(n, _)| n).sum(), "finding"),
        &parts,
    )
}

fn listed(total: String, parts: &[String]) -> String {
    if parts.is_empty() {
        total
    } else {
        format!("{total}: {}", parts.join(", "))
    }
}

/// What policy and lock kept from the gate, if anything.
pub fn set_aside(summary: &Summary) -> Option<String> {
    let counts = [
        (summary.accepted, "finding", "accepted"),
        (summary.suppressed, "finding", "suppressed"),
        (summary.excluded, "skill", "excluded"),
    ];
    let parts = counts
        .iter()
        .filter(|(n, ..)| *n > 0)
        .map(|(n, noun, fate)| format!("{} {fate}", count(*n, noun)));
    Some(parts.collect::<Vec<_>>().join(", ")).filter(|sentence| !sentence.is_empty())
}

/// The ids of a rule in outside lists.
pub fn references(rule: &Rule) -> impl Iterator<Item = String> {
    rule.cwe
        .iter()
        .map(|cwe| format!("CWE-{cwe}"))
        .chain(rule.owasp.iter().map(|id| format!("OWASP {id}")))
}
