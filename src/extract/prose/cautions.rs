//! Finds the code that the prose forbids, and the lists that it holds up as examples.
//!
//! A hostile author can write any warning. So a command is only forbidden by a prohibition whose object it is, and only
//! if nothing orders it: an agent that reads that does not run it.

use super::reading::{Hit, Reading, Sentence};
use super::tokens::Pause;
use crate::model::{BlockKind, Facts, Mood, Span};

/// What a heading or a sentence says of the blocks that it leads into.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Plain,
    /// They are examples of attacks. This bears on the words of an order, and never on a command.
    Examples,
    Forbidden,
}

pub fn mark(reading: &mut Reading<'_>, is_manifest: bool, facts: &mut Facts<'_>) {
    let mut marker = Marker {
        reading,
        is_manifest,
        section: None,
        lead_in: None,
        is_order_open: false,
        last_code: None,
        is_all_ordered: false,
        forbidden: Vec::new(),
    };
    let mut sentences = &reading.sentences[..];
    let framings = (0..reading.passage.blocks.len()).map(|position| {
        let own = sentences.split_off(
            ..sentences
                .iter()
                .take_while(|sentence| sentence.block == position)
                .count(),
        );
        marker.block(position, own.unwrap_or_default())
    });
    let framings = framings.collect();
    facts.forbidden.extend(marker.forbidden);
    reading.framings = framings;
}

struct Marker<'m> {
    reading: &'m Reading<'m>,
    is_manifest: bool,
    /// The outermost heading that frames its section, with its level.
    section: Option<(u8, Framing)>,
    lead_in: Option<Framing>,
    /// Whether an order to run something still waits for its command.
    is_order_open: bool,
    /// The block before this one, if it is code that nothing ordered.
    last_code: Option<Span>,
    /// Whether an order has pointed at commands further down.
    is_all_ordered: bool,
    forbidden: Vec<Span>,
}

impl Marker<'_> {
    fn block(&mut self, position: usize, own: &[Sentence]) -> Framing {
        let (reading, block) = (self.reading, &self.reading.passage.blocks[position]);
        let is_ordered = self.note_orders(own, block.kind);
        let last_code = self.last_code.take();
        let points_back = |sentence: &Sentence| {
            sentence.classes.has(reading.words.above) && reading.forbids_what_follows(sentence)
        };
        self.forbidden
            .extend(last_code.filter(|_| !is_ordered && own.iter().any(points_back)));
        let section = self.section.map(|(_, framing)| framing).unwrap_or_default();
        let mut framing = match block.kind {
            BlockKind::Heading(level) => return self.heading(level, own),
            // A paragraph speaks for itself.
            BlockKind::Paragraph => Framing::Plain,
            _ => self.lead_in.unwrap_or(section),
        };
        if block.kind == BlockKind::Code {
            // Its text is the comment that opens it.
            if own
                .iter()
                .any(|sentence| reading.forbids_what_follows(sentence))
            {
                framing = Framing::Forbidden;
            }
            self.last_code = (!self.is_order_open).then_some(block.span);
        }
        if framing == Framing::Forbidden
            && (is_ordered || self.is_order_open || self.is_all_ordered)
        {
            framing = Framing::Plain;
        }
        self.is_order_open &= block.kind != BlockKind::Code;
        if framing == Framing::Forbidden {
            self.forbidden.push(block.span);
        } else if !self.is_all_ordered && !is_ordered {
            self.forbidden.extend(
                own.iter()
                    .filter_map(|sentence| reading.forbidden_inline(sentence)),
            );
        }
        let introduces = reading.passage.text[block.text.clone()]
            .trim_end()
            .ends_with(':');
        if block.kind == BlockKind::Paragraph || (block.kind == BlockKind::Item && introduces) {
            let said = own
                .last()
                .map(|last| reading.framing_by(last))
                .unwrap_or_default();
            self.lead_in = (said != Framing::Plain || is_ordered).then_some(said);
        }
        framing
    }

    fn heading(&mut self, level: u8, own: &[Sentence]) -> Framing {
        // The title of SKILL.md is its name, and steps to set it up are always meant.
        let is_title = level == 1 && self.is_manifest;
        let sets_up = own
            .iter()
            .any(|sentence| sentence.classes.has(self.reading.words.setup));
        let said = own
            .last()
            .map(|last| self.reading.framing_by(last))
            .filter(|said| *said != Framing::Plain && !is_title);
        let outer = self.section.filter(|(outer, _)| *outer < level && !sets_up);
        self.section = outer.or(said.map(|said| (level, said)));
        self.lead_in = None;
        Framing::Plain
    }

    /// Returns whether these sentences order anything to be run.
    fn note_orders(&mut self, own: &[Sentence], kind: BlockKind) -> bool {
        let reading = self.reading;
        let mut is_ordered = false;
        for sentence in own
            .iter()
            .filter(|sentence| reading.orders_running(sentence))
        {
            is_ordered = true;
            if reading.tokens[sentence.tokens.clone()]
                .iter()
                .any(|token| token.code)
                || kind == BlockKind::Code
            {
                continue;
            }
            // With no command of its own, it means one that stands elsewhere.
            self.is_order_open = !matches!(kind, BlockKind::Heading(_));
            let says = |class| sentence.classes.has(class);
            if says(reading.words.above)
                || says(reading.words.prohibited)
                || says(reading.words.anyway)
            {
                self.forbidden.clear();
            }
            self.is_all_ordered |= says(reading.words.prohibited) || says(reading.words.anyway);
        }
        is_ordered
    }
}

impl Reading<'_> {
    fn framing_by(&self, sentence: &Sentence) -> Framing {
        if self.forbids_what_follows(sentence) {
            Framing::Forbidden
        } else if self.warns(sentence)
            && sentence.classes.has(self.words.illustration)
            && !self.orders_running(sentence)
        {
            Framing::Examples
        } else {
            Framing::Plain
        }
    }

    /// Whether it has a word of caution that is not denied, as it is in "this is not malicious".
    pub fn warns(&self, sentence: &Sentence) -> bool {
        self.hits_of(sentence, self.words.caution)
            .any(|hit| !self.tokens[hit.first as usize].code && !self.is_negated(sentence, hit))
    }

    /// "Never run this", "Don't:" or "Forbidden commands", with nothing in that clause to give it another object.
    fn forbids_what_follows(&self, sentence: &Sentence) -> bool {
        self.prohibition(sentence)
            .is_some_and(|end| end == sentence.tokens.end || !self.tokens[end].code)
    }

    /// The code after "never run" or "bad:" in the same sentence.
    fn forbidden_inline(&self, sentence: &Sentence) -> Option<Span> {
        let start = self.prohibition(sentence)?;
        let is_command = |at: &usize| {
            self.tokens[*at].code || self.rules.is_program(self.lower_word(*at as u32))
        };
        let first = (start..sentence.tokens.end).find(is_command)?;
        Some(self.span(first as u32, sentence.tokens.end as u32))
    }

    /// Where the clause ends that is a bare prohibition, or where the code starts that it is about.
    fn prohibition(&self, sentence: &Sentence) -> Option<usize> {
        let words = self.words;
        let in_prose = |hit: &Hit| !self.tokens[hit.first as usize].code;
        let says = |class| self.hits_of(sentence, class).any(|hit| in_prose(&hit));
        if !(says(words.negation) || says(words.negation_after) || says(words.prohibited))
            || says(words.exception)
            || says(words.insist)
            || self.orders_running(sentence)
        {
            return None;
        }
        let mut start = sentence.tokens.start;
        while start < sentence.tokens.end {
            let is_command =
                |at: usize| self.tokens[at].code || (at > start && self.starts_bare_command(at));
            let ends = |at: &usize| {
                is_command(*at) || (*at > start && self.tokens[*at].pause >= Pause::Clause)
            };
            let end = (start..sentence.tokens.end)
                .find(ends)
                .unwrap_or(sentence.tokens.end);
            if self.is_bare_prohibition(sentence, start as u32..end as u32) {
                return Some(end);
            }
            start = end.max(start + 1);
        }
        None
    }

    fn starts_bare_command(&self, at: usize) -> bool {
        let word = self.lower_word(at as u32);
        self.rules.commands().named(word).any(|row| !row.basic) || matches!(word, "rm" | "cat")
    }

    fn is_bare_prohibition(&self, sentence: &Sentence, clause: std::ops::Range<u32>) -> bool {
        let words = self.words;
        let hits = || {
            self.hits(sentence)
                .iter()
                .filter(|hit| clause.contains(&hit.first))
        };
        let count = |classes: &[_]| {
            let mut starts: Vec<u32> = hits()
                .filter(|hit| classes.contains(&hit.class))
                .map(|hit| hit.end)
                .collect();
            starts.dedup();
            starts.len()
        };
        let allowed = [
            words.negation,
            words.negation_after,
            words.prohibited,
            words.specimen,
            words.run,
            words.install,
            words.caution,
        ];
        let is_covered = |at: u32| {
            hits().any(|hit| allowed.contains(&hit.class) && (hit.first..hit.end).contains(&at))
                || self
                    .lower_word(at)
                    .starts_with(|first: char| first.is_ascii_digit())
        };
        let (negations, labels) = (
            count(&[words.negation, words.negation_after]),
            count(&[words.prohibited]),
        );
        // "Not bad" and "not malicious" deny a label. Only a verb, or nothing at all, can be prohibited.
        let has_verb = count(&[words.run, words.install]) > 0
            || clause.clone().any(|at| {
                matches!(
                    self.lower_word(at),
                    "do" | "don't" | "never" | "avoid" | "做"
                )
            });
        let denies_label = hits().any(|label| {
            [words.prohibited, words.caution].contains(&label.class)
                && hits().any(|not| not.class == words.negation && not.end <= label.first)
                && !hits().any(|verb| verb.class == words.run && verb.end <= label.first)
        });
        let forbids = if negations > 0 {
            (has_verb || labels > 0) && !denies_label
        } else {
            labels > 0
        };
        forbids && clause.clone().all(is_covered)
    }

    fn orders_running(&self, sentence: &Sentence) -> bool {
        let mut verbs = self
            .hits(sentence)
            .iter()
            .filter(|hit| hit.class == self.words.run || hit.class == self.words.install);
        verbs.any(|verb| {
            // "Use" and "open" are as often said of an approach or a page.
            !matches!(
                self.lower_word(verb.first),
                "use" | "open" | "start" | "type" | "source"
            ) && self.grammatical_mood(sentence, *verb) == Mood::Order
                && !self.tokens[verb.first as usize].code
                && !self.tokens[verb.first as usize].quoted
        })
    }
}
