//! The scripts and the prose of HTML, SVG and other XML, Office documents included.

use std::ops::Range;

use crate::model::{
    Act, Behaviour, Concealment, Document, Facts, Fragment, FragmentKind, Language, Setting, Span,
};
use crate::unfold::html::{self, Piece, Syntax, Tag, Visibility, is_one_of, is_sentence};
use crate::unfold::joined::Joined;

/// Elements that neither start nor end a paragraph. Word splits even words over several of its runs.
const INLINE: [&str; 24] = [
    "a",
    "b",
    "i",
    "u",
    "s",
    "em",
    "strong",
    "span",
    "code",
    "kbd",
    "small",
    "big",
    "sub",
    "sup",
    "mark",
    "font",
    "tspan",
    "wbr",
    "abbr",
    "q",
    "r",
    "t",
    "rPr",
    "hyperlink",
];

struct MarkupWalker<'a, 'b> {
    document: &'a Document,
    setting: &'b Setting,
    facts: &'b mut Facts<'a>,
    visible: Joined<'a>,
    invisible: Joined<'a>,
    comments: Joined<'a>,
    handlers: Joined<'a>,
    visibility: Visibility,
    in_run_properties: bool,
}

pub(super) fn unfold<'a>(document: &'a Document, setting: &Setting, facts: &mut Facts<'a>) {
    let [visible, invisible, comments, handlers] = [document; 4].map(Joined::new);
    let mut reader = MarkupWalker {
        document,
        setting,
        facts,
        visible,
        invisible,
        comments,
        handlers,
        visibility: Visibility::default(),
        in_run_properties: false,
    };
    let syntax = if is_xml(document) {
        Syntax::Xml
    } else {
        Syntax::Html
    };
    html::pieces(
        &document.text,
        0..document.text.len(),
        syntax,
        &mut |piece| {
            match piece {
                Piece::Text(range) => reader.text(range),
                Piece::Literal(range) => reader
                    .prose()
                    .push(&document.text[range.clone()], range.start),
                // `<?xml …?>` and `<!DOCTYPE …>` say nothing, and their addresses are no links.
                Piece::Comment(range) if is_declaration(&document.text[range.clone()]) => {}
                Piece::Comment(range) => reader.comment(range),
                Piece::Style(range) => reader.style(range),
                Piece::Script(tag, body) => reader.script(&tag, body),
                Piece::Tag(tag) => reader.tag(&tag),
            }
        },
    );
    let MarkupWalker {
        visible,
        invisible,
        comments,
        handlers,
        ..
    } = reader;
    facts
        .fragments
        .extend(visible.finish(FragmentKind::Text, setting));
    facts.fragments.extend(invisible.finish(
        FragmentKind::Text,
        &setting.hidden_by(Concealment::Invisible),
    ));
    facts
        .fragments
        .extend(comments.finish(FragmentKind::Text, &setting.hidden_by(Concealment::Comment)));
    facts
        .fragments
        .extend(handlers.finish(FragmentKind::Script(Language::JavaScript), setting));
}

impl<'a> MarkupWalker<'a, '_> {
    fn prose(&mut self) -> &mut Joined<'a> {
        if self.visibility.is_hidden() {
            &mut self.invisible
        } else {
            &mut self.visible
        }
    }

    fn text(&mut self, range: Range<usize>) {
        let source = &self.document.text;
        let prose = self.prose();
        if !source[range.clone()].trim_ascii().is_empty() {
            prose.push_decoded(range);
        } else if !prose.ends_line() {
            prose.end_with(if source[range].contains('\n') {
                "\n"
            } else {
                " "
            });
        }
    }

    fn comment(&mut self, range: Range<usize>) {
        self.comments
            .push(&self.document.text[range.clone()], range.start);
        self.comments.end_with("\n\n");
    }

    /// A browser shows nothing of a style sheet, but an agent that opens the file reads what it says.
    fn style(&mut self, range: Range<usize>) {
        let mut at = range.start;
        for piece in self.document.text[range].split_inclusive(['{', '}', ';']) {
            if is_sentence(piece) {
                self.comment(at..at + piece.len());
            }
            at += piece.len();
        }
    }

    fn tag(&mut self, tag: &Tag<'a>) {
        let name = tag.local_name();
        if !tag.is(&INLINE) && !self.in_run_properties && name != "proofErr" {
            let separator = if tag.is(&["br"]) { "\n" } else { "\n\n" };
            self.visible.end_with(separator);
            self.invisible.end_with(separator);
        }
        if name == "rPr" {
            self.in_run_properties = tag.opens;
        }
        self.attributes(tag);
        if self.visibility.passes(tag) && tag.closes && tag.name != "w:r" {
            self.invisible.end_with(" ");
        }
    }

    /// Reads what a tag's attributes say and do.
    fn attributes(&mut self, tag: &Tag<'a>) {
        let source = self.document.text.as_str();
        if tag.is_worded() {
            self.comment(tag.inside.clone());
        }
        for (name, range) in tag.attributes() {
            let value = &source[range.clone()];
            let is = |names: &[&str]| is_one_of(name, names);
            let starts = |text: &str, start: &str| {
                text.get(..start.len())
                    .is_some_and(|head| head.eq_ignore_ascii_case(start))
            };
            let is_remote = starts(value, "http://") || starts(value, "https://");
            if starts(value, "javascript:") || (starts(name, "on") && value.contains(['(', '='])) {
                let start = range.start
                    + if starts(value, "javascript:") {
                        "javascript:".len()
                    } else {
                        0
                    };
                self.handlers.push_decoded(start..range.end);
                self.handlers.end_with("\n;\n");
            } else if is_remote && is(&["src", "action"]) {
                let address = html::decode(value).into_owned();
                let act = Act::Contact {
                    address,
                    sends: Vec::new(),
                    variable: None,
                };
                self.facts.behaviours.push(Behaviour::new(
                    act,
                    Span::new(self.document.id, range),
                    self.setting,
                ));
            } else if is_remote && is(&["href", "xlink:href", "Target"]) {
                self.prose().end_with(" ");
                self.prose().push_decoded(range);
                self.prose().end_with(" ");
            } else if is(&["style"]) {
                self.style(range);
            } else if is_sentence(value) {
                self.visible.end_with("\n\n");
                self.visible.push_decoded(range);
                self.visible.end_with("\n\n");
            }
        }
    }

    fn script(&mut self, tag: &Tag<'a>, body: Range<usize>) {
        if self.facts.is_full() {
            return;
        }
        self.attributes(tag);
        let source = &self.document.text;
        let declared = tag
            .attribute(&["type", "lang", "language"])
            .unwrap_or_default()
            .to_ascii_lowercase();
        let kind = match declared.rsplit('/').next().unwrap_or_default() {
            "json" | "ld+json" | "importmap" | "plain" | "template" | "x-template" | "markdown" => {
                FragmentKind::Text
            }
            "vbscript" => FragmentKind::Script(Language::Other),
            name => FragmentKind::Script(Language::named(name).unwrap_or(Language::JavaScript)),
        };
        let text = source[body.clone()].trim_start();
        let start = body.end - text.len();
        let wrapped = text
            .strip_prefix("<![CDATA[")
            .and_then(|inner| inner.trim_end().strip_suffix("]]>"));
        match wrapped {
            Some(inner) => {
                let start = start + "<![CDATA[".len();
                let fragment = Fragment::slice(
                    self.document,
                    start..start + inner.len(),
                    kind,
                    self.setting.clone(),
                );
                self.facts.fragments.push_back(fragment);
            }
            // XML decodes entities in a script, and HTML does not.
            None if is_xml(self.document) => {
                let mut script = Joined::new(self.document);
                script.push_decoded(body);
                self.facts
                    .fragments
                    .extend(script.finish(kind, self.setting));
            }
            None if text.is_empty() => {}
            None => self.facts.fragments.push_back(Fragment::slice(
                self.document,
                body,
                kind,
                self.setting.clone(),
            )),
        }
    }
}

fn is_xml(document: &Document) -> bool {
    !matches!(
        super::format::extension(&document.path).as_str(),
        "html" | "htm" | "hta" | "vue" | "svelte"
    )
}

fn is_declaration(text: &str) -> bool {
    let outside_quotes = text
        .split(['"', '\''])
        .step_by(2)
        .flat_map(str::split_whitespace);
    ["xml ", "DOCTYPE ", "doctype "]
        .iter()
        .any(|start| text.starts_with(start))
        && outside_quotes.count() <= 5
        && !text
            .split('"')
            .skip(1)
            .step_by(2)
            .any(|value| !value.starts_with("-//") && is_sentence(value))
}
