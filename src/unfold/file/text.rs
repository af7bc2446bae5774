//! From bytes to text.

use std::ops::Range;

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

/// Why some of the text in `bytes` cannot be decoded, unless that is only a stray byte or two.
pub(super) fn undecodable(bytes: &[u8]) -> Option<&'static str> {
    const STRAY_BYTES: usize = 2;
    if is_utf16(bytes) && !belies_its_mark(&bytes[2..]) {
        let errors = (!is_flawless(bytes))
            .then(|| decode(bytes).0.matches(char::REPLACEMENT_CHARACTER).count());
        return errors
            .is_some_and(|errors| errors > STRAY_BYTES)
            .then_some("malformed UTF-16");
    }
    let malformed = || bytes.utf8_chunks().flat_map(|chunk| chunk.invalid());
    if has_wide_run(bytes) {
        Some("UTF-16 or UTF-32 without a byte order mark")
    } else if Encoding::utf8_valid_up_to(bytes) < bytes.len()
        && malformed().nth(STRAY_BYTES).is_some()
    {
        Some("not UTF-8; perhaps GBK, Shift-JIS, CP1251 or Latin-1")
    } else {
        // These switch to a character set of two bytes, each of which passes for ASCII.
        let mut escapes = memchr::memchr_iter(0x1b, bytes);
        escapes
            .any(|at| matches!(bytes[at + 1..], [b'$', b'@'..=b'B' | b'('..=b'+', ..]))
            .then_some("ISO 2022")
    }
}

/// Whether every second byte is a control character for a few words, as in the alphabets of UTF-16 and UTF-32.
fn has_wide_run(bytes: &[u8]) -> bool {
    const WINDOW: usize = 24;
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=26 | 28..=31);
    // Without an early exit, a whole chunk is tested in a few instructions.
    if !bytes
        .chunks(256)
        .any(|chunk| chunk.iter().fold(false, |any, byte| any | is_control(byte)))
    {
        return false;
    }
    bytes.windows(WINDOW).any(|window| {
        window.iter().step_by(2).all(is_control)
            && window.iter().filter(|byte| !is_control(byte)).count() >= WINDOW / 4 - 1
    })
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
    let text = if zeros {
        text.replace('\0', "")
    } else {
        text.into_owned()
    };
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
        run.contains(&b' ')
            && run.iter().filter(|byte| byte.is_ascii_lowercase()).count() * 2 > run.len()
    };
    // Real UTF-16 has a zero in every line feed, space and Latin letter.
    body.split(|byte| !is_plain(byte))
        .any(|run| (run.len() >= RUN || run.len() == body.len()) && spaced(run))
        || (!body.contains(&0) && body.contains(&b'\n') && body.contains(&b' '))
        || (!body.contains(&0)
            && body.len() >= RUN
            && !body.is_ascii()
            && str::from_utf8(body).is_ok())
}

/// Where a Python script declares an encoding in which its ASCII means something else.
pub(super) fn misleading_codec(text: &str) -> Option<Range<usize>> {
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
    let (codec, line) = declared_codec(text)?;
    MISLEADING
        .iter()
        .any(|name| codec.starts_with(name))
        .then_some(line)
}

/// Whether a Python script declares an encoding in which its strings may end elsewhere than they seem to.
pub(super) fn has_unread_codec(text: &str) -> bool {
    // In these, every ASCII byte is itself, wherever it stands.
    const PLAIN: &str =
        "utf8 u8 ascii usascii latin iso8859 cp125 windows125 cp437 cp85 cp866 koi8 macroman";
    // In these, an ASCII byte can be the second half of a letter.
    const DOUBLE_BYTE: &str =
        "gbk gb2312 gb18030 big5 shiftjis sjis cp932 cp936 cp949 cp950 eucjp euckr";
    declared_codec(text).is_some_and(|(codec, _)| {
        !(PLAIN.split(' ').any(|name| codec.starts_with(name))
            || text.is_ascii() && DOUBLE_BYTE.split(' ').any(|name| codec == name))
    })
}

/// The encoding that a Python script declares, in lower case and without punctuation, and the line that does so.
fn declared_codec(text: &str) -> Option<(String, Range<usize>)> {
    let mut start = 0;
    text.split_inclusive('\n').take(2).find_map(|line| {
        let at = start;
        start += line.len();
        let comment = line.trim_start().strip_prefix('#')?;
        let codec = comment.split("coding").skip(1).find_map(|rest| {
            let rest = rest
                .strip_prefix([':', '='])?
                .trim_start_matches([' ', '\t']);
            let ends = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
            rest.split(ends).next().filter(|name| !name.is_empty())
        })?;
        let codec = codec.to_ascii_lowercase().replace(['-', '_', '.'], "");
        Some((codec, at..at + line.trim_end().len()))
    })
}
