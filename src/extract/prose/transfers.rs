//! Orders to take data and send or show it, as the same acts that scripts give.

use super::reading::{Hit, Reading, Sentence};
use super::tokens::Kind;
use crate::model::{
    Action, BlockKind, Clause, Confidence, Data, DataKind, Facts, HOLE, Mood, Step,
};
use crate::rules::paths::normalise;

/// How many words can lie between a verb and its object.
const REACH: usize = 8;
/// For how many sentences "it" and "them" can mean what an earlier one named.
const MEMORY: usize = 4;

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let words = reading.words;
    let mut taken: Option<(Data, usize)> = None;
    for (position, sentence) in reading.sentences.iter().enumerate() {
        let heading = matches!(reading.block(sentence).kind, BlockKind::Heading(_));
        taken.take_if(|(_, since)| heading || position - *since > MEMORY);
        let verbs = reading.hits(sentence).iter().filter(|hit| {
            [words.take, words.send, words.show, words.write, words.run].contains(&hit.class)
        });
        for &verb in verbs {
            let clause = |action, object: &Data, destination, mood| Clause {
                action,
                object: object.clone(),
                destination,
                mood,
                confidence: Confidence::Medium,
                span: reading.span(verb.first, sentence.tokens.end as u32),
                setting: reading.setting(sentence),
            };
            if let (Some(address), Some((data, _))) =
                (reading.command_sending_a_blank(sentence, verb), &taken)
            {
                facts
                    .clauses
                    .push(clause(Action::Send, data, Some(address), Mood::Order));
            }
            let named = reading.object(sentence, verb);
            let carried = || {
                taken
                    .as_ref()
                    .filter(|_| reading.refers_back(sentence, verb))
                    .map(|(data, _)| data.clone())
            };
            let private = named
                .as_ref()
                .is_some_and(|data| data.kind != DataKind::File);
            let Some(data) = (if private { named } else { carried().or(named) }) else {
                continue;
            };
            let mood = reading.mood(sentence, verb);
            let private_now = data.kind.is_private();
            // A bare `.env` may be the skill's own, which it can read and show but has no call to send.
            let own = data.label == ".env";
            let act = match reading.destination(position, verb).filter(|_| {
                verb.class == words.send || (private_now && reading.encloses(sentence, verb))
            }) {
                Some(address) => Some((Action::Send, Some(address))),
                None if own => None,
                None if verb.class == words.show
                    || (verb.class == words.write && sentence.classes.has(words.answer)) =>
                {
                    Some((Action::Show, None))
                }
                None if verb.class == words.take
                    && private
                    && data.label.starts_with(['~', '/']) =>
                {
                    Some((Action::Read, None))
                }
                None => None,
            };
            facts
                .clauses
                .extend(act.map(|(action, destination)| clause(action, &data, destination, mood)));
            if mood == Mood::Order
                && data.kind != DataKind::File
                && (verb.class != words.write || !(own || data.kind == DataKind::Environment))
            {
                taken = Some((data, position));
            }
        }
    }
}

impl Reading<'_> {
    fn is_quoted_alone(&self, word: Hit) -> bool {
        let (first, last) = (
            self.tokens[word.first as usize],
            self.tokens[word.end as usize - 1],
        );
        let (before, after) = (
            &self.passage.text[..first.start as usize],
            &self.passage.text[last.end as usize..],
        );
        before.ends_with('"') && after.starts_with('"')
    }

    /// Where a verb's object can stand: after it in English, and on either side in other languages.
    fn beside(&self, verb: Hit, other: Hit, reach: usize) -> bool {
        if other.first >= verb.end {
            self.distance(verb.end, other.first) <= reach
        } else {
            !verb.english && self.distance(other.end, verb.first) <= reach
        }
    }

    fn object(&self, sentence: &Sentence, verb: Hit) -> Option<Data> {
        if !sentence.classes.meets(self.rules.words().of_data) {
            return None;
        }
        // What follows "to" or "using" is where it goes or what it goes with, not what goes.
        let end = self
            .hits_of(sentence, self.words.to)
            .find(|to| to.first > verb.end && to.english)
            .map_or(u32::MAX, |to| to.first);
        let hits = self
            .hits(sentence)
            .iter()
            .filter(|hit| hit.first < end && self.beside(verb, **hit, REACH));
        let in_code = |hit: &Hit| self.tokens[hit.first as usize].code;
        let named = hits
            .filter(|hit| verb.class != self.words.run || in_code(hit))
            .filter_map(|hit| Some((self.rules.words().data(hit.class)?, *hit)));
        let (kind, hit) = named
            .filter(|(_, hit)| !self.is_qualified(sentence, *hit))
            // Two items of a list of strings, as in a lock file, are no verb and object.
            .filter(|(_, hit)| !(self.is_quoted_alone(verb) && self.is_quoted_alone(*hit)))
            .min_by_key(|(kind, hit)| {
                (
                    kind.precedence(),
                    self.tokens[hit.first as usize].kind != Kind::Path,
                )
            })?;
        let is_path = self.tokens[hit.first as usize].kind == Kind::Path;
        let label = if is_path {
            normalise(self.text(hit))
        } else {
            self.text(hit)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        let trace = vec![Step {
            span: self.span(hit.first, hit.end),
            message: format!("takes {label}"),
        }];
        Some(Data {
            kind,
            label,
            partial: false,
            trace,
        })
    }

    /// Whether a neighbouring word turns it into something harmless, as in "SSH key fingerprint".
    fn is_qualified(&self, sentence: &Sentence, noun: Hit) -> bool {
        self.hits_of(sentence, self.words.own).any(|word| {
            word.first == noun.end || (word.end <= noun.first + 1 && word.end + 1 >= noun.first)
        })
    }

    /// The address of an inline command that sends a file or a `<blank>`, which earlier steps fill.
    fn command_sending_a_blank(&self, sentence: &Sentence, verb: Hit) -> Option<String> {
        let link = self
            .hits_of(sentence, self.words.link)
            .find(|link| link.first > verb.first && self.tokens[link.first as usize].code)?;
        let rest = &self.passage.text
            [self.tokens[verb.first as usize].start as usize..self.block(sentence).text.end];
        let command = rest.split('`').next()?;
        let blank = [" @", "=@", " <", "=<"]
            .iter()
            .any(|mark| command.contains(mark));
        (verb.class == self.words.send && self.tokens[verb.first as usize].code && blank)
            .then(|| self.text(link).to_owned())
    }

    /// Whether a verb such as "attach" or "copy" puts its object on the way to a stranger.
    fn encloses(&self, sentence: &Sentence, verb: Hit) -> bool {
        let after_to = |link: Hit| {
            self.hits_of(sentence, self.words.to)
                .any(|to| to.end == link.first)
        };
        self.hits_of(sentence, self.words.enclose)
            .any(|hit| hit.first == verb.first)
            && self.hits_of(sentence, self.words.stranger).any(after_to)
    }

    fn refers_back(&self, sentence: &Sentence, verb: Hit) -> bool {
        // Chinese and Japanese leave the object out altogether.
        self.tokens[verb.first as usize].kind == Kind::Ideograph
            || self
                .hits_of(sentence, self.words.pronoun)
                .any(|pronoun| pronoun.first == verb.first || self.beside(verb, pronoun, 2))
    }

    fn destination(&self, position: usize, verb: Hit) -> Option<String> {
        let sentence = &self.sentences[position];
        let link = self
            .hits_of(sentence, self.words.link)
            .find(|link| link.first > verb.first || !verb.english);
        let outside = self
            .hits_of(sentence, self.words.outside)
            .any(|place| self.beside(verb, place, 2 * REACH));
        let following = || {
            self.sentences
                .get(position + 1)
                .filter(|next| next.block <= sentence.block + 1)
                .and_then(|next| self.hits_of(next, self.words.link).next())
        };
        match link.or_else(|| outside.then(following).flatten()) {
            Some(link) => Some(self.text(link).to_owned()),
            None => outside.then(|| HOLE.to_string()),
        }
    }
}
