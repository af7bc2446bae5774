//! JSON and JSON Lines. `docs/report.schema.json` describes them.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Options;
use super::text::is_unprintable;
use crate::model::{Diff, SkillDiff};
use crate::model::{Report, SkillReport, Summary, Threshold, Verdict};
use crate::rules::catalog::Rule;

const SCHEMA_VERSION: u32 = 1;

/// What is said of a run as a whole.
#[derive(Serialize)]
struct Envelope<'a, Skills> {
    schema_version: u32,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    line_type: Option<&'static str>,
    tool: Value,
    verdict: Verdict,
    fail_on: Threshold,
    failed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    skills: Option<Skills>,
    summary: &'a Summary,
}

impl<'a, Skills> Envelope<'a, Skills> {
    fn new(skills: Option<Skills>, summary: &'a Summary, options: &Options) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            line_type: skills.is_none().then_some("summary"),
            tool: json!({"name": "skillcheck", "version": env!("CARGO_PKG_VERSION")}),
            verdict: summary.verdict(),
            fail_on: options.fail_on,
            failed: summary.findings.reach(options.fail_on),
            skills,
            summary,
        }
    }
}

pub(super) fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    write_pretty(
        &Envelope::new(Some(&report.skills), &report.summary, options),
        out,
    )
}

pub fn write_skill_line(skill: &SkillReport, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "skill")]
    struct Line<'a> {
        schema_version: u32,
        #[serde(flatten)]
        skill: &'a SkillReport,
    }
    write_line(
        &Line {
            schema_version: SCHEMA_VERSION,
            skill,
        },
        out,
    )
}

pub fn write_summary_line(
    summary: &Summary,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_line(&Envelope::<()>::new(None, summary, options), out)
}

pub fn write_diff(diff: &Diff, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let side = |skill: &SkillReport| {
        let mut side = json!(skill.provenance);
        side["path"] = json!(skill.path);
        side["name"] = json!(skill.name);
        side
    };
    let skill = |one: &SkillDiff| {
        let lost: Vec<_> = one
            .change
            .lost
            .iter()
            .map(|(kind, target)| json!({"kind": kind, "target": target}))
            .collect();
        let new: Vec<_> = one
            .new
            .iter()
            .flat_map(SkillReport::open_findings)
            .collect();
        json!({
            "change": one.standing(),
            "old": one.old.as_ref().map(side),
            "new": one.new.as_ref().map(side),
            "verdict": one.new.as_ref().map_or(Verdict::Pass, |new| new.verdict),
            "files": one.change.files,
            "lines": {"hunks": one.change.hunks, "omitted": one.change.omitted_lines},
            "capabilities": {"gained": one.change.gained, "lost": lost},
            "findings": {"new": new, "kept": one.kept_findings().collect::<Vec<_>>(), "gone": one.change.gone},
        })
    };
    let skills: Vec<_> = diff.skills.iter().map(skill).collect();
    write_pretty(&Envelope::new(Some(skills), &diff.summary, options), out)
}

pub fn write_rules(rules: &[&Rule], out: &mut dyn Write) -> io::Result<()> {
    let rule = |Rule {
                    id,
                    severity,
                    title,
                    why,
                    remedy,
                    cwe,
                    owasp,
                    ..
                }: &Rule| json!({"id": id, "severity": severity, "title": title, "why": why, "remedy": remedy, "cwe": cwe, "owasp": owasp});
    let rules: Vec<_> = rules.iter().copied().map(rule).collect();
    write_pretty(
        &json!({"schema_version": SCHEMA_VERSION, "rules": rules}),
        out,
    )
}

/// Indented JSON that is safe to print.
pub fn write_pretty(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Printable(out), value)?;
    out.write_all(b"\n")
}

pub(super) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(Printable(out), value)?;
    out.write_all(b"\n")
}

/// Writes invisible characters, and the `[` of a CI command, as `\u` escapes: the value stays the same.
/// `serde_json` hands over each run of plain characters in a string whole.
struct Printable<'a>(&'a mut dyn Write);

impl Write for Printable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        if bytes.iter().any(|&byte| byte >= 0x7F || byte == b'#') {
            let text = str::from_utf8(bytes).map_err(io::Error::other)?;
            for (at, c) in text.char_indices() {
                let opens_command =
                    c == '[' && (text[..at].ends_with("##") || text[..at].ends_with("##vso"));
                if opens_command || (c > '~' && is_unprintable(c)) {
                    self.0.write_all(&bytes[start..at])?;
                    c.encode_utf16(&mut [0; 2])
                        .iter()
                        .try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
                    start = at + c.len_utf8();
                }
            }
        }
        self.0.write_all(&bytes[start..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
