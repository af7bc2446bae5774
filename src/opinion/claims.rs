//! From a model's claims to findings, at the places that they quote.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::answer::Claim;
use super::brief::{Piece, Rank, spelt};
use crate::judge::locate::{Locator, presentable};
use crate::model::{Confidence, Finding, Opened, RuleId, Span, TraceStep};
use crate::report::text::is_unprintable;
use crate::rules::Rules;

/// Fewer characters than this stand in any skill.
const SHORTEST_QUOTATION: usize = 6;
/// Of one answer. The worst are kept.
const MOST_CLAIMS: usize = 100;
const MOST_STEPS: usize = 16;

/// A text without the spacing that a model may change, and where each of its bytes came from.
struct Squeezed {
    text: String,
    origins: Vec<Range<u32>>,
}

impl Squeezed {
    /// A model may copy invisible characters as they were spelt, or leave them out.
    fn of(text: &str, spells: bool) -> Self {
        let mut squeezed = Self {
            text: String::new(),
            origins: Vec::new(),
        };
        for (at, letter) in text.char_indices() {
            match spelt(letter).filter(|_| spells) {
                Some(spelt) => squeezed.text.push_str(&spelt),
                None if letter.is_whitespace() || is_unprintable(letter) => {}
                None => squeezed.text.push(letter),
            }
            squeezed.origins.resize(
                squeezed.text.len(),
                at as u32..(at + letter.len_utf8()) as u32,
            );
        }
        squeezed
    }

    fn find(&self, quotation: &str) -> Option<Range<u32>> {
        let at = self.text.find(quotation)?;
        Some(self.origins[at].start..self.origins[at + quotation.len() - 1].end)
    }
}

/// Each claim whose quotation stands in `pieces`, with its place.
pub fn place(mut claims: Vec<Claim>, pieces: &[Piece], opened: &Opened) -> Vec<(Span, Claim)> {
    if claims.is_empty() {
        return Vec::new();
    }
    claims.sort_by_key(|claim| Reverse(claim.severity));
    let texts = pieces
        .iter()
        .flat_map(|piece| [true, false].map(|spells| (piece, Squeezed::of(&piece.text, spells))));
    let texts: Vec<_> = texts.collect();
    let place = |claim: Claim| {
        let quotation = Squeezed::of(&claim.quote, false).text;
        quotation.chars().nth(SHORTEST_QUOTATION - 1)?;
        let (piece, range) = texts
            .iter()
            .filter_map(|(piece, text)| Some((piece, text.find(&quotation)?)))
            .min_by_key(|(piece, _)| {
                (
                    opened.document(piece.span.document).path != claim.file,
                    piece.rank == Rank::Revealed,
                )
            })?;
        let Span {
            document, start, ..
        } = piece.span;
        let span = match piece.rank {
            Rank::Revealed => piece.span,
            _ => Span {
                document,
                start: start + range.start,
                end: start + range.end,
            },
        };
        Some((span, claim))
    };
    claims
        .into_iter()
        .take(MOST_CLAIMS)
        .filter_map(place)
        .collect()
}

/// One finding for each paragraph. Its identity holds nothing that the model chose within it, so an approval outlives other words.
pub fn findings(
    mut placed: Vec<(Span, Claim)>,
    model: &str,
    opened: &Opened,
    rules: &Rules,
) -> Vec<Finding> {
    let locator = Locator::new(opened, rules, true);
    placed.sort_by_key(|(span, claim)| (Reverse(claim.severity), *span));
    placed.dedup_by_key(|(span, _)| *span);
    let mut findings = BTreeMap::<String, Finding>::new();
    for (span, claim) in placed {
        let reason = Vec::from_iter(claim.reason.split_whitespace()).join(" ");
        let message = presentable(&format!("{model} says: {reason}"), rules);
        let location = locator.location(span);
        let words = Vec::from_iter(
            paragraph(&opened.document(span.document).text, span).split_whitespace(),
        );
        let (file, words) = (location.file.clone(), words.join(" "));
        let finding = rules.catalog().finding(
            &RuleId::OpinionObjection,
            message,
            location,
            &[&file, &words],
        );
        match findings.get_mut(&finding.fingerprint) {
            Some(first) if first.trace.len() == MOST_STEPS => {}
            Some(first) => first.trace.push(TraceStep {
                location: finding.location,
                message: finding.message,
            }),
            None => {
                let finding = Finding {
                    severity: claim.severity,
                    confidence: Confidence::Medium,
                    ..finding
                };
                findings.insert(finding.fingerprint.clone(), finding);
            }
        }
    }
    findings.into_values().collect()
}

/// From the blank line before `span` to the one after it.
fn paragraph(text: &str, span: Span) -> &str {
    let [start, end] = [span.start, span.end].map(|at| text.floor_char_boundary(at as usize));
    let start = text[..start].rfind("\n\n").unwrap_or(0);
    &text[start..text[end..].find("\n\n").map_or(text.len(), |at| end + at)]
}
