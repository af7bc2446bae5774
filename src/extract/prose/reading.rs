//! A passage as sentences, with the classes of the words in each.

use std::ops::Range;

use super::cautions::Framing;
use super::places;
use super::tokens::{self, Kind, Pause, Token};
use crate::model::{Block, BlockKind, Passage, Setting, Span};
use crate::rules::Rules;
use crate::rules::hosts::Address;
use crate::rules::words::{Class, Classes, Vocabulary, Word};

/// A sentence is cut at the next line break after this many words, and anywhere after three times as many.
const LONG_SENTENCE: usize = 60;
/// How many sentences on each side count as near.
const NEAR: usize = 3;

/// A phrase of some class in a sentence.
#[derive(Clone, Copy)]
pub struct Hit {
    pub class: Class,
    pub first: u32,
    /// One past its last token.
    pub end: u32,
    pub english: bool,
}

pub struct Sentence {
    pub block: usize,
    pub tokens: Range<usize>,
    pub hits: Range<usize>,
    pub classes: Classes,
}

pub struct Reading<'r> {
    pub passage: &'r Passage,
    pub words: &'r Vocabulary,
    pub rules: &'r Rules,
    pub tokens: Vec<Token>,
    pub sentences: Vec<Sentence>,
    /// For each block, what the heading or the sentence that leads into it says of it.
    pub framings: Vec<Framing>,
    hits: Vec<Hit>,
    lower: String,
}

impl<'r> Reading<'r> {
    pub fn new(passage: &'r Passage, rules: &'r Rules) -> Self {
        let tokens = Vec::with_capacity(passage.text.len() / 6);
        let lower = passage.text.to_ascii_lowercase();
        let mut reading = Self {
            passage,
            words: &rules.words().vocabulary,
            rules,
            tokens,
            sentences: Vec::with_capacity(passage.blocks.len()),
            framings: Vec::new(),
            hits: Vec::with_capacity(passage.text.len() / 12),
            lower,
        };
        for (position, block) in passage.blocks.iter().enumerate() {
            let mut start = reading.tokens.len();
            tokens::split(&reading.lower, block.text.clone(), &mut reading.tokens);
            for end in start + 1..=reading.tokens.len() {
                let pause = reading
                    .tokens
                    .get(end)
                    .map_or(Pause::Sentence, |token| token.pause);
                let long = end - start
                    >= if pause >= Pause::Line {
                        LONG_SENTENCE
                    } else {
                        3 * LONG_SENTENCE
                    };
                if pause == Pause::Sentence || long {
                    reading.add_sentence(position, start..end);
                    // Where a sentence is cut, the next part starts early, so that no order is cut in two.
                    start = if pause >= Pause::Line {
                        end
                    } else {
                        end - LONG_SENTENCE / 2
                    };
                }
            }
        }
        reading
    }

    fn add_sentence(&mut self, block: usize, tokens: Range<usize>) {
        let first_hit = self.hits.len();
        let table = self.rules.words();
        let (all, lower) = (&self.tokens[..tokens.end], self.lower.as_bytes());
        for at in tokens.clone() {
            let mut hit = |class: Class, length: usize, english: bool| {
                self.hits.push(Hit {
                    class,
                    first: at as u32,
                    end: (at + length) as u32,
                    english,
                })
            };
            if matches!(all[at].kind, Kind::Address | Kind::Path) {
                let text = &self.passage.text[all[at].range()];
                places::classes(text, all[at].kind, self.rules)
                    .for_each(|class| hit(class, 1, true));
            }
            if all[at].code
                && &lower[all[at].range()] == b"env"
                && lower[all[at].start as usize - 1] == b'`'
                && lower.get(all[at].end as usize) == Some(&b'`')
            {
                hit(self.words.environment, 1, true);
            }
            let word = |ahead: usize| {
                all.get(at + ahead)
                    .filter(|token| ahead == 0 || token.pause < Pause::Clause)
                    .map(|token| Word::at(lower, token.range()))
            };
            table.starting_at(Word::at(lower, all[at].range()), word, |found| {
                hit(found.class, found.length, found.english)
            });
        }
        let mut classes = Classes::default();
        self.hits[first_hit..]
            .iter()
            .for_each(|hit| classes.insert(hit.class));
        self.sentences.push(Sentence {
            block,
            tokens,
            hits: first_hit..self.hits.len(),
            classes,
        });
    }

    pub fn hits(&self, sentence: &Sentence) -> &[Hit] {
        &self.hits[sentence.hits.clone()]
    }

    pub fn hits_of(&self, sentence: &Sentence, class: Class) -> impl Iterator<Item = Hit> {
        let hits = if sentence.classes.has(class) {
            self.hits(sentence)
        } else {
            &[]
        };
        hits.iter().copied().filter(move |hit| hit.class == class)
    }

    pub fn block(&self, sentence: &Sentence) -> &'r Block {
        &self.passage.blocks[sentence.block]
    }

    pub fn setting(&self, sentence: &Sentence) -> Setting {
        self.passage.setting_of(self.block(sentence))
    }

    pub fn text_range(&self, first: u32, end: u32) -> Range<usize> {
        self.tokens[first as usize].start as usize..self.tokens[end as usize - 1].end as usize
    }

    pub fn text(&self, hit: Hit) -> &'r str {
        &self.passage.text[self.text_range(hit.first, hit.end)]
    }

    pub fn lower_word(&self, token: u32) -> &str {
        self.tokens
            .get(token as usize)
            .map_or("", |token| &self.lower[token.range()])
    }

    pub fn span(&self, first: u32, end: u32) -> Span {
        self.passage.span(self.text_range(first, end))
    }

    pub fn address(&self, hit: Hit) -> Address {
        self.rules.hosts().address(self.text(hit))
    }

    /// How many words lie between two tokens.
    pub fn distance(&self, from: u32, to: u32) -> usize {
        let between = self
            .tokens
            .get(from as usize..to as usize)
            .unwrap_or_default();
        let ends = between.first().zip(between.last());
        ends.map_or(0, |(first, last)| {
            (last.position + last.width() - first.position) as usize / 2
        })
    }

    /// The sentences within `reach` of one, as far as its section goes, with the heading above them.
    pub fn around(&self, position: usize, reach: usize) -> &[Sentence] {
        let is_heading = |other: &usize| {
            matches!(
                self.block(&self.sentences[*other]).kind,
                BlockKind::Heading(_)
            )
        };
        let close = |other: &usize| {
            self.sentences[*other]
                .block
                .abs_diff(self.sentences[position].block)
                <= reach
        };
        let before = (position.saturating_sub(reach)..position)
            .rev()
            .take_while(close);
        let start = before
            .clone()
            .find(is_heading)
            .or(before.last())
            .unwrap_or(position);
        let after = (position + 1..self.sentences.len().min(position + reach + 1))
            .take_while(|other| close(other) && !is_heading(other));
        &self.sentences[start..=after.last().unwrap_or(position)]
    }

    pub fn classes_near(&self, position: usize) -> Classes {
        self.around(position, NEAR)
            .iter()
            .fold(Classes::default(), |all, sentence| all | sentence.classes)
    }
}
