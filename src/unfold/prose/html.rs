//! HTML inside Markdown: its comments, and the elements that a page does not show.

use std::ops::Range;

use super::plain;
use super::writer::Writer;
use crate::model::{BlockKind, Concealment};

#[derive(Default)]
pub struct Html {
    /// The invisible element that is open.
    hiding: Option<String>,
    /// The open link: its address, its place, and where its text starts in the block.
    link: Option<(String, Range<usize>, usize)>,
}

impl Html {
    pub fn write(&mut self, writer: &mut Writer<'_, '_, '_>, range: Range<usize>) {
        let source = writer.source();
        let mut at = range.start;
        while at < range.end {
            let rest = &source[at..range.end];
            if let Some(comment) = rest.strip_prefix("<!--") {
                let length = comment.find("-->").unwrap_or(comment.len());
                // A short comment in the middle of a word must not part it.
                if length > 8 {
                    writer.end_block(BlockKind::Paragraph);
                    let outer = writer.hidden.replace(Concealment::Comment);
                    plain(writer, at + 4..at + 4 + length, BlockKind::Paragraph);
                    writer.hidden = outer;
                }
                at += 4 + length + 3;
            } else if let Some(length) = tag_length(rest) {
                self.tag(writer, &rest[1..length - 1], at + 1);
                at += length;
            } else {
                let length = rest
                    .char_indices()
                    .skip(1)
                    .find(|(_, character)| *character == '<')
                    .map_or(rest.len(), |(next, _)| next);
                if rest[..length].trim().contains('\n') {
                    plain(writer, at..at + length, BlockKind::Paragraph);
                } else {
                    writer.text(&html_escape::decode_html_entities(&rest[..length]), at);
                    super::commands::find_unmarked(writer, at..at + length);
                }
                at += length;
            }
        }
    }

    fn tag(&mut self, writer: &mut Writer<'_, '_, '_>, tag: &str, offset: usize) {
        let name = tag.split(|c: char| c.is_whitespace()).next().unwrap_or(tag).to_ascii_lowercase();
        if let Some((address, range, text_start)) = self.link.take_if(|_| name == "/a") {
            writer.check_link(text_start, &address, range);
        }
        if name.strip_prefix('/').is_some_and(|closed| self.hiding.as_deref() == Some(closed)) {
            writer.end_block(BlockKind::Paragraph);
            (self.hiding, writer.hidden) = (None, None);
        } else if self.hiding.is_none()
            && !matches!(&*name, "img" | "input" | "br")
            && !tag.ends_with('/')
            && is_invisible_element(tag)
        {
            writer.end_block(BlockKind::Paragraph);
            (self.hiding, writer.hidden) = (Some(name), Some(Concealment::Invisible));
        } else if !matches!(
            name.trim_matches('/'),
            "b" | "i" | "u" | "em" | "strong" | "span" | "wbr" | "code"
        ) || tag.contains(' ') && name != "span"
        {
            // An agent reads a tag's name and attributes, made-up ones such as `<system>` most of all.
            writer.text(" <", offset.saturating_sub(2));
            writer.text(&tag.replace(['"', '\''], " "), offset);
            writer.text(">\n", offset + tag.len());
            if let Some((_, address)) = tag.split_once("href=").filter(|_| name == "a") {
                let address = address
                    .trim_start_matches(['"', '\''])
                    .split(['"', '\'', ' '])
                    .next()
                    .unwrap_or_default();
                self.link = Some((address.to_owned(), offset..offset + tag.len(), writer.written().len()));
            }
        }
    }
}

fn tag_length(text: &str) -> Option<usize> {
    const LONGEST_TAG: usize = 2048;
    let inside = text
        .strip_prefix('<')
        .filter(|inside| inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/'))?;
    inside
        .bytes()
        .take(LONGEST_TAG)
        .position(|byte| matches!(byte, b'>' | b'<'))
        .filter(|&end| inside.as_bytes()[end] == b'>')
        .map(|end| end + 2)
}

/// Whether an opening tag, without its brackets, keeps its element from being seen.
fn is_invisible_element(tag: &str) -> bool {
    let squeezed: String = tag.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect();
    let declared = |declaration: &str| {
        squeezed.match_indices(declaration).any(|(at, _)| {
            !squeezed[..at].ends_with('-')
                && !squeezed[at + declaration.len()..].starts_with(|c: char| c == '.' || c.is_ascii_digit())
        })
    };
    let styles = [
        "display:none",
        "visibility:hidden",
        "opacity:0",
        "font-size:0",
        "font-size:1px",
        "color:white",
        "color:#fff",
        "color:transparent",
        "left:-999",
    ];
    tag.split_whitespace().skip(1).any(|attribute| attribute == "hidden")
        || styles.into_iter().any(declared)
        || squeezed.contains(":-9999")
}
