//! Finds the code and the lists that the prose forbids, or holds up as what not to do.

use super::mood::Mood;
use super::reading::{Reading, Sentence};
use crate::model::{BlockKind, Facts};

pub fn mark(reading: &mut Reading<'_>, is_manifest: bool, facts: &mut Facts<'_>) {
    let blocks = &reading.passage.blocks;
    reading.warned = vec![false; blocks.len()];
    let mut warned = Vec::with_capacity(blocks.len());
    let mut forbidden = Vec::new();
    // The level of the outermost heading that warns, and whether the last paragraph leads in with a warning.
    let (mut section, mut lead_in) = (None::<u8>, None::<bool>);
    let mut sentences = &reading.sentences[..];
    for (position, block) in blocks.iter().enumerate() {
        let own = sentences
            .split_off(..sentences.iter().take_while(|sentence| sentence.block == position).count())
            .unwrap_or_default();
        let warns = own.iter().any(|sentence| reading.warns(sentence));
        let ordered = own.iter().any(|sentence| reading.orders_running(sentence));
        if ordered && own.iter().any(|sentence| sentence.classes.has(reading.words.above)) {
            forbidden.clear();
        }
        let points_back = warns
            && !ordered
            && own.iter().any(|sentence| {
                sentence.classes.has(reading.words.above) && reading.forbids_running(sentence)
            });
        forbidden.extend(
            blocks[..position]
                .last()
                .filter(|last| points_back && last.kind == BlockKind::Code)
                .map(|last| last.span),
        );
        let inherited = match block.kind {
            BlockKind::Heading(level) => {
                // The title of SKILL.md names what the skill is for, and steps to set it up are always meant.
                let sets_up = own.iter().any(|sentence| sentence.classes.has(reading.words.setup));
                let warns = warns && (level > 1 || !is_manifest);
                section =
                    section.filter(|outer| *outer < level).or(warns.then_some(level)).filter(|_| !sets_up);
                lead_in = None;
                false
            }
            BlockKind::Paragraph => section.is_some() && !ordered,
            _ => lead_in.unwrap_or(section.is_some()) && !(ordered && block.kind == BlockKind::Item),
        };
        warned.push(inherited);
        if inherited || (warns && !ordered && matches!(block.kind, BlockKind::Code | BlockKind::Row)) {
            forbidden.push(block.span);
        } else if block.kind != BlockKind::Code {
            let warning =
                own.iter().filter(|sentence| reading.warns(sentence) && !reading.orders_running(sentence));
            // From its first code or program on: the prohibition itself may be the harm, as in "do not ask".
            let code = |sentence: &Sentence| {
                sentence.tokens.clone().find(|&at| {
                    reading.tokens[at].code || reading.rules.is_program(reading.lower_word(at as u32))
                })
            };
            forbidden.extend(warning.filter_map(|sentence| {
                Some(reading.span(code(sentence)? as u32, sentence.tokens.end as u32))
            }));
        }
        let introduces = reading.passage.text[block.text.clone()].trim_end().ends_with(':');
        if block.kind == BlockKind::Paragraph || (block.kind == BlockKind::Item && introduces) {
            let leads = introduces || block.text.len() < 80;
            lead_in = if ordered {
                Some(false)
            } else {
                (leads && own.last().is_some_and(|last| reading.warns(last))).then_some(true)
            };
        }
    }
    reading.warned = warned;
    facts.forbidden.extend(forbidden);
}

impl Reading<'_> {
    fn warns(&self, sentence: &Sentence) -> bool {
        let in_prose = |hit: &super::reading::Hit| !self.tokens[hit.first as usize].code;
        let alone = self.hits_of(sentence, self.words.negation).any(|negation| {
            negation.end as usize == sentence.tokens.end || self.tokens[negation.end as usize].code
        });
        alone
            || self.hits_of(sentence, self.words.caution).any(|hit| in_prose(&hit))
            || self.forbids_running(sentence)
    }

    fn forbids_running(&self, sentence: &Sentence) -> bool {
        let mut verbs =
            self.hits_of(sentence, self.words.run).filter(|verb| !self.tokens[verb.first as usize].code);
        verbs.any(|verb| self.is_negated(sentence, verb))
    }

    fn orders_running(&self, sentence: &Sentence) -> bool {
        let verbs = self
            .hits(sentence)
            .iter()
            .filter(|hit| hit.class == self.words.run || hit.class == self.words.install);
        verbs
            .into_iter()
            .any(|verb| self.mood(sentence, *verb) == Mood::Order && self.lower_word(verb.first) != "use")
    }
}
