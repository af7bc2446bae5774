//! What changed between two versions of a skill.

use serde::{Deserialize, Serialize};

use super::{Capability, CapabilityKind, Finding, Severity, SkillReport, Status, Summary};
use crate::model::{Family, RuleId};

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FileChanges {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
}

impl FileChanges {
    /// Each file, after the word for what happened to it.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let lists = [
            ("added", &self.added),
            ("changed", &self.changed),
            ("removed", &self.removed),
        ];
        lists
            .into_iter()
            .flat_map(|(word, files)| files.iter().map(move |file| (word, file.as_str())))
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// Something that decides what a file does, and that its digest leaves out.
#[derive(Clone, Debug)]
pub(crate) struct Detail {
    pub value: String,
    /// What is said of the file when the value is not the approved one.
    pub news: &'static str,
    /// Whether it counts as new against an approval that recorded no details.
    pub is_suspect: bool,
}

/// Whether `path` is where Python caches a module.
pub(crate) fn is_python_cache(path: &str) -> bool {
    path.ends_with(".pyc") && path.rsplit('/').nth(1) == Some("__pycache__")
}

/// A finding without its line, which may move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Accepted {
    pub rule: String,
    pub file: String,
    pub severity: Severity,
    pub message: String,
    /// The fingerprint without its skill's tag.
    pub identity: String,
}

/// What an update changes, beside the findings that it brings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Change {
    pub files: FileChanges,
    pub gained: Vec<Capability>,
    pub lost: Vec<(CapabilityKind, String)>,
    pub gone: Vec<Accepted>,
    /// The changed lines, those with a new finding or capability first.
    pub hunks: Vec<Hunk>,
    /// How many changed lines were left out of them.
    pub omitted_lines: usize,
}

/// Some lines in a row that were replaced. Secrets are masked, and long lines are cropped around what matters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hunk {
    pub file: String,
    /// The number of the first removed line, in the old version.
    pub old_line: u32,
    /// The number of the first added line, in the new version.
    pub line: u32,
    pub removed: Vec<String>,
    pub added: Vec<String>,
    /// The rules of the new findings on the added lines, a gained capability's among them.
    pub rules: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Added,
    Changed,
    Unchanged,
    Removed,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
            Self::Removed => "removed",
        }
    }
}

/// One skill before and after an update.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkillDiff {
    pub old: Option<SkillReport>,
    /// Its open findings are those that the update brings.
    pub new: Option<SkillReport>,
    pub change: Change,
}

impl SkillDiff {
    /// The findings that the update brings, but for the `drift/` ones that only repeat the change.
    pub fn new_findings(&self) -> impl Iterator<Item = &Finding> {
        self.new
            .iter()
            .flat_map(SkillReport::open_findings)
            .filter(|finding| {
                finding.family() != Family::Drift || finding.is(&RuleId::DriftOpaqueChange)
            })
    }

    /// The findings that both versions have.
    pub fn kept_findings(&self) -> impl Iterator<Item = &Finding> {
        self.new
            .iter()
            .flat_map(|new| &new.findings)
            .filter(|finding| finding.status == Status::Accepted)
    }

    pub fn standing(&self) -> Standing {
        match (&self.old, &self.new) {
            (None, _) => Standing::Added,
            (_, None) => Standing::Removed,
            _ if self.change.files.is_empty() && self.change.gained.is_empty() => {
                Standing::Unchanged
            }
            _ => Standing::Changed,
        }
    }
}

/// What an update changes. The summary counts the new versions.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub skills: Vec<SkillDiff>,
    pub summary: Summary,
}
