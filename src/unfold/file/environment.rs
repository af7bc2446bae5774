//! The files that Python's own tools put in a virtual environment, told from anything else kept there.
//!
//! A folder's name, `pyvenv.cfg` and `RECORD` can be forged, so a file is known by its digest alone.

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::bytecode::source_path;
use crate::container::Contents;
use crate::model::{File, is_python_cache};

const DIGEST_BYTES: usize = 16;

/// Sorted digests, which `tools/published.py` writes.
static PUBLISHED: &[[u8; DIGEST_BYTES]] = include_bytes!("published.bin").as_chunks().0;

/// The paths of the files that are as their makers published them.
#[derive(Default)]
pub(super) struct Published(FxHashSet<String>);

impl Published {
    pub fn among(contents: &Contents) -> Self {
        // Of several files with one name, any may be the one that counts.
        let mut paths: FxHashSet<String> = (contents.files.chunk_by(|a, b| a.path == b.path))
            .filter(|twins| twins.iter().all(is_published))
            .map(|twins| twins[0].path.clone())
            .collect();
        if paths.is_empty() {
            return Self::default();
        }
        // A `.pth` file starts a module unasked. If that is not the published one, the audit has to see it.
        let all = (contents.files.iter().map(|file| &file.path))
            .chain(contents.obstacles.iter().map(|obstacle| &obstacle.path));
        let is_known = |path: &String| {
            paths.contains(path) || (is_python_cache(path) && paths.contains(&source_path(path)))
        };
        let others: FxHashSet<&str> = all
            .filter(|path| !is_known(path))
            .filter_map(|path| split(path).map(|(_, inner)| module(inner)))
            .collect();
        for file in &contents.files {
            if file.path.ends_with(".pth") && paths.contains(&file.path) {
                let text = String::from_utf8_lossy(&file.bytes);
                let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                if words.any(|word| !word.is_empty() && others.contains(word)) {
                    paths.remove(&file.path);
                }
            }
        }
        Self(paths)
    }

    /// Forgets the names that other files have been given too, as the copies that links make can be.
    pub fn keep_unique(&mut self, sorted: &[File]) {
        for pair in sorted
            .windows(2)
            .filter(|pair| pair[0].path == pair[1].path)
        {
            self.0.remove(&pair[0].path);
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains(path)
    }

    pub fn has_source_of(&self, path: &str) -> bool {
        !self.0.is_empty() && is_python_cache(path) && self.has(&source_path(path))
    }
}

/// A path as its `site-packages` folder and the rest.
pub(super) fn split(path: &str) -> Option<(&str, &str)> {
    const FOLDER: &str = "/site-packages/";
    let end = path.find(FOLDER)? + FOLDER.len();
    Some((&path[..end - 1], &path[end..]))
}

/// The top-level module that a path in `site-packages` belongs to.
fn module(inner: &str) -> &str {
    inner.split(['/', '.']).next().unwrap_or(inner)
}

/// The name is part of the digest, since it decides how a file is used.
fn is_published(file: &File) -> bool {
    let Some((_, inner)) = split(&file.path).filter(|_| !is_python_cache(&file.path)) else {
        return false;
    };
    let named = Sha256::new().chain_update(inner).chain_update([0]);
    let digest = named.chain_update(&file.bytes).finalize();
    PUBLISHED
        .binary_search_by(|known| known[..].cmp(&digest[..DIGEST_BYTES]))
        .is_ok()
}

/// Whether `link` is the second name that an environment gives its `lib` folder.
pub(super) fn is_library_alias(link: &str, target: &str) -> bool {
    link.strip_suffix("64") == Some(target) && target.ends_with("/lib")
}

/// Whether a link that leads out goes from an environment's name for Python to an installed Python.
pub(super) fn is_interpreter(link: &str, target: &str) -> bool {
    /// Where a skill could put a file of its own without that being remarked on, or reach another place.
    const UNSAFE: [&str; 6] = ["..", "tmp", "dev", "proc", "shm", "folders"];
    let is_python = |path: &str| {
        let name = path.rsplit_once("/bin/").map_or("", |(_, name)| name);
        ["python", "pypy", "𝜋thon"].iter().any(|stem| {
            name.strip_prefix(stem).is_some_and(|version| {
                let version = version.strip_suffix('t').unwrap_or(version);
                version.chars().all(|c| c.is_ascii_digit() || c == '.')
            })
        })
    };
    let is_unsafe = |part: &str| UNSAFE.iter().any(|name| part.eq_ignore_ascii_case(name));
    is_python(link)
        && is_python(target)
        && target.starts_with('/')
        && !target.split('/').any(is_unsafe)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_sorted_and_small() {
        assert!(super::PUBLISHED.is_sorted());
        assert!(size_of_val(super::PUBLISHED) < 256 << 10);
    }
}
