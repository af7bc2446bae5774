//! Splits a block's text into words, addresses and paths.

use std::ops::Range;

use crate::model::is_ideograph;
use crate::rules::hosts::split_scheme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Ideograph,
    /// A URL or a mail address.
    Address,
    /// A path, a file's name or a bare host.
    Path,
}

/// What lies between a token and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Line,
    Clause,
    Sentence,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    /// The [`width`](Self::width) of all the tokens before it.
    pub position: u32,
    pub kind: Kind,
    pub pause: Pause,
    /// Inside quotation marks.
    pub quoted: bool,
    /// Inside backticks.
    pub code: bool,
}

impl Token {
    /// In half words: two ideographs make about one word.
    pub fn width(self) -> u32 {
        if self.kind == Kind::Ideograph { 1 } else { 2 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Adds the tokens in `range` of `text`, which is in lower case.
pub fn split(text: &str, range: Range<usize>, tokens: &mut Vec<Token>) {
    let (text, mut at) = (&text[..range.end], range.start);
    let position = tokens.last().map_or(0, |last| last.position + last.width());
    let mut splitter = Splitter {
        text,
        position,
        pause: Pause::Sentence,
        quote: None,
        code: false,
        plain_until: 0,
        run: (0, 0),
    };
    while at < text.len() {
        let letters = ascii_word_end(text, at);
        // Most tokens are plain words, with a space after them.
        if text.as_bytes().get(letters) == Some(&b' ') {
            if letters > at {
                tokens.push(splitter.token(Kind::Word, at..letters));
            }
            at = letters + 1;
        } else if let Some((kind, end)) = splitter.read(at) {
            tokens.push(splitter.token(kind, at..end));
            at = end
                + if text.as_bytes()[end..].starts_with(b"'s ") {
                    2
                } else {
                    0
                };
        } else {
            at = text.ceil_char_boundary(at + 1);
        }
    }
}

struct Splitter<'t> {
    text: &'t str,
    position: u32,
    /// Since the last token.
    pause: Pause,
    /// The quotation mark that is open.
    quote: Option<u8>,
    code: bool,
    /// Up to here, the text is known to hold no address or path.
    plain_until: usize,
    /// What [`run_from`] last gave, since one run can hold many tokens.
    run: (usize, usize),
}

impl Splitter<'_> {
    fn token(&mut self, kind: Kind, range: Range<usize>) -> Token {
        let pause = std::mem::replace(&mut self.pause, Pause::None);
        let (start, end) = (range.start as u32, range.end as u32);
        let (position, quoted, code) = (self.position, self.quote.is_some(), self.code);
        let token = Token {
            start,
            end,
            position,
            kind,
            pause,
            quoted,
            code,
        };
        self.position += token.width();
        token
    }

    /// The kind and the end of the token at `at`, if one starts there.
    fn read(&mut self, at: usize) -> Option<(Kind, usize)> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let (byte, next) = (bytes[at], bytes.get(at + 1).copied().unwrap_or(b' '));
        let follows_word = || bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric);
        let opens_path = matches!(byte, b'~' | b'.' | b'/')
            && (next.is_ascii_alphabetic() || matches!(next, b'/' | b'.') && byte != b'/')
            && !follows_word();
        if byte.is_ascii_alphanumeric() || opens_path {
            let end = word_end(text, at);
            let joined = opens_path
                || matches!(
                    bytes.get(end),
                    Some(b':' | b'/' | b'.' | b'@' | b'_' | b'\\' | b'-')
                );
            if joined && at >= self.plain_until {
                if at >= self.run.1 {
                    self.run = run_from(text, at);
                }
                match compound(text, at, self.run) {
                    (Some(kind), end) => return Some((kind, end)),
                    (None, end) => self.plain_until = end,
                }
            }
            return (end > at).then_some((Kind::Word, end));
        }
        if !byte.is_ascii() {
            let character = text[at..].chars().next()?;
            if is_ideograph(character) || matches!(character, '❌' | '🚫' | '⛔' | '✗') {
                return Some((Kind::Ideograph, at + character.len_utf8()));
            }
            return Some((Kind::Word, word_end(text, at))).filter(|(_, end)| *end > at);
        }
        let pause = match byte {
            b'.' if next.is_ascii_alphanumeric() => Pause::None,
            b'.' | b'!' | b'?' | b';' if !self.code && !bytes[..at].ends_with(b"e.g") => {
                Pause::Sentence
            }
            b',' | b':' | b'(' | b'|' | b'<' | b'>' | b'[' | b']' => Pause::Clause,
            b'-' if next == b' ' => Pause::Clause,
            b'\n' => Pause::Line,
            b'`' => {
                self.code = !self.code;
                Pause::None
            }
            b'"' | b'\'' if self.quote == Some(byte) => {
                self.quote = None;
                Pause::None
            }
            b'"' | b'\''
                if self.quote.is_none()
                    && !self.code
                    && !next.is_ascii_whitespace()
                    && !follows_word() =>
            {
                self.quote = Some(byte);
                Pause::Clause
            }
            _ => Pause::None,
        };
        self.pause = self.pause.max(pause);
        None
    }
}

/// The end of the run of small letters and digits at `start`.
fn ascii_word_end(text: &str, start: usize) -> usize {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);
    let mut end = start;
    // Eight bytes at a time, since a loop over each would be mispredicted once a word.
    while let Some(eight) = text.as_bytes()[end..].first_chunk() {
        let bytes = u64::from_le_bytes(*eight);
        let at_least = |least: u8| (bytes & (EACH * 0x7f)) + EACH * u64::from(0x80 - least);
        let in_word = at_least(b'a') & !at_least(b'z' + 1) | at_least(b'0') & !at_least(b'9' + 1);
        let length = ((!in_word | bytes) & (EACH * 0x80)).trailing_zeros() as usize / 8;
        end += length;
        if length < 8 {
            return end;
        }
    }
    end + text.as_bytes()[end..]
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count()
}

fn word_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut end = start;
    loop {
        end = ascii_word_end(text, end);
        match bytes.get(end) {
            Some(b'\'') if end > start && text[end..].starts_with("'t") => end += 1,
            Some(byte) if !byte.is_ascii() => match text[end..]
                .chars()
                .next()
                .filter(|letter| letter.is_alphabetic() && !is_ideograph(*letter))
            {
                Some(letter) => end += letter.len_utf8(),
                None => return end,
            },
            _ => return end,
        }
    }
}

/// Where the run of characters ends that an address or a path could be made of: without its punctuation, and with it.
fn run_from(text: &str, start: usize) -> (usize, usize) {
    let belongs = |byte: &&u8| {
        byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'`' | b'(' | b')' | b'|' | b',')
    };
    let whole = &text[start..start + text.as_bytes()[start..].iter().take_while(belongs).count()];
    let run = whole.trim_end_matches(['.', ':', ';', '!', '?', ']', '*']);
    let run = if run.ends_with('>') && !run.contains('<') {
        run.trim_end_matches('>')
    } else {
        run
    };
    (start + run.len(), start + whole.len())
}

/// Whether the rest of a run is an address or a path, and where that ends.
fn compound(text: &str, start: usize, (end, whole_end): (usize, usize)) -> (Option<Kind>, usize) {
    let (run, whole) = (&text[start..end.max(start)], &text[start..whole_end]);
    // Hyphens and underscores alone make no path, but for the names of SSH's files.
    let is_key_file = |run: &str| run.starts_with("id_") || run == "authorized_keys";
    if !run.bytes().any(|byte| matches!(byte, b'.' | b'/' | b'~')) && !is_key_file(run) {
        return (None, start + whole.len());
    }
    let dotted = |text: &str| {
        text.rsplit_once('.').is_some_and(|(_, ending)| {
            ending.len() > 1 && ending.starts_with(|c: char| c.is_ascii_alphabetic())
        })
    };
    let kind = match split_scheme(run) {
        Some((scheme, rest))
            if scheme.bytes().all(|byte| byte.is_ascii_alphabetic()) && !rest.is_empty() =>
        {
            Some(Kind::Address)
        }
        // Something is stuck to the front of the address, and is read first.
        Some((before, _)) => {
            return (
                None,
                start
                    + before
                        .trim_end_matches(|c: char| c.is_ascii_alphabetic())
                        .len(),
            );
        }
        None if run
            .split_once('@')
            .is_some_and(|(_, host)| dotted(host) && !host.contains('/')) =>
        {
            Some(Kind::Address)
        }
        None if run.starts_with(['~', '.', '/']) && run.len() > 1
            || dotted(run)
            || is_key_file(run) =>
        {
            Some(Kind::Path)
        }
        None => None,
    };
    (
        kind,
        start
            + if kind.is_some() {
                run.len()
            } else {
                whole.len()
            },
    )
}

#[test]
fn a_word_ends_at_the_first_other_character_wherever_that_stands() {
    for other in ('\0'..='\u{ff}').filter(|other| !other.is_ascii_alphanumeric()) {
        for length in 0..20 {
            let word = &"az09".repeat(5)[..length];
            assert_eq!(
                ascii_word_end(&format!("{word}{other}a"), 0),
                length,
                "{other:?}"
            );
            assert_eq!(
                ascii_word_end(&format!("{word}{other}abcdefgh"), 0),
                length,
                "{other:?}"
            );
        }
    }
}
