//! The vocabulary: phrases of any language, each in a class such as `send` or `credentials`.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{DataKind, is_ideograph, push_folded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(u8);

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

struct Phrase {
    /// In `Words::spellings`, with a space between words.
    spelling: Range<u32>,
    class: Class,
    english: bool,
    /// The key of its second word, or 0: most phrases that share a first word part there.
    second: u32,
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

/// The first four bytes of a word.
fn key(word: &[u8]) -> u32 {
    word.iter().take(4).fold(0, |key, &byte| key << 8 | u32::from(byte))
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
        let mut keyed = Vec::new();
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
                let mut parts = words.spellings[start..].split(' ');
                let first = parts.next().unwrap_or_default();
                let second = parts
                    .next()
                    .filter(|word| word.len() > 4 || !word.ends_with('*'))
                    .map_or(0, |word| key(word.as_bytes()));
                if first.len() < 5 && first.ends_with('*') {
                    return Err(format!("`{phrase}` needs at least four letters before its `*`"));
                }
                keyed.push((
                    key(first.as_bytes()),
                    Phrase { spelling: start as u32..words.spellings.len() as u32, class, english, second },
                ));
            }
        }
        keyed.sort_by_key(|(key, _)| *key);
        for (position, (key, phrase)) in (0..).zip(keyed) {
            words.by_key.entry(key).or_insert(position..position).end += 1;
            words.phrases.push(phrase);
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
        self.names[usize::from(class.0)].1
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
        first: &[u8],
        word: impl Fn(usize) -> Option<&'t [u8]>,
        mut found: impl FnMut(Match),
    ) {
        let Some(range) = self.by_key.get(&key(first)) else { return };
        let second = word(1).map_or(0, key);
        'phrases: for phrase in &self.phrases[range.start as usize..range.end as usize] {
            if phrase.second != 0 && phrase.second != second {
                continue;
            }
            let mut length = 0;
            for wanted in self.spelling(phrase).as_bytes().split(|&byte| byte == b' ') {
                let fits = |given: &[u8]| {
                    wanted.strip_suffix(b"*").map_or(given == wanted, |stem| given.starts_with(stem))
                };
                if !word(length).is_some_and(fits) {
                    continue 'phrases;
                }
                length += 1;
            }
            found(Match { class: phrase.class, length, english: phrase.english });
        }
    }
}
