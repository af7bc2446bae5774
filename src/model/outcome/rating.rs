//! How bad a finding is, and what findings add up to.

use serde::{Deserialize, Serialize};

use super::Finding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub const WORST_FIRST: [Self; 5] = [Self::Critical, Self::High, Self::Medium, Self::Low, Self::Info];

    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }
}

/// The lowest severity that fails a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Threshold {
    Info,
    Low,
    Medium,
    #[default]
    High,
    Critical,
    Never,
}

impl Threshold {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Info => Some(Severity::Info),
            Self::Low => Some(Severity::Low),
            Self::Medium => Some(Severity::Medium),
            Self::High => Some(Severity::High),
            Self::Critical => Some(Severity::Critical),
            Self::Never => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.severity().map_or("never", Severity::name)
    }

    pub fn is_met_by(self, severity: Severity) -> bool {
        self.severity().is_some_and(|lowest| severity >= lowest)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing was found, which is not proof that the skill is safe.
    #[default]
    Pass,
    Review,
    Block,
}

impl Verdict {
    /// What the open ones among `findings` add up to.
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let counted = findings.into_iter().filter(|one| one.is_open() && !one.rule.starts_with("spec/"));
        match counted.map(|finding| finding.severity).max() {
            Some(Severity::High | Severity::Critical) => Self::Block,
            Some(Severity::Medium) => Self::Review,
            _ => Self::Pass,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Review => "review",
            Self::Block => "block",
        }
    }
}
