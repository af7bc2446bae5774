//! Which folders of a tree are skills and plugins, whether the tree is on disk or in memory.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::model::{EntryKind, is_manifest_name};
use crate::rules::agents::PluginLayout;

/// A skill's files are read again for each skill around it, so deeper ones get no entry of their own.
const NESTED_SKILLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Folder,
    Link,
    File,
}

pub(super) trait Tree {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Node)>>;
    fn exists(&self, path: &Path) -> bool;
}

/// What makes a folder an entry, which decides the files that belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// Everything below it.
    Skill,
    /// Everything below it but the skills and plugins there.
    Plugin,
    /// The same, for a folder that is known only by its hooks.
    BarePlugin,
    /// Only the commands, agents and settings that lie beside a `skills` folder.
    Components,
}

impl Extent {
    pub fn kind(self) -> EntryKind {
        if self == Self::Skill {
            EntryKind::Skill
        } else {
            EntryKind::Plugin
        }
    }

    pub fn of(tree: &impl Tree, folder: &Path, layout: &PluginLayout) -> Option<Self> {
        Self::listed(tree, folder, &tree.list(folder).ok()?, layout)
    }

    fn listed(
        tree: &impl Tree,
        folder: &Path,
        children: &[(OsString, Node)],
        layout: &PluginLayout,
    ) -> Option<Self> {
        let holds = |path: &str| {
            let first = path.split('/').next().unwrap_or(path);
            children.iter().any(|(name, _)| name == first) && tree.exists(&folder.join(path))
        };
        let holds_any = |paths: &[String]| paths.iter().any(|path| holds(path));
        if children
            .iter()
            .any(|(name, node)| *node != Node::Folder && names_manifest(name))
        {
            Some(Self::Skill)
        } else if holds_any(&layout.manifests) {
            Some(Self::Plugin)
        } else if holds_any(&layout.hallmarks) {
            Some(Self::BarePlugin)
        } else {
            (holds("skills") && holds_any(&layout.components)).then_some(Self::Components)
        }
    }

    /// Whether the entry at `root` takes in `path`, given that it takes in the folder around `path`.
    pub fn admits(
        self,
        tree: &impl Tree,
        root: &Path,
        path: &Path,
        node: Node,
        layout: &PluginLayout,
    ) -> bool {
        if self == Self::Skill {
            return true;
        }
        if self == Self::Components && path.parent() == Some(root) {
            let mut names = layout.components.iter().chain(&layout.helpers);
            if !names.any(|name| path.ends_with(name)) {
                return false;
            }
        }
        // Nothing under `.git` is an entry of its own, so it has to stay in this one.
        node == Node::File
            || path
                .strip_prefix(root)
                .is_ok_and(|below| below.iter().any(|part| part == ".git"))
            || !matches!(
                Self::of(tree, path, layout),
                Some(Self::Skill | Self::Plugin)
            )
    }

    /// A test of whether a file anywhere below `root` belongs to the entry there.
    pub fn ownership<'a>(
        self,
        tree: &'a impl Tree,
        root: &'a Path,
        layout: &'a PluginLayout,
    ) -> impl FnMut(&Path) -> bool + 'a {
        // Looking at a folder costs as much as it has children, so each is looked at once.
        let mut folders: FxHashMap<PathBuf, bool> = FxHashMap::default();
        move |file| {
            let mut admits = |folder: &Path| match folders.get(folder) {
                Some(known) => *known,
                None => *folders.entry(folder.to_owned()).or_insert(self.admits(
                    tree,
                    root,
                    folder,
                    Node::Folder,
                    layout,
                )),
            };
            self == Self::Skill
                || file == root
                || (self.admits(tree, root, file, Node::File, layout)
                    && file
                        .ancestors()
                        .skip(1)
                        .take_while(|folder| *folder != root)
                        .all(&mut admits))
        }
    }
}

pub(super) fn names_manifest(name: &OsStr) -> bool {
    name.to_str().is_some_and(is_manifest_name)
}

#[derive(Default)]
pub(super) struct Survey {
    pub entries: Vec<(PathBuf, Extent)>,
    /// Links that lie in no skill, and so may be skills themselves.
    pub links: Vec<PathBuf>,
    /// Folders that lie in no entry and could not be listed.
    pub closed: Vec<(PathBuf, io::Error)>,
}

/// Looks for entries in `root` and up to `depth` levels below it.
pub(super) fn survey(tree: &impl Tree, root: &Path, depth: usize, layout: &PluginLayout) -> Survey {
    #[derive(Clone, Copy, Default)]
    struct Around {
        folders: usize,
        skills: usize,
        entry: bool,
    }
    let mut survey = Survey::default();
    let mut pending = vec![(root.to_owned(), Around::default())];
    while let Some((folder, mut around)) = pending.pop() {
        let children = match tree.list(&folder) {
            Ok(children) => children,
            Err(_) if around.entry => continue,
            Err(error) => {
                survey.closed.push((folder, error));
                continue;
            }
        };
        let extent = Extent::listed(tree, &folder, &children, layout)
            .filter(|extent| !around.entry || matches!(extent, Extent::Skill | Extent::Plugin));
        around.folders += 1;
        around.skills += usize::from(extent == Some(Extent::Skill));
        around.entry |= extent.is_some_and(|extent| extent != Extent::Components);
        for (name, node) in children {
            match node {
                Node::Folder
                    if name != ".git"
                        && around.folders <= depth
                        && around.skills < NESTED_SKILLS =>
                {
                    pending.push((folder.join(name), around));
                }
                Node::Link if around.skills == 0 => survey.links.push(folder.join(name)),
                _ => {}
            }
        }
        survey.entries.extend(extent.map(|extent| (folder, extent)));
    }
    survey.entries.sort_by(|a, b| a.0.cmp(&b.0));
    survey.links.sort();
    survey
}
