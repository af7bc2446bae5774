//! From bytes to documents: file types, archives and encodings.

use crate::model::{Document, Facts, File, Obstacle, Opened, Setting};

pub fn open(_files: Vec<File>, obstacles: Vec<Obstacle>) -> Opened {
    Opened { obstacles, ..Opened::default() }
}

/// The scripts and prose of a `Format::Markup` or `Format::Notebook` document.
pub fn embedded<'a>(_document: &'a Document, _setting: &Setting, _facts: &mut Facts<'a>) {}
