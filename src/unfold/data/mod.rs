//! Parsers for structured text.

mod builder;
mod frontmatter;
mod json;
mod toml;
mod yaml;

use std::ops::Range;

pub use frontmatter::frontmatter;

use crate::model::{Format, Tree};

/// Reads `text[range]` as JSON, TOML or else YAML. Places count from the start of `text`.
pub fn parse(text: &str, range: Range<usize>, format: Format) -> Tree {
    let builder = builder::Builder::new(range.start);
    match format {
        Format::Json => json::parse(&text[range], builder),
        Format::Toml => toml::parse(&text[range], builder),
        _ => yaml::parse(&text[range], builder),
    }
}

#[cfg(test)]
mod tests;
