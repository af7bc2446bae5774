//! Zip, tar and gzip, unpacked in memory within a budget.

use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::contents::{Budget, Contents, spell, unreadable};
use crate::model::{Limit, ObstacleKind, file_name};

const TAR_BLOCK: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Zip,
    Tar,
    Gzip,
}

impl Packing {
    /// What the first bytes say.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1f, 0x8b, 8, ..] => Some(Self::Gzip),
            _ => is_tar(bytes).then_some(Self::Tar),
        }
    }

    /// A zip is read from its end, so it still opens when it is appended to a picture or a script.
    pub fn appended(bytes: &[u8]) -> Option<Self> {
        const LONGEST_TRAILER: usize = 22 + u16::MAX as usize;
        memchr::memmem::rfind(&bytes[bytes.len().saturating_sub(LONGEST_TRAILER)..], b"PK\x05\x06")?;
        ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| !zip.is_empty()).then_some(Self::Zip)
    }

    /// The members of the archive called `name`. Trouble with the archive as a whole is an obstacle at `.`.
    pub fn unpack(self, name: &str, bytes: &[u8], budget: &mut Budget) -> Contents {
        let mut contents = Contents::default();
        let outcome = match self {
            Self::Zip => unzip(bytes, budget, &mut contents),
            Self::Tar => untar(bytes, budget, &mut contents),
            Self::Gzip => gunzip(name, bytes, budget, &mut contents),
        };
        if let Err(obstacle) = outcome {
            contents.add(".".to_owned(), Err(obstacle));
        }
        contents.sort();
        contents.note_duplicates();
        contents
    }
}

/// The oldest tar format has no magic number, but every format has the header's checksum.
fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(..TAR_BLOCK).is_some_and(|block| {
        let header = tar::Header::from_byte_slice(block);
        let mut expected = header.clone();
        expected.set_cksum();
        header.cksum().is_ok_and(|sum| expected.cksum().is_ok_and(|expected| sum == expected))
    })
}

fn damaged(error: impl std::fmt::Display) -> ObstacleKind {
    ObstacleKind::Unreadable { cause: error.to_string() }
}

fn unzip(bytes: &[u8], budget: &mut Budget, contents: &mut Contents) -> Result<(), ObstacleKind> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.has_duplicate_names() {
        contents.add(".".to_owned(), Err(ObstacleKind::Duplicate));
    }
    // Members that share their data would have the same bytes inflated again for each.
    let mut unclaimed = bytes.len() as u64;
    for index in 0..zip.len() {
        let member = zip.by_index_data(index).map_err(damaged)?;
        let name = member.name().map_or_else(|_| spell(member.name_raw()), Into::into);
        let (size, is_link, is_encrypted) = (member.size(), member.is_symlink(), member.encrypted());
        if member.is_dir() && size == 0 {
            continue;
        }
        unclaimed =
            unclaimed.checked_sub(member.compressed_size()).ok_or_else(|| damaged("its members overlap"))?;
        let content = match zip.by_index(index) {
            Ok(reader) => budget.read(size, reader),
            Err(_) if is_encrypted => budget.pass(ObstacleKind::Encrypted),
            Err(error) => budget.pass(damaged(error)),
        };
        let link = |target: Vec<u8>| Err(ObstacleKind::Link { target: spell(&target) });
        contents.add_member(&name, if is_link { content.and_then(link) } else { content });
        if budget.is_spent() {
            break;
        }
    }
    Ok(())
}

fn gunzip(
    name: &str,
    bytes: &[u8],
    budget: &mut Budget,
    contents: &mut Contents,
) -> Result<(), ObstacleKind> {
    let mut decoder = MultiGzDecoder::new(bytes);
    let mut head = Vec::new();
    decoder.by_ref().take(TAR_BLOCK as u64).read_to_end(&mut head).map_err(|error| unreadable(&error))?;
    let stream = head.as_slice().chain(decoder);
    if is_tar(&head) {
        return untar(stream, budget, contents);
    }
    let name = file_name(name);
    let inner = name.strip_suffix(".svgz").map(|stem| format!("{stem}.svg"));
    let inner = inner.as_deref().or(name.strip_suffix(".gz")).filter(|inner| !inner.is_empty());
    contents.add_member(inner.unwrap_or("contents"), Ok(budget.read(0, stream)?));
    Ok(())
}

fn untar(stream: impl Read, budget: &mut Budget, contents: &mut Contents) -> Result<(), ObstacleKind> {
    let room = budget.room();
    let mut tar = tar::Archive::new(stream.take(room as u64 + 1));
    // `tar -i` reads on past the end marker.
    tar.set_ignore_zeros(true);
    let outcome = read_tar(&mut tar, budget, contents);
    // Headers, long names and skipped members had to be inflated too.
    let inflated = room + 1 - tar.into_inner().limit() as usize;
    if !budget.is_spent() {
        budget.charge_bytes(inflated.saturating_sub(room - budget.room()))?;
    }
    outcome.map_err(|error| unreadable(&error))
}

fn read_tar(
    tar: &mut tar::Archive<impl Read>,
    budget: &mut Budget,
    contents: &mut Contents,
) -> io::Result<()> {
    use tar::EntryType;
    for member in tar.entries()? {
        let member = member?;
        let name = spell(&member.path_bytes());
        let target = member.link_name_bytes().map(|target| spell(&target)).unwrap_or_default();
        let content = match member.header().entry_type() {
            EntryType::Directory | EntryType::XGlobalHeader => continue,
            EntryType::Symlink => budget.pass(ObstacleKind::Link { target }),
            // A hard link's target is relative to the archive's root.
            EntryType::Link if !target.starts_with('/') => {
                let depth = name.split('/').filter(|part| !matches!(*part, "" | ".")).count();
                let climb = "../".repeat(depth.saturating_sub(1).min(Limit::FolderDepth.value()));
                budget.pass(ObstacleKind::Link { target: climb + &target })
            }
            EntryType::Link => budget.pass(ObstacleKind::Link { target }),
            EntryType::Char | EntryType::Block | EntryType::Fifo => budget.pass(ObstacleKind::Special),
            _ => budget.read(member.size(), member),
        };
        contents.add_member(&name, content);
        if budget.is_spent() {
            break;
        }
    }
    Ok(())
}
