//! The skills and plugins that the agents on this machine load.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::disk::{self, Disk};
use super::layout::{Extent, Node, Tree, names_manifest};
use super::{Error, Found};
use crate::container::cause;
use crate::model::Shadow;
use crate::rules::Rules;
use crate::rules::agents::{Agent, Clash, Level, Place};

/// The entries that the agents on this machine load, seen from the working folder.
pub fn installed(rules: &Rules) -> Result<Vec<Found>, Error> {
    let agents = &rules.agents().all;
    let projects = project_folders();
    let mut inventory = Inventory::default();
    for agent in agents {
        let mut winners = BTreeMap::new();
        for place in &agent.places {
            for folder in folders(place, &projects) {
                let mut outer: Option<PathBuf> = None;
                for (index, root) in inventory.search(&folder, rules)? {
                    // A skill in a plugin or in another skill is not offered under its bare name.
                    let nested = outer.as_ref().is_some_and(|outer| root.starts_with(outer));
                    let competes = !nested && place.level != Level::Plugin;
                    let name = agent
                        .clash
                        .filter(|_| competes)
                        .and_then(|clash| name(&root, clash));
                    let winner = name.map_or(index, |name| *winners.entry(name).or_insert(index));
                    inventory.note(agent, index, winner);
                    if !nested {
                        outer = Some(root);
                    }
                }
            }
        }
    }
    if inventory.all.is_empty() {
        let names: Vec<_> = agents.iter().map(|agent| agent.name.as_str()).collect();
        return Err(Error::NoneInstalled {
            agents: names.join(", "),
        });
    }
    inventory.all.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(inventory.all)
}

#[derive(Default)]
struct Inventory {
    all: Vec<Found>,
    by_identity: BTreeMap<PathBuf, usize>,
    /// Several agents share a folder, which is searched once.
    searched: BTreeMap<PathBuf, Vec<(usize, PathBuf)>>,
}

impl Inventory {
    /// The entries in `folder`: each one's index, and its path by way of that folder.
    fn search(&mut self, folder: &Path, rules: &Rules) -> Result<Vec<(usize, PathBuf)>, Error> {
        let slot = match self.searched.entry(folder.to_owned()) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(slot) => slot,
        };
        let entries = match disk::search(folder, &rules.agents().layout) {
            Ok(entries) => entries,
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Vec::new()
            }
            Err(error) => {
                return Err(Error::Unreadable {
                    target: disk::show(folder),
                    cause: cause(&error),
                });
            }
        };
        let places = entries
            .into_iter()
            .map(|(root, extent): (PathBuf, Extent)| {
                let found = Found::on_disk(root.clone(), extent, rules);
                let index = *self
                    .by_identity
                    .entry(found.identity())
                    .or_insert(self.all.len());
                match self.all.get_mut(index) {
                    None => self.all.push(found),
                    // The real folder is the one that the user has to open or remove.
                    Some(known) if known.root.is_symlink() && !root.is_symlink() => {
                        (known.path, known.root) = (found.path, found.root);
                    }
                    Some(_) => {}
                }
                (index, root)
            });
        Ok(slot.insert(places.collect()).clone())
    }

    fn note(&mut self, agent: &Agent, index: usize, winner: usize) {
        let shadow = Shadow {
            agent: agent.name.clone(),
            path: self.all[winner].path.clone(),
        };
        let provenance = &mut self.all[index].provenance;
        if index != winner && !provenance.shadowed_by.contains(&shadow) {
            provenance.shadowed_by.push(shadow);
        } else if index == winner && !provenance.loaded_by.contains(&agent.name) {
            provenance.loaded_by.push(shadow.agent);
        }
    }
}

/// The working folder and those above it up to the repository's root, nearest first.
fn project_folders() -> Vec<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let height = here
        .ancestors()
        .position(|folder| folder.join(".git").exists())
        .unwrap_or(0);
    (0..=height)
        .map(|steps| std::iter::repeat_n("..", steps).collect())
        .collect()
}

fn folders(place: &Place, projects: &[PathBuf]) -> Vec<PathBuf> {
    if place.level == Level::Project {
        return projects
            .iter()
            .map(|project| project.join(&place.path))
            .collect();
    }
    expand(&place.path).into_iter().collect()
}

/// Resolves a leading `${VARIABLE}`, `${VARIABLE:-default}` or `~`. `None` where it has no meaning here.
fn expand(path: &str) -> Option<PathBuf> {
    let plain = |path: &str| match path.strip_prefix('~') {
        Some(rest) => Some(env::home_dir()?.join(rest.trim_start_matches('/'))),
        None => Some(PathBuf::from(path)).filter(|path| path.is_absolute()),
    };
    let Some((choice, rest)) = path
        .strip_prefix("${")
        .and_then(|path| path.split_once('}'))
    else {
        return plain(path);
    };
    let (variable, default) = choice.split_once(":-").unwrap_or((choice, ""));
    let base = match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(value) => value
            .to_str()
            .and_then(plain)
            .unwrap_or_else(|| value.into()),
        None => plain(default)?,
    };
    Some(base.join(rest.trim_start_matches('/')))
}

/// The name under which an agent offers the skill at `root`.
fn name(root: &Path, clash: Clash) -> Option<String> {
    const FRONTMATTER_BYTES: u64 = 64 << 10;
    let children = Disk.list(root).ok()?;
    let (manifest, node) = children
        .iter()
        .filter(|(name, _)| names_manifest(name))
        .min_by_key(|(name, _)| name)?;
    let declared = || {
        let path = root.join(manifest);
        let mut bytes = Vec::new();
        // Opening a pipe would wait for ever.
        (*node != Node::Folder && path.is_file()).then_some(())?;
        std::fs::File::open(path)
            .ok()?
            .take(FRONTMATTER_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        super::name::declared(&bytes)
    };
    (clash == Clash::DeclaredName)
        .then(declared)
        .flatten()
        .or_else(|| Some(disk::show(root.file_name()?.as_ref())))
}
