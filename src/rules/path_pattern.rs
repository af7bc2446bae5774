//! How a policy and a team's rules name folders and files.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

/// A glob that covers what it matches and all below. Without a `/` it also matches a last part.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct PathPattern {
    glob: GlobMatcher,
    anchored: bool,
}

impl TryFrom<String> for PathPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let tidy = text
            .strip_prefix("./")
            .unwrap_or(&text)
            .trim_end_matches('/');
        if tidy.is_empty() {
            return Err("a pattern cannot be empty".to_owned());
        }
        let glob = GlobBuilder::new(tidy)
            .literal_separator(true)
            .build()
            .map_err(|error| error.to_string())?;
        Ok(Self {
            glob: glob.compile_matcher(),
            anchored: text.trim_end_matches('/').contains('/'),
        })
    }
}

impl PathPattern {
    pub fn covers(&self, path: &str) -> bool {
        let last = Path::new(path).file_name().filter(|_| !self.anchored);
        let mut around = Path::new(path)
            .ancestors()
            .filter(|folder| !folder.as_os_str().is_empty());
        last.is_some_and(|last| self.glob.is_match(last))
            || around.any(|folder| self.glob.is_match(folder))
    }

    pub fn text(&self) -> &str {
        self.glob.glob().glob()
    }
}
