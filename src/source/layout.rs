//! Which folders of a tree are skills and plugins, whether the tree is on disk or in memory.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::marketplace::{self, Listing, Source};
use super::tree::{Node, Tree};
use crate::model::{EntryKind, Language, is_manifest_name};
use crate::rules::agents::PluginLayout;

/// A skill's files are read again for each skill around it, so deeper ones get no entry of their own.
const NESTED_SKILLS: usize = 4;

pub(super) const PACKAGE_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];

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
    /// Only its lists, for a marketplace whose plugins are all entries of their own or lie elsewhere.
    Marketplace,
    /// Nothing but the files that an agent loads on opening the folder.
    Project,
}

impl Extent {
    pub fn kind(self) -> EntryKind {
        match self {
            Self::Skill => EntryKind::Skill,
            Self::Project => EntryKind::Project,
            _ => EntryKind::Plugin,
        }
    }

    /// Whether it takes in all below it, and so leaves nothing to a project.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Skill | Self::Plugin | Self::BarePlugin)
    }

    pub fn of(tree: &dyn Tree, folder: &Path, layout: &PluginLayout) -> Option<Self> {
        Self::listed(tree, folder, &tree.list(folder).ok()?, layout)
    }

    fn listed(
        tree: &dyn Tree,
        folder: &Path,
        children: &[(OsString, Node)],
        layout: &PluginLayout,
    ) -> Option<Self> {
        let holds = |path: &str| {
            let first = path.split('/').next().unwrap_or(path);
            children.iter().any(|(name, _)| name == first) && tree.exists(&folder.join(path))
        };
        let holds_any = |paths: &[String]| {
            paths
                .iter()
                .any(|together| together.split(" + ").all(holds))
        };
        if children
            .iter()
            .any(|(name, node)| *node != Node::Folder && names_manifest(name))
        {
            Some(Self::Skill)
        } else if holds_any(&layout.manifests) {
            let is_apart = |listing: &Listing| match &listing.source {
                Source::Local(plugin) => {
                    plugin.iter().next().is_some_and(|first| first != "..")
                        && layout
                            .manifests
                            .iter()
                            .any(|manifest| tree.exists(&folder.join(plugin).join(manifest)))
                }
                _ => true,
            };
            let only_lists = |manifest: &String| {
                let listings = layout
                    .marketplaces
                    .contains(manifest)
                    .then(|| tree.marketplace(&folder.join(manifest)))
                    .flatten();
                listings
                    .map(|bytes| marketplace::listings(&bytes))
                    .is_some_and(|all| !all.is_empty() && all.iter().all(is_apart))
            };
            let mut manifests = layout.manifests.iter().filter(|manifest| holds(manifest));
            Some(
                if !holds_any(&layout.hallmarks) && manifests.all(only_lists) {
                    Self::Marketplace
                } else {
                    Self::Plugin
                },
            )
        } else if folder
            .file_name()
            .is_some_and(|name| is_agent_folder(name, layout))
        {
            None
        } else if holds_any(&layout.hallmarks) {
            Some(Self::BarePlugin)
        } else {
            let is_component =
                |name: &String| holds(name) && is_for_agent(tree, &folder.join(name), 8);
            (holds("skills") && layout.components.iter().any(is_component))
                .then_some(Self::Components)
        }
    }

    /// Whether the entry at `root` takes in `path`, given that it takes in the folder around `path`.
    pub fn admits(
        self,
        tree: &dyn Tree,
        root: &Path,
        path: &Path,
        node: Node,
        layout: &PluginLayout,
    ) -> bool {
        if matches!(self, Self::Skill | Self::Project) {
            return self == Self::Skill;
        }
        if self == Self::Marketplace {
            let inner = path.strip_prefix(root).unwrap_or(path);
            return layout
                .marketplaces
                .iter()
                .any(|list| Path::new(list).starts_with(inner));
        }
        if self == Self::Components && path.parent() == Some(root) {
            let mut names = layout.components.iter().chain(&layout.helpers);
            if !names.any(|name| path.ends_with(name)) {
                return false;
            }
        }
        // No host runs source code for lying among commands or agents, and what a hook runs is found by reference.
        let is_among_prompts = || {
            path.strip_prefix(root)
                .is_ok_and(|inner| layout.components.iter().any(|name| inner.starts_with(name)))
        };
        if self == Self::Components
            && node == Node::File
            && is_among_prompts()
            && path
                .file_name()
                .is_some_and(|name| is_source(name) && !name.eq_ignore_ascii_case("readme.md"))
        {
            return false;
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
        tree: &'a dyn Tree,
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
                || (file == root && self != Self::Project)
                || (self.admits(tree, root, file, Node::File, layout)
                    && file
                        .ancestors()
                        .skip(1)
                        .take_while(|folder| *folder != root)
                        .all(&mut admits))
        }
    }
}

/// Whether it is a file, or a folder that holds more than source code. An application has `commands` and `hooks` too.
fn is_for_agent(tree: &dyn Tree, path: &Path, depth: usize) -> bool {
    let Ok(children) = tree.list(path) else {
        return true;
    };
    children.iter().any(|(name, node)| match node {
        Node::Folder => depth > 1 && is_for_agent(tree, &path.join(name), depth - 1),
        _ => !is_source(name),
    })
}

fn is_source(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let ending = name.rsplit_once('.').unwrap_or_default().1;
    name == "readme.md"
        || ending == "snap"
        || Language::named(ending).is_some_and(|language| !language.is_shell())
}

/// `.claude` and its kin, whose files belong to the project around them.
pub(super) fn is_agent_folder(name: &OsStr, layout: &PluginLayout) -> bool {
    name.as_encoded_bytes().starts_with(b".") && layout.starts_project_path(name)
}

pub(super) fn names_manifest(name: &OsStr) -> bool {
    name.to_str().is_some_and(is_manifest_name)
}

#[derive(Default)]
pub(super) struct Survey {
    pub entries: Vec<(PathBuf, Extent)>,
    /// Links that lie in no skill, and so may be skills themselves.
    pub links: Vec<PathBuf>,
    /// By each project's folder, the paths in it that may be, or hold, files for an agent.
    pub projects: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// Folders that lie in no entry and could not be listed.
    pub closed: Vec<(PathBuf, io::Error)>,
}

/// Looks for entries in `root` and up to `depth` levels below it.
pub(super) fn survey(tree: &dyn Tree, root: &Path, depth: usize, layout: &PluginLayout) -> Survey {
    #[derive(Clone, Copy, Default)]
    struct Around {
        folders: usize,
        skills: usize,
        entry: bool,
        /// How many folders down the nearest repository starts.
        project: usize,
        /// Whether it lies among installed packages, which no agent opens as a project.
        is_installed: bool,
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
        if children.iter().any(|(name, _)| name == ".git") {
            around.project = around.folders;
        }
        let height = around.folders - around.project;
        around.is_installed |=
            around.folders > 0 && PACKAGE_FOLDERS.iter().any(|name| folder.ends_with(name));
        around.folders += 1;
        around.skills += usize::from(extent == Some(Extent::Skill));
        around.entry |= extent.is_some_and(Extent::is_whole);
        for (name, node) in children {
            if !around.entry && !around.is_installed && layout.starts_project_path(&name) {
                let project = folder.ancestors().nth(height).unwrap_or(root);
                survey
                    .projects
                    .entry(project.to_owned())
                    .or_default()
                    .push(folder.join(&name));
            }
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
