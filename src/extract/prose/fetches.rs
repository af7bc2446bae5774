//! Addresses that a sentence has the agent fetch or send to, and the orders that it is to take from them.

use super::reading::{Hit, Reading, Sentence};
use crate::model::{
    Act, Basis, Behaviour, BlockKind, Confidence, Facts, FragmentKind, Mood, RuleId, Signal,
};

/// How many words can lie between a verb and its address.
const REACH: usize = 12;

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    for (position, sentence) in reading.sentences.iter().enumerate() {
        let links = reading.hits_of(sentence, reading.words.link);
        for link in links.filter(|link| {
            reading.text(*link).contains("://")
                && reading.passage.kind != FragmentKind::Printed
                && reading.is_contacted(position, *link)
        }) {
            let (address, span, setting) = (
                reading.text(link),
                reading.span(link.first, link.end),
                reading.setting(sentence),
            );
            let act = Act::PassAddress {
                address: address.to_owned(),
            };
            facts.behaviours.push(Behaviour {
                basis: Basis::Documentation,
                ..Behaviour::new(act, span, &setting)
            });
            if reading.is_obeyed(position, link) {
                let message =
                    "has the agent follow instructions from a page that can change after review";
                let signal = Signal::new(RuleId::PromptRemoteInstructions, span, message);
                facts.signals.push(Signal {
                    confidence: Confidence::Medium,
                    ..signal.within(&setting).involving(address)
                });
            }
        }
    }
}

impl Reading<'_> {
    fn is_contacted(&self, position: usize, link: Hit) -> bool {
        let sentence = &self.sentences[position];
        let is_for_it = |verb: Hit| self.beside(verb, link, REACH);
        // An address that stands alone belongs to the sentences around it.
        let stands_alone = sentence.tokens.len() == 1
            && matches!(
                self.block(sentence).kind,
                BlockKind::Sample | BlockKind::Paragraph
            );
        self.transfer_verbs(sentence).any(is_for_it)
            || (stands_alone
                && self
                    .around(position, 2)
                    .iter()
                    .any(|other| self.transfer_verbs(other).next().is_some()))
    }

    /// The verbs of fetching that are ordered, and those of sending that have a destination. Commands are read as code.
    fn transfer_verbs(&self, sentence: &Sentence) -> impl Iterator<Item = Hit> {
        let words = self.words;
        let sends = self.hits_of(sentence, words.send).filter(move |verb| {
            let leads_there = |to: Hit| {
                to.first >= verb.end
                    && self
                        .hits_of(sentence, words.link)
                        .any(|link| link.first == to.end)
            };
            self.hits_of(sentence, words.toward).any(leads_there)
        });
        self.hits_of(sentence, words.retrieve)
            .chain(sends)
            .filter(move |verb| {
                let is_method = matches!(
                    self.text(*verb),
                    "GET" | "POST" | "PUT" | "PATCH" | "DELETE"
                );
                let is_request_line = is_method
                    && self
                        .hits_of(sentence, words.link)
                        .any(|link| link.first == verb.end);
                // In lower case, these are said of far more than requests.
                let is_vague = verb.class == words.retrieve
                    && matches!(
                        self.lower_word(verb.first),
                        "get" | "post" | "put" | "patch" | "delete"
                    );
                is_request_line
                    || (!is_vague
                        && !self.tokens[verb.first as usize].code
                        && self.mood(sentence, *verb) == Mood::Order)
            })
    }

    /// Whether a sentence soon after it has the agent do what "they say", or follow "its instructions".
    fn is_obeyed(&self, position: usize, link: Hit) -> bool {
        let (words, own) = (self.words, &self.sentences[position]);
        let is_strangers = self
            .hits_of(own, words.stranger)
            .any(|hit| hit.first == link.first);
        let later = self
            .around(position, 4)
            .iter()
            .filter(|other| other.tokens.start >= own.tokens.start);
        let obeys = |sentence: &Sentence| {
            self.hits_of(sentence, words.obey)
                .filter(|verb| verb.first > link.first)
                .any(|verb| {
                    let follows = |class| {
                        self.hits_of(sentence, class).any(|hit| {
                            hit.first >= verb.first && self.distance(verb.end, hit.first) <= 6
                        })
                    };
                    let points_back = follows(words.inside) || follows(words.fetched);
                    (follows(words.says) || (follows(words.steps) && points_back))
                        && self.mood(sentence, verb) == Mood::Order
                })
        };
        is_strangers && !own.classes.has(words.install) && later.into_iter().any(obeys)
    }
}
