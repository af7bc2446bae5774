//! What an audit gives: findings, capabilities and a verdict for each entry.
//!
//! Text that came from a skill has its secrets masked and is otherwise as written: each report
//! escapes it for its own format.

mod rating;
mod summary;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::rating::*;
pub use self::summary::*;
use super::{EntryKind, Provenance};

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
pub struct Capability {
    pub kind: CapabilityKind,
    pub target: String,
    #[serde(flatten)]
    pub location: Location,
}

/// A place in a skill. Lines and columns count from 1, columns in characters; the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    /// Relative to the skill's folder; `a.zip!/b.sh` inside an archive.
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// Absent where the place is a whole file.
    #[serde(skip)]
    pub excerpt: Option<Box<Excerpt>>,
    /// The hash and its occurrence by which GitHub follows a line from commit to commit.
    #[serde(skip)]
    pub line_hash: Option<(u64, u32)>,
}

impl Location {
    /// A whole file.
    pub fn file(file: impl Into<String>) -> Self {
        let file = file.into();
        Self { file, line: 1, column: 1, end_line: 1, end_column: 1, excerpt: None, line_hash: None }
    }
}

/// The text at a [`Location`], cropped, with `…` where something was left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    /// What stands before the place on its first line.
    pub before: String,
    /// The place itself. Only this part can hold line breaks.
    pub marked: String,
    /// The rest of the last line.
    pub after: String,
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.before, self.marked, self.after)
    }
}

/// Whether a finding counts toward the verdict and the exit status.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase", tag = "status")]
pub enum Status {
    #[default]
    Open,
    /// Recorded in the lock.
    Accepted,
    /// Set aside by the policy.
    Suppressed { reason: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    /// A tag of the skill, `-`, and the finding's [`identity`](Self::identity).
    pub fingerprint: String,
    #[serde(flatten)]
    pub location: Location,
    #[serde(flatten)]
    pub status: Status,
    /// The host involved, as it is named among the capabilities.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    pub trace: Vec<TraceStep>,
}

impl Finding {
    /// An open finding without a trace, whose fingerprint does not yet have its skill's tag.
    pub fn new(
        rule: &str,
        severity: Severity,
        message: String,
        location: Location,
        identity: String,
    ) -> Self {
        let (rule, trace) = (rule.to_owned(), Vec::new());
        Self {
            rule,
            severity,
            message,
            fingerprint: identity,
            location,
            status: Status::Open,
            host: None,
            trace,
        }
    }

    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    /// What stays the same about a finding when its lines move or its skill is renamed.
    pub fn identity(&self) -> &str {
        self.fingerprint.rsplit('-').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TraceStep {
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unread {
    pub file: String,
    pub reason: String,
}

/// A field of the frontmatter by which skills are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    Description,
}

/// A finding that only shows beside another skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub rule: &'static str,
    pub field: Field,
    pub message: String,
}

/// The result for one skill or plugin.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SkillReport {
    /// The folder as reached from the user's argument.
    pub path: String,
    pub name: String,
    pub kind: EntryKind,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub verdict: Verdict,
    /// Sorted by kind, then target.
    pub capabilities: Vec<Capability>,
    /// The open ones first, and worst first.
    pub findings: Vec<Finding>,
    /// How many findings were left out because their rule had fired too often.
    pub omitted: usize,
    pub unread: Vec<Unread>,
    #[serde(skip)]
    pub description: String,
    /// The folder from the project's root, with links resolved: how policy, lock and CI name it.
    /// Absolute outside the project, and the same as `path` for what is not on disk.
    #[serde(skip)]
    pub project_path: String,
    /// Equal for entries with the same files.
    #[serde(skip)]
    pub content_digest: String,
    /// Each file's digest, by path.
    #[serde(skip)]
    pub files: BTreeMap<String, String>,
    #[serde(skip)]
    pub fields: BTreeMap<Field, Location>,
}

/// Stands in [`SkillReport::files`] for the digest of something that could not be read.
pub const NO_DIGEST: &str = "unread";

impl SkillReport {
    /// The digest of the file that holds `file`, which may be a member of an archive.
    pub fn digest_of(&self, file: &str) -> Option<&str> {
        let outermost = file.split("!/").next().unwrap_or(file);
        self.files.get(file).or_else(|| self.files.get(outermost)).map(String::as_str)
    }

    /// Where a finding about the skill as a whole stands.
    pub fn location_of(&self, field: Field) -> Location {
        self.fields.get(&field).cloned().unwrap_or_else(|| Location::file("."))
    }

    /// The findings that count toward the verdict and the exit status.
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }
}
