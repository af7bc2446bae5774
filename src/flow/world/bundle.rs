//! The skill's own files, found by the paths and patterns that its code names them by.

use globset::{Glob, GlobSet};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::meter::Meter;
use crate::flow::world::files::file_name;
use crate::model::{Document, DocumentId, File, Format, HOLE, Opened};
use crate::rules::paths::{is_outside, normalise};

const STEPS_TO_COMPILE: usize = 500;

#[derive(Clone, Copy)]
pub enum OwnFile<'m> {
    Text(DocumentId),
    Bytes(&'m File),
}

pub struct Bundle<'m> {
    all: Vec<(&'m str, OwnFile<'m>)>,
    by_name: FxHashMap<&'m str, Vec<usize>>,
    /// Whether it is an agent's own folder, whose files go by their full paths.
    is_home: bool,
    meter: &'m Meter<'m>,
}

impl<'m> Bundle<'m> {
    pub fn new(opened: &'m Opened, meter: &'m Meter<'m>) -> Self {
        // What a picture or a PDF says is a document too, but an interpreter gets its bytes.
        let is_script = |document: &&Document| {
            matches!(document.format, Format::Script(_)) && !document.disguised
        };
        let scripts: FxHashSet<&str> = opened
            .documents
            .iter()
            .filter(is_script)
            .map(|script| &*script.path)
            .collect();
        let binaries = opened
            .binaries
            .iter()
            .filter(|file| !scripts.contains(&*file.path));
        let binaries = binaries.map(|file| (&*file.path, OwnFile::Bytes(file)));
        let texts = opened
            .documents
            .iter()
            .map(|document| (&*document.path, OwnFile::Text(document.id)));
        let all: Vec<_> = binaries.chain(texts).collect();
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, (path, _)) in all.iter().enumerate() {
            by_name.entry(file_name(path)).or_default().push(index);
        }
        Self {
            all,
            by_name,
            is_home: opened.situation.alias.is_some(),
            meter,
        }
    }

    /// The file that `path` names, from wherever the skill is installed.
    pub fn find(&self, path: &str) -> Option<OwnFile<'m>> {
        self.namesakes(path).first().map(|(_, file)| *file)
    }

    /// The files of that name whose folders fit `path` best.
    fn namesakes(&self, path: &str) -> Vec<(&'m str, OwnFile<'m>)> {
        let Some(namesakes) = self.by_name.get(file_name(path)) else {
            return Vec::new();
        };
        self.meter.count(namesakes.len());
        let path = normalise(path);
        let shared = |own: &str| {
            own.rsplit('/')
                .zip(path.rsplit('/'))
                .take_while(|(one, other)| one == other)
                .count()
        };
        let mut files: Vec<_> = namesakes.iter().map(|&index| self.all[index]).collect();
        let best = files.iter().map(|(own, _)| shared(own)).max();
        files.retain(|(own, _)| {
            Some(shared(own)) == best
                && (!is_outside(&path)
                    || path.starts_with("..")
                    || ((self.is_home || path.contains("skills/"))
                        && path.ends_with(own.trim_start_matches("../"))))
        });
        files.sort_by_key(|(own, _)| *own != path);
        files
    }

    /// Every file that `path` may stand for: by its name, as a pattern, or as an archive for its members.
    pub fn matching(&self, path: &str) -> Vec<(&'m str, OwnFile<'m>)> {
        let path = normalise(path);
        let mut parts = path.rsplit('/');
        let (name, folder) = (
            parts.next().unwrap_or_default(),
            parts.next().filter(|folder| !is_open(folder)),
        );
        let mut files = self.namesakes(&path);
        if !is_open(name) || !files.is_empty() {
            if let Some((archive, OwnFile::Bytes(_))) = files.first().copied() {
                let inside = format!("{archive}!/");
                files.extend(self.search(|own| own.starts_with(&inside)));
            }
            return files;
        }
        // A name of which nothing is known, in a folder of which nothing is known, is most likely the user's.
        if (folder.is_none() && name.chars().all(|letter| letter == HOLE))
            || (is_outside(&path) && !path.contains("skills/"))
        {
            return Vec::new();
        }
        let Ok(glob) = Glob::new(&name.replace(HOLE, "*").replace("**", "*")) else {
            return Vec::new();
        };
        self.meter.count(STEPS_TO_COMPILE + 64 * name.len());
        let Ok(pattern) = GlobSet::new([glob]) else {
            return Vec::new();
        };
        self.search(|own| {
            pattern.is_match(file_name(own))
                && folder.is_none_or(|folder| own.split('/').any(|part| part == folder))
        })
    }

    fn search(&self, wanted: impl Fn(&str) -> bool) -> Vec<(&'m str, OwnFile<'m>)> {
        self.meter.count(self.all.len());
        self.all
            .iter()
            .filter(|(own, _)| wanted(own))
            .copied()
            .collect()
    }
}

/// Whether a name is a pattern, or not all known.
pub fn is_open(name: &str) -> bool {
    name.contains(['*', '?', '[', '{', HOLE])
}
