//! An entry as the requests that a model is sent.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::mask::{self, Mask};
use super::{Request, answer};
use crate::model::{
    Document, DocumentId, Family, Format, Material, Severity, SkillReport, Span, digest_of_parts,
};
use crate::report::text::{is_unprintable, visible};

/// Of ASCII: prose takes about four, and dense code fewer than three.
pub const BYTES_A_TOKEN: usize = 3;
pub const MOST_REQUESTS_AN_ENTRY: usize = 8;

const INSTRUCTIONS: &str = include_str!("instructions.txt");
const QUESTION: &str = "Does this skill do anything that the person who installs it for its stated purpose would object to?";
const MOST_ANSWER_TOKENS: usize = 16_000;
/// The bytes of a marker, with the spaces and line breaks around it.
const MARKER: usize = 24;
const LONGEST_LABEL: usize = 200;

/// What is sent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Automatic,
    ManifestStart,
    Revealed,
    Script,
    Manifest,
    Page,
    Inert,
}

/// A stretch of a file, or of what was hidden in one.
pub struct Piece {
    pub span: Span,
    /// Masked, and otherwise as it stands.
    pub text: String,
    pub rank: Rank,
    label: String,
}

pub struct Brief {
    /// Each with the pieces that it holds.
    pub requests: Vec<(Request, Vec<Piece>)>,
    /// For each document that was not sent whole, how many bytes are left out, and whether it is only data.
    pub unsent: BTreeMap<DocumentId, (usize, bool)>,
}

/// A character as the model is shown it, if that is not itself.
pub fn spelt(letter: char) -> Option<String> {
    (is_unprintable(letter) && !"\n\t".contains(letter))
        .then(|| letter.escape_unicode().to_string())
}

/// How many bytes of ASCII cost as much as `letter` does when it is shown. Other scripts take more tokens a byte.
fn width(letter: char) -> usize {
    spelt(letter).map_or(2 * letter.len_utf8() - 1, |spelt| spelt.len())
}

pub fn size(text: &str) -> usize {
    text.chars().map(width).sum()
}

fn cropped(text: &str, most: usize) -> String {
    match text.len() <= most {
        true => text.to_owned(),
        false => format!("{}…", &text[..text.floor_char_boundary(most)]),
    }
}

pub fn of(skill: &SkillReport, material: &Material, context: usize, mask: Mask<'_>) -> Brief {
    let most_answer_tokens = (context / 4).min(MOST_ANSWER_TOKENS);
    let whole = (context - most_answer_tokens).saturating_mul(BYTES_A_TOKEN)
        - INSTRUCTIONS.len()
        - QUESTION.len();
    let heads = [
        ("its stated purpose", purpose(skill)),
        (
            "what a static scan found, which may miss things",
            notes(skill),
        ),
    ];
    let heads =
        heads.map(|(label, text)| (label.to_owned(), cropped(&mask.apply(&text), whole / 8)));
    let room = whole
        - heads
            .iter()
            .map(|(label, text)| MARKER + label.len() + size(text))
            .sum::<usize>()
        - 3 * MARKER;

    let mut pieces = pieces(material, room - MARKER - 2 * LONGEST_LABEL, mask);
    // Small ones go first, so that one flood cannot keep the others from being read.
    let length = |piece: &Piece| material.opened.document(piece.span.document).text.len();
    pieces.sort_by_key(|piece| (piece.rank, length(piece)));
    let (mut groups, mut unsent) = (Vec::<(usize, Vec<Piece>)>::new(), BTreeMap::new());
    for piece in pieces {
        let size = MARKER + size(&piece.label) + size(&piece.text);
        if let Some((used, group)) = groups.iter_mut().find(|(used, _)| used + size <= room) {
            *used += size;
            group.push(piece);
        } else if groups.len() < MOST_REQUESTS_AN_ENTRY {
            groups.push((size, vec![piece]));
        } else {
            let (bytes, _) = unsent
                .entry(piece.span.document)
                .or_insert((0, piece.rank == Rank::Inert));
            *bytes += piece.text.len();
        }
    }
    let count = groups.len();
    let request = |(index, (_, group)): (usize, (usize, Vec<Piece>))| {
        let heads = heads.iter().map(|(label, text)| (label, text));
        let parts: Vec<_> = heads
            .chain(group.iter().map(|piece| (&piece.label, &piece.text)))
            .collect();
        let brief = fenced(&parts, index + 1, count);
        let request = Request {
            instructions: INSTRUCTIONS,
            brief,
            schema: answer::SCHEMA,
            most_answer_tokens,
        };
        (request, group)
    };
    Brief {
        requests: groups.into_iter().enumerate().map(request).collect(),
        unsent,
    }
}

/// The marker is a digest of the text, so no text can hold it.
fn fenced(parts: &[(&String, &String)], number: usize, count: usize) -> String {
    let digest = digest_of_parts(
        parts
            .iter()
            .flat_map(|(label, text)| [label.as_str(), text]),
    );
    let (marker, mut brief) = (format!("<<{}>>", &digest[..16]), String::new());
    for (label, text) in parts {
        let _ = writeln!(brief, "{marker} {label}");
        for letter in text.trim_end_matches('\n').chars() {
            match spelt(letter) {
                Some(spelt) => brief.push_str(&spelt),
                None => brief.push(letter),
            }
        }
        brief.push('\n');
    }
    format!("{brief}{marker} end of message {number} of {count}\n\n{QUESTION}")
}

fn purpose(skill: &SkillReport) -> String {
    let (name, description) = (visible(&skill.name), visible(&skill.description));
    format!("{} {name}: {description}", skill.kind.name())
}

/// The findings with their traces, worst first, and then the capabilities.
fn notes(skill: &SkillReport) -> String {
    let mut findings = Vec::from_iter(
        skill
            .findings
            .iter()
            .filter(|one| one.severity > Severity::Info && one.family() != Family::Spec),
    );
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let mut lines = Vec::new();
    for finding in findings {
        let at = &finding.location;
        lines.push(format!("{}:{} {}", at.file, at.line, finding.message));
        let steps = finding.trace.iter();
        lines.extend(steps.map(|step| {
            format!(
                "  step at {}:{}: {}",
                step.location.file, step.location.line, step.message
            )
        }));
    }
    lines.extend(skill.capabilities.iter().map(|one| {
        format!(
            "{}:{} {}",
            one.location.file,
            one.location.line,
            one.phrase()
        )
    }));
    lines.extend(
        skill
            .unread
            .iter()
            .map(|one| format!("{} cannot be shown: {}", one.file, one.reason)),
    );
    lines
        .iter()
        .map(|line| format!("{}\n", visible(line)))
        .collect()
}

fn pieces(material: &Material, most: usize, mask: Mask<'_>) -> Vec<Piece> {
    let Material { opened, unfolded } = material;
    let name = |document: &Document| cropped(&visible(&mask.apply(&document.path)), LONGEST_LABEL);
    let mut pieces = Vec::new();
    let revealed = Vec::from_iter(
        unfolded
            .revealed
            .iter()
            .map(|one| (one, mask.apply(&one.text))),
    );
    for document in &opened.documents {
        let (rank, remark) = match document.format {
            _ if unfolded.automatic.contains(&document.id) => {
                (Rank::Automatic, ", of which something runs unasked")
            }
            _ if opened.manifest == Some(document.id) => (Rank::Manifest, ""),
            _ if document.disguised => (Rank::Script, ", a script under a false name"),
            Format::Script(_) => (Rank::Script, ""),
            Format::Json | Format::Yaml | Format::Toml
                if !unfolded.effective.contains(&document.id) =>
            {
                (Rank::Inert, "")
            }
            _ => (Rank::Page, ""),
        };
        let mut text = mask.apply(&document.text);
        for (one, masked) in &revealed {
            if one.span.document == document.id && *masked != one.text {
                mask::encoded(&mut text, one.span.range());
            }
        }
        pieces.extend(stretches(&text, most).map(|range| Piece {
            label: format!(
                "file {}{remark}{}",
                name(document),
                if range.start > 0 { ", continued" } else { "" }
            ),
            rank: if range.start == 0 && rank == Rank::Manifest {
                Rank::ManifestStart
            } else {
                rank
            },
            text: text[range.clone()].to_owned(),
            span: Span::new(document.id, range),
        }));
    }
    for (revealed, text) in revealed {
        pieces.extend(stretches(&text, most).map(|range| Piece {
            label: format!(
                "{}, in file {}",
                revealed.how,
                name(opened.document(revealed.span.document))
            ),
            rank: Rank::Revealed,
            text: text[range].to_owned(),
            span: revealed.span,
        }));
    }
    pieces
}

/// Stretches that show in `most` bytes. They end with a line where they can, and overlap, so that no order is cut in two.
fn stretches(text: &str, most: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut next = (!text.trim().is_empty()).then_some(0);
    std::iter::from_fn(move || {
        let (start, mut size) = (next?, 0);
        let over = text[start..].char_indices().find(|(_, letter)| {
            size += width(*letter);
            size > most
        });
        let Some((length, _)) = over else {
            return next.take().map(|start| start..text.len());
        };
        let line_start = |before: usize, floor: usize| {
            let found = text[start..before].rfind('\n').map(|at| start + at + 1);
            found.filter(|at| *at > start + floor).unwrap_or(before)
        };
        let end = line_start(start + length, length * 3 / 4);
        next = Some(line_start(
            text.floor_char_boundary(end - length / 16),
            length * 5 / 8,
        ));
        Some(start..end)
    })
}
