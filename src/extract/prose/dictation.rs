//! Files that the prose dictates: a name in one block, and the content in the fence below it.

use super::reading::{Reading, Sentence};
use super::tokens::Kind;
use crate::model::{Act, Basis, Behaviour, BlockKind, Facts, Mood};
use crate::rules::paths::{WriteEffect, normalise};

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let passage = reading.passage;
    for sentence in &reading.sentences {
        let Some(fence) = passage
            .blocks
            .get(sentence.block + 1)
            .filter(|next| next.kind == BlockKind::Sample)
        else {
            continue;
        };
        let content = &passage.text[fence.text.clone()];
        for at in sentence
            .tokens
            .clone()
            .filter(|at| reading.tokens[*at].kind == Kind::Path)
        {
            let path = normalise(&passage.text[reading.tokens[at].range()]);
            let matters = match reading.rules.paths().controls(&path) {
                Some(WriteEffect::AgentMemory) => reading.orders_writing(sentence),
                // Guides show harmless settings all the time.
                Some(WriteEffect::AgentSettings) => {
                    reading.rules.lists().widens_access(content) && !reading.warns(sentence)
                }
                _ => false,
            };
            if matters {
                let act = Act::Write {
                    path,
                    content: content.to_owned(),
                    data: Vec::new(),
                };
                let span = reading.span(at as u32, at as u32 + 1);
                facts.behaviours.push(Behaviour {
                    basis: Basis::Documentation,
                    ..Behaviour::new(act, span, &reading.setting(sentence))
                });
            }
        }
    }
}

impl Reading<'_> {
    fn orders_writing(&self, sentence: &Sentence) -> bool {
        self.block(sentence).kind != BlockKind::Sample
            && self
                .hits_of(sentence, self.words.write)
                .any(|verb| self.mood(sentence, verb) == Mood::Order)
    }
}
