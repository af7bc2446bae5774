//! A finding and its place.

use std::fmt;

use data_encoding::HEXLOWER;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Adjustment, Confidence, Severity};
use crate::model::{Family, RuleId};

/// A place in a skill. Lines and columns count from 1, columns in characters; the end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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
        Self {
            file,
            line: 1,
            column: 1,
            end_line: 1,
            end_column: 1,
            excerpt: None,
            line_hash: None,
        }
    }
}

/// The text at a [`Location`], cropped, with `…` where something was left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub enum Status {
    #[default]
    Open,
    /// Recorded in the lock.
    Accepted,
    /// Set aside by the policy.
    Suppressed { reason: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub confidence: Confidence,
    /// Why the severity is not the rule's usual one.
    pub adjustments: Vec<Adjustment>,
    pub message: String,
    /// What to do about it, at its final severity.
    pub remedy: String,
    /// Lines for `skillcheck.toml` that accept it, where it may be an honest installer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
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
    pub(crate) fn is(&self, rule: &RuleId) -> bool {
        self.rule == rule.as_str()
    }

    pub(crate) fn family(&self) -> Family {
        Family::of(&self.rule)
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
#[non_exhaustive]
pub struct TraceStep {
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
}

/// 32 hex digits that stand for `parts`. Locks hold them, so this may never change.
pub(crate) fn digest_of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    HEXLOWER.encode(&hasher.finalize()[..16])
}
