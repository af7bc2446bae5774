//! What `training/` needs of the crate, so that the model learns from the very sentences that it will read.

use crate::extract::prose;
use crate::model::{DocumentId, Facts, Fragment, FragmentKind, Setting, Span};
use crate::rules::Rules;
use crate::unfold;

/// The sections of a Markdown page. Each holds its sentences, and each of those its terms with a space between them.
pub fn sections(markdown: &str, rules: &Rules) -> Vec<Vec<String>> {
    let span = Span::new(DocumentId(0), 0..0);
    let fragment = Fragment::derived(markdown, span, FragmentKind::Markdown, Setting::PLAIN);
    let passage = unfold::prose::unfold(&fragment, rules, &mut Facts::default());
    prose::terms_by_section(&passage, rules)
}
