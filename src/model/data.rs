//! Structured text (YAML, JSON, TOML) as one tree that remembers its places.

/// The YAML block that opens a Markdown file.
#[derive(Clone, Debug, Default)]
pub struct Frontmatter {
    /// Where the Markdown after the block starts; 0 without a block.
    pub body_start: usize,
}

impl Frontmatter {
    /// A top-level field, when it is text.
    pub fn text(&self, _key: &str) -> Option<&str> {
        None
    }
}
