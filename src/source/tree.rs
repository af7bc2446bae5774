//! Folders and files, whether on disk or in memory, and the way along a path that stays within the target.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

/// No system follows a longer chain of links.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Folder,
    Link,
    File,
}

pub(super) trait Tree {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Node)>>;
    /// What is at `path`, without following a link there.
    fn node(&self, path: &Path) -> Option<Node>;
    fn link_target(&self, link: &Path) -> Option<PathBuf>;
    /// The bytes of a marketplace's list.
    fn marketplace(&self, path: &Path) -> Option<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool {
        self.node(path).is_some()
    }
}

/// Where a path leads, with its links resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum End {
    File(PathBuf),
    Folder(PathBuf),
    Missing,
    Outside,
}

/// The real folders and files that the user named. Nothing else is looked at.
#[derive(Clone, Debug, Default)]
pub(super) struct Bounds(pub Vec<PathBuf>);

impl Bounds {
    pub fn hold(&self, path: &Path) -> bool {
        self.0.iter().any(|bound| path.starts_with(bound))
    }

    /// Whether `path` lies within them, or on the way to them.
    pub fn touch(&self, path: &Path) -> bool {
        self.hold(path) || self.0.iter().any(|bound| bound.starts_with(path))
    }

    /// Goes from the real folder `start` part by part, as the system does.
    ///
    /// With `any_case`, a name is found as macOS and Windows would find it.
    pub fn follow(&self, tree: &dyn Tree, start: &Path, path: &Path, any_case: bool) -> End {
        let (mut here, mut rest, mut links) = (start.to_owned(), path.to_owned(), 0);
        let mut node = Node::Folder;
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else {
                return match node {
                    _ if !self.touch(&here) => End::Outside,
                    Node::Folder => End::Folder(here),
                    _ => End::File(here),
                };
            };
            let mut after = parts.as_path().to_owned();
            match part {
                _ if node != Node::Folder => return End::Missing,
                Component::CurDir => {}
                Component::ParentDir if here.pop() => {}
                Component::Prefix(_) | Component::RootDir if start.is_absolute() => here.push(part),
                Component::ParentDir | Component::Prefix(_) | Component::RootDir => {
                    return End::Outside;
                }
                Component::Normal(name) => {
                    here.push(name);
                    if !self.touch(&here) {
                        return End::Outside;
                    }
                    let respelt = || {
                        let children = tree.list(here.parent()?).ok()?;
                        let (name, _) = children
                            .iter()
                            .find(|(other, _)| other.eq_ignore_ascii_case(name))?;
                        let other = here.with_file_name(name);
                        Some((tree.node(&other)?, other))
                    };
                    let exact = tree.node(&here).map(|node| (node, here.clone()));
                    let Some(found) = exact.or_else(|| any_case.then(respelt).flatten()) else {
                        return End::Missing;
                    };
                    (node, here) = found;
                    if node == Node::Link {
                        links += 1;
                        let Some(target) = tree.link_target(&here).filter(|_| links <= MOST_LINKS)
                        else {
                            return End::Missing;
                        };
                        here.pop();
                        (node, after) = (Node::Folder, target.join(after));
                    }
                }
            }
            rest = after;
        }
    }
}
