//! The folder from which policy, lock and CI reports name skills.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
}

/// The repository around the working folder, or else that folder.
impl Default for Project {
    fn default() -> Self {
        Self::around(Path::new("."))
    }
}

impl Project {
    /// The project whose root is `folder`.
    pub fn at(folder: &Path) -> Self {
        Self {
            root: folder.canonicalize().unwrap_or_else(|_| folder.to_owned()),
        }
    }

    /// The repository around `folder`, or else `folder` itself.
    pub fn around(folder: &Path) -> Self {
        let own = Self::at(folder);
        let repository = own
            .root
            .ancestors()
            .find(|folder| folder.join(".git").exists());
        repository.map(Self::at).unwrap_or(own)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How the project names `path`: from its root, with links resolved unless they lead out of it.
    pub fn name(&self, path: &Path) -> String {
        self.name_resolved(path, path.canonicalize().ok().as_deref())
    }

    /// The same, for a path whose links are resolved in `real`.
    pub(crate) fn name_resolved(&self, path: &Path, real: Option<&Path>) -> String {
        let written = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let real = real.unwrap_or(&written);
        let through_link = || {
            written
                .strip_prefix(&self.root)
                .ok()
                .filter(|rest| !rest.iter().any(|part| part == ".."))
        };
        let name = real
            .strip_prefix(&self.root)
            .ok()
            .or_else(through_link)
            .unwrap_or(real)
            .to_string_lossy();
        match name.strip_prefix(r"\\?\").unwrap_or(&name) {
            "" => ".".to_owned(),
            name => name.replace(std::path::MAIN_SEPARATOR, "/"),
        }
    }

    /// Whether `name` stands for a place on disk where nothing is.
    pub(super) fn lacks(&self, name: &str) -> bool {
        !name.contains(':')
            && !self
                .root
                .join(name.split("!/").next().unwrap_or(name))
                .exists()
    }
}
