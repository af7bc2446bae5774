//! A checkout's own git data, which is no part of the skill, told from anything else kept in `.git`.

use std::collections::BTreeSet;

use crate::model::{File, Obstacle, ObstacleKind};
use crate::source::{Contents, is_git_object, split_at_git};

/// Settings by which git runs a program.
const RUNNING_SETTINGS: [&str; 12] = [
    "fsmonitor",
    "hookspath",
    "sshcommand",
    "askpass",
    "pager",
    "editor",
    "textconv",
    "smudge",
    "external",
    "gitproxy",
    "= !",
    "= \"!",
];

/// Drops the files that git itself writes, unless the rest of the skill speaks of them.
pub(super) fn set_aside(contents: &mut Contents) {
    let is_own =
        |file: &mut File| split_at_git(&file.path).is_some_and(|(_, inner)| is_gits_own(inner, &file.bytes));
    let own: Vec<File> = contents.files.extract_if(.., is_own).collect();
    let has_history = contents.obstacles.iter().any(|obstacle| obstacle.kind == ObstacleKind::GitData);
    if own.is_empty() && !has_history {
        return;
    }
    let mentioned = Mentions::in_files(&contents.files);
    for file in own {
        match split_at_git(&file.path) {
            Some((store, inner)) if !mentioned.cover(inner) => {
                contents.obstacles.push(Obstacle::new(store, ObstacleKind::GitData));
            }
            _ => contents.files.push(file),
        }
    }
    contents.sort();
    contents.obstacles.dedup_by(|a, b| a.path == b.path && a.kind == b.kind);
    if mentioned.objects {
        for obstacle in
            contents.obstacles.iter_mut().filter(|obstacle| obstacle.kind == ObstacleKind::GitData)
        {
            obstacle.kind =
                ObstacleKind::Unreadable { cause: "the skill refers to git's own objects".to_owned() };
        }
    }
}

fn is_gits_own(inner: &str, bytes: &[u8]) -> bool {
    let text = || String::from_utf8_lossy(bytes);
    // Every line of a ref, a reflog and their kin starts with an object's name.
    let lists_objects = || {
        text().lines().all(|line| {
            let named = line.trim_start_matches(['^', 'P', ' ']).trim_start_matches("pack-").get(..40);
            let comment =
                line.is_empty() || line.starts_with("ref: refs/") || line.starts_with("# pack-refs");
            comment || named.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()))
        })
    };
    let name = inner.rsplit('/').next().unwrap_or(inner);
    match name {
        "index" => bytes.starts_with(b"DIRC"),
        "config" => {
            let settings = text().to_lowercase();
            !RUNNING_SETTINGS.iter().any(|setting| settings.contains(setting))
        }
        "description" | "exclude" | "COMMIT_EDITMSG" | "MERGE_MSG" | "sparse-checkout" => {
            !bytes.starts_with(b"#!")
        }
        _ if name.ends_with(".sample") => inner.contains("hooks/"),
        _ if inner.contains("objects/") && is_git_object(bytes) => true,
        _ => lists_objects(),
    }
}

/// What the skill's own files say of the inside of `.git`.
struct Mentions {
    /// The first part of each path that follows `.git/`.
    names: BTreeSet<Vec<u8>>,
    samples: bool,
    objects: bool,
}

impl Mentions {
    fn in_files(files: &[File]) -> Self {
        let after_git = files.iter().flat_map(|file| {
            memchr::memmem::find_iter(&file.bytes, ".git/").map(|at| {
                let rest = file.bytes[at + ".git/".len()..].iter().take(32);
                rest.take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
                    .copied()
                    .collect()
            })
        });
        let names: BTreeSet<Vec<u8>> = after_git.collect();
        let samples = files.iter().any(|file| {
            ["hooks", ".sample"]
                .iter()
                .all(|word| memchr::memmem::find(&file.bytes, word.as_bytes()).is_some())
        });
        Self { objects: names.contains(&b"objects"[..]), names, samples }
    }

    fn cover(&self, inner: &str) -> bool {
        match inner.split('/').next().unwrap_or(inner) {
            "hooks" => self.samples,
            "index" | "objects" => false,
            first => self.names.contains(first.as_bytes()),
        }
    }
}
