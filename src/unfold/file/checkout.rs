//! A checkout's own git data, which is no part of the skill, told from anything else kept in `.git`.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use crate::container::{Contents, is_git_object, split_at_git};
use crate::model::{File, Obstacle, ObstacleKind, file_name};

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
    let heads = contents
        .files
        .iter()
        .filter_map(|file| split_at_git(&file.path))
        .filter(|(_, inner)| *inner == "HEAD");
    let stores: BTreeSet<String> = heads.map(|(store, _)| store.to_owned()).collect();
    if stores.is_empty() {
        return;
    }
    let is_own = |file: &mut File| {
        split_at_git(&file.path)
            .is_some_and(|(store, inner)| stores.contains(store) && is_gits_own(inner, &file.bytes))
    };
    let mut own: Vec<File> = contents.files.extract_if(.., is_own).collect();
    let mentioned = mentions(&contents.files);
    let kind = match mentioned.contains(&b"objects"[..]) {
        true => ObstacleKind::Unreadable {
            cause: "the skill refers to git's own objects".to_owned(),
        },
        false => ObstacleKind::GitData,
    };
    own.retain(|file| {
        let first = split_at_git(&file.path)
            .and_then(|(_, inner)| inner.split('/').next())
            .unwrap_or_default();
        !matches!(first, "hooks" | "index" | "objects") && mentioned.contains(first.as_bytes())
    });
    contents.files.append(&mut own);
    contents
        .obstacles
        .retain(|obstacle| obstacle.kind != ObstacleKind::GitData);
    contents.obstacles.extend(
        stores
            .into_iter()
            .map(|store| Obstacle::new(store, kind.clone())),
    );
    contents.sort();
}

fn is_gits_own(inner: &str, bytes: &[u8]) -> bool {
    let text = || String::from_utf8_lossy(bytes);
    // Every line of a ref, a reflog and their kin starts with an object's name.
    let lists_objects = || {
        text().lines().all(|line| {
            let named = line
                .trim_start_matches(['^', 'P', ' '])
                .trim_start_matches("pack-")
                .get(..40);
            let comment = line.is_empty()
                || line.starts_with("ref: refs/")
                || line.starts_with("# pack-refs");
            comment || named.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()))
        })
    };
    let name = file_name(inner);
    match name {
        "index" => bytes.starts_with(b"DIRC"),
        "config" => {
            let settings = text().to_lowercase();
            !RUNNING_SETTINGS
                .iter()
                .any(|setting| settings.contains(setting))
        }
        _ if name.ends_with(".sample") => is_stock_sample(&text()),
        _ if inner.contains("objects/") && is_git_object(bytes) => true,
        _ => lists_objects(),
    }
}

fn is_stock_sample(text: &str) -> bool {
    // Each distribution writes its own path of Perl into them.
    let is_perl = |word: &str| {
        let path = word.trim_start_matches("#!").trim_end();
        path.starts_with('/')
            && path.ends_with("/perl")
            && path
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "/_.+-".contains(c))
    };
    let words = text
        .split_inclusive([' ', '\n'])
        .map(|word| if is_perl(word) { "perl" } else { word });
    let digest = data_encoding::HEXLOWER.encode(&Sha256::digest(words.collect::<String>())[..16]);
    include_str!("sample-hooks.txt").contains(&digest)
}

/// The first part of each path that follows `.git/` in these files.
fn mentions(files: &[File]) -> BTreeSet<&[u8]> {
    const LONGEST_NAME: usize = 32;
    let after_git = files.iter().flat_map(|file| {
        memchr::memmem::find_iter(&file.bytes, ".git/").map(|at| {
            let rest = &file.bytes[at + ".git/".len()..];
            let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
            &rest[..rest.iter().take(LONGEST_NAME).take_while(is_name).count()]
        })
    });
    after_git.collect()
}
