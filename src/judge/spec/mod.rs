//! The Agent Skills specification and each host's dialect of it.

use crate::model::{Frontmatter, Opened, Signal};
use crate::rules::Rules;

/// What `skillcheck lint` checks beyond an audit.
#[derive(Clone, Debug, Default)]
pub struct Lint {}

/// Checks each SKILL.md. `frontmatters` is indexed like `opened.documents`.
pub fn judge(
    _opened: &Opened,
    _frontmatters: &[Frontmatter],
    _folder_name: Option<&str>,
    _lint: Option<&Lint>,
    _rules: &Rules,
    _signals: &mut Vec<Signal>,
) {
}
