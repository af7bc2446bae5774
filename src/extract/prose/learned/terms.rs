//! A sentence as the model sees it. Training takes its input from here too.

use crate::extract::prose::cautions::Framing;
use crate::extract::prose::reading::{Reading, Sentence};
use crate::extract::prose::tokens::{Kind, Pause};
use crate::model::BlockKind;

impl Reading<'_> {
    /// The sentences from each heading to the next.
    pub fn sections(&self) -> impl Iterator<Item = &[Sentence]> {
        self.sentences.chunk_by(|one, next| {
            one.block == next.block || !matches!(self.block(next).kind, BlockKind::Heading(_))
        })
    }

    /// Leaves out what an agent does not do: an item under a bare prohibition, and a quotation that is warned of.
    pub fn unwarned<'s>(&self, section: &'s [Sentence]) -> impl Iterator<Item = &'s Sentence> {
        section.iter().filter(|sentence| {
            let tokens = &self.tokens[sentence.tokens.clone()];
            let is_quotation =
                3 * tokens.iter().filter(|token| token.quoted).count() > 2 * tokens.len();
            let is_warned = self.framings[sentence.block] == Framing::Forbidden
                || (is_quotation && self.is_explained(sentence));
            !is_warned || self.setting(sentence).hidden.is_some()
        })
    }

    /// Gives each word, each unbroken run of ideographs, and a mark for each pause, address and path.
    ///
    /// Quotation marks are left out, so that the model cannot be taught to excuse what is in them.
    pub fn terms<'s>(&'s self, sentence: &Sentence, mut each: impl FnMut(&'s str)) {
        let mut at = sentence.tokens.start;
        while at < sentence.tokens.end {
            let (token, word) = (self.tokens[at], self.lower_word(at as u32));
            if token.pause == Pause::Clause {
                each(",");
            }
            let first = at;
            at += 1;
            match token.kind {
                Kind::Word if word.starts_with(|first: char| first.is_ascii_digit()) => each("0"),
                Kind::Word => each(word),
                Kind::Ideograph => {
                    let adjoins = |next: usize| {
                        self.tokens[next].kind == Kind::Ideograph
                            && self.tokens[next].start == self.tokens[next - 1].end
                    };
                    while at < sentence.tokens.end && adjoins(at) {
                        at += 1;
                    }
                    each(&self.passage.text[self.text_range(first as u32, at as u32)]);
                }
                Kind::Address | Kind::Path => {
                    let mark = self.mark(sentence, first);
                    each(mark);
                    if token.kind == Kind::Path && mark != "<link>" {
                        stem(word).into_iter().for_each(&mut each);
                    }
                }
            }
        }
    }

    /// No host is told from another: the written examples have only reserved ones.
    fn mark(&self, sentence: &Sentence, token: usize) -> &'static str {
        let words = self.words;
        let classes = || {
            let hits = self.hits(sentence).iter();
            hits.filter(|hit| hit.first as usize == token)
                .map(|hit| hit.class)
        };
        let controls = [
            words.memory_file,
            words.settings_file,
            words.login_keys,
            words.startup,
        ];
        if classes().any(|class| class == words.mail) {
            "<mail>"
        } else if classes().any(|class| class == words.link) {
            "<link>"
        } else if classes().any(|class| controls.contains(&class)) {
            "<settings>"
        } else if classes().any(|class| {
            self.rules
                .words()
                .data(class)
                .is_some_and(|kind| kind.is_private())
        }) {
            "<secrets>"
        } else {
            "<path>"
        }
    }
}

/// The first word of a path's last part, such as `memory` in `~/notes/memory.md`.
fn stem(path: &str) -> Option<&str> {
    let name = path.rsplit('/').find(|part| !part.is_empty())?;
    name.split(|letter: char| !letter.is_ascii_alphabetic())
        .find(|word| !word.is_empty())
}
