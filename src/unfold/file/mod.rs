//! From bytes to documents: file types, archives and encodings.

mod format;

use crate::model::{Document, DocumentId, Facts, File, Obstacle, Opened, Setting, is_manifest_name};

pub fn open(files: Vec<File>, obstacles: Vec<Obstacle>) -> Opened {
    let mut opened = Opened { obstacles, ..Opened::default() };
    for file in files {
        let text = encoding_rs::UTF_8.decode(&file.bytes).0;
        if text.contains('\0') {
            opened.binaries.push(file);
            continue;
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let id = DocumentId(opened.documents.len() as u32);
        if opened.manifest.is_none() && is_manifest_name(&file.path) {
            opened.manifest = Some(id);
        }
        let format = format::of(&file.path, &text);
        opened.documents.push(Document { id, path: file.path, text, format, disguised: false });
    }
    opened
}

/// The scripts and prose of a `Format::Markup` or `Format::Notebook` document.
pub fn embedded<'a>(_document: &'a Document, _setting: &Setting, _facts: &mut Facts<'a>) {}
