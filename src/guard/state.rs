//! What the guard keeps in the user's own folder of configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::gate::user_folder;

pub const STATE_FILE: &str = "guard.json";

#[derive(Debug, Default, PartialEq, Eq, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The real folders of the projects whose own policy and lock are obeyed.
    pub trusted: BTreeSet<PathBuf>,
    /// For each file of settings, what `install` had to make in it: lists by their dotted keys, and `""` for the file or a folder.
    pub made: BTreeMap<PathBuf, BTreeSet<String>>,
}

impl State {
    pub fn read() -> io::Result<Self> {
        let Some(file) = user_folder()
            .map(|folder| folder.join(STATE_FILE))
            .filter(|file| file.exists())
        else {
            return Ok(Self::default());
        };
        serde_json::from_str(&encoding_rs::UTF_8.decode(&std::fs::read(&file)?).0)
            .map_err(|cause| io::Error::other(format!("{} is damaged: {cause}", file.display())))
    }
}

/// The digests of what was installed at the start of earlier sessions, by path. Losing them only repeats a notice.
#[derive(Default, Serialize, Deserialize)]
pub struct Seen(pub BTreeMap<String, String>);

impl Seen {
    const FILE: &str = "seen.json";

    pub fn read() -> Self {
        let bytes = user_folder().and_then(|folder| std::fs::read(folder.join(Self::FILE)).ok());
        bytes
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    pub fn write(&self) -> io::Result<()> {
        let folder = user_folder().ok_or(io::ErrorKind::NotFound)?;
        std::fs::create_dir_all(&folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        io::Write::write_all(&mut draft, &serde_json::to_vec(self)?)?;
        draft.persist(folder.join(Self::FILE))?;
        Ok(())
    }
}
