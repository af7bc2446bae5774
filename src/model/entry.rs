//! What `source` gives: a skill or plugin as a list of files.

use serde::Serialize;

/// What kind of thing an entry is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    #[default]
    Skill,
    /// A plugin's hooks, commands and servers, without the skills that lie beside them.
    Plugin,
}

/// One thing to audit, held in memory.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The folder as reached from the user's argument.
    pub path: String,
    /// The folder's own name, which the skill's `name` must equal. Unknown at an archive's root.
    pub folder_name: Option<String>,
    pub kind: EntryKind,
    /// Sorted by path.
    pub files: Vec<File>,
    pub obstacles: Vec<Obstacle>,
    pub provenance: Provenance,
}

/// Where an entry came from, beyond its path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Provenance {
    /// The exact commit of a repository.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// `sha256:…` of an archive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// The agents that load an installed entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loaded_by: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Relative to the entry's folder, with `/` between parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Something in an entry that could not be read as a plain file.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub path: String,
    pub kind: ObstacleKind,
}

#[derive(Clone, Debug)]
pub enum ObstacleKind {
    Unreadable { cause: String },
}
