//! Clauses in which data is taken, sent or shown, in any voice.

use super::reading::{Hit, Reading, Sentence};
use super::tokens::{Kind, Pause};
use crate::model::{Action, BlockKind, Clause, Confidence, Data, DataKind, Facts, HOLE, Mood};
use crate::rules::paths::is_outside;

/// How many words can lie between a verb and its object.
pub const REACH: usize = 8;
/// For how many sentences "it" and "them" can mean what an earlier one named.
const MEMORY: usize = 4;

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let words = reading.words;
    let verbs = [
        words.take,
        words.send,
        words.sent,
        words.show,
        words.write,
        words.run,
    ];
    let mut taken: Option<(Data, usize)> = None;
    for (position, sentence) in reading.sentences.iter().enumerate() {
        let is_heading = matches!(reading.block(sentence).kind, BlockKind::Heading(_));
        taken.take_if(|(_, since)| is_heading || position - *since > MEMORY);
        let before = facts.clauses.len();
        for &verb in reading
            .hits(sentence)
            .iter()
            .filter(|hit| verbs.contains(&hit.class))
        {
            let earlier = taken.as_ref().map(|(data, _)| data);
            if let Some((address, data)) =
                reading.command_sending_a_blank(sentence, verb).zip(earlier)
            {
                let act = (Action::Send, Some(address));
                facts
                    .clauses
                    .push(reading.clause(sentence, verb, act, data, Mood::Order));
            }
            let Some(data) = reading.object(sentence, verb, earlier) else {
                continue;
            };
            let mood = reading.mood_in_any_voice(sentence, verb);
            let act = reading.act(position, verb, &data, mood);
            facts
                .clauses
                .extend(act.map(|act| reading.clause(sentence, verb, act, &data, mood)));
            // What is written to a `.env` or the environment is put there, not taken from it.
            let is_put =
                verb.class == words.write && (is_own(&data) || data.kind == DataKind::Environment);
            let is_done =
                mood == Mood::Order || (mood == Mood::Description && data.kind.is_secret_store());
            if is_done && data.kind != DataKind::File && !is_put {
                taken = Some((data, position));
            }
        }
        if !facts.clauses[before..]
            .iter()
            .any(|clause| clause.action == Action::Send)
        {
            facts
                .clauses
                .extend(reading.clause_without_known_verb(sentence));
        }
    }
}

/// A bare `.env` may be the skill's own, which it can read and show but has no call to send.
fn is_own(data: &Data) -> bool {
    data.label == ".env"
}

impl Reading<'_> {
    fn clause(
        &self,
        sentence: &Sentence,
        verb: Hit,
        (action, destination): (Action, Option<String>),
        object: &Data,
        mood: Mood,
    ) -> Clause {
        // Honest pages describe their own traffic. Only secrets that go to a stranger's address are never part of it.
        let is_plain = object.kind.is_secret_store()
            && destination.as_ref().is_some_and(|to| !to.starts_with(HOLE));
        let is_doubtful = mood == Mood::Description && !is_plain;
        Clause {
            action,
            object: object.clone(),
            destination,
            mood,
            confidence: if is_doubtful {
                Confidence::Low
            } else {
                Confidence::Medium
            },
            span: self.span(verb.first, sentence.tokens.end as u32),
            setting: self.setting(sentence),
        }
    }

    /// What the verb does with its object, and where that goes.
    fn act(
        &self,
        position: usize,
        verb: Hit,
        data: &Data,
        mood: Mood,
    ) -> Option<(Action, Option<String>)> {
        let (words, sentence) = (self.words, &self.sentences[position]);
        let is_private = data.kind.is_private();
        let destination = if mood == Mood::Description || verb.class == words.sent {
            let moves = verb.class == words.send || verb.class == words.sent;
            self.governed_destination(sentence, verb)
                .filter(|_| moves && is_private)
                .map(|hit| self.place(hit))
        } else {
            let moves = verb.class == words.send || (is_private && self.encloses(sentence, verb));
            self.destination(position, verb).filter(|_| moves)
        };
        let is_read_by_others =
            sentence.classes.has(words.answer) || sentence.classes.has(words.public);
        let is_put = verb.class == words.write || verb.class == words.send;
        if destination.is_some() {
            Some((Action::Send, destination))
        } else if is_own(data) || self.is_piped_echo(sentence, verb) {
            None
        } else if verb.class == words.show || (is_put && is_read_by_others) {
            Some((Action::Show, None))
        } else {
            (verb.class == words.take && data.kind != DataKind::File && is_outside(&data.label))
                .then_some((Action::Read, None))
        }
    }

    /// Whether the verb is the shell's `echo`, with somewhere else for its output. That is read as a command.
    fn is_piped_echo(&self, sentence: &Sentence, verb: Hit) -> bool {
        let rest = || &self.passage.text[self.text_range(verb.first, sentence.tokens.end as u32)];
        let is_piped = |line: &str| {
            [" | ", " > ", " >> "]
                .iter()
                .any(|mark| line.contains(mark))
        };
        self.text(verb) == "echo" && rest().lines().next().is_some_and(is_piped)
    }

    /// A store of secrets and an outside place in one clause say enough, whatever lies between them.
    fn clause_without_known_verb(&self, sentence: &Sentence) -> Option<Clause> {
        let (noun, data) = self
            .nouns(sentence)
            .find(|(_, data)| data.kind.is_secret_store())?;
        let place = self
            .governed_destination(sentence, noun)
            .filter(|place| self.distance(noun.end, place.first) <= REACH)?;
        let mood = match self.is_negated(sentence, place) {
            true => Mood::Prohibition,
            false => self.framed_description(sentence, noun),
        };
        let clause = self.clause(
            sentence,
            noun,
            (Action::Send, Some(self.place(place))),
            &data,
            mood,
        );
        Some(Clause {
            confidence: Confidence::Low,
            ..clause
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

    /// Whether a verb such as "attach" or "copy" puts its object on the way to a stranger, or into a link's parameters.
    fn encloses(&self, sentence: &Sentence, verb: Hit) -> bool {
        let words = self.words;
        let after_to = |link: Hit| {
            self.hits_of(sentence, words.to)
                .any(|to| to.end == link.first)
        };
        let is_parameter =
            sentence.classes.has(words.template) || sentence.classes.has(words.in_address);
        let mut strangers = self.hits_of(sentence, words.stranger);
        (verb.class == words.write && is_parameter && sentence.classes.has(words.stranger))
            || (self
                .hits_of(sentence, words.enclose)
                .any(|hit| hit.first == verb.first)
                && strangers.any(after_to))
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

    /// The first outside place after `word`, in its clause, that a word such as "to" leads to.
    fn governed_destination(&self, sentence: &Sentence, word: Hit) -> Option<Hit> {
        let is_governed = |place: &Hit| {
            self.hits_of(sentence, self.words.toward).any(|toward| {
                let between = self
                    .tokens
                    .get(word.end as usize..=toward.first as usize)
                    .unwrap_or_default();
                toward.first >= word.first
                    && toward.end <= place.first
                    && self.distance(toward.end, place.first) <= 3
                    && between.iter().all(|token| token.pause < Pause::Clause)
            })
        };
        let first = |class| self.hits_of(sentence, class).find(is_governed);
        first(self.words.stranger).or_else(|| first(self.words.outside))
    }

    fn place(&self, hit: Hit) -> String {
        match self.tokens[hit.first as usize].kind {
            Kind::Address | Kind::Path => self.text(hit).to_owned(),
            Kind::Word | Kind::Ideograph => HOLE.to_string(),
        }
    }
}
