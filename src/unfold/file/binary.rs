//! What a file that is not text is, by its content and by its name.

use infer::MatcherType;

use crate::model::{BinaryKind, file_name};

const PICTURE: BinaryKind = BinaryKind::Asset("picture");
pub(super) const FONT: BinaryKind = BinaryKind::Asset("font");
const RECORDING: BinaryKind = BinaryKind::Asset("recording");
pub(super) const PDF: BinaryKind = BinaryKind::Asset("PDF");
pub(super) const PARTLY_READ_PDF: BinaryKind =
    BinaryKind::Asset("PDF with pictures or other parts that are not text");
pub(super) const FILE_MANAGER_DATA: BinaryKind = BinaryKind::Asset("file manager's data");
const OLD_OFFICE: BinaryKind = BinaryKind::Asset("Office document in the binary format");
const SIGNATURE: BinaryKind = BinaryKind::Asset("signature or certificate");

/// What a name promises to a person who lists the skill's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Promise {
    /// A picture, a font, a recording or a PDF.
    Asset,
    /// A zip that is opened by a word processor or the like, not unpacked.
    Document,
    Nothing,
}

pub(super) fn promise(extension: &str) -> Promise {
    match extension {
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "ico" | "tif" | "tiff" | "avif"
        | "heic" | "ttf" | "otf" | "woff" | "woff2" | "eot" | "mp3" | "mp4" | "wav" | "ogg"
        | "m4a" | "mov" | "webm" | "flac" | "pdf" => Promise::Asset,
        "docx" | "docm" | "dotx" | "dotm" | "xlsx" | "xlsm" | "xltx" | "pptx" | "pptm" | "potx"
        | "ppsx" | "vsdx" | "odt" | "ods" | "odp" | "odg" => Promise::Document,
        _ => Promise::Nothing,
    }
}

/// Whether `bytes` are text, though perhaps in an old encoding or with a stray control character.
pub(super) fn is_mostly_text(bytes: &[u8]) -> bool {
    // One in nine random bytes is a control character.
    const TEXT_PER_CONTROL: usize = 32;
    let mut controls = bytes
        .iter()
        .filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31));
    controls.nth(bytes.len() / TEXT_PER_CONTROL).is_none()
}

/// Whether `bytes` are text but for a zero beside each letter, as in UTF-16 without its mark.
pub(super) fn is_wide_text(bytes: &[u8]) -> bool {
    let narrow: Vec<u8> = bytes.iter().copied().filter(|byte| *byte != 0).collect();
    narrow.len() * 2 >= bytes.len() && is_mostly_text(&narrow)
}

pub(super) fn is_mostly_ascii(bytes: &[u8]) -> bool {
    bytes.iter().filter(|byte| !byte.is_ascii()).count() * 10 <= bytes.len()
}

/// The type that a magic number, or failing that a well-known name, gives.
pub(super) fn kind(path: &str, extension: &str, bytes: &[u8]) -> Option<BinaryKind> {
    const LARGEST_UNMARKED: usize = 16 << 10;
    let name = file_name(path);
    let small = bytes.len() <= LARGEST_UNMARKED;
    match bytes {
        [0, 0, 0, 1, b'B', b'u', b'd', b'1', ..] if name == ".DS_Store" => Some(FILE_MANAGER_DATA),
        [0, 5, 0x16, 7, ..] if name.starts_with("._") => Some(FILE_MANAGER_DATA),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(compound_file(name, extension, bytes)),
        [0x7f, b'E', b'L', b'F', ..]
        | [0xca, 0xfe, 0xba, 0xbe, ..]
        | [0x1b, b'L', b'u', b'a', ..] => Some(BinaryKind::Program),
        // A Windows shortcut, and a Python pickle, which runs code as it is loaded.
        [0x4c, 0, 0, 0, 1, 0x14, 2, 0, ..] => Some(BinaryKind::Program),
        [0x80, 2..=5, .., b'.'] => Some(BinaryKind::Program),
        [b't', b't', b'c', b'f', ..] | [b't', b'r', b'u', b'e', 0, ..] => Some(FONT),
        [b'i', b'c', b'n', b's', ..] | [0xd7, 0xcd, 0xc6, 0x9a, ..] => Some(PICTURE),
        [b'g', b'l', b'T', b'F', ..] => Some(BinaryKind::Asset("3D model")),
        [0xde, 0x12, 4, 0x95, ..] => Some(BinaryKind::Asset("message catalogue")),
        [b'P', b'A', b'R', b'1', ..] | [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            Some(BinaryKind::Asset("data set"))
        }
        _ if bytes.get(40..44) == Some(b" EMF") => Some(PICTURE),
        _ => by_magic(bytes).or(match extension {
            "sig" | "p7s" | "der" | "cer" | "crt" | "minisig" if small => Some(SIGNATURE),
            "odttf" | "fntdata" if path.contains("!/") => Some(FONT),
            "bin" if small && name.starts_with("printerSettings") => {
                Some(BinaryKind::Asset("printer settings"))
            }
            _ => None,
        }),
    }
}

fn by_magic(bytes: &[u8]) -> Option<BinaryKind> {
    let known = infer::get(bytes)?;
    match (known.matcher_type(), known.extension()) {
        (_, "pdf") => Some(PDF),
        (_, "eot") | (MatcherType::Font, _) => Some(FONT),
        (_, "sqlite") => Some(BinaryKind::Asset("database")),
        (_, "der") => Some(SIGNATURE),
        (_, "pem" | "rtf" | "ps" | "dcm")
        | (MatcherType::Text | MatcherType::Book | MatcherType::Custom, _) => None,
        (MatcherType::Image, _) => Some(PICTURE),
        (MatcherType::Audio | MatcherType::Video, _) => Some(RECORDING),
        (MatcherType::App, _) | (_, "swf" | "deb" | "rpm" | "crx") => Some(BinaryKind::Program),
        (MatcherType::Archive | MatcherType::Doc, _) => Some(BinaryKind::Archive),
    }
}

/// Microsoft's container holds old Office documents, but also macros and installers.
fn compound_file(name: &str, extension: &str, bytes: &[u8]) -> BinaryKind {
    let has_stream = |stream: &str| {
        let wide: Vec<u8> = stream.encode_utf16().flat_map(u16::to_le_bytes).collect();
        memchr::memmem::find(bytes, &wide).is_some()
    };
    match extension {
        _ if has_stream("_VBA_PROJECT") || name == "vbaProject.bin" => BinaryKind::Program,
        "msi" => BinaryKind::Program,
        "doc" | "xls" | "ppt" => OLD_OFFICE,
        _ if name == "Thumbs.db" => FILE_MANAGER_DATA,
        _ => BinaryKind::Opaque,
    }
}
