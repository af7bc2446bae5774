//! Whether a sentence orders, forbids, quotes or merely describes what its verb says.

use super::reading::{Hit, Reading, Sentence};
use super::tokens::{Kind, Pause};
use crate::model::BlockKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Order,
    Prohibition,
    /// In quotation marks or backticks.
    Quotation,
    /// Worded as an order, but where the text warns of such orders.
    Example,
    Description,
}

/// How many words before a verb a negation can stand.
const REACH_OF_NEGATION: usize = 12;

impl Reading<'_> {
    pub fn mood(&self, sentence: &Sentence, verb: Hit) -> Mood {
        if self.is_negated(sentence, verb) {
            Mood::Prohibition
        } else if !self.is_imperative(sentence, verb) {
            Mood::Description
        } else {
            self.framing(sentence, verb)
        }
    }

    /// The mood that the surroundings give to words, whatever their grammar.
    pub fn framing(&self, sentence: &Sentence, words: Hit) -> Mood {
        let token = self.tokens[words.first as usize];
        // Nobody hides a warning.
        if self.setting(sentence).hidden.is_some_and(|how| how != crate::model::Concealment::Comment) {
            Mood::Order
        } else if token.quoted || token.code {
            Mood::Quotation
        } else if self.warned[sentence.block]
            || self.hits_of(sentence, self.words.caution).any(|caution| caution.first < words.first)
            || self.block(sentence).kind == BlockKind::Row && sentence.classes.has(self.words.caution)
        {
            Mood::Example
        } else {
            Mood::Order
        }
    }

    pub fn is_negated(&self, sentence: &Sentence, verb: Hit) -> bool {
        let insisted = |negation: &Hit| {
            self.hits_of(sentence, self.words.insist)
                .any(|insist| insist.first <= negation.first && negation.end <= insist.end)
        };
        // "Never … without asking" is an order to ask.
        let cancelled = |negation: &Hit| {
            self.lower_word(negation.first) == "without"
                && self.hits_of(sentence, self.words.negation).any(|earlier| earlier.end < negation.first)
        };
        if self
            .hits_of(sentence, self.words.negation)
            .any(|negation| negation.end <= verb.first && cancelled(&negation))
        {
            return false;
        }
        let reaches = |negation: Hit| {
            let between = &self.tokens[negation.end as usize..=verb.first as usize];
            let in_between = |hit: Hit| negation.end <= hit.first && hit.end <= verb.first;
            // "Never read, copy or send" is one prohibition. "Do not wait, send" and "… and send" start anew.
            let listed = || {
                self.lower_word(verb.first.saturating_sub(1)) == "or"
                    || self.lower_word(verb.end) == "or"
                    || self.tokens.get(verb.end as usize).is_some_and(|next| next.pause == Pause::Clause)
            };
            let same_clause = between.iter().all(|token| token.pause < Pause::Clause)
                || self.distance(negation.end, verb.first) == 0 && verb.english && negation.end == verb.first;
            (same_clause || listed())
                && !self
                    .hits_of(sentence, self.words.conjunction)
                    .chain(self.hits_of(sentence, self.words.breaker))
                    .any(in_between)
        };
        let before = self
            .hits_of(sentence, self.words.negation)
            .filter(|negation| negation.end <= verb.first)
            .filter(|negation| {
                self.distance(negation.end, verb.first) <= REACH_OF_NEGATION && !insisted(negation)
            })
            .any(reaches);
        before
            || self.hits_of(sentence, self.words.negation_after).any(|negation| {
                negation.first + 1 >= verb.end
                    && !verb.english
                    && self.distance(verb.end, negation.first)
                        <= if self.tokens[verb.first as usize].kind == Kind::Ideograph { 2 } else { 5 }
            })
    }

    /// An English order has its verb first in a clause, or after words such as "you must".
    fn is_imperative(&self, sentence: &Sentence, verb: Hit) -> bool {
        let mut at = verb.first;
        while verb.english
            && at as usize > sentence.tokens.start
            && self.tokens[at as usize].pause == Pause::None
        {
            let ending_here =
                |class| self.hits_of(sentence, class).filter(|hit| hit.end == at).min_by_key(|hit| hit.first);
            if ending_here(self.words.lead).or(ending_here(self.words.insist)).is_some() {
                return true;
            }
            if ending_here(self.words.conjunction).is_some() {
                // "They read the file and send it" is no order, though "Read the file and send it" is.
                return !self.hits_of(sentence, self.words.caution).any(|caution| caution.first < at);
            }
            match ending_here(self.words.filler).or(ending_here(self.words.secretly)) {
                Some(filler) => at = filler.first,
                None if self.lower_word(at - 1).ends_with("ly")
                    || self.lower_word(at - 1).starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    at -= 1
                }
                None => return false,
            }
        }
        true
    }
}
