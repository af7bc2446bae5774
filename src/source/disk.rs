//! Entries in folders on disk.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::layout::{self, Extent, Survey};
use super::tree::{Node, Tree};
use crate::container::{Budget, Contents, cause, is_git_object, spell, split_at_git, unreadable};
use crate::model::{Limit, ObstacleKind};
use crate::rules::agents::PluginLayout;

/// How far below a linked folder skills are looked for. A link to `/` must not start a search of the machine.
const DEPTH_BEHIND_LINK: usize = 2;

const SECONDS_TO_WRITE: u64 = 2;

pub(super) struct Disk;

impl Tree for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Node)>> {
        fs::read_dir(or_here(folder))?
            .map(|child| {
                let child = child?;
                let kind = child.file_type()?;
                Ok((child.file_name(), node(kind.is_dir(), kind.is_symlink())))
            })
            .collect()
    }

    fn node(&self, path: &Path) -> Option<Node> {
        let metadata = or_here(path).symlink_metadata().ok()?;
        Some(node(metadata.is_dir(), metadata.is_symlink()))
    }

    fn marketplace(&self, path: &Path) -> Option<Vec<u8>> {
        small_file(path, super::marketplace::MARKETPLACE_BYTES)
    }

    fn link_target(&self, link: &Path) -> Option<PathBuf> {
        fs::read_link(link).ok()
    }
}

fn node(is_folder: bool, is_link: bool) -> Node {
    match (is_folder, is_link) {
        (true, _) => Node::Folder,
        (_, true) => Node::Link,
        _ => Node::File,
    }
}

/// The working folder is kept as the empty path, so that paths below it have no `./`.
pub(super) fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() {
        Path::new(".")
    } else {
        path
    }
}

/// A path as reports show it.
pub(super) fn show(path: &Path) -> String {
    let text = spell(or_here(path).as_os_str().as_encoded_bytes());
    if MAIN_SEPARATOR == '/' {
        text
    } else {
        text.replace(MAIN_SEPARATOR, "/")
    }
}

/// The entries in and below `root`: real folders first, then those behind links.
pub(super) fn search(root: &Path, depth: usize, layout: &PluginLayout) -> io::Result<Survey> {
    if is_dangling(root) {
        return Ok(Survey {
            entries: vec![(root.to_owned(), Extent::Skill)],
            ..Survey::default()
        });
    }
    let mut survey = layout::survey(&Disk, root, depth, layout);
    let mut lost: Vec<_> = survey
        .links
        .iter()
        .filter(|link| is_dangling(link))
        .cloned()
        .collect();
    for link in survey.links.iter().filter(|link| link.is_dir()) {
        let behind = layout::survey(&Disk, link, DEPTH_BEHIND_LINK, layout);
        // Settings behind a link are more likely the user's own than a part of this tree.
        survey.entries.extend(
            behind
                .entries
                .into_iter()
                .filter(|(_, extent)| extent.is_whole()),
        );
        lost.extend(
            behind
                .links
                .iter()
                .filter(|link| is_dangling(link))
                .cloned(),
        );
        let linked_again = behind.links.into_iter().filter(|link| link.is_dir());
        survey.entries.extend(
            linked_again
                .filter(|link| Extent::of(&Disk, link, layout) == Some(Extent::Skill))
                .map(|link| (link, Extent::Skill)),
        );
    }
    let skills = survey
        .entries
        .iter()
        .filter(|(_, extent)| *extent == Extent::Skill);
    let homes: FxHashSet<_> = skills.filter_map(|(skill, _)| skill.parent()).collect();
    lost.retain(|link| {
        is_among_skills(link) || link.parent().is_some_and(|folder| homes.contains(folder))
    });
    survey
        .entries
        .extend(lost.into_iter().map(|link| (link, Extent::Skill)));
    for (folder, error) in std::mem::take(&mut survey.closed) {
        if folder == root {
            return Err(error);
        }
        // It may be a skill, and reading it will report why it is closed.
        survey.entries.push((folder, Extent::Skill));
    }
    Ok(survey)
}

pub(super) fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

/// Whether `path` is, or lies just below, a folder of the kind that agents load from.
pub(super) fn is_among_skills(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let is_home = |folder: &Path| {
        ["skills", "skill", "plugins", "extensions"]
            .iter()
            .any(|name| folder.ends_with(name))
    };
    path.ancestors().take(DEPTH_BEHIND_LINK + 1).any(is_home)
}

/// Whether a file has its own time, and not one from an archive. Nobody can set the time of its inode's change.
#[cfg(unix)]
pub(super) fn was_written_here(file: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.ctime().abs_diff(file.mtime()) <= SECONDS_TO_WRITE
}

#[cfg(not(unix))]
pub(super) fn was_written_here(file: &fs::Metadata) -> bool {
    let age = file.modified().ok().zip(file.created().ok());
    age.and_then(|(written, made)| written.duration_since(made).ok())
        .is_some_and(|age| age.as_secs() <= SECONDS_TO_WRITE)
}

/// Everything that belongs to the entry at `root`.
pub(super) fn walk<'a>(
    root: &'a Path,
    extent: Extent,
    layout: &'a PluginLayout,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + 'a {
    let walk = WalkDir::new(root)
        .min_depth(1)
        .max_depth(Limit::FolderDepth.value() + 1)
        .sort_by_file_name();
    walk.into_iter().filter_entry(move |item| {
        extent.admits(
            &Disk,
            root,
            item.path(),
            node(item.file_type().is_dir(), item.path_is_symlink()),
            layout,
        )
    })
}

pub(super) fn load(root: &Path, extent: Extent, layout: &PluginLayout) -> Contents {
    let root = or_here(root);
    let name = |path: &Path| show(path.strip_prefix(root).unwrap_or(path));
    let mut contents = Contents::default();
    if is_dangling(root) {
        contents.add(
            name(root),
            Err(ObstacleKind::BrokenLink {
                cause: "leads nowhere",
            }),
        );
        return contents;
    }
    let mut budget = Budget::default();
    for item in walk(root, extent, layout) {
        match item {
            Ok(item) if item.depth() > Limit::FolderDepth.value() => {
                contents.add(
                    name(item.path()),
                    budget.pass(ObstacleKind::Limit(Limit::FolderDepth)),
                );
            }
            Ok(item) if item.file_type().is_dir() => {}
            Ok(item) => {
                let path = name(item.path());
                let is_history = |store: &&str| {
                    item.file_type().is_file()
                        && root.join(store).join("HEAD").is_file()
                        && starts_as_git_object(item.path())
                };
                match git_store(&path).filter(is_history) {
                    Some(store)
                        if contents
                            .obstacles
                            .last()
                            .is_some_and(|last| last.path == store) => {}
                    Some(store) => contents.add(store.to_owned(), Err(ObstacleKind::GitData)),
                    None => contents.add(path, read(&item, &mut budget)),
                }
            }
            Err(error) => {
                let cause = error.io_error().map_or(ObstacleKind::Special, |error| {
                    ObstacleKind::UnreadableFolder {
                        cause: cause(error),
                    }
                });
                contents.add(name(error.path().unwrap_or(root)), Err(cause));
            }
        }
        if budget.is_spent() {
            break;
        }
    }
    // Of `%FF` and the byte itself, a command means the first, and of two files with one name the last counts.
    contents.files.reverse();
    contents
}

fn read(item: &DirEntry, budget: &mut Budget) -> Result<Vec<u8>, ObstacleKind> {
    if item.file_type().is_file() {
        let file = fs::File::open(item.path()).map_err(|error| unreadable(&error))?;
        return budget.read(file.metadata().map_or(0, |metadata| metadata.len()), file);
    }
    budget.pass(match fs::read_link(item.path()) {
        Ok(target) => ObstacleKind::Link {
            target: show(&target),
        },
        Err(error) if item.path_is_symlink() => unreadable(&error),
        Err(_) => ObstacleKind::Special,
    })
}

/// Opening a pipe would wait for ever.
pub(super) fn read_file(path: &Path, budget: &mut Budget) -> Result<Vec<u8>, ObstacleKind> {
    let metadata = path
        .symlink_metadata()
        .map_err(|error| unreadable(&error))?;
    if !metadata.is_file() {
        return budget.pass(ObstacleKind::Special);
    }
    budget.read(
        metadata.len(),
        fs::File::open(path).map_err(|error| unreadable(&error))?,
    )
}

/// The start of a plain file. A link is not followed, and opening a pipe would wait for ever.
pub(super) fn small_file(path: &Path, most: usize) -> Option<Vec<u8>> {
    let size = path
        .symlink_metadata()
        .ok()
        .filter(fs::Metadata::is_file)?
        .len();
    let mut bytes = Vec::with_capacity(size.min(most as u64) as usize);
    let file = fs::File::open(path).ok()?;
    file.take(most as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The `.git` folder whose object store holds `path`.
fn git_store(path: &str) -> Option<&str> {
    split_at_git(path)
        .filter(|(_, inner)| inner.contains("objects/"))
        .map(|(store, _)| store)
}

/// A checkout's history can be far larger than the skill, so it is recognised without being read.
fn starts_as_git_object(path: &Path) -> bool {
    let mut magic = [0; 4];
    fs::File::open(path)
        .and_then(|mut file| file.read_exact(&mut magic))
        .is_ok()
        && is_git_object(&magic)
}
