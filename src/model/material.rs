//! What is kept of an entry after its audit, for a second opinion.

use std::collections::BTreeSet;

use super::{Concealment, DocumentId, Exposure, Fragment, Opened, Span};

/// A flood of them must not cost more than the files themselves, which are kept in any case.
const MOST_REVEALED: usize = 500;

#[derive(Debug)]
pub struct Material {
    pub opened: Opened,
    pub unfolded: Unfolded,
}

/// What the stages found in the documents, beyond their plain text.
#[derive(Debug, Default)]
pub struct Unfolded {
    /// The documents with something that runs unasked.
    pub automatic: BTreeSet<DocumentId>,
    /// Those with something that is run or followed.
    pub effective: BTreeSet<DocumentId>,
    pub revealed: Vec<Revealed>,
}

/// Text that a reader of the file would not see.
#[derive(Debug)]
pub struct Revealed {
    pub span: Span,
    pub text: String,
    pub how: &'static str,
}

impl Unfolded {
    /// `is_built` for code that a script puts together and runs.
    pub fn note(&mut self, fragment: &Fragment<'_>, is_built: bool, opened: &Opened) {
        let span = fragment.map.span(0..fragment.text.len());
        if fragment.setting.is_automatic() {
            self.automatic.insert(span.document);
        }
        if fragment.setting.exposure != Exposure::Inert {
            self.effective.insert(span.document);
        }
        let text = fragment.text.trim();
        let is_written = || {
            let written = opened.document(span.document).text.get(span.range());
            written.is_some_and(|written| written.contains(text))
        };
        let how = match fragment.setting.hidden {
            _ if text.is_empty() || self.revealed.len() == MOST_REVEALED => return,
            Some(Concealment::Comment) => "hidden in a comment or in markup",
            Some(Concealment::Invisible) => "hidden in invisible characters",
            Some(Concealment::Encoded) => "decoded",
            _ if is_built && !is_written() => "put together and run",
            _ => return,
        };
        let is_known = |known: &Revealed| known.span.overlaps(span) && known.text.contains(text);
        if !self.revealed.iter().any(is_known) {
            let text = text.to_owned();
            self.revealed.push(Revealed { span, text, how });
        }
    }
}
