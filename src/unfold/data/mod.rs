//! Parsers for structured text.

use crate::model::{Document, Frontmatter};

pub fn frontmatter(_document: &Document) -> Frontmatter {
    Frontmatter::default()
}
