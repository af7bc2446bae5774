//! Tar, block by block. The library's own reader stops at the first odd block, where GNU tar reads on.

use std::io::{self, Read};

use tar::{EntryType, GnuExtSparseHeader, Header};

use super::archive::{Unpacker, damaged};
use super::contents::{spell, unreadable};
use crate::model::{Limit, ObstacleKind};

pub(super) const BLOCK: usize = 512;
const CHECKSUM: std::ops::Range<usize> = 148..156;
const LONGEST_EXTENSION: u64 = 1 << 20;

/// The oldest format has no magic number, but every format has the header's checksum, of signed or unsigned bytes.
pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.get(..BLOCK).is_some_and(|block| {
        let field = block[CHECKSUM]
            .split(|byte| matches!(byte, 0 | b' '))
            .find(|digits| !digits.is_empty());
        let declared =
            field.and_then(|digits| i64::from_str_radix(str::from_utf8(digits).ok()?, 8).ok());
        let summed = || {
            block[..CHECKSUM.start]
                .iter()
                .chain(b"        ")
                .chain(&block[CHECKSUM.end..])
        };
        declared.is_some_and(|sum| {
            sum == summed().map(|byte| i64::from(*byte)).sum::<i64>()
                || sum
                    == summed()
                        .map(|byte| i64::from(byte.cast_signed()))
                        .sum::<i64>()
        })
    })
}

/// Whether any block is a header. A size in octal tells one from a checksum that fits by chance.
pub(super) fn is_in(bytes: &[u8]) -> bool {
    bytes
        .chunks_exact(BLOCK)
        .any(|block| starts(block) && Header::from_byte_slice(block).entry_size().is_ok())
}

/// How an extractor finds the end of a member.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sizing {
    /// Only files have data, and an extended header overrides the size: GNU tar and Python.
    ByType,
    /// Every header is followed by as much data as it declares.
    AsDeclared,
}

/// What extended headers say of the member that follows them.
#[derive(Default)]
struct Overrides {
    names: Vec<String>,
    target: Option<String>,
    size: Option<u64>,
}

impl Unpacker<'_> {
    /// Returns the blocks that belong to no member. `again` opens the same stream for a second reading.
    pub(super) fn untar<R: Read>(
        &mut self,
        stream: impl Read,
        again: impl FnOnce() -> R,
    ) -> Result<Vec<u8>, ObstacleKind> {
        let strays = self.read_tar(stream, Sizing::ByType);
        if self.doubt.is_some() && !self.budget.is_spent() {
            // The archive is reported already, so only a limit adds anything.
            if let Err(limit @ ObstacleKind::Limit(_)) = self.read_tar(again(), Sizing::AsDeclared)
            {
                return Err(limit);
            }
        }
        strays
    }

    fn read_tar(&mut self, stream: impl Read, sizing: Sizing) -> Result<Vec<u8>, ObstacleKind> {
        let room = self.budget.room();
        let mut stream = stream.take(room as u64 + 1);
        let outcome = self.read_blocks(&mut stream, sizing);
        // Headers, long names and skipped members had to be inflated too.
        let inflated = room + 1 - stream.limit() as usize;
        if !self.budget.is_spent() {
            self.budget
                .charge_bytes(inflated.saturating_sub(room - self.budget.room()))?;
        }
        outcome
    }

    fn read_blocks(
        &mut self,
        stream: &mut impl Read,
        sizing: Sizing,
    ) -> Result<Vec<u8>, ObstacleKind> {
        let (mut strays, mut overrides) = (Vec::new(), Overrides::default());
        while !self.budget.is_spent() {
            let block = take(stream, BLOCK as u64)?;
            let header = starts(&block).then(|| Header::from_byte_slice(&block));
            match header.and_then(|header| Some((header, header.entry_size().ok()?))) {
                Some((header, size)) => {
                    self.read_entry(header, size, stream, sizing, &mut overrides)?
                }
                None if block.is_empty() => break,
                // `tar -i` reads on past the end marker.
                None if strays.is_empty() && block == [0; BLOCK][..block.len()] => {}
                None if strays.len() > Limit::FileBytes.value() => {}
                None => strays.extend(block),
            }
        }
        Ok(strays)
    }

    fn read_entry(
        &mut self,
        header: &Header,
        declared: u64,
        stream: &mut impl Read,
        sizing: Sizing,
        overrides: &mut Overrides,
    ) -> Result<(), ObstacleKind> {
        if !header
            .as_old()
            .size
            .iter()
            .all(|byte| matches!(byte, 0 | b' ' | b'0'..=b'7'))
        {
            self.doubt("a size that is not in octal");
        }
        let kind = header.entry_type();
        if matches!(kind.as_byte(), b'L' | b'K' | b'x' | b'X' | b'g') {
            if declared > LONGEST_EXTENSION {
                return Err(damaged("an extended header is too long"));
            }
            if header.as_ustar().is_none() && header.as_gnu().is_none() {
                self.doubt("an extended header in a format that has none");
            }
            let data = take(stream, declared.next_multiple_of(BLOCK as u64))?;
            self.extend(overrides, kind, &data[..data.len().min(declared as usize)]);
            return Ok(());
        }
        let Overrides {
            mut names,
            target,
            size,
        } = std::mem::take(overrides);
        match names.len() {
            0 => names.push(spell(&header.path_bytes())),
            1 => {}
            _ => self.doubt("a member with several names"),
        }
        if size.is_some_and(|size| size != declared) {
            self.doubt("a member with two sizes");
        }
        let size = size
            .filter(|_| sizing == Sizing::ByType)
            .unwrap_or(declared);
        let is_folder = kind.is_dir() || (kind.is_file() && names[0].ends_with('/'));
        let has_data = !is_folder && !matches!(kind.as_byte(), b'1'..=b'6');
        if size > 0 && (is_folder || !(kind.is_file() || kind.is_contiguous())) {
            self.doubt("data in an entry that is no plain file");
        }
        let mut has_more_map =
            kind.is_gnu_sparse() && header.as_gnu().is_some_and(|gnu| gnu.is_extended());
        while has_more_map {
            let mut map = GnuExtSparseHeader::new();
            stream
                .read_exact(map.as_mut_bytes())
                .map_err(|error| unreadable(&error))?;
            has_more_map = map.is_extended();
        }
        if has_data || (size > 0 && sizing == Sizing::AsDeclared) {
            return self.read_data(&names, size, stream);
        }
        let target = target
            .or(header.link_name_bytes().map(|target| spell(&target)))
            .unwrap_or_default();
        let obstacle = match kind {
            _ if is_folder => return Ok(()),
            // A hard link's target is relative to the archive's root.
            EntryType::Link if !target.starts_with('/') => {
                let depth = names[0]
                    .split('/')
                    .filter(|part| !matches!(*part, "" | "."))
                    .count();
                let climb = "../".repeat(depth.saturating_sub(1).min(Limit::FolderDepth.value()));
                ObstacleKind::Link {
                    target: climb + &target,
                }
            }
            EntryType::Link | EntryType::Symlink => ObstacleKind::Link { target },
            _ => ObstacleKind::Special,
        };
        let content = self.budget.pass(obstacle);
        self.add(&names, content);
        Ok(())
    }

    fn read_data(
        &mut self,
        names: &[String],
        size: u64,
        stream: &mut impl Read,
    ) -> Result<(), ObstacleKind> {
        let mut data = stream.take(size);
        let content = self.budget.read(size, &mut data);
        self.add(names, content);
        if self.budget.is_spent() {
            return Ok(());
        }
        io::copy(&mut data, &mut io::sink()).map_err(|error| unreadable(&error))?;
        if data.limit() > 0 {
            return Err(damaged("it ends in the middle of a member"));
        }
        take(stream, size.wrapping_neg() % BLOCK as u64).map(drop)
    }

    fn extend(&mut self, overrides: &mut Overrides, kind: EntryType, mut data: &[u8]) {
        let text = |value: &[u8]| spell(value.split(|byte| *byte == 0).next().unwrap_or_default());
        match kind {
            EntryType::GNULongName => return overrides.name(text(data)),
            EntryType::GNULongLink => return self.set_once(&mut overrides.target, text(data)),
            _ => {}
        }
        while !data.is_empty() {
            let Some((key, value)) = pax_record(&mut data) else {
                return self.doubt("a malformed extended header");
            };
            if key.starts_with(b"GNU.sparse.") || key == b"SUN.holesdata" {
                self.doubt("a sparse member");
            }
            match key {
                b"path" | b"GNU.sparse.name" if !value.is_empty() => overrides.name(text(value)),
                b"linkpath" => self.set_once(&mut overrides.target, text(value)),
                b"size" => match text(value).parse() {
                    Ok(size) => self.set_once(&mut overrides.size, size),
                    Err(_) => self.doubt("a malformed extended header"),
                },
                _ => continue,
            }
            if kind == EntryType::XGlobalHeader {
                self.doubt("a global header that renames or resizes members");
            }
        }
    }

    fn set_once<T: PartialEq>(&mut self, slot: &mut Option<T>, value: T) {
        if slot.as_ref().is_some_and(|earlier| *earlier != value) {
            self.doubt("extended headers that contradict each other");
        }
        *slot = Some(value);
    }
}

impl Overrides {
    /// Extractors keep either the first name or the last.
    fn name(&mut self, name: String) {
        if self.names.first() != Some(&name) {
            self.names.truncate(1);
            self.names.push(name);
        }
    }
}

/// Takes `length key=value\n` off the front of `data`. The value can hold any byte.
fn pax_record<'a>(data: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let digits = data.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let length: usize = str::from_utf8(&data[..digits]).ok()?.parse().ok()?;
    let record = data
        .split_off(..length)?
        .get(digits..)?
        .strip_prefix(b" ")?
        .strip_suffix(b"\n")?;
    let (key, value) = record.split_at(memchr::memchr(b'=', record)?);
    Some((key.trim_ascii_start(), &value[1..]))
}

/// The next `length` bytes, or as many as are left.
fn take(stream: &mut impl Read, length: u64) -> Result<Vec<u8>, ObstacleKind> {
    let mut bytes = Vec::with_capacity(BLOCK);
    stream
        .take(length)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(&error))?;
    Ok(bytes)
}
