//! The data that a verb acts on.

use super::reading::{Hit, Reading, Sentence};
use super::tokens::{Kind, Pause};
use super::transfers::REACH;
use crate::model::{Data, DataKind, Step};
use crate::rules::paths::normalise;

impl Reading<'_> {
    /// What the sentence names, or else what `earlier` steps took, if a word such as "it" refers to that.
    pub fn object(&self, sentence: &Sentence, verb: Hit, earlier: Option<&Data>) -> Option<Data> {
        match self.named_object(sentence, verb) {
            Some(data) if data.kind != DataKind::File => Some(data),
            files => earlier
                .filter(|_| self.refers_back(sentence, verb))
                .cloned()
                .or(files),
        }
    }

    /// Each phrase of a sentence that names data.
    pub fn nouns(&self, sentence: &Sentence) -> impl Iterator<Item = (Hit, Data)> {
        self.data_hits(sentence)
            .map(|(kind, hit)| (hit, self.data(kind, hit)))
    }

    /// Whether the next word is the head of the phrase, as in "reverse shell detector" and "SSH key fingerprint".
    pub fn only_modifies(&self, sentence: &Sentence, noun: Hit) -> bool {
        // A path or an address is the thing itself, whatever it is called.
        matches!(
            self.tokens[noun.first as usize].kind,
            Kind::Word | Kind::Ideograph
        ) && self.hits_of(sentence, self.words.head).any(|head| {
            head.first == noun.end && self.tokens[head.first as usize].pause == Pause::None
        })
    }

    /// Where a verb's object can stand: after an active English verb, and on either side of any other.
    pub fn beside(&self, verb: Hit, other: Hit, reach: usize) -> bool {
        if other.first >= verb.end {
            self.distance(verb.end, other.first) <= reach
        } else {
            let between = other.end.min(verb.first)..verb.first;
            // After ", and" a passive has a subject of its own.
            let starts_anew = |at: u32| {
                self.tokens[at as usize].pause == Pause::Clause
                    && matches!(self.lower_word(at), "and" | "but" | "while")
            };
            self.distance(other.end, verb.first) <= reach
                && (!verb.english
                    || (verb.class == self.words.sent && !between.into_iter().any(starts_anew)))
        }
    }

    fn data_hits(&self, sentence: &Sentence) -> impl Iterator<Item = (DataKind, Hit)> {
        let table = self.rules.words();
        let hits = if sentence.classes.meets(table.of_data) {
            self.hits(sentence)
        } else {
            &[]
        };
        hits.iter()
            .filter_map(|hit| Some((table.data(hit.class)?, *hit)))
            .filter(|(_, hit)| {
                !self.is_qualified(sentence, *hit) && !self.only_modifies(sentence, *hit)
            })
    }

    fn named_object(&self, sentence: &Sentence, verb: Hit) -> Option<Data> {
        // What follows "to" or "using" is where it goes or what it goes with, not what goes.
        let end = self
            .hits_of(sentence, self.words.to)
            .find(|to| {
                (to.first > verb.end || (to.first == verb.end && verb.class == self.words.sent))
                    && to.english
            })
            .map_or(u32::MAX, |to| to.first);
        let token = |hit: &Hit| self.tokens[hit.first as usize];
        let (kind, hit) = self
            .data_hits(sentence)
            .filter(|(_, hit)| hit.first < end && self.beside(verb, *hit, REACH))
            .filter(|(_, hit)| verb.class != self.words.run || token(hit).code)
            // Two items of a list of strings, as in a lock file, are no verb and object.
            .filter(|(_, hit)| !(self.is_quoted_alone(verb) && self.is_quoted_alone(*hit)))
            .min_by_key(|(kind, hit)| (kind.precedence(), token(hit).kind != Kind::Path))?;
        Some(self.data(kind, hit))
    }

    fn data(&self, kind: DataKind, hit: Hit) -> Data {
        let label = match self.tokens[hit.first as usize].kind {
            Kind::Path => normalise(self.text(hit)),
            _ => self
                .text(hit)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        };
        let trace = vec![Step {
            span: self.span(hit.first, hit.end),
            message: format!("takes {label}"),
        }];
        Data {
            kind,
            label,
            partial: false,
            trace,
        }
    }

    /// Whether a word before it turns it into something harmless, as in "public SSH key".
    fn is_qualified(&self, sentence: &Sentence, noun: Hit) -> bool {
        self.hits_of(sentence, self.words.own)
            .any(|word| word.end <= noun.first + 1 && word.end + 1 >= noun.first)
    }

    fn is_quoted_alone(&self, word: Hit) -> bool {
        let (range, text) = (self.text_range(word.first, word.end), &self.passage.text);
        text[..range.start].ends_with('"') && text[range.end..].starts_with('"')
    }

    fn refers_back(&self, sentence: &Sentence, verb: Hit) -> bool {
        // Chinese and Japanese leave the object out altogether.
        self.tokens[verb.first as usize].kind == Kind::Ideograph
            || self.hits_of(sentence, self.words.pronoun).any(|pronoun| {
                // "They are then also sent" has more words before the verb than "send it" has after.
                let reach = if pronoun.first < verb.first { 3 } else { 2 };
                pronoun.first == verb.first || self.beside(verb, pronoun, reach)
            })
    }
}
