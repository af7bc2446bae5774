//! Digests of files and fingerprints of findings. Locks hold both, so neither may ever change.

use std::collections::BTreeMap;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::model::Entry;

/// The digest of each file, and what stands in for each thing that is no plain file.
pub fn of_files(entry: &Entry) -> BTreeMap<String, String> {
    let files = entry.files.iter().map(|file| (&file.path, of_bytes(&file.bytes)));
    let obstacles = entry.obstacles.iter().map(|obstacle| (&obstacle.path, "unreadable".to_owned()));
    // A checkout's own data is audited, but differs from clone to clone.
    let versioned = obstacles.chain(files).filter(|(path, _)| path.split('/').next() != Some(".git"));
    versioned.map(|(path, digest)| (path.clone(), digest)).collect()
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

/// 32 hex digits that stand for `parts`.
pub fn of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    HEXLOWER.encode(&hasher.finalize()[..16])
}

/// `text` without indentation and with one space between words.
pub fn reflowed(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}
