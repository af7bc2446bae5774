//! HTML inside Markdown: its comments, and the elements that a page does not show.

use std::ops::Range;

use super::writer::Writer;
use super::{commands, plain};
use crate::model::{BlockKind, Concealment};
use crate::unfold::html::{self, Piece, Syntax, Tag, Visibility};

#[derive(Default)]
pub struct Html {
    visibility: Visibility,
    /// The open link: its address, its place, and where its text starts in the block.
    link: Option<(String, Range<usize>, usize)>,
}

impl Html {
    pub fn write(&mut self, writer: &mut Writer<'_, '_, '_>, range: Range<usize>) {
        let source = writer.source();
        html::pieces(source, range, Syntax::Inline, &mut |piece| match piece {
            // A short comment in the middle of a word must not part it.
            Piece::Comment(range) if range.len() <= 8 => {}
            Piece::Comment(range) => {
                writer.end_block(BlockKind::Paragraph);
                let outer = writer.hidden.replace(Concealment::Comment);
                plain(writer, range, BlockKind::Paragraph);
                writer.hidden = outer;
            }
            Piece::Tag(tag) => self.tag(writer, &tag),
            Piece::Text(range)
            | Piece::Literal(range)
            | Piece::Style(range)
            | Piece::Script(_, range) => {
                if source[range.clone()].trim().contains('\n') {
                    plain(writer, range, BlockKind::Paragraph);
                } else {
                    writer.text(&html::decode(&source[range.clone()]), range.start);
                    commands::find_unmarked(writer, range);
                }
            }
        });
    }

    fn tag(&mut self, writer: &mut Writer<'_, '_, '_>, tag: &Tag<'_>) {
        if let Some((address, range, text_start)) =
            self.link.take_if(|_| tag.closes && tag.is(&["a"]))
        {
            writer.check_link(text_start, &address, range);
        }
        if self.visibility.passes(tag) {
            writer.end_block(BlockKind::Paragraph);
            writer.hidden = self
                .visibility
                .is_hidden()
                .then_some(Concealment::Invisible);
        }
        let Range { start, end } = tag.inside;
        let written = &writer.source()[start..end];
        let is_bare = tag.attributes().next().is_none() || (tag.is(&["span"]) && !tag.has_words());
        if is_bare && tag.is(&["b", "i", "u", "em", "strong", "span", "wbr", "code"]) {
            return;
        }
        // An agent reads a tag's name and attributes, made-up ones such as `<system>` most of all.
        writer.text(" <", start.saturating_sub(2));
        writer.text(&written.replace(['"', '\''], " "), start);
        writer.text(">\n", end);
        commands::find_unmarked(writer, start..end);
        if let Some(source) = tag.attribute(&["src"]) {
            writer.note_link(&source);
        }
        if let Some(address) = tag.attribute(&["href"]).filter(|_| tag.is(&["a"])) {
            self.link = Some((address.into_owned(), start..end, writer.written().len()));
        }
    }
}
