//! From what the user names to entries in memory.

use crate::model::Entry;
use crate::rules::Rules;

/// Why the audit could not be done.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no skill in {0}")]
    NoSkill(String),
}

/// An entry that has been found but not yet read.
#[derive(Debug)]
pub struct Found {
    /// The folder as reached from the user's argument.
    pub path: String,
}

impl Found {
    /// Reads the entry. What cannot be read becomes one of its obstacles.
    pub fn load(&self) -> Entry {
        Entry { path: self.path.clone(), ..Entry::default() }
    }
}

/// The entries in folders, SKILL.md files, archives and git addresses, in a fixed order, each once.
pub fn find(_targets: &[std::ffi::OsString], _rules: &Rules) -> Result<Vec<Found>, Error> {
    Ok(Vec::new())
}

/// The entries that own these files, each once. The files need not exist any more.
pub fn owning(_files: &[std::path::PathBuf], _rules: &Rules) -> Result<Vec<Found>, Error> {
    Ok(Vec::new())
}

/// The entries that the agents on this machine load, seen from the working folder.
pub fn installed(_rules: &Rules) -> Result<Vec<Found>, Error> {
    Ok(Vec::new())
}
