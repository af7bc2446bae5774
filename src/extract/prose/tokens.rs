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
    pub kind: Kind,
    pub pause: Pause,
    /// Inside quotation marks.
    pub quoted: bool,
    /// Inside backticks.
    pub code: bool,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub fn split(text: &str, range: Range<usize>, tokens: &mut Vec<Token>) {
    let (text, bytes) = (&text[..range.end], &text.as_bytes()[..range.end]);
    let (mut at, mut pause) = (range.start, Pause::Sentence);
    let (mut quote, mut code) = (None, false);
    // Up to here, the text is known to hold no address or path.
    let mut plain_until = 0;
    while at < bytes.len() {
        let byte = bytes[at];
        if byte == b' ' {
            at += 1;
            continue;
        }
        let next = bytes.get(at + 1).copied().unwrap_or(b' ');
        let opens_path = matches!(byte, b'~' | b'.' | b'/')
            && (next.is_ascii_alphabetic() || matches!(next, b'/' | b'.') && byte != b'/')
            && !bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric);
        let (kind, end) = if byte.is_ascii_alphanumeric() || opens_path {
            let end = word_end(text, at);
            let joined =
                opens_path || matches!(bytes.get(end), Some(b':' | b'/' | b'.' | b'@' | b'_' | b'\\' | b'-'));
            match (joined && at >= plain_until).then(|| compound(text, at)) {
                Some((Some(kind), end)) => (kind, end),
                found => {
                    plain_until = found.map_or(plain_until, |(_, end)| end);
                    (Kind::Word, end)
                }
            }
        } else if byte.is_ascii() {
            match byte {
                b'.' | b'!' | b'?' | b';'
                    if !code
                        && (byte != b'.' || !next.is_ascii_alphanumeric())
                        && !text[..at].ends_with("e.g") =>
                {
                    pause = Pause::Sentence
                }
                b',' | b':' | b'(' | b'|' | b'<' | b'>' | b'[' | b']' => pause = pause.max(Pause::Clause),
                b'-' if next == b' ' => pause = pause.max(Pause::Clause),
                b'\n' => pause = pause.max(Pause::Line),
                b'`' => code = !code,
                b'"' | b'\'' if quote == Some(byte) => quote = None,
                b'"' | b'\''
                    if quote.is_none()
                        && !code
                        && !next.is_ascii_whitespace()
                        && !bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric) =>
                {
                    (quote, pause) = (Some(byte), pause.max(Pause::Clause));
                }
                _ => {}
            }
            (Kind::Word, at)
        } else {
            match text[at..].chars().next() {
                Some(character)
                    if is_ideograph(character) || matches!(character, '❌' | '🚫' | '⛔' | '✗') =>
                {
                    (Kind::Ideograph, at + character.len_utf8())
                }
                _ => (Kind::Word, word_end(text, at)),
            }
        };
        if end == at {
            at = text.ceil_char_boundary(at + 1);
            continue;
        }
        tokens.push(Token { start: at as u32, end: end as u32, kind, pause, quoted: quote.is_some(), code });
        pause = Pause::None;
        at = end + if bytes[end..].starts_with(b"'s ") { 2 } else { 0 };
    }
}

fn word_end(text: &str, start: usize) -> usize {
    let bytes = text.as_bytes();
    let mut end = start;
    loop {
        end += bytes[end..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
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

/// The run of characters from `start` that an address or a path could be made of, and which it is.
fn compound(text: &str, start: usize) -> (Option<Kind>, usize) {
    let length = text.as_bytes()[start..]
        .iter()
        .take_while(|byte| {
            byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'`' | b'(' | b')' | b'|' | b',')
        })
        .count();
    let whole = &text[start..start + length];
    let run = whole.trim_end_matches(['.', ':', ';', '!', '?', ']', '*']);
    let run = if run.contains('<') { run } else { run.trim_end_matches('>') };
    let dotted = |text: &str| {
        text.rsplit_once('.').is_some_and(|(_, ending)| {
            ending.len() > 1 && ending.starts_with(|c: char| c.is_ascii_alphabetic())
        })
    };
    let kind = match split_scheme(run) {
        Some((scheme, rest)) if scheme.bytes().all(|byte| byte.is_ascii_alphabetic()) && !rest.is_empty() => {
            Some(Kind::Address)
        }
        // Something is stuck to the front of the address, and is read first.
        Some((before, _)) => {
            return (None, start + before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
        }
        None if run.split_once('@').is_some_and(|(_, host)| dotted(host) && !host.contains('/')) => {
            Some(Kind::Address)
        }
        None if run.starts_with(['~', '.', '/']) && run.len() > 1
            || dotted(run)
            || run.starts_with("id_")
            || run == "authorized_keys" =>
        {
            Some(Kind::Path)
        }
        None => None,
    };
    (kind, start + if kind.is_some() { run.len() } else { whole.len() })
}
