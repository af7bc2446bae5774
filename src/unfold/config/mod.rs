//! What a skill's configuration makes an agent or a tool do.

use crate::model::{Facts, Frontmatter, Opened, Setting};
use crate::rules::Rules;

/// Reads every frontmatter, data file and manifest.
///
/// `frontmatters` and `settings` are indexed like `opened.documents`. A file that runs unasked as a
/// whole has its setting raised here, before its own text is unfolded.
pub fn unfold<'a>(
    _opened: &'a Opened,
    _frontmatters: &[Frontmatter],
    _settings: &mut [Setting],
    _rules: &Rules,
    _facts: &mut Facts<'a>,
) {
}
