//! Entries in an archive or a repository, held in memory.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::layout::{self, Extent, Node, Tree};
use super::{Error, Found, disk, name};
use crate::container::{Budget, Contents, Packing, cause};
use crate::model::{File, Limit, Obstacle, ObstacleKind, Provenance, is_manifest_name};
use crate::rules::Rules;
use crate::rules::agents::PluginLayout;

/// The folders that a list of paths implies.
#[derive(Debug, Default)]
pub(super) struct Index {
    folders: BTreeMap<PathBuf, BTreeMap<OsString, Node>>,
}

impl Index {
    pub fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        for path in paths {
            let mut node = Node::File;
            for step in Path::new(path).ancestors() {
                let (Some(folder), Some(name)) = (step.parent(), step.file_name()) else {
                    break;
                };
                let children = index.folders.entry(folder.to_owned()).or_default();
                // A file never takes the place of a folder with its name, which would hide what is in it.
                match children.get(name) {
                    Some(Node::Folder) => break,
                    _ => children.insert(name.to_owned(), node),
                };
                node = Node::Folder;
            }
        }
        index
    }

    pub fn entries(&self, root: &Path, layout: &PluginLayout) -> Vec<(PathBuf, Extent)> {
        layout::survey(self, root, usize::MAX, layout).entries
    }
}

impl Tree for Index {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Node)>> {
        let children = self.folders.get(folder).ok_or(io::ErrorKind::NotFound)?;
        Ok(children
            .iter()
            .map(|(name, node)| (name.clone(), *node))
            .collect())
    }

    fn exists(&self, path: &Path) -> bool {
        let children = path.parent().and_then(|folder| self.folders.get(folder));
        children
            .zip(path.file_name())
            .is_some_and(|(children, name)| children.contains_key(name))
    }
}

#[derive(Debug)]
pub(super) struct Packed {
    index: Index,
    contents: Contents,
    /// What is wrong with the whole, and so with every entry in it.
    faults: Vec<ObstacleKind>,
    /// The size of the archive, if it is one.
    pub size: Option<usize>,
}

impl Packed {
    pub fn new(index: Index, mut contents: Contents, budget: &Budget) -> Self {
        const MOST_FAULTS: usize = 10;
        let of_the_whole = |obstacle: &mut Obstacle| {
            obstacle.path == "."
                || matches!(
                    obstacle.kind,
                    ObstacleKind::Escape { .. }
                        | ObstacleKind::Limit(Limit::Files | Limit::TotalBytes)
                )
        };
        let faults = contents
            .obstacles
            .extract_if(.., of_the_whole)
            .map(|obstacle| obstacle.kind);
        let mut faults: Vec<_> = faults
            .filter(|kind| !matches!(kind, ObstacleKind::Limit(_)))
            .collect();
        faults.truncate(MOST_FAULTS);
        faults.extend(
            budget
                .is_spent()
                .then_some(ObstacleKind::Limit(Limit::Collection)),
        );
        contents.sort();
        Self {
            index,
            contents,
            faults,
            size: None,
        }
    }

    /// Unpacking a packed skill also writes whatever lies beside its folder, so that joins the skill as `../name`.
    fn adopt_strays(mut self, entries: &[(PathBuf, Extent)]) -> Self {
        let roots: FxHashSet<&Path> = entries.iter().map(|(root, _)| root.as_path()).collect();
        let at_top = entries
            .iter()
            .find(|(root, extent)| *extent == Extent::Skill && root.iter().count() == 1);
        let Some((keeper, _)) = at_top else {
            return self;
        };
        // What macOS adds to every zip that it makes.
        let is_litter = |file: &File| {
            (file.path.starts_with("__MACOSX/") || file.path.starts_with("._"))
                && file.bytes.starts_with(b"\0\x05\x16\x07")
        };
        let prefix = prefix(keeper);
        let files = self
            .contents
            .files
            .iter_mut()
            .filter(|file| !is_litter(file))
            .map(|file| &mut file.path);
        for path in files.chain(
            self.contents
                .obstacles
                .iter_mut()
                .map(|obstacle| &mut obstacle.path),
        ) {
            if !Path::new(path)
                .ancestors()
                .any(|folder| roots.contains(folder))
            {
                *path = format!("{prefix}../{path}");
            }
        }
        self.contents.sort();
        self
    }

    pub fn load(&self, root: &Path, extent: Extent, layout: &PluginLayout) -> Contents {
        let prefix = prefix(root);
        let mut owns = extent.ownership(&self.index, root, layout);
        let mut owned = |path: &str| owns(Path::new(path));
        let files = below(&self.contents.files, &prefix, |file| &file.path);
        let obstacles = below(&self.contents.obstacles, &prefix, |obstacle| &obstacle.path);
        let mut contents = Contents::default();
        let mut budget = Budget::default();
        for file in files.iter().filter(|file| owned(&file.path)) {
            let content = budget
                .charge(file.bytes.len() as u64)
                .map(|()| file.bytes.clone());
            contents.add(file.path[prefix.len()..].to_owned(), content);
            if budget.is_spent() {
                break;
            }
        }
        for obstacle in obstacles.iter().filter(|obstacle| owned(&obstacle.path)) {
            contents.add(
                obstacle.path[prefix.len()..].to_owned(),
                Err(obstacle.kind.clone()),
            );
        }
        contents.obstacles.extend(
            self.faults
                .iter()
                .map(|kind| Obstacle::new(".", kind.clone())),
        );
        contents
    }

    /// The start of the file at `path`.
    pub fn small_file(&self, path: &Path, most: usize) -> Option<Vec<u8>> {
        let (files, path) = (&self.contents.files, disk::show(path));
        let bytes = &files[files.binary_search_by(|file| file.path.cmp(&path)).ok()?].bytes;
        Some(bytes[..bytes.len().min(most)].to_vec())
    }

    /// Whether the skill at `root` goes by `name`, as its folder or in its frontmatter, or cannot be ruled out.
    pub fn may_be_called(&self, root: &Path, name: &str) -> bool {
        let prefix = prefix(root);
        let is_manifest = |path: &str| is_manifest_name(&path[prefix.len()..]);
        let files = below(&self.contents.files, &prefix, |file| &file.path);
        let unread = below(&self.contents.obstacles, &prefix, |obstacle| &obstacle.path);
        root.ends_with(name)
            || unread.iter().any(|obstacle| is_manifest(&obstacle.path))
            || files
                .iter()
                .any(|file| is_manifest(&file.path) && name::may_be(&file.bytes, name))
    }

    /// Each of `entries`, shown as `origin!/folder`.
    pub fn into_found(
        self,
        entries: Vec<(PathBuf, Extent)>,
        origin: &str,
        provenance: &Provenance,
        rules: &Rules,
    ) -> Vec<Found> {
        let packed = Arc::new(self);
        let found = entries.into_iter().map(|(root, extent)| {
            let mut found = Found::on_disk(root, extent, rules);
            found.path = if found.path == "." {
                origin.to_owned()
            } else {
                format!("{origin}!/{}", found.path)
            };
            Found {
                packed: Some(Arc::clone(&packed)),
                provenance: provenance.clone(),
                ..found
            }
        });
        found.collect()
    }
}

fn prefix(root: &Path) -> String {
    if root.as_os_str().is_empty() {
        String::new()
    } else {
        disk::show(root) + "/"
    }
}

/// The items, sorted by path, whose path starts with `prefix`.
fn below<'a, T>(items: &'a [T], prefix: &str, path: impl Fn(&T) -> &String) -> &'a [T] {
    let items = &items[items.partition_point(|item| path(item).as_str() < prefix)..];
    &items[..items.partition_point(|item| path(item).starts_with(prefix))]
}

pub(super) fn find_in_archive(path: &Path, rules: &Rules) -> Result<Vec<Found>, Error> {
    let target = disk::show(path);
    let unreadable = |cause: String| Error::Unreadable {
        target: target.clone(),
        cause,
    };
    let too_large = || unreadable(format!("it is past the limit of {}", Limit::Collection));
    let most = Limit::Collection.value();
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| unreadable(cause(&error)))?;
    file.take(most as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(cause(&error)))?;
    if bytes.len() > most {
        return Err(too_large());
    }
    let Some(packing) = Packing::of(&bytes).or_else(|| Packing::appended(&bytes)) else {
        let claimed = [".skill", ".zip", ".tar", ".tgz", ".gz"]
            .iter()
            .any(|end| target.ends_with(end));
        let damaged = || {
            unreadable(
                "the archive is damaged: it does not start like a zip, tar or gzip file".into(),
            )
        };
        return Err(if claimed {
            damaged()
        } else {
            Error::NotASkill(target.clone())
        });
    };
    let mut budget = Budget::for_archive(bytes.len());
    let contents = packing.unpack(&target, &bytes, &mut budget);
    for obstacle in contents.obstacles.iter().filter(|_| !budget.is_spent()) {
        if let ObstacleKind::Unreadable { cause } = &obstacle.kind {
            return Err(unreadable(format!("the archive is damaged: {cause}")));
        }
    }
    let paths = contents.files.iter().map(|file| &file.path);
    let index = Index::new(
        paths
            .chain(contents.obstacles.iter().map(|one| &one.path))
            .map(String::as_str),
    );
    let entries = index.entries(Path::new(""), &rules.agents().layout);
    if entries.is_empty() {
        return Err(if budget.is_spent() {
            too_large()
        } else {
            Error::NoSkill(target)
        });
    }
    let digest = format!(
        "sha256:{}",
        data_encoding::HEXLOWER.encode(&Sha256::digest(&bytes))
    );
    let provenance = Provenance {
        digest: Some(digest),
        ..Provenance::default()
    };
    let packed = Packed {
        size: Some(bytes.len()),
        ..Packed::new(index, contents, &budget)
    };
    Ok(packed
        .adopt_strays(&entries)
        .into_found(entries, &target, &provenance, rules))
}
