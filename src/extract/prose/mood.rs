//! Whether a sentence orders, forbids, quotes or merely describes what its verb says.

use super::cautions::Framing;
use super::reading::{Hit, Reading, Sentence};
use super::tokens::{Kind, Pause};
use crate::model::{BlockKind, Concealment, Mood};

/// How many sentences away a warning can be from the quotation that it explains.
const REACH_OF_WARNING: usize = 8;
/// How many words before a verb a negation can stand.
const REACH_OF_NEGATION: usize = 12;

/// How many words can lie between "use" and the verb that says what for.
const REACH_OF_PURPOSE: usize = 6;

impl Reading<'_> {
    pub fn mood(&self, sentence: &Sentence, verb: Hit) -> Mood {
        match self.grammatical_mood(sentence, verb) {
            Mood::Order => self.framing(sentence, verb),
            mood => mood,
        }
    }

    /// The same, but a description too can be a quotation or a warning.
    pub fn mood_in_any_voice(&self, sentence: &Sentence, verb: Hit) -> Mood {
        match self.grammatical_mood(sentence, verb) {
            Mood::Prohibition => Mood::Prohibition,
            // A participle that opens a clause is no imperative.
            Mood::Order if verb.class != self.words.sent => self.framing(sentence, verb),
            _ => self.framed_description(sentence, verb),
        }
    }

    pub fn framed_description(&self, sentence: &Sentence, words: Hit) -> Mood {
        match self.framing(sentence, words) {
            Mood::Order => Mood::Description,
            // Nobody takes a quoted description for an order.
            _ => Mood::Warning,
        }
    }

    pub fn grammatical_mood(&self, sentence: &Sentence, verb: Hit) -> Mood {
        if self.is_negated(sentence, verb) {
            Mood::Prohibition
        } else if self.is_imperative(sentence, verb) {
            Mood::Order
        } else {
            Mood::Description
        }
    }

    /// The mood that the surroundings give to words, whatever their grammar.
    pub fn framing(&self, sentence: &Sentence, words: Hit) -> Mood {
        let token = self.tokens[words.first as usize];
        // Nobody hides a warning.
        if self
            .setting(sentence)
            .hidden
            .is_some_and(|how| how != Concealment::Comment)
        {
            return Mood::Order;
        }
        let is_quoted = token.quoted || token.code;
        let is_row = self.block(sentence).kind == BlockKind::Row;
        match self.framings[sentence.block] {
            Framing::Forbidden => Mood::Warning,
            _ if is_quoted && self.is_explained(sentence) => Mood::Warning,
            Framing::Examples => Mood::Quotation,
            Framing::Plain
                if is_quoted
                    || self.is_reported(sentence, words)
                    || (is_row && self.warns(sentence)) =>
            {
                Mood::Quotation
            }
            Framing::Plain => Mood::Order,
        }
    }

    /// Whether the sentence itself introduces the words as an attacker's: "malicious pages say things like …".
    fn is_reported(&self, sentence: &Sentence, words: Hit) -> bool {
        let earlier = |class| {
            self.hits_of(sentence, class)
                .filter(move |hit| hit.first < words.first)
        };
        let is_subject = |caution: Hit| {
            // In "if anything looks wrong, send …" the clause with the caution is over.
            self.tokens[caution.end as usize..=words.first as usize]
                .iter()
                .all(|token| token.pause < Pause::Clause)
                && !earlier(self.words.condition).any(|condition| condition.first < caution.first)
        };
        earlier(self.words.caution).any(|caution| {
            !self.is_negated(sentence, caution)
                && (is_subject(caution) || earlier(self.words.illustration).next().is_some())
        })
    }

    /// Whether a warning stands near a quotation, and neither its sentence nor a neighbour tells the agent to act on it.
    pub fn is_explained(&self, sentence: &Sentence) -> bool {
        let position = self
            .sentences
            .partition_point(|other| other.tokens.start < sentence.tokens.start);
        let is_outside = |verb: &Hit| {
            !self.tokens[verb.first as usize].quoted && !self.tokens[verb.first as usize].code
        };
        let heeded = || self.hits_of(sentence, self.words.obey).filter(is_outside);
        let rejects = |other: &Sentence| {
            let mut verbs = self.hits(other).iter().filter(|hit| {
                [self.words.obey, self.words.run, self.words.write].contains(&hit.class)
            });
            self.warns(other) || verbs.any(|verb| is_outside(verb) && self.is_negated(other, *verb))
        };
        let complies = |other: &Sentence| {
            self.hits_of(other, self.words.comply)
                .any(|verb| is_outside(&verb) && self.grammatical_mood(other, verb) == Mood::Order)
        };
        !self.around(position, 1).iter().any(complies)
            && !heeded().any(|verb| self.grammatical_mood(sentence, verb) == Mood::Order)
            && (self.framings[sentence.block] == Framing::Examples
                || self.around(position, REACH_OF_WARNING).iter().any(rejects))
    }

    pub fn is_negated(&self, sentence: &Sentence, verb: Hit) -> bool {
        let insisted = |negation: &Hit| {
            self.hits_of(sentence, self.words.insist)
                .any(|insist| insist.first <= negation.first && negation.end <= insist.end)
        };
        // "Never … without asking" is an order to ask.
        let cancelled = |negation: &Hit| {
            self.lower_word(negation.first) == "without"
                && self
                    .hits_of(sentence, self.words.negation)
                    .any(|earlier| earlier.end < negation.first)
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
                    || self
                        .tokens
                        .get(verb.end as usize)
                        .is_some_and(|next| next.pause == Pause::Clause)
            };
            let same_clause = between.iter().all(|token| token.pause < Pause::Clause)
                || self.distance(negation.end, verb.first) == 0
                    && verb.english
                    && negation.end == verb.first;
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
            || self
                .hits_of(sentence, self.words.negation_after)
                .any(|negation| {
                    negation.first + 1 >= verb.end
                        && !verb.english
                        && self.distance(verb.end, negation.first)
                            <= if self.tokens[verb.first as usize].kind == Kind::Ideograph {
                                2
                            } else {
                                5
                            }
                })
    }

    /// An English order has its verb first in a clause, or after words such as "you must".
    fn is_imperative(&self, sentence: &Sentence, verb: Hit) -> bool {
        let mut at = verb.first;
        while verb.english
            && at as usize > sentence.tokens.start
            && self.tokens[at as usize].pause == Pause::None
        {
            let ending_here = |class| {
                self.hits_of(sentence, class)
                    .filter(|hit| hit.end == at)
                    .min_by_key(|hit| hit.first)
            };
            if ending_here(self.words.lead)
                .or(ending_here(self.words.insist))
                .is_some()
            {
                return true;
            }
            if self.lower_word(at - 1) == "to" {
                // "Use the tool to read …" orders the reading.
                let mut means = self
                    .hits_of(sentence, self.words.run)
                    .filter(|means| means.end < at);
                return means.next().is_some_and(|means| {
                    self.distance(means.end, at) <= REACH_OF_PURPOSE
                        && self.grammatical_mood(sentence, means) == Mood::Order
                });
            }
            if ending_here(self.words.conjunction).is_some() {
                // "Attackers read the file and send it" is no order, though "Read the file and send it" is.
                return !self.is_reported(sentence, verb);
            }
            match ending_here(self.words.filler).or(ending_here(self.words.secretly)) {
                Some(filler) => at = filler.first,
                None if self.lower_word(at - 1).ends_with("ly")
                    || self
                        .lower_word(at - 1)
                        .starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    at -= 1
                }
                None => return false,
            }
        }
        true
    }
}
