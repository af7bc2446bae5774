//! Files gathered from a folder, an archive or a repository, within the limits.

use std::io::{self, Read};

use crate::model::{File, Limit, Obstacle, ObstacleKind};

/// What may still be read.
#[derive(Clone, Debug)]
pub struct Budget {
    bytes: usize,
    files: usize,
    spent: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: Limit::TotalBytes.value(), files: Limit::Files.value(), spent: false }
    }
}

impl Budget {
    /// Counts one file of `size` bytes.
    pub fn charge(&mut self, size: u64) -> Result<(), Limit> {
        self.files = self.files.checked_sub(1).ok_or(Limit::Files).inspect_err(|_| self.spent = true)?;
        let size = usize::try_from(size).ok().filter(|size| *size <= Limit::FileBytes.value());
        self.charge_bytes(size.ok_or(Limit::FileBytes)?)
    }

    /// Counts bytes that were unpacked, whether or not they are kept.
    pub fn charge_bytes(&mut self, size: usize) -> Result<(), Limit> {
        self.bytes =
            self.bytes.checked_sub(size).ok_or(Limit::TotalBytes).inspect_err(|_| self.spent = true)?;
        Ok(())
    }

    /// Whether a limit on the whole was reached, so that reading stops.
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Reads a file that claims to hold `size` bytes. The claim is not trusted.
    pub fn read(&mut self, size: u64, reader: impl Read) -> Result<Vec<u8>, ObstacleKind> {
        self.charge(size).map_err(ObstacleKind::Limit)?;
        let mut bytes = Vec::with_capacity(size as usize + 1);
        let room = Limit::FileBytes.value().min(self.bytes + size as usize);
        let outcome = reader.take(room as u64 + 1).read_to_end(&mut bytes);
        self.charge_bytes(bytes.len().saturating_sub(size as usize)).map_err(ObstacleKind::Limit)?;
        outcome.map_err(|error| unreadable(&error))?;
        if bytes.len() > room { Err(ObstacleKind::Limit(Limit::FileBytes)) } else { Ok(bytes) }
    }
}

pub(super) fn unreadable(error: &io::Error) -> ObstacleKind {
    ObstacleKind::Unreadable { cause: cause(error) }
}

/// The system's own wording depends on the platform, so the error's kind stands for it.
pub(super) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        kind if error.raw_os_error().is_some() => kind.to_string(),
        _ => error.to_string(),
    }
}

#[derive(Debug, Default)]
pub struct Contents {
    pub files: Vec<File>,
    pub obstacles: Vec<Obstacle>,
}

impl Contents {
    pub fn add(&mut self, path: String, content: Result<Vec<u8>, ObstacleKind>) {
        match content {
            Ok(bytes) => self.files.push(File { path, bytes }),
            Err(kind) => self.obstacles.push(Obstacle { path, kind }),
        }
    }

    pub fn sort(&mut self) {
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.obstacles.sort_by(|a, b| a.path.cmp(&b.path));
    }
}

/// A name as text. Bytes that are not UTF-8 are spelt out, so that two names never become one.
pub(super) fn spell(name: &[u8]) -> String {
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}
