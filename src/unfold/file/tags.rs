//! Splits HTML or XML into tags, text and comments, in one pass and without building a tree.

use std::ops::Range;

pub(super) enum Piece<'a> {
    Text(Range<usize>),
    /// A CDATA section, in which entities stand for themselves.
    Literal(Range<usize>),
    /// A comment, a declaration or a processing instruction.
    Comment(Range<usize>),
    Tag(Tag<'a>),
    /// A `script` element and its body.
    Script(Tag<'a>, Range<usize>),
    Style(Range<usize>),
}

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub closes: bool,
    /// Whether it ends in `/>`.
    pub empty: bool,
    /// What stands between the name and the `>`, and where.
    pub raw: &'a str,
    pub raw_start: usize,
}

impl<'a> Tag<'a> {
    /// The name without its namespace.
    pub fn local_name(&self) -> &'a str {
        &self.name[self.name.bytes().rposition(|byte| byte == b':').map_or(0, |colon| colon + 1)..]
    }

    /// Each attribute's name, and where its value stands in the document.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> + use<'a> {
        let (mut rest, end) = (self.raw, self.raw_start + self.raw.len());
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| c.is_ascii_whitespace() || c == '/' || c == '=');
            let name =
                &rest[..rest.find(|c: char| c.is_ascii_whitespace() || c == '=').unwrap_or(rest.len())];
            rest = rest[name.len()..].trim_ascii_start();
            let mut value = end - rest.len()..end - rest.len();
            if let Some(after) = rest.strip_prefix('=').map(str::trim_ascii_start) {
                let quote = after.chars().next().filter(|c| matches!(c, '"' | '\''));
                let inner = &after[usize::from(quote.is_some())..];
                let length = inner.find(|c: char| quote.map_or(c.is_ascii_whitespace(), |quote| c == quote));
                value = end - inner.len()..end - inner.len() + length.unwrap_or(inner.len());
                rest = length.map_or("", |length| &inner[length + 1..]);
            }
            (!name.is_empty()).then_some((name, value))
        })
    }
}

pub(super) fn pieces(text: &str, is_xml: bool) -> impl Iterator<Item = Piece<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (piece, end) = (at < text.len()).then(|| next(text, at, is_xml))?;
        at = end;
        Some(piece)
    })
}

/// The piece at `at`, and where it ends. What is never closed runs to the end of the text.
fn next(text: &str, at: usize, is_xml: bool) -> (Piece<'_>, usize) {
    let between = |opening: &str, closing: &str| {
        let start = at + opening.len();
        let end = text[start..].find(closing).map_or(text.len(), |length| start + length);
        (start..end, text.len().min(end + closing.len()))
    };
    let ((range, end), piece): (_, fn(_) -> _) = match &text.as_bytes()[at..] {
        // Browsers end these comments at once, so what follows them is live.
        [b'<', b'!', b'-', b'-', b'>', ..] | [b'<', b'!', b'-', b'-', b'-', b'>', ..] => {
            (between("<!", ">"), Piece::Comment)
        }
        [b'<', b'!', b'-', b'-', ..] => (between("<!--", "-->"), Piece::Comment),
        rest if is_xml && rest.starts_with(b"<![CDATA[") => (between("<![CDATA[", "]]>"), Piece::Literal),

        [b'<', b'!' | b'?', ..] => (between("<!", ">"), Piece::Comment),
        [b'<', b'/', first, ..] | [b'<', first, ..] if first.is_ascii_alphabetic() => {
            return element(text, at, is_xml);
        }
        rest => {
            let end = memchr::memchr(b'<', &rest[1..]).map_or(text.len(), |length| at + 1 + length);
            ((at..end, end), Piece::Text)
        }
    };
    (piece(range), end)
}

fn element(text: &str, at: usize, is_xml: bool) -> (Piece<'_>, usize) {
    let closes = text[at..].starts_with("</");
    let name_start = at + 1 + usize::from(closes);
    let name_length = text[name_start..].find(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>');
    let raw_start = name_length.map_or(text.len(), |length| name_start + length);
    let Some(raw_end) = tag_end(text.as_bytes(), raw_start) else {
        return (Piece::Text(at..text.len()), text.len());
    };
    let raw = &text[raw_start..raw_end];
    let tag = Tag { name: &text[name_start..raw_start], closes, empty: raw.ends_with('/'), raw, raw_start };
    let body = raw_end + 1;
    // HTML ignores the slash of `<script/>`.
    let opens = !(closes || (is_xml && tag.empty));
    let is = |name: &str| opens && tag.local_name().eq_ignore_ascii_case(name);
    if is("script") || is("style") {
        let end = closing_tag(text, body, tag.name);
        (if is("script") { Piece::Script(tag, body..end) } else { Piece::Style(body..end) }, end)
    } else {
        (Piece::Tag(tag), body)
    }
}

/// Where the `>` stands that ends a tag. One inside a quoted value does not.
fn tag_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr2(b'>', b'=', &bytes[at..])?;
        if bytes[at] == b'>' {
            return Some(at);
        }
        at = bytes.len() - bytes[at + 1..].trim_ascii_start().len();
        if let Some(quote @ (b'"' | b'\'')) = bytes.get(at) {
            at += 2 + memchr::memchr(*quote, &bytes[at + 1..])?;
        }
    }
}

fn closing_tag(text: &str, from: usize, name: &str) -> usize {
    let mut candidates =
        memchr::memmem::find_iter(&text.as_bytes()[from..], "</").map(|offset| from + offset);
    let names_it =
        |at: &usize| text.get(at + 2..at + 2 + name.len()).is_some_and(|one| one.eq_ignore_ascii_case(name));
    candidates.find(names_it).unwrap_or(text.len())
}
