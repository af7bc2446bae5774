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
    /// The target says which of the user's data goes to which host.
    Sends,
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
            Self::Sends => "sends",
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
            Self::Sends => "sends",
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

/// Where a capability was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CapabilitySource {
    /// A script, or configuration that takes effect.
    Script,
    /// Only a page or a comment shows or orders it.
    Documentation,
}

/// Something that a skill can do, at the first place where it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Capability {
    pub kind: CapabilityKind,
    pub target: String,
    /// What runs unasked, unless that is the whole file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    pub source: CapabilitySource,
    #[serde(flatten)]
    pub location: Location,
}

impl Capability {
    /// The target with its command, which is what an approval records.
    pub fn full_target(&self) -> String {
        match &self.command {
            Some(command) => format!("{}: {command}", self.target),
            None => self.target.clone(),
        }
    }

    pub fn phrase(&self) -> String {
        self.kind.phrase(&self.full_target())
    }

    /// Whether both are the same thing, wherever they stand.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.target, &self.command) == (other.kind, &other.target, &other.command)
    }
}
