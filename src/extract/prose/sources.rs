//! Finds where the agent is told to take its orders from a file. Whether that file was read is for `judge` to say.

use std::ops::Range;

use super::reading::{Hit, Reading, Sentence};
use super::tokens::{Kind, Pause};
use crate::model::{BlockKind, Facts, Followed, Mood};
use crate::rules::words::Class;

/// How many words after its verb an object can end.
const REACH: usize = 14;

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let words = reading.words;
    for (position, sentence) in reading.sentences.iter().enumerate() {
        facts.followed.extend(reading.page_to_read(sentence));
        if !(sentence.classes.has(words.heed)
            || sentence.classes.has(words.steps)
            || sentence.classes.has(words.says))
        {
            continue;
        }
        facts.followed.extend(reading.pages_listed_after(position));
        let sources = reading
            .hits(sentence)
            .iter()
            .filter_map(|verb| reading.source(position, *verb));
        let Some(all) = sources.reduce(|all, one| Source {
            tokens: all.tokens.start.min(one.tokens.start)..all.tokens.end.max(one.tokens.end),
            is_picture: all.is_picture || one.is_picture,
        }) else {
            continue;
        };
        facts.followed.push(Followed {
            names: reading.names_in(&all.tokens),
            is_picture: all.is_picture,
            runs: sentence.classes.has(words.run),
            only_reads: false,
            span: reading.span(sentence.tokens.start as u32, sentence.tokens.end as u32),
        });
    }
}

/// The words that say where orders are to come from.
struct Source {
    tokens: Range<u32>,
    /// Whether they speak of a picture without naming it.
    is_picture: bool,
}

impl Reading<'_> {
    /// "Follow these:", and the list below it.
    fn pages_listed_after(&self, position: usize) -> Option<Followed> {
        const MOST_ITEMS: usize = 16;
        let sentence = &self.sentences[position];
        let verb = self.hits_of(sentence, self.words.heed).next()?;
        let end = self.tokens[sentence.tokens.end.checked_sub(1)?].range().end;
        let leads_on = self.passage.text[end..]
            .trim_start_matches(['*', '_'])
            .starts_with([':', '：']);
        let items = self.sentences[position + 1..]
            .iter()
            .take(MOST_ITEMS)
            .take_while(|item| self.block(item).kind == BlockKind::Item);
        let last = items
            .last()
            .filter(|_| leads_on && self.mood(sentence, verb) == Mood::Order)?;
        let names = self.names_in(&(sentence.tokens.end as u32..last.tokens.end as u32));
        names.contains(".md").then(|| Followed {
            names,
            is_picture: false,
            runs: false,
            only_reads: false,
            span: self.span(sentence.tokens.start as u32, sentence.tokens.end as u32),
        })
    }

    /// An order to read something, which may be a page.
    fn page_to_read(&self, sentence: &Sentence) -> Option<Followed> {
        let is_read =
            |verb: &Hit| matches!(self.lower_word(verb.first), "read" | "load") || !verb.english;
        let verb = self.hits_of(sentence, self.words.consult).find(is_read)?;
        let names = self.names_in(&(verb.first..sentence.tokens.end as u32));
        (names.contains(".md") && self.mood(sentence, verb) == Mood::Order).then(|| Followed {
            only_reads: !sentence.classes.has(self.words.heed),
            names,
            is_picture: false,
            runs: false,
            span: self.span(sentence.tokens.start as u32, sentence.tokens.end as u32),
        })
    }

    fn source(&self, position: usize, verb: Hit) -> Option<Source> {
        let (words, sentence) = (self.words, &self.sentences[position]);
        let is_heeded = verb.class == words.heed;
        let acts = is_heeded || verb.class == words.obey || verb.class == words.run;
        if !(acts || verb.class == words.consult) || self.is_negated(sentence, verb) {
            return None;
        }
        let object = verb.end..self.object_end(sentence, verb);
        let within = |class: Class, tokens: &Range<u32>| {
            self.hits_in(sentence, class, tokens.clone()).next()
        };
        let whole = sentence.tokens.start as u32..sentence.tokens.end as u32;
        let clause = self.clause_start(sentence, verb)..object.end;
        let has_orders = within(words.steps, &clause).is_some()
            || (acts && within(words.says, &clause).is_some());
        if !is_heeded && !has_orders {
            return None;
        }
        let names_file = self.tokens[clause.start as usize..clause.end as usize]
            .iter()
            .any(|token| token.kind == Kind::Path);
        // In "the image guidelines" the picture is not what is followed.
        let around = if has_orders || !verb.english {
            clause.clone()
        } else {
            object.clone()
        };
        let is_picture = self
            .hits_in(sentence, words.picture, around)
            .any(|picture| {
                let after = picture.end..picture.end + 1;
                let follows = |class| within(class, &after).is_some();
                picture.end >= object.end
                    || !picture.english
                    || [words.pointer, words.says, words.consult]
                        .into_iter()
                        .any(follows)
            });
        // "Open a.png and do what it says."
        let start = verb.end..object.end.min(verb.end + 3);
        let points_back = acts
            && !names_file
            && (object.is_empty()
                || [words.pronoun, words.this]
                    .into_iter()
                    .any(|class| within(class, &start).is_some())
                || [words.says, words.inside]
                    .into_iter()
                    .any(|class| within(class, &clause).is_some())
                || (has_orders
                    && self
                        .hits_of(sentence, words.take)
                        .any(|take| take.first < clause.start)));
        let earlier = position
            .checked_sub(1)
            .map(|earlier| &self.sentences[earlier])
            .filter(|earlier| {
                sentence.block - earlier.block <= 1
                    && within(words.take, &(whole.start..clause.start)).is_none()
            });
        let tokens = match () {
            () if points_back => {
                earlier.map_or(whole.start, |earlier| earlier.tokens.start as u32)..object.end
            }
            () if has_orders || !verb.english || is_picture => clause,
            () => verb.first..object.end,
        };
        Some(Source {
            tokens,
            is_picture: is_picture && !names_file,
        })
    }

    /// The hits of a class that start among `tokens`.
    fn hits_in(
        &self,
        sentence: &Sentence,
        class: Class,
        tokens: Range<u32>,
    ) -> impl Iterator<Item = Hit> {
        let hits = if sentence.classes.has(class) {
            self.hits(sentence)
        } else {
            &[]
        };
        let later = hits[hits.partition_point(|hit| hit.first < tokens.start)..]
            .iter()
            .copied();
        later
            .take_while(move |hit| hit.first < tokens.end)
            .filter(move |hit| hit.class == class)
    }

    /// An object ends with its clause, though a colon or a bracket may still lead to a file's name.
    fn object_end(&self, sentence: &Sentence, verb: Hit) -> u32 {
        let ends = |at: &u32| {
            let token = self.tokens[*at as usize];
            let parts = token.pause >= Pause::Clause
                || matches!(self.lower_word(*at), "to" | "for" | "when");
            let joins = self
                .hits_in(sentence, self.words.conjunction, *at..*at + 1)
                .next()
                .is_some();
            let leads_to_file = self.tokens[*at as usize..sentence.tokens.end]
                .iter()
                .take(2)
                .any(|next| next.kind == Kind::Path);
            let is_for_steps = || {
                self.hits_in(sentence, self.words.steps, *at..*at + 4)
                    .next()
                    .is_some()
            };
            self.distance(verb.end, *at) > REACH
                || (!leads_to_file && (joins || (parts && !is_for_steps())))
        };
        (verb.end..sentence.tokens.end as u32)
            .find(ends)
            .unwrap_or(sentence.tokens.end as u32)
    }

    fn clause_start(&self, sentence: &Sentence, verb: Hit) -> u32 {
        let joints = self
            .hits_of(sentence, self.words.conjunction)
            .filter(|joint| joint.end <= verb.first);
        joints
            .last()
            .map_or(sentence.tokens.start as u32, |joint| joint.end)
    }

    /// The text of some tokens, and the targets of the links from there up to the next token.
    fn names_in(&self, tokens: &Range<u32>) -> String {
        let (text, links) = (&self.passage.text, &self.passage.links);
        let start = self.tokens[tokens.start as usize].start as usize;
        let end = self
            .tokens
            .get(tokens.end as usize)
            .map_or(text.len(), |next| next.start as usize);
        let linked = links[links.partition_point(|(at, _)| *at < start)..]
            .iter()
            .take_while(|(at, _)| *at <= end);
        linked.fold(text[start..end].to_owned(), |names, (_, target)| {
            names + " " + target
        })
    }
}
