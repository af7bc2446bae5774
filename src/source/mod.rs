//! From what the user names to entries in memory.

mod disk;
mod git;
mod installed;
mod layout;
mod name;
mod packed;
mod plugin;
mod sweeper;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use self::disk::Disk;
use self::git::Address;
pub use self::installed::installed;
use self::layout::Extent;
use self::packed::Packed;
pub use self::sweeper::Sweeper;
use crate::container::cause;
use crate::model::{Entry, EntryKind, File, Provenance, is_manifest_name};
use crate::rules::Rules;
use crate::rules::agents::PluginLayout;

/// Why the audit could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("no skill in {0}: it holds no SKILL.md and no plugin")]
    NoSkill(String),
    #[error("no skill in {target}: it is a part of the skill {skill}, so name that")]
    PartOfSkill { target: String, skill: String },
    #[error(
        "cannot read {0}: no such file or folder; a repository on GitHub is written github:{0}"
    )]
    Unprefixed(String),
    #[error("cannot read {target}: {cause}")]
    Unreadable { target: String, cause: String },
    #[error(
        "{0} is not a skill: name a folder, a SKILL.md, a .skill, .zip or .tar.gz file, or a git address"
    )]
    NotASkill(String),
    #[error("{target} is not a git address that can be audited: {cause}")]
    Address { target: String, cause: &'static str },
    #[error("cannot fetch {target}: {cause}")]
    Git { target: String, cause: String },
    #[error("no installed skill or plugin was found for any of {agents}")]
    NoneInstalled { agents: String },
}

/// An entry that has been found but not yet read.
#[derive(Clone, Debug)]
pub struct Found {
    /// The folder as reached from the user's argument.
    pub path: String,
    root: PathBuf,
    /// `root` with its links resolved.
    real: OnceLock<Option<PathBuf>>,
    extent: Extent,
    /// The archive or repository that `root` lies in, if it is not on disk.
    packed: Option<Arc<Packed>>,
    layout: Arc<PluginLayout>,
    provenance: Provenance,
}

impl Found {
    fn on_disk(root: PathBuf, extent: Extent, rules: &Rules) -> Self {
        let layout = Arc::clone(&rules.agents().layout);
        Self {
            path: disk::show(&root),
            root,
            real: OnceLock::new(),
            extent,
            packed: None,
            layout,
            provenance: Provenance::default(),
        }
    }

    pub fn kind(&self) -> EntryKind {
        self.extent.kind()
    }

    /// Where the entry lies on disk, unless it came from an archive or a repository.
    pub fn folder(&self) -> Option<&Path> {
        self.packed.is_none().then(|| disk::or_here(&self.root))
    }

    /// Reads the entry. What cannot be read becomes one of its obstacles.
    pub fn load(&self) -> Entry {
        let mut contents = match &self.packed {
            Some(packed) => packed.load(&self.root, self.extent, &self.layout),
            None => disk::load(&self.root, self.extent, &self.layout),
        };
        contents.sort();
        Entry {
            packed_bytes: self.packed.as_ref().and_then(|packed| packed.size),
            path: self.path.clone(),
            folder_name: self.folder_name(&contents.files),
            kind: self.kind(),
            files: contents.files,
            obstacles: contents.obstacles,
            provenance: Provenance {
                plugin_names: self.plugin_names(),
                ..self.provenance.clone()
            },
        }
    }

    fn plugin_names(&self) -> Vec<String> {
        if self.extent != Extent::Skill {
            return Vec::new();
        }
        plugin::names(&self.root, &self.layout, |path| match &self.packed {
            Some(packed) => packed.small_file(path, plugin::MANIFEST_BYTES),
            None => disk::small_file(path, plugin::MANIFEST_BYTES),
        })
    }

    /// A skill that is reached through a link has two, and may go by either.
    fn folder_name(&self, files: &[File]) -> Option<String> {
        let name = |folder: &Path| Some(disk::show(folder.file_name()?.as_ref()));
        let (written, real) = (name(&self.root), self.real_folder().and_then(name));
        let declared = || {
            self::name::declared(
                &files
                    .iter()
                    .find(|file| is_manifest_name(&file.path))?
                    .bytes,
            )
        };
        if written != real && real.is_some() && declared() == real {
            real
        } else {
            written.or(real)
        }
    }

    /// Whether a file of the entry was written on this machine, and not unpacked with a time of its author's choice.
    pub(crate) fn was_written_here(&self, file: &str) -> bool {
        let metadata = self
            .folder()
            .and_then(|folder| folder.join(file).symlink_metadata().ok());
        metadata.is_some_and(|metadata| disk::was_written_here(&metadata))
    }

    /// The entry's files and links, if it is on disk.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let items = self
            .folder()
            .into_iter()
            .flat_map(|root| disk::walk(root, self.extent, &self.layout));
        items
            .flatten()
            .filter(|item| !item.file_type().is_dir())
            .map(walkdir::DirEntry::into_path)
    }

    /// The same for all ways to one entry.
    fn identity(&self) -> PathBuf {
        self.real_folder()
            .unwrap_or(Path::new(&self.path))
            .to_owned()
    }

    /// [`folder`](Self::folder) with its links resolved.
    pub fn real_folder(&self) -> Option<&Path> {
        self.real
            .get_or_init(|| self.folder()?.canonicalize().ok())
            .as_deref()
    }
}

/// The entries in folders, SKILL.md files, archives and git addresses, in a fixed order, each once.
pub fn find(targets: &[OsString], rules: &Rules) -> Result<Vec<Found>, Error> {
    let mut all = Vec::new();
    for target in targets {
        all.extend(match target.to_str().and_then(Address::parse) {
            Some(address) => git::find(&address?, rules)?,
            None => find_local(Path::new(target), rules)?,
        });
    }
    Ok(each_once(all))
}

fn find_local(target: &Path, rules: &Rules) -> Result<Vec<Found>, Error> {
    let unreadable = |error| Error::Unreadable {
        target: disk::show(target),
        cause: cause(&error),
    };
    let metadata = target.metadata().map_err(|error| match target.to_str() {
        _ if target.is_symlink() => Error::Unreadable {
            target: disk::show(target),
            cause: "it is a link that leads nowhere".into(),
        },
        Some(name) if looks_like_repository(name) => Error::Unprefixed(name.to_owned()),
        _ => unreadable(error),
    })?;
    let path = tidy(target);
    if metadata.is_dir() {
        let entries = disk::search(&path, &rules.agents().layout).map_err(unreadable)?;
        if entries.is_empty() {
            return Err(no_skill_in(target, rules));
        }
        return Ok(entries
            .into_iter()
            .map(|(root, extent)| Found::on_disk(root, extent, rules))
            .collect());
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if layout::names_manifest(name) => Ok(vec![Found::on_disk(
            folder.to_owned(),
            Extent::Skill,
            rules,
        )]),
        _ if metadata.is_file() => packed::find_in_archive(&path, rules),
        _ => Err(Error::NotASkill(disk::show(target))),
    }
}

fn looks_like_repository(target: &str) -> bool {
    target.split_once('/').is_some_and(|(owner, name)| {
        !Path::new(owner).exists() && [owner, name].into_iter().all(git::is_name)
    })
}

fn no_skill_in(folder: &Path, rules: &Rules) -> Error {
    let (target, real) = (
        disk::show(folder),
        folder.canonicalize().unwrap_or_default(),
    );
    let is_skill =
        |around: &&Path| Extent::of(&Disk, around, &rules.agents().layout) == Some(Extent::Skill);
    match real.ancestors().skip(1).find(is_skill) {
        Some(skill) => Error::PartOfSkill {
            target,
            skill: disk::show(skill),
        },
        None => Error::NoSkill(target),
    }
}

/// `path` without `.` parts and doubled or trailing slashes.
fn tidy(path: &Path) -> PathBuf {
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// Keeps the first way to each real folder.
fn each_once(mut all: Vec<Found>) -> Vec<Found> {
    if all.len() > 1 {
        let mut seen = FxHashSet::default();
        all.retain(|found| seen.insert(found.identity()));
    }
    all
}

/// The entries that own these files, each once. The files need not exist any more.
pub fn owning(files: &[PathBuf], rules: &Rules) -> Result<Vec<Found>, Error> {
    let layout = &rules.agents().layout;
    let here = std::env::current_dir().unwrap_or_default();
    let mut shapes: BTreeMap<PathBuf, Option<Extent>> = BTreeMap::new();
    let mut owners = BTreeMap::new();
    let mut lost = Vec::new();
    for file in files {
        let file = tidy(file.strip_prefix(&here).unwrap_or(file));
        if disk::is_dangling(&file) && disk::is_among_skills(&file) {
            lost.push(file.clone());
        }
        let mut around: Vec<&Path> = file
            .ancestors()
            .take_while(|folder| !folder.ends_with(Component::ParentDir))
            .collect();
        around.reverse();
        let mut in_entry = false;
        for folder in around {
            let extent = shapes
                .entry(folder.to_owned())
                .or_insert_with(|| Extent::of(&Disk, folder, layout));
            let Some(extent) = extent
                .filter(|extent| !in_entry || matches!(extent, Extent::Skill | Extent::Plugin))
            else {
                continue;
            };
            in_entry |= extent != Extent::Components;
            if !owners.contains_key(folder) && extent.ownership(&Disk, folder, layout)(&file) {
                owners.insert(folder.to_owned(), extent);
            }
        }
    }
    lost.retain(|link| {
        !link
            .ancestors()
            .any(|folder| owners.get(folder) == Some(&Extent::Skill))
    });
    owners.extend(lost.into_iter().map(|link| (link, Extent::Skill)));
    Ok(each_once(
        owners
            .into_iter()
            .map(|(root, extent)| Found::on_disk(root, extent, rules))
            .collect(),
    ))
}
