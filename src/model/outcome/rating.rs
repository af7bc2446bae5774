//! How bad a finding is, and what findings add up to.

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::model::Family;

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
    pub const WORST_FIRST: [Self; 5] = [
        Self::Critical,
        Self::High,
        Self::Medium,
        Self::Low,
        Self::Info,
    ];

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

/// How surely the evidence shows what a finding says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    /// An honest skill could leave the same traces, so the finding is medium at most.
    Low,
    /// Read from prose.
    Medium,
    /// Resolved or traced in code, or seen in the bytes.
    High,
}

/// One step from a rule's usual severity to a finding's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Adjustment {
    pub from: Severity,
    pub to: Severity,
    /// Completes "because …".
    pub reason: &'static str,
}

impl std::fmt::Display for Adjustment {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let change = if self.to > self.from {
            "raised"
        } else {
            "lowered"
        };
        write!(
            out,
            "{change} from {} to {}, because {}",
            self.from.name(),
            self.to.name(),
            self.reason
        )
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
        let counted = findings
            .into_iter()
            .filter(|one| one.is_open() && one.family() != Family::Spec);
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
