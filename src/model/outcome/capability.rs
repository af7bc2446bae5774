//! What a skill can do.

use serde::{Deserialize, Serialize};

use super::Location;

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

impl CapabilityKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::RunsUnasked => "runs-unasked",
            Self::Network => "network",
            Self::Program => "program",
            Self::Variable => "variable",
            Self::Read => "read",
            Self::Write => "write",
            Self::Install => "install",
        }
    }

    /// The words that go before a target: "*contacts* api.github.com".
    pub fn verb(self) -> &'static str {
        match self {
            Self::RunsUnasked => "runs unasked",
            Self::Network => "contacts",
            Self::Program => "runs",
            Self::Variable => "uses variable",
            Self::Read => "reads",
            Self::Write => "writes",
            Self::Install => "installs",
        }
    }

    /// What a skill does that has this capability over `target`.
    pub fn phrase(self, target: &str) -> String {
        match (self, target) {
            (Self::RunsUnasked, _) => format!("runs unasked ({target})"),
            (Self::Network, "…") => "contacts a host chosen at run time".to_owned(),
            (Self::Program, "…") => "runs a program chosen at run time".to_owned(),
            _ => format!("{} {target}", self.verb()),
        }
    }
}

/// Something that a skill can do, at the first place where it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Capability {
    pub kind: CapabilityKind,
    pub target: String,
    #[serde(flatten)]
    pub location: Location,
}
