//! The formats of providers' keys: finding them, and masking them.

use std::borrow::Cow;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{Document, Key, Severity};

/// No key is longer, and the bound keeps the search linear.
const LONGEST_KEY: usize = 8192;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeyFormat {
    /// With its article: `an npm token`.
    pub name: String,
    pub severity: Option<Severity>,
    report: Option<bool>,
    prefixes: Vec<String>,
    then: String,
    /// Words that mark any key as a sample.
    samples: Vec<String>,
    #[serde(skip)]
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

impl KeyFormat {
    fn regex(&self) -> &Result<Regex, regex::Error> {
        self.compiled.get_or_init(|| RegexBuilder::new(&format!("^(?:{})", self.then)).unicode(false).build())
    }
}

pub struct Secrets {
    formats: Vec<KeyFormat>,
    prefixes: AhoCorasick,
    /// The format that each prefix belongs to.
    owners: Vec<usize>,
}

impl Table for Secrets {
    type Row = KeyFormat;

    fn build(formats: Vec<KeyFormat>, rules: &Rules) -> Result<Self, String> {
        // Built-in patterns are checked by the tests, and compiled only when their prefix turns up.
        if cfg!(test) || !rules.own.secrets.is_empty() {
            for format in formats.iter().filter(|format| !format.prefixes.is_empty()) {
                format.regex().as_ref().map_err(|error| format!("{}: {error}", format.name))?;
                if format.then.is_empty() || format.prefixes.iter().any(String::is_empty) {
                    return Err(format!("{}: `then` and each prefix must hold something", format.name));
                }
            }
        }
        let (owners, prefixes): (Vec<_>, Vec<_>) = (formats.iter().enumerate())
            .flat_map(|(index, format)| format.prefixes.iter().map(move |prefix| (index, prefix)))
            .unzip();
        let prefixes = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(prefixes);
        Ok(Self { prefixes: prefixes.map_err(|error| error.to_string())?, formats, owners })
    }
}

impl Secrets {
    /// Everything in `text` that has a key's format, in order and without overlap.
    fn find(&self, text: &str) -> impl Iterator<Item = Key> {
        let bytes = text.as_bytes();
        let mut reached = 0;
        self.prefixes.find_iter(text).filter_map(move |prefix| {
            if prefix.start() < reached || !starts_word(bytes, prefix.start()) {
                return None;
            }
            let format = self.owners[prefix.pattern().as_usize()];
            let rest = &bytes[prefix.end()..bytes.len().min(prefix.end() + LONGEST_KEY)];
            let captures = self.formats[format].regex().as_ref().ok()?.captures(rest)?;
            let secret = captures.get(1).or(captures.get(0))?;
            let secret = prefix.end() + secret.start()..prefix.end() + secret.end();
            reached = secret.end;
            text.get(secret.clone()).map(|_| Key { format, start: prefix.start(), secret })
        })
    }

    /// The keys of a document, which is searched only once.
    pub fn in_document<'d>(&self, document: &'d Document) -> &'d [Key] {
        document.keys.get_or_init(|| self.find(&document.text).collect())
    }

    pub fn format(&self, key: &Key) -> &KeyFormat {
        &self.formats[key.format]
    }

    /// Whether `key`, found in `text`, deserves a finding: it is no sample from documentation.
    pub fn is_live(&self, key: &Key, text: &str) -> bool {
        const FEWEST_DISTINCT_CHARACTERS: usize = 8;
        // A long key holds a short word by chance, so only its ends are searched.
        const END: usize = 48;
        let secret = text[key.secret.clone()].to_ascii_lowercase().into_bytes();
        let ends = [&secret[..secret.len().min(END)], &secret[secret.len().saturating_sub(END)..]];
        let mut words = self.formats.iter().flat_map(|format| &format.samples);
        let marked =
            words.any(|word| ends.iter().any(|end| memchr::memmem::find(end, word.as_bytes()).is_some()));
        let distinct = secret.iter().collect::<std::collections::BTreeSet<_>>().len();
        self.format(key).report != Some(false) && !marked && distinct >= FEWEST_DISTINCT_CHARACTERS
    }

    /// `text` with the secret part of every key replaced by as many `*`, so that positions hold.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut masked = String::new();
        for key in self.find(text) {
            masked.push_str(&text[masked.len()..key.secret.start]);
            masked.extend(text[key.secret].bytes().map(|byte| if byte == b'\n' { '\n' } else { '*' }));
        }
        if masked.is_empty() {
            return text.into();
        }
        masked.push_str(&text[masked.len()..]);
        masked.into()
    }
}

/// Whether a prefix at `at` is more than the middle of a word or of encoded data.
fn starts_word(text: &[u8], at: usize) -> bool {
    match text[..at] {
        _ if !text[at].is_ascii_alphanumeric() => true,
        [] | [.., b'\\', b'n' | b'r' | b't'] => true,
        [.., before] => !before.is_ascii_alphanumeric() && before != b'+',
    }
}
