//! From bytes to text.

use encoding_rs::{Encoding, UTF_8};
use memchr::memchr;

/// How a file departs from plain UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Oddity {
    Utf16,
    /// Where in the text the first byte stands that is not UTF-8.
    Malformed(usize),
    Zeros,
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// Whether `bytes` are UTF-8, or UTF-16 behind its mark, with no error and no NUL.
pub(super) fn is_flawless(bytes: &[u8]) -> bool {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .is_some_and(|text| memchr(0, text.as_bytes()).is_none())
}

/// The text with every line ending as `\n`, and the text as it was if that differs.
pub(super) fn with_line_feeds(text: String) -> (String, Option<String>) {
    match memchr(b'\r', text.as_bytes()) {
        Some(_) => (text.replace("\r\n", "\n").replace('\r', "\n"), Some(text)),
        None => (text, None),
    }
}

/// The text without a byte order mark.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<Oddity>) {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    // A shell skips NUL, so it must not be able to break up a command.
    let zeros = memchr(0, text.as_bytes()).is_some();
    let text = if zeros { text.replace('\0', "") } else { text.into_owned() };
    let oddity = match () {
        () if encoding != UTF_8 => Some(Oddity::Utf16),
        () if zeros => Some(Oddity::Zeros),
        () if malformed => text
            .find(char::REPLACEMENT_CHARACTER)
            .map(|at| Oddity::Malformed(at - text[..at].matches("\r\n").count())),
        () => None,
    };
    (text, oddity)
}

/// Whether bytes behind a UTF-16 mark hold plain ASCII text, which a shell would run and a decoder would garble.
pub(super) fn belies_its_mark(body: &[u8]) -> bool {
    const RUN: usize = 24;
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let spaced = |run: &[u8]| {
        run.contains(&b' ') && run.iter().filter(|byte| byte.is_ascii_lowercase()).count() * 2 > run.len()
    };
    // Real UTF-16 has a zero in every line feed, space and Latin letter.
    body.split(|byte| !is_plain(byte)).any(|run| (run.len() >= RUN || run.len() == body.len()) && spaced(run))
        || (!body.contains(&0) && body.contains(&b'\n') && body.contains(&b' '))
}

/// Where a Python script declares an encoding in which its ASCII means something else.
pub(super) fn misleading_codec(text: &str) -> Option<std::ops::Range<usize>> {
    const MISLEADING: [&str; 14] = [
        "utf7",
        "u7",
        "unicode11utf7",
        "unicodeescape",
        "rawunicodeescape",
        "punycode",
        "idna",
        "utf16",
        "utf32",
        "cp037",
        "cp500",
        "cp1140",
        "ebcdic",
        "ibm0",
    ];
    let mut start = 0;
    text.split_inclusive('\n').take(2).find_map(|line| {
        let at = start;
        start += line.len();
        let comment = line.trim_start().strip_prefix('#')?;
        let (_, rest) = comment.split_once("coding:").or_else(|| comment.split_once("coding="))?;
        let codec = rest.split_whitespace().next()?.to_ascii_lowercase().replace(['-', '_'], "");
        MISLEADING.iter().any(|name| codec.starts_with(name)).then(|| at..at + line.trim_end().len())
    })
}
