//! What an audit gives: findings, capabilities and a verdict for each entry.

use serde::{Deserialize, Serialize};

use super::{EntryKind, Provenance};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Low,
    Medium,
    High,
    Critical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Pass,
    Review,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CapabilityKind {
    /// The target is the trigger.
    RunsUnasked,
    /// The target is a host, or `…` when it is only known at run time.
    Network,
    Program,
    Variable,
    /// A path outside the skill's folder.
    Read,
    /// A path outside the skill's folder.
    Write,
    Install,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Capability {
    pub kind: CapabilityKind,
    pub target: String,
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub fingerprint: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub trace: Vec<TraceStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TraceStep {
    pub file: String,
    pub line: u32,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unread {
    pub file: String,
    pub reason: String,
}

/// The result for one skill or plugin.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SkillReport {
    pub path: String,
    pub name: String,
    pub kind: EntryKind,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub verdict: Verdict,
    pub capabilities: Vec<Capability>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub unread: Vec<Unread>,
}
