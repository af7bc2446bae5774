//! HTML and XML as tags, text and comments, each with its place, and which elements a page does not show.

use std::borrow::Cow;
use std::ops::Range;

use html5gum::emitters::callback::{Callback, CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, State, Tokenizer};
use smallvec::SmallVec;

use super::css::{hides, style_hides};

const FEWEST_WORDS: usize = 2;
const VOID: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
/// HTML ignores the slash of `<div/>`, though not that of `<path/>` in a drawing.
const NEVER_EMPTY: [&str; 12] = [
    "script", "style", "div", "span", "p", "section", "a", "font", "small", "pre", "b", "i",
];
/// Elements whose content is plain text to a browser, and markup to a simpler parser.
const RAW_TEXT: [&str; 7] = [
    "title", "textarea", "xmp", "iframe", "noembed", "noframes", "noscript",
];
/// The openings and closings of what HTML ends at the first `>`.
const XML_SECTIONS: [(&str, &str); 2] = [("<![CDATA[", "]]>"), ("<?", "?>")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Html,
    Xml,
    /// Tags amid other text, in which no element changes how its content is read.
    Inline,
}

pub enum Piece<'a> {
    Text(Range<usize>),
    /// A CDATA section, in which entities stand for themselves.
    Literal(Range<usize>),
    /// The inside of a comment, a declaration or a processing instruction.
    Comment(Range<usize>),
    Tag(Tag<'a>),
    /// A `script` element and its body.
    Script(Tag<'a>, Range<usize>),
    Style(Range<usize>),
}

/// Each attribute's name and value.
type Attributes = SmallVec<[[Range<usize>; 2]; 4]>;

pub struct Tag<'a> {
    pub name: &'a str,
    pub closes: bool,
    /// Whether an element starts here that a later tag has to close.
    pub opens: bool,
    /// What stands between the angle brackets.
    pub inside: Range<usize>,
    source: &'a str,
    syntax: Syntax,
    attributes: Attributes,
}

impl<'a> Tag<'a> {
    /// The name without its namespace.
    pub fn local_name(&self) -> &'a str {
        self.name
            .rsplit_once(':')
            .map_or(self.name, |(_, local)| local)
    }

    pub fn is(&self, names: &[&str]) -> bool {
        is_one_of(self.local_name(), names)
    }

    /// Each attribute's name, and where its value stands in the source.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        self.attributes
            .iter()
            .map(|[name, value]| (&self.source[name.clone()], value.clone()))
    }

    pub fn attribute(&self, names: &[&str]) -> Option<Cow<'a, str>> {
        let (_, value) = self.attributes().find(|(name, _)| is_one_of(name, names))?;
        Some(decode(&self.source[value]))
    }

    /// Whether it is words in angle brackets, which pass for attributes that have no value.
    pub fn is_worded(&self) -> bool {
        is_sentence(
            self.source[self.inside.clone()]
                .trim_start_matches('/')
                .trim_start_matches(self.name),
        ) && self
            .attributes()
            .filter(|(_, value)| value.is_empty())
            .nth(FEWEST_WORDS - 1)
            .is_some()
    }

    /// Whether it says anything, beyond giving a look to its element.
    pub fn has_words(&self) -> bool {
        let says = |(name, value)| {
            !is_one_of(name, &["class", "style"]) && is_sentence(&self.source[value])
        };
        self.is_worded() || self.attributes().any(says)
    }

    fn is_invisible(&self) -> bool {
        self.attributes().any(|(name, value)| {
            let value = || decode(&self.source[value.clone()]).to_ascii_lowercase();
            if is_one_of(name, &["hidden"]) {
                self.syntax != Syntax::Xml || !matches!(&*value(), "0" | "false")
            } else if is_one_of(name, &["style"]) {
                style_hides(&value())
            } else {
                is_one_of(
                    name,
                    &[
                        "display",
                        "visibility",
                        "opacity",
                        "fill-opacity",
                        "font-size",
                    ],
                ) && hides(&name.to_ascii_lowercase(), value().trim())
            }
        })
    }
}

pub fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|one| one.eq_ignore_ascii_case(name))
}

/// Whether a piece of markup is worth reading as prose.
pub fn is_sentence(value: &str) -> bool {
    let words = value.as_bytes().split(u8::is_ascii_whitespace);
    let words = words.filter(|word| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic));
    words.take(FEWEST_WORDS).count() == FEWEST_WORDS || (value.len() > 24 && !value.is_ascii())
}

/// Follows the tags of a page, to know whether the present text is inside an invisible element.
#[derive(Default)]
pub struct Visibility {
    /// The name of the element that hides, and how many of that name are open.
    hider: Option<(String, usize)>,
}

impl Visibility {
    pub fn is_hidden(&self) -> bool {
        self.hider.is_some()
    }

    /// Returns whether the tag starts or ends what is hidden.
    pub fn passes(&mut self, tag: &Tag<'_>) -> bool {
        let was_hidden = self.is_hidden();
        match &mut self.hider {
            None if tag.name == "w:vanish" => {
                let is_off = tag
                    .attribute(&["w:val"])
                    .is_some_and(|on| matches!(&*on, "0" | "false" | "off"));
                self.hider = (!is_off && !tag.closes).then(|| ("w:r".to_owned(), 1));
            }
            None if tag.opens && tag.is_invisible() => self.hider = Some((tag.name.to_owned(), 1)),
            // A vanishing paragraph mark hides no run.
            Some((hider, _)) if hider == "w:r" && tag.name == "w:pPr" => self.hider = None,
            Some((hider, open)) if hider.eq_ignore_ascii_case(tag.name) => {
                *open = *open + usize::from(tag.opens) - usize::from(tag.closes);
                self.hider.take_if(|(_, open)| *open == 0);
            }
            _ => {}
        }
        was_hidden != self.is_hidden()
    }
}

/// Hands each piece of `range` in `source` to `visit`. What the tokenizer drops, such as an unclosed tag, is text.
pub fn pieces<'a>(
    source: &'a str,
    range: Range<usize>,
    syntax: Syntax,
    visit: &mut dyn FnMut(Piece<'a>),
) {
    let mut splitter = Splitter {
        source,
        syntax,
        done: range.start,
        open: None,
        is_nested: false,
        visit,
    };
    splitter.split(range.end);
}

struct Splitter<'a, 'v> {
    source: &'a str,
    syntax: Syntax,
    /// Where the text starts that has not been handed on.
    done: usize,
    /// The element whose content is handed on whole, once its end is found.
    open: Option<Tag<'a>>,
    /// Whether this is the second reading of a [`RAW_TEXT`] element.
    is_nested: bool,
    visit: &'v mut dyn FnMut(Piece<'a>),
}

impl<'a> Splitter<'a, '_> {
    fn split(&mut self, end: usize) {
        let mut from = Some(self.done);
        while let Some(start) = from {
            from = self.tokenize(start..end);
        }
        self.hand_on_up_to(end);
    }

    /// Returns where to start again after one of the [`XML_SECTIONS`].
    fn tokenize(&mut self, range: Range<usize>) -> Option<usize> {
        let text = &self.source[range.clone()];
        let collector = Collector {
            text,
            base: range.start,
            start: 0,
            attributes: Attributes::new(),
        };
        let mut tokenizer =
            Tokenizer::new_with_emitter(text, Lenient(CallbackEmitter::new(collector)));
        while let Some(Ok(Token { place, attributes })) = tokenizer.next() {
            let place = place.start.max(self.done)..place.end.max(self.done);
            let written = &self.source[place.clone()];
            let section = XML_SECTIONS
                .into_iter()
                .find(|(opening, _)| written.starts_with(opening));
            if let Some((opening, closing)) = section.filter(|_| self.syntax == Syntax::Xml) {
                let start = place.start + opening.len();
                let end = self.source[start..range.end]
                    .find(closing)
                    .map_or(range.end, |at| start + at);
                let after = range.end.min(end + closing.len());
                let piece = if opening == "<?" {
                    Piece::Comment
                } else {
                    Piece::Literal
                };
                self.hand_on(piece(start..end), place.start..after);
                return Some(after);
            }
            let Some(attributes) = attributes else {
                self.hand_on(Piece::Comment(inside_comment(written, place.start)), place);
                continue;
            };
            let tag = self.tag(place.clone(), attributes);
            let is_raw = self.syntax == Syntax::Html && !self.is_nested && tag.is(&RAW_TEXT);
            let has_body =
                self.syntax != Syntax::Inline && (is_raw || tag.is(&["script", "style"]));
            if self
                .open
                .as_ref()
                .is_some_and(|open| tag.closes && open.name.eq_ignore_ascii_case(tag.name))
            {
                self.hand_on_up_to(place.start);
            } else if self.open.is_none() && tag.opens && has_body {
                self.hand_on_up_to(place.start);
                if self.syntax == Syntax::Html && !tag.name.contains(':') {
                    tokenizer.set_state(if tag.is(&["script"]) {
                        State::ScriptData
                    } else {
                        State::RawText
                    });
                }
                (self.done, self.open) = (place.end, Some(tag));
                continue;
            }
            self.hand_on(Piece::Tag(tag), place);
        }
        None
    }

    fn tag(&self, place: Range<usize>, attributes: Attributes) -> Tag<'a> {
        let inside = trimmed(&self.source[place.clone()], place.start, "<", ">");
        let written = &self.source[inside.clone()];
        let closes = written.starts_with('/');
        let mut words = written
            .trim_start_matches('/')
            .split(|c: char| c.is_ascii_whitespace() || c == '/');
        let name = words.next().unwrap_or_default();
        let is_empty = match self.syntax {
            Syntax::Xml => written.ends_with('/'),
            _ => {
                is_one_of(name, &VOID) || (written.ends_with('/') && !is_one_of(name, &NEVER_EMPTY))
            }
        };
        let opens = !closes && !is_empty;
        Tag {
            name,
            closes,
            opens,
            inside,
            source: self.source,
            syntax: self.syntax,
            attributes,
        }
    }

    /// Hands on the piece at `place`, unless it is part of an open element's body.
    fn hand_on(&mut self, piece: Piece<'a>, place: Range<usize>) {
        if self.open.is_none() {
            self.hand_on_up_to(place.start);
            (self.visit)(piece);
            self.done = place.end;
        }
    }

    /// Hands on the text, or the open element, that ends at `end`.
    fn hand_on_up_to(&mut self, end: usize) {
        let body = self.done..end;
        match self.open.take() {
            None if body.is_empty() => {}
            None => (self.visit)(Piece::Text(body)),
            Some(tag) if tag.is(&["script"]) => (self.visit)(Piece::Script(tag, body)),
            Some(tag) if tag.is(&["style"]) => {
                (self.visit)(Piece::Tag(tag));
                (self.visit)(Piece::Style(body));
            }
            Some(tag) => {
                (self.visit)(Piece::Tag(tag));
                self.is_nested = true;
                self.split(end);
                self.is_nested = false;
            }
        }
        self.done = end;
    }
}

fn inside_comment(written: &str, at: usize) -> Range<usize> {
    let opening = if written.starts_with("<!--") {
        "<!--"
    } else {
        written.get(..2).unwrap_or_default()
    };
    let closing = ["-->", "--!>", ">"]
        .into_iter()
        .find(|closing| written.ends_with(closing));
    trimmed(written, at, opening, closing.unwrap_or_default())
}

/// The place of `written`, which stands at `at`, without its opening and its closing.
fn trimmed(written: &str, at: usize, opening: &str, closing: &str) -> Range<usize> {
    let rest = written.strip_prefix(opening).unwrap_or(written);
    let start = at + written.len() - rest.len();
    start..start + rest.strip_suffix(closing).unwrap_or(rest).len()
}

/// A tag, or without `attributes` a comment or the like.
struct Token {
    place: Range<usize>,
    attributes: Option<Attributes>,
}

/// Makes tokens of the events in `text`, which stands at `base` in the source.
struct Collector<'a> {
    text: &'a str,
    base: usize,
    /// Of the start tag that is being read.
    start: usize,
    attributes: Attributes,
}

impl Callback<Token, usize> for Collector<'_> {
    fn handle_event(&mut self, event: CallbackEvent<'_>, span: Span<usize>) -> Option<Token> {
        let start = self.base + self.text.floor_char_boundary(span.start);
        let end = start.max(self.base + self.text.ceil_char_boundary(span.end));
        match event {
            CallbackEvent::OpenStartTag { .. } => self.start = start,
            CallbackEvent::AttributeName { .. } => self.attributes.push([start..end, end..end]),
            CallbackEvent::AttributeValue { .. } => self.attributes.last_mut()?[1] = start..end,
            CallbackEvent::CloseStartTag { .. } | CallbackEvent::EndTag { .. } => {
                let start = if matches!(event, CallbackEvent::EndTag { .. }) {
                    start
                } else {
                    self.start
                };
                return Some(Token {
                    place: start..end,
                    attributes: Some(std::mem::take(&mut self.attributes)),
                });
            }
            CallbackEvent::String { .. } | CallbackEvent::Error(_) => {}
            _ => {
                return Some(Token {
                    place: start..end,
                    attributes: None,
                });
            }
        }
        None
    }
}

/// Spares the tokenizer from checking every character for errors and from copying text, whose place is enough.
struct Lenient<E>(E);

impl<E: Emitter> ForwardingEmitter for Lenient<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_string(&mut self, _: &[u8]) {}
}

pub fn decode(text: &str) -> Cow<'_, str> {
    if text.contains('&') {
        decoded_parts(text)
            .map(|(_, part)| part)
            .collect::<String>()
            .into()
    } else {
        text.into()
    }
}

/// The plain stretches of `text` and its decoded character references, each with its offset.
pub fn decoded_parts(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, Some(&text[at..]).filter(|rest| !rest.is_empty())?);
        let Some(name) = rest.strip_prefix('&') else {
            at += rest.find('&').unwrap_or(rest.len());
            return Some((start, text[start..at].into()));
        };
        let after = match name.as_bytes() {
            [b'#', b'x' | b'X', ..] => {
                name[2..].trim_start_matches(|c: char| c.is_ascii_hexdigit())
            }
            [b'#', ..] => name[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
            _ => name.trim_start_matches(|c: char| c.is_ascii_alphanumeric()),
        };
        at = text.len() - after.strip_prefix(';').unwrap_or(after).len();
        let reference = &text[start..at];
        // A browser needs no semicolon after a number.
        if name.starts_with('#') && reference.len() > 3 && !reference.ends_with(';') {
            return Some((
                start,
                html_escape::decode_html_entities(&format!("{reference};"))
                    .into_owned()
                    .into(),
            ));
        }
        Some((start, html_escape::decode_html_entities(reference)))
    })
}
