//! What a file is, by its name and by its bytes. It can be several things at once.

use super::binary::{self, Promise};
use super::marshal::{self, Bytecode};
use super::{format, pdf, text};
use crate::container::Packing;
use crate::model::{BinaryKind, Format};

/// What a file's name says of it.
pub(super) struct Name {
    pub extension: String,
    pub format: Option<Format>,
    pub promise: Promise,
}

impl Name {
    pub fn of(path: &str) -> Self {
        let extension = format::extension(path);
        Self {
            format: format::named(path, &extension),
            promise: binary::promise(&extension),
            extension,
        }
    }

    /// Whether it is the name of a text. `.pth` is a line of Python, but also the weights of a model.
    fn promises_text(&self) -> bool {
        self.format.is_some() && self.extension != "pth"
    }

    /// Whether a reader of the name expects neither a program nor an archive.
    pub fn looks_harmless(&self) -> bool {
        self.promises_text() || self.promise == Promise::Asset
    }

    /// Whether nobody would look for a program in it.
    pub fn is_unsuspected(&self) -> bool {
        self.looks_harmless() || self.promise == Promise::Document
    }
}

/// How much of a file that is not plain text is read as text all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legible {
    /// It is text, in an old encoding or with stray bytes.
    Fully,
    /// It is something else, but an interpreter or an agent could be pointed at it.
    Besides,
    /// Its stretches of plain words.
    InParts,
    No,
}

/// Everything that a file is, other than plain text.
pub(super) struct Nature {
    pub packing: Option<Packing>,
    pub bytecode: Option<Bytecode>,
    pub is_pdf: bool,
    /// What it is, if some of it can be neither unpacked nor read.
    pub unread: Option<BinaryKind>,
    pub legible: Legible,
}

impl Nature {
    /// `None` for plain text.
    pub fn of(path: &str, name: &Name, bytes: &[u8]) -> Option<Self> {
        let leading = Packing::of(bytes);
        let is_flawless = text::is_flawless(bytes);
        let is_pdf = match name.extension.as_str() {
            // Some readers do without the header.
            "pdf" => pdf::has_header(bytes) || memchr::memmem::find(bytes, b"endobj").is_some(),
            // Prose may speak of the header, and an archive's members are read by themselves.
            _ => {
                leading.is_none()
                    && pdf::has_header(bytes)
                    && (!is_flawless || bytes.starts_with(b"%PDF-"))
            }
        };
        if is_flawless && !is_pdf && leading.is_none() {
            return None;
        }
        let packing = leading.or_else(|| Packing::appended(bytes));
        let bytecode = marshal::read(bytes);
        let is_opened = leading.is_some() || bytecode.is_some();
        let kind = binary::kind(path, &name.extension, bytes).filter(|_| !is_opened);
        let kind = match kind {
            Some(binary::PDF) if !is_pdf => None,
            None if is_pdf && !is_opened && name.extension == "pdf" => Some(binary::PDF),
            kind => kind,
        };
        let is_interpreted = name.promises_text() || bytes.starts_with(b"#!");
        let is_text = binary::is_mostly_text(bytes)
            || (is_interpreted && kind.is_none() && binary::is_wide_text(bytes));
        let legible = match kind {
            _ if is_text && !is_opened && (is_interpreted || kind.is_none()) => Legible::Fully,
            Some(binary::PDF) if !is_interpreted => Legible::No,
            Some(BinaryKind::Program) => Legible::No,
            Some(binary::FILE_MANAGER_DATA) => Legible::InParts,
            _ if is_interpreted || (is_text && !is_opened && binary::is_mostly_ascii(bytes)) => {
                Legible::Besides
            }
            _ if is_opened => Legible::No,
            _ => Legible::InParts,
        };
        // A script in front of an archive is read, but other data there is not.
        let is_opaque = !(is_opened || (packing.is_some() && is_interpreted));
        let unread = kind.or(is_opaque.then_some(BinaryKind::Opaque));
        // Reading a PDF tells how much of it is unread.
        let unread = unread.filter(|kind| *kind != binary::PDF && legible != Legible::Fully);
        Some(Self {
            packing,
            bytecode,
            is_pdf,
            unread,
            legible,
        })
    }
}
