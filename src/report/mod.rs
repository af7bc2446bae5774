//! Findings to text. The only stage that prints.

mod ci;
pub mod html;
pub mod human;
pub mod json;
pub mod markdown;
mod sarif;
pub mod text;

use std::collections::BTreeMap;
use std::io::{self, Write};

use self::text::count;
use crate::model::{CapabilityKind, Finding, Location, Report, Severity, SkillReport, Summary, Threshold};
use crate::rules::Rules;
use crate::rules::catalog::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a terminal
    Human,
    /// One document with everything
    Json,
    /// A line a skill as it is done, then the summary
    Jsonl,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// For a job summary or a comment
    Markdown,
    /// GitLab Code Quality
    Gitlab,
    /// One self-contained page
    Html,
}

/// How reports are written.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub fail_on: Threshold,
    /// Shows every skill and finding.
    pub verbose: bool,
    /// Whether the run was a lint, which gives no verdicts and no capabilities.
    pub lint: bool,
    /// Whether the human report has colours.
    pub color: bool,
    /// Columns of the human report.
    pub width: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { fail_on: Threshold::default(), verbose: false, lint: false, color: false, width: 80 }
    }
}

impl Options {
    /// Whether reports for people show a finding, or only count it.
    fn shows(&self, severity: Severity) -> bool {
        let floor = if self.lint { Severity::Low } else { Severity::Medium };
        self.verbose || severity >= floor || self.fail_on.is_met_by(severity)
    }

    /// Whether reports that raise alerts hold a finding. Inventory is no alert.
    fn alerts(&self, severity: Severity) -> bool {
        severity > Severity::Info || self.shows(severity)
    }
}

pub fn write(
    format: Format,
    report: &Report,
    rules: &Rules,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Human => human::write(report, rules, options, out),
        Format::Json => json::write(report, options, out),
        Format::Jsonl => {
            report.skills.iter().try_for_each(|skill| json::write_skill_line(skill, out))?;
            json::write_summary_line(&report.summary, options, out)
        }
        Format::Sarif => sarif::write(report, rules, options, out),
        Format::Github => ci::write_github(report, options, out),
        Format::Markdown => markdown::write(report, rules, options, out),
        Format::Gitlab => ci::write_gitlab(report, options, out),
        Format::Html => html::write(report, rules, options, out),
    }
}

/// The open findings that `keep` lets through, of all skills, worst first.
fn worst_first(report: &Report, keep: impl Fn(Severity) -> bool) -> Vec<(&SkillReport, &Finding)> {
    let all =
        report.skills.iter().flat_map(|skill| skill.open_findings().map(move |finding| (skill, finding)));
    let mut kept: Vec<_> = all.filter(|(_, finding)| keep(finding.severity)).collect();
    kept.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.severity));
    kept
}

/// The path of `file`, which lies in the skill at `folder`.
fn join(skill: &SkillReport, folder: &str, file: &str) -> String {
    let is_archive = skill.provenance.digest.is_some() && !folder.contains("!/");
    match (folder, file) {
        (_, ".") => folder.to_owned(),
        ("." | "", _) => file.to_owned(),
        _ if is_archive => format!("{folder}!/{file}"),
        _ => format!("{}/{file}", folder.trim_end_matches('/')),
    }
}

/// A place as a CI system can show it: in a file of the repository.
struct OnDisk {
    path: String,
    /// The place inside `path`, if that is an archive.
    member: Option<String>,
    start: (u32, u32),
    end: (u32, u32),
}

impl OnDisk {
    fn of(skill: &SkillReport, location: &Location) -> Self {
        // A CI system shows nothing on a folder.
        let manifest = || skill.fields.values().next().map(|field| field.file.as_str());
        let stand_in = || manifest().or_else(|| skill.files.keys().next().map(String::as_str)).unwrap_or(".");
        let path =
            join(skill, &skill.project_path, if location.file == "." { stand_in() } else { &location.file });
        let Location { line, column, end_line, end_column, .. } = *location;
        let is_plain_file = skill.provenance.digest.is_none() && skill.files.contains_key(&location.file);
        match path.split_once("!/").filter(|_| !is_plain_file) {
            Some((archive, member)) => Self {
                path: archive.to_owned(),
                member: Some(format!("{member}:{line}")),
                start: (1, 1),
                end: (1, 1),
            },
            None => Self { path, member: None, start: (line, column), end: (end_line, end_column) },
        }
    }

    /// `message`, with what the path cannot say.
    fn explain(&self, skill: &SkillReport, message: &str) -> String {
        let member = self.member.iter().map(|member| format!("in {member}"));
        let notes: Vec<_> = member.chain(provenance(skill)).collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        text::visible(&format!("{message}{notes}")).into_owned()
    }
}

/// Where a skill came from, each fact as a phrase.
fn provenance(skill: &SkillReport) -> impl Iterator<Item = String> {
    let origin = &skill.provenance;
    let agents = (!origin.loaded_by.is_empty()).then(|| format!("loaded by {}", origin.loaded_by.join(", ")));
    let commit = origin.commit.as_ref().map(|commit| format!("commit {commit}"));
    let shadows =
        origin.shadowed_by.iter().map(|shadow| format!("{} loads {} instead", shadow.agent, shadow.path));
    [commit, origin.digest.clone(), agents].into_iter().flatten().chain(shadows)
}

/// Each kind of capability that a skill has, with its targets.
fn abilities(skill: &SkillReport) -> impl Iterator<Item = (CapabilityKind, Vec<&str>)> {
    skill.capabilities.chunk_by(|a, b| a.kind == b.kind).map(|group| {
        let targets =
            group.iter().map(|one| if one.target == "…" { "(chosen at run time)" } else { &one.target });
        (group[0].kind, targets.collect())
    })
}

/// The files that were not read, by reason.
fn unread(skill: &SkillReport) -> BTreeMap<&str, Vec<&str>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    skill
        .unread
        .iter()
        .for_each(|one| groups.entry(one.reason.as_str()).or_default().push(one.file.as_str()));
    groups
}

/// `3 skills: 1 block, 2 pass`.
fn verdict_counts(summary: &Summary) -> String {
    let counts = [(summary.block, "block"), (summary.review, "review"), (summary.pass, "pass")];
    let parts: Vec<_> =
        counts.iter().filter(|(n, _)| *n > 0).map(|(n, word)| format!("{n} {word}")).collect();
    listed(count(summary.skills, "skill"), &parts)
}

/// `3 findings: 1 high, 2 low`.
fn finding_counts(summary: &Summary) -> String {
    let counts = Severity::WORST_FIRST.map(|severity| (summary.findings.of(severity), severity.name()));
    let parts: Vec<_> =
        counts.iter().filter(|(n, _)| *n > 0).map(|(n, word)| format!("{n} {word}")).collect();
    listed(count(counts.iter().map(|(n, _)| n).sum(), "finding"), &parts)
}

fn listed(total: String, parts: &[String]) -> String {
    if parts.is_empty() { total } else { format!("{total}: {}", parts.join(", ")) }
}

/// What policy and lock kept from the gate, if anything.
fn set_aside(summary: &Summary) -> Option<String> {
    let counts = [
        (summary.accepted, "finding", "accepted"),
        (summary.suppressed, "finding", "suppressed"),
        (summary.excluded, "skill", "excluded"),
    ];
    let parts =
        counts.iter().filter(|(n, ..)| *n > 0).map(|(n, noun, fate)| format!("{} {fate}", count(*n, noun)));
    Some(parts.collect::<Vec<_>>().join(", ")).filter(|sentence| !sentence.is_empty())
}

/// The ids of a rule in outside lists.
fn references(rule: &Rule) -> impl Iterator<Item = String> {
    rule.cwe.iter().map(|cwe| format!("CWE-{cwe}")).chain(rule.owasp.iter().map(|id| format!("OWASP {id}")))
}
