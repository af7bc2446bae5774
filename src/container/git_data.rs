//! The files that git keeps for itself.

/// The `.git` folder that `path` lies in, and the path inside it.
pub fn split_at_git(path: &str) -> Option<(&str, &str)> {
    let end = if path.starts_with(".git/") {
        0
    } else {
        path.find("/.git/")? + 1
    } + ".git".len();
    Some((&path[..end], &path[end + 1..]))
}

/// Whether `bytes` start like a loose object, a pack or one of the indexes of packs.
pub fn is_git_object(bytes: &[u8]) -> bool {
    let packs: [&[u8]; 7] = [
        b"PACK", b"\xfftOc", b"RIDX", b"BITM", b"CGPH", b"MIDX", b"MTME",
    ];
    matches!(bytes, [0x78, 0x01 | 0x9c | 0xda, ..])
        || packs.iter().any(|magic| bytes.starts_with(magic))
}
