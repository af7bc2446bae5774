//! What goes into the digests of files and of findings. Locks hold both, so neither may ever change.

use std::collections::BTreeMap;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::model::{Entry, NO_DIGEST, ObstacleKind, TWIN, digest_of_parts};
use crate::rules::Rules;

/// The digest of each file, and what stands in for each thing that is no plain file.
pub fn of_files(entry: &Entry, rules: &Rules) -> BTreeMap<String, String> {
    let mut digests = BTreeMap::new();
    for twins in entry.files.chunk_by(|a, b| a.path == b.path) {
        // Two files can be shown under one name, such as `%FF` and the byte itself.
        for (number, file) in twins.iter().rev().enumerate() {
            let tag = if number == 0 {
                String::new()
            } else {
                format!("{TWIN}{number}")
            };
            digests.insert(key(&file.path, rules) + &tag, of_bytes(&file.bytes));
        }
    }
    for obstacle in entry
        .obstacles
        .iter()
        .filter(|obstacle| obstacle.kind != ObstacleKind::GitData)
    {
        let (key, digest) = (key(&obstacle.path, rules), of_obstacle(&obstacle.kind));
        if let Some(twin) = digests
            .insert(key.clone(), digest)
            .filter(|twin| twin != NO_DIGEST)
        {
            digests.insert(format!("{key}{TWIN}0"), twin);
        }
    }
    digests
}

/// The name under which a lock lists a file.
pub fn key(path: &str, rules: &Rules) -> String {
    match rules.secrets().mask(path) {
        masked if masked == path => masked.into_owned(),
        masked => format!("{masked}#{}", digest_of_parts([path])),
    }
}

fn of_obstacle(kind: &ObstacleKind) -> String {
    match kind {
        ObstacleKind::Link { target } | ObstacleKind::LinkOut { target } => {
            format!("link:{}", digest_of_parts([&**target]))
        }
        ObstacleKind::BrokenLink { .. } => "broken-link".to_owned(),
        ObstacleKind::Special => "special".to_owned(),
        _ => NO_DIGEST.to_owned(),
    }
}

/// SHA-256, with CRLF read as LF in text, since git may check text out either way.
fn of_bytes(bytes: &[u8]) -> String {
    let mut hasher = Sha256::new();
    let mut start = 0;
    if memchr::memchr(0, bytes).is_none() {
        for at in memchr::memmem::find_iter(bytes, b"\r\n") {
            hasher.update(&bytes[start..at]);
            start = at + 1;
        }
    }
    hasher.update(&bytes[start..]);
    format!("sha256:{}", HEXLOWER.encode(&hasher.finalize()))
}

/// `text` without indentation and with one space between words.
pub fn reflowed(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}
