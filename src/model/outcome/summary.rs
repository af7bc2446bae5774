//! A run as a whole.

use serde::Serialize;

use super::{Severity, SkillReport, Status, Threshold, Verdict};

/// Open findings by severity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    pub critical: usize,
    pub high: usize,
    pub medium: usize,
    pub low: usize,
    pub info: usize,
}

impl Counts {
    pub fn of(&self, severity: Severity) -> usize {
        match severity {
            Severity::Critical => self.critical,
            Severity::High => self.high,
            Severity::Medium => self.medium,
            Severity::Low => self.low,
            Severity::Info => self.info,
        }
    }

    pub fn add(&mut self, severity: Severity) {
        *match severity {
            Severity::Critical => &mut self.critical,
            Severity::High => &mut self.high,
            Severity::Medium => &mut self.medium,
            Severity::Low => &mut self.low,
            Severity::Info => &mut self.info,
        } += 1;
    }

    /// Whether any finding is at or above `threshold`.
    pub fn reach(&self, threshold: Threshold) -> bool {
        Severity::WORST_FIRST
            .into_iter()
            .any(|level| threshold.is_met_by(level) && self.of(level) > 0)
    }
}

/// A run in figures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub skills: usize,
    pub pass: usize,
    pub review: usize,
    pub block: usize,
    pub findings: Counts,
    /// Findings that the lock accepts.
    pub accepted: usize,
    /// Findings that the policy sets aside.
    pub suppressed: usize,
    /// Skills that the policy leaves out.
    pub excluded: usize,
    /// Entries of the policy or lock that have expired or did nothing, each as a sentence.
    pub notices: Vec<String>,
}

impl Summary {
    pub fn add(&mut self, skill: &SkillReport) {
        self.skills += 1;
        *match skill.verdict {
            Verdict::Pass => &mut self.pass,
            Verdict::Review => &mut self.review,
            Verdict::Block => &mut self.block,
        } += 1;
        for finding in &skill.findings {
            match finding.status {
                Status::Open => self.findings.add(finding.severity),
                Status::Accepted => self.accepted += 1,
                Status::Suppressed { .. } => self.suppressed += 1,
            }
        }
    }

    /// The worst verdict of any skill.
    pub fn verdict(&self) -> Verdict {
        match (self.block, self.review) {
            (0, 0) => Verdict::Pass,
            (0, _) => Verdict::Review,
            _ => Verdict::Block,
        }
    }
}

/// The result of a whole run.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub skills: Vec<SkillReport>,
    pub summary: Summary,
}

/// The name of a repository's own policy, which a summary's notices are about.
pub const POLICY_FILE: &str = "skillcheck.toml";
