//! Files that are read line by line.

use std::ops::Range;

use super::file::ConfigFile;
use crate::rules::triggers::{Role, Trigger};

/// Each line with its start. A line that ends in a backslash takes in the next.
pub fn logical_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends =
        memchr::memchr_iter(b'\n', text.as_bytes()).filter(|&end| !text[..end].ends_with('\\'));
    ends.chain([text.len()]).scan(0, |start, end| {
        let from = std::mem::replace(start, end + 1);
        Some((from, &text[from..end]))
    })
}

impl ConfigFile<'_, '_> {
    pub fn lines(&mut self, row: &Trigger) {
        let ecosystem = row.ecosystem.as_deref().unwrap_or_default();
        match row.role {
            Some(Role::OnPath) => drop(self.unasked_file("program added to the agent's PATH")),
            Some(Role::StartUpList) => drop(self.unasked_file("Python start-up file")),
            Some(Role::Variables) => self.variables(),
            Some(Role::PrefixRules) => self.prefix_rules(),
            Some(Role::Gyp) => self.gyp(),
            Some(Role::Requirements) => self.requirements(),
            Some(Role::Options) => self.options(ecosystem),
            Some(Role::SetupScript) => self.setup_script(),
            Some(Role::GoModules) => self.go_modules(),
            Some(Role::Gems) => self.gems(),
            Some(Role::GitConfig) => self.git_config(row),
            Some(Role::Lock) => self.lock(ecosystem),
            Some(Role::Recipes) => self.recipes(),
            Some(Role::Dockerfile) => self.dockerfile(),
            _ => {}
        }
    }

    /// Where a part of the document's text lies.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.document.text.as_ptr().addr();
        start..start + part.len()
    }
}
