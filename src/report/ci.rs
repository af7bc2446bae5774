//! GitHub Actions annotations and GitLab Code Quality.

use std::io::{self, Write};

use serde_json::json;

use super::phrases::{finding_counts, set_aside, verdict_counts};
use super::place::OnDisk;
use super::text::visible;
use super::{Options, worst_first};
use crate::model::POLICY_FILE;
use crate::model::{Report, Severity};

fn message(text: &str) -> String {
    text.replace('%', "%25")
}

fn property(text: &str) -> String {
    message(&visible(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}

/// Worst first, because GitHub shows only the first ten of each level.
pub fn write_github(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    for (skill, finding) in worst_first(report, |severity| options.shows(severity)) {
        let level = match finding.severity {
            severity if options.fail_on.is_met_by(severity) => "error",
            Severity::Info | Severity::Low => "notice",
            _ => "warning",
        };
        let place = OnDisk::of(skill, &finding.location);
        let ((line, column), (end_line, end_column)) = (place.start, place.end);
        write!(
            out,
            "::{level} file={},line={line},endLine={end_line}",
            property(&place.path)
        )?;
        if line == end_line && column < end_column {
            write!(out, ",col={column},endColumn={end_column}")?;
        }
        let title = property(&format!("{} ({})", finding.rule, finding.severity.name()));
        writeln!(
            out,
            ",title={title}::{}",
            message(&place.explain(skill, &finding.message))
        )?;
    }
    let summary = &report.summary;
    for notice in &summary.notices {
        writeln!(
            out,
            "::notice title=skillcheck::{}",
            message(&visible(notice))
        )?;
    }
    let parts = [
        Some(verdict_counts(summary)),
        Some(finding_counts(summary)),
        set_aside(summary),
    ];
    writeln!(
        out,
        "skillcheck: {}",
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    )
}

pub fn write_gitlab(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let issue = |name: &str,
                 severity: &str,
                 description: &str,
                 fingerprint: &str,
                 path: &str,
                 line: u32| {
        json!({
            "check_name": name,
            "severity": severity,
            "description": description,
            "fingerprint": fingerprint,
            "location": {"path": path, "lines": {"begin": line}},
        })
    };
    let mut issues = Vec::new();
    for (skill, finding) in worst_first(report, |severity| options.alerts(severity)) {
        let severity = match finding.severity {
            Severity::Info => "info",
            Severity::Low => "minor",
            Severity::Medium => "major",
            Severity::High => "critical",
            Severity::Critical => "blocker",
        };
        let place = OnDisk::of(skill, &finding.location);
        let description = place.explain(skill, &finding.message);
        issues.push(issue(
            &finding.rule,
            severity,
            &description,
            &finding.fingerprint,
            &place.path,
            place.start.0,
        ));
    }
    // The format has no summary, so what the gate did not see is an issue of its own.
    let notes: Vec<_> = set_aside(&report.summary)
        .into_iter()
        .chain(report.summary.notices.clone())
        .collect();
    if !notes.is_empty() {
        issues.push(issue(
            "skillcheck",
            "info",
            &visible(&notes.join("; ")),
            "skillcheck-summary",
            POLICY_FILE,
            1,
        ));
    }
    super::json::write_pretty(&issues, out)
}
