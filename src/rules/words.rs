//! The vocabulary: phrases of any language, each in a class such as `send` or `credentials`.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{DataKind, is_ideograph, push_folded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(u8);

impl Class {
    /// Below 256.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes([u128; 2]);

impl Classes {
    pub fn insert(&mut self, class: Class) {
        self.0[usize::from(class.0 >> 7)] |= 1 << (class.0 & 127);
    }

    pub fn has(self, class: Class) -> bool {
        self.0[usize::from(class.0 >> 7)] & (1 << (class.0 & 127)) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Class> {
        let bits = |half: u128| {
            std::iter::successors(Some(half), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
        };
        (0..).step_by(128).zip(self.0).flat_map(move |(base, half): (u32, _)| {
            bits(half).map(move |rest| Class((base + rest.trailing_zeros()) as u8))
        })
    }

    pub fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] != 0 || self.0[1] & other.0[1] != 0
    }
}

impl std::ops::BitOr for Classes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordRow {
    class: String,
    /// The kind of data that the phrases name.
    data: Option<DataKind>,
    /// English phrases, parted by commas. `*` at a word's end stands for any ending.
    #[serde(default)]
    en: String,
    /// Phrases of other languages and English passives, whose verbs give orders wherever they stand in a sentence.
    #[serde(default)]
    other: String,
}

/// A word of a sentence, with its first eight bytes as one number.
#[derive(Clone, Copy, Default)]
pub struct Word<'t> {
    text: &'t [u8],
    head: u64,
}

impl<'t> Word<'t> {
    pub fn at(text: &'t [u8], range: Range<usize>) -> Self {
        let head = match text[range.start..].first_chunk() {
            Some(ahead) => u64::from_le_bytes(*ahead) & first_bytes(range.len()),
            None => text[range.clone()].iter().rev().fold(0, |head, &byte| head << 8 | u64::from(byte)),
        };
        Self { text: &text[range], head }
    }

    /// The first four bytes, under which phrases are filed.
    fn key(self) -> u32 {
        self.head as u32
    }
}

/// A mask for the first `count` bytes of a word's head.
fn first_bytes(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(8 * count.min(8) as u32)
}

/// A test of a word's head. The default lets any word pass, and the lack of one.
#[derive(Clone, Copy, Default)]
struct Probe {
    head: u64,
    mask: u64,
}

impl Probe {
    fn of(wanted: &str) -> Self {
        let stem = wanted.trim_end_matches('*');
        let mask = if stem.len() < wanted.len() { first_bytes(stem.len()) } else { u64::MAX };
        Self { head: Word::at(stem.as_bytes(), 0..stem.len()).head, mask }
    }

    fn passes(self, word: Word<'_>) -> bool {
        word.head & self.mask == self.head
    }
}

struct Phrase {
    /// For its first two words, at which nearly all phrases fail.
    probes: [Probe; 2],
    /// Its number of words, if the probes test every byte of them.
    probed_length: Option<u8>,
    /// In `Words::spellings`, with a space between words.
    spelling: Range<u32>,
    class: Class,
    english: bool,
}

pub struct Words {
    names: Vec<(String, Option<DataKind>)>,
    spellings: String,
    /// Sorted by key.
    phrases: Vec<Phrase>,
    by_key: FxHashMap<u32, Range<u32>>,
}

/// A phrase found in a sentence.
#[derive(Clone, Copy)]
pub struct Match {
    pub class: Class,
    pub length: usize,
    pub english: bool,
}

impl Table for Words {
    type Row = WordRow;

    fn build(rows: Vec<WordRow>, _rules: &Rules) -> Result<Self, String> {
        let mut words = Self {
            names: Vec::new(),
            spellings: String::new(),
            phrases: Vec::new(),
            by_key: FxHashMap::default(),
        };
        for row in &rows {
            let class = match words.class(&row.class) {
                Some(class) => class,
                None => {
                    words.names.push((row.class.clone(), row.data));
                    Class(u8::try_from(words.names.len() - 1).map_err(|_| "there are more than 256 classes")?)
                }
            };
            let phrases = [(&row.en, true), (&row.other, false)]
                .into_iter()
                .flat_map(|(list, english)| list.split(',').map(move |phrase| (phrase.trim(), english)));
            for (phrase, english) in phrases.filter(|(phrase, _)| !phrase.is_empty()) {
                let start = words.spellings.len();
                spell(phrase, &mut words.spellings);
                let spelling = &words.spellings[start..];
                let (first, rest) = spelling.split_once(' ').unwrap_or((spelling, ""));
                if first.len() < 5 && first.ends_with('*') {
                    return Err(format!("`{phrase}` needs at least four letters before its `*`"));
                }
                let second = rest.split(' ').next().filter(|second| !second.is_empty());
                let is_short = first.len() < 8 && rest.len() < 8 && !rest.contains([' ', '*']);
                words.phrases.push(Phrase {
                    probes: [Probe::of(first), second.map(Probe::of).unwrap_or_default()],
                    probed_length: is_short.then_some(1 + u8::from(second.is_some())),
                    spelling: start as u32..words.spellings.len() as u32,
                    class,
                    english,
                });
            }
        }
        let key = |phrase: &Phrase| phrase.probes[0].head as u32;
        words.phrases.sort_by_key(key);
        for (position, phrase) in (0..).zip(&words.phrases) {
            words.by_key.entry(key(phrase)).or_insert(position..position).end += 1;
        }
        Ok(words)
    }
}

/// Appends a phrase in the form that prose is compared in, with each ideograph as a word.
fn spell(phrase: &str, spelling: &mut String) {
    let start = spelling.len();
    for character in phrase.chars() {
        let alone = is_ideograph(character);
        if (alone || spelling.ends_with(is_ideograph) || matches!(character, ' ' | '-'))
            && spelling.len() > start
            && !spelling.ends_with(' ')
        {
            spelling.push(' ');
        }
        match character {
            ' ' | '-' => {}
            _ if character.is_ascii() => spelling.push(character.to_ascii_lowercase()),
            _ => push_folded(character, false, spelling),
        }
    }
}

impl Words {
    pub fn class(&self, name: &str) -> Option<Class> {
        self.names.iter().position(|(known, _)| known == name).map(|position| Class(position as u8))
    }

    /// The classes in `a|b|c`.
    pub fn classes(&self, names: &str) -> Result<Classes, String> {
        let mut classes = Classes::default();
        for name in names.split('|').map(str::trim).filter(|name| !name.is_empty()) {
            classes.insert(self.class(name).ok_or_else(|| format!("no class of words is called `{name}`"))?);
        }
        Ok(classes)
    }

    pub fn data(&self, class: Class) -> Option<DataKind> {
        self.names[class.index()].1
    }

    /// The class of the words that name this kind of data.
    pub fn naming(&self, kind: DataKind) -> Option<Class> {
        self.names.iter().position(|(_, data)| *data == Some(kind)).map(|position| Class(position as u8))
    }

    /// Every phrase of a class, with a space between its words.
    pub fn phrases(&self, name: &str) -> impl Iterator<Item = &str> {
        let class = self.class(name);
        self.phrases
            .iter()
            .filter(move |phrase| Some(phrase.class) == class)
            .map(|phrase| self.spelling(phrase))
    }

    fn spelling(&self, phrase: &Phrase) -> &str {
        &self.spellings[phrase.spelling.start as usize..phrase.spelling.end as usize]
    }

    /// Calls `found` for each phrase that starts with `first`. `word(n)` gives the n-th word from there.
    pub fn starting_at<'t>(
        &self,
        first: Word<'t>,
        word: impl Fn(usize) -> Option<Word<'t>>,
        mut found: impl FnMut(Match),
    ) {
        let Some(range) = self.by_key.get(&first.key()) else { return };
        let second = word(1).unwrap_or_default();
        let spelt_length = |phrase| {
            self.spelling(phrase).as_bytes().split(|&byte| byte == b' ').try_fold(0, |length, wanted| {
                let given = word(length)?.text;
                let fits = wanted.strip_suffix(b"*").map_or(given == wanted, |stem| given.starts_with(stem));
                fits.then_some(length + 1)
            })
        };
        for phrase in &self.phrases[range.start as usize..range.end as usize] {
            if phrase.probes[0].passes(first) & phrase.probes[1].passes(second)
                && let Some(length) = phrase.probed_length.map(usize::from).or_else(|| spelt_length(phrase))
            {
                found(Match { class: phrase.class, length, english: phrase.english });
            }
        }
    }
}
