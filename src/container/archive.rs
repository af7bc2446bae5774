//! Zip, tar and gzip, unpacked in memory within a budget.
//!
//! Extractors disagree on archives that no honest tool writes. Such an archive is read each way, and reported.

use super::contents::{Budget, Contents};
use super::{gzip, tar, zip};
use crate::model::ObstacleKind;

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
            _ if tar::starts(bytes) => Some(Self::Tar),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => gzip::starts(bytes).then_some(Self::Gzip),
        }
    }

    /// A zip is read from its end, and tar skips what is no header, so both open behind a picture or a script.
    pub fn appended(bytes: &[u8]) -> Option<Self> {
        tar::is_in(bytes)
            .then_some(Self::Tar)
            .or_else(|| zip::is_in(bytes).then_some(Self::Zip))
    }

    /// The members of the archive called `name`. Trouble with the archive as a whole is an obstacle at `.`.
    pub fn unpack(self, name: &str, bytes: &[u8], budget: &mut Budget) -> Contents {
        let mut unpacker = Unpacker {
            budget,
            contents: Contents::default(),
            doubt: None,
        };
        let outcome = unpacker.every_way(self, name, bytes);
        let Unpacker {
            mut contents,
            doubt,
            ..
        } = unpacker;
        if let Some(obstacle) = outcome
            .err()
            .or(doubt.map(|cause| ObstacleKind::Ambiguous { cause }))
        {
            contents.add(".".to_owned(), Err(obstacle));
        }
        contents.sort();
        contents.note_duplicates();
        contents
            .obstacles
            .dedup_by(|one, other| one.path == other.path && one.kind == other.kind);
        contents
    }
}

pub(super) struct Unpacker<'b> {
    pub budget: &'b mut Budget,
    pub contents: Contents,
    /// The first thing met on which extractors differ.
    pub doubt: Option<&'static str>,
}

impl Unpacker<'_> {
    /// One file can be a valid archive of several kinds.
    fn every_way(
        &mut self,
        packing: Packing,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), ObstacleKind> {
        let mut outcome = match packing {
            Packing::Zip => self.unzip(bytes),
            Packing::Tar => self
                .untar(bytes, || bytes)
                .and_then(|strays| self.add_strays(&strays)),
            Packing::Gzip => self.gunzip(name, bytes),
        };
        if packing == Packing::Tar && gzip::starts(bytes) {
            outcome = outcome.and(self.gunzip(name, bytes));
        }
        if packing != Packing::Tar && tar::is_in(bytes) {
            outcome = outcome.and(self.untar(bytes, || bytes).map(drop));
        }
        let is_member = |archive: &[u8]| {
            self.contents
                .files
                .iter()
                .any(|file| zip::is_whole(&file.bytes) && archive.starts_with(&file.bytes))
        };
        if packing != Packing::Zip && zip::at_end(bytes).is_some_and(|archive| !is_member(archive))
        {
            outcome = outcome.and(self.unzip(bytes));
        }
        outcome
    }

    pub fn doubt(&mut self, cause: &'static str) {
        self.doubt.get_or_insert(cause);
    }

    /// Adds a member under each name that some extractor gives it, since the name decides how it is read.
    pub fn add(&mut self, names: &[String], content: Result<Vec<u8>, ObstacleKind>) {
        let Some((name, aliases)) = names.split_first() else {
            return;
        };
        for alias in aliases {
            let size = content.as_ref().map_or(0, Vec::len);
            let copy = self
                .budget
                .charge(size as u64)
                .and_then(|()| content.clone());
            self.contents.add_member(alias, copy);
        }
        self.contents.add_member(name, content);
    }

    /// Keeps the bytes that belong to no member, which may be an archive or a script themselves.
    pub fn add_strays(&mut self, strays: &[u8]) -> Result<(), ObstacleKind> {
        if let Some(last) = strays.iter().rposition(|byte| *byte != 0) {
            self.doubt("data that belongs to no member");
            // An archive can end in zeros, and text does not.
            let strays = if strays[..last].contains(&0) {
                strays
            } else {
                &strays[..=last]
            };
            let content = self.budget.read(strays.len() as u64, strays)?;
            self.contents.add_member("(stray data)", Ok(content));
        }
        Ok(())
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> ObstacleKind {
    ObstacleKind::Unreadable {
        cause: error.to_string(),
    }
}
