//! From a model's claims to findings, at the places that they quote.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use super::answer::Claim;
use super::brief::{Piece, Rank, spelt};
use crate::judge::locate::{Locator, presentable};
use crate::model::{Confidence, Finding, Opened, RuleId, Span, TraceStep};
use crate::rules::Rules;

/// Of one answer. The worst are kept.
const MOST_CLAIMS: usize = 100;
const MOST_STEPS: usize = 16;

/// How closely a quotation follows the text. Its spacing never counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fidelity {
    /// With invisible characters as they were spelt.
    Exact,
    /// Only its letters and digits: a model drops markup, and changes quotes and dashes.
    Words,
}

impl Fidelity {
    /// In bytes. Anything shorter stands in any skill.
    fn shortest(self) -> usize {
        match self {
            Self::Exact => 6,
            Self::Words => 10,
        }
    }
}

/// What counts of a text, and where each of its bytes came from.
struct Squeezed {
    text: String,
    origins: Vec<Range<u32>>,
    fidelity: Fidelity,
}

impl Squeezed {
    fn of(text: &str, fidelity: Fidelity) -> Self {
        let (mut kept, mut origins) = (String::new(), Vec::new());
        for (at, letter) in text.char_indices() {
            match (fidelity, spelt(letter)) {
                (Fidelity::Exact, Some(spelt)) => kept.push_str(&spelt),
                (Fidelity::Exact, None) if !letter.is_whitespace() => kept.push(letter),
                (Fidelity::Words, None) if letter.is_alphanumeric() => kept.push(letter),
                _ => {}
            }
            origins.resize(kept.len(), at as u32..(at + letter.len_utf8()) as u32);
        }
        Self {
            text: kept,
            origins,
            fidelity,
        }
    }

    /// With an ellipsis, each part has to follow the one before.
    fn find(&self, quotation: &str) -> Option<Range<u32>> {
        let parts = quotation.split("...").flat_map(|part| part.split('…'));
        let parts = Vec::from_iter(
            parts
                .map(|part| Self::of(part, self.fidelity).text)
                .filter(|part| !part.is_empty()),
        );
        parts
            .iter()
            .find(|part| part.len() >= self.fidelity.shortest())?;
        let start = self.text.find(&parts[0])?;
        let end = parts.iter().try_fold(start, |at, part| {
            Some(at + self.text[at..].find(part)? + part.len())
        })?;
        Some(self.origins[start].start..self.origins[end - 1].end)
    }
}

/// Each claim whose quotation stands in `pieces`, with its place.
pub fn place(mut claims: Vec<Claim>, pieces: &[Piece], opened: &Opened) -> Vec<(Span, Claim)> {
    if claims.is_empty() {
        return Vec::new();
    }
    claims.sort_by_key(|claim| Reverse(claim.severity));
    let squeezed = |fidelity| {
        pieces
            .iter()
            .map(move |piece| (piece, Squeezed::of(&piece.text, fidelity)))
    };
    let texts = Vec::from_iter(squeezed(Fidelity::Exact).chain(squeezed(Fidelity::Words)));
    let place = |claim: Claim| {
        let unfenced = claim
            .quote
            .strip_prefix("```")
            .and_then(|rest| rest.split_once('\n'));
        let quotation = unfenced.map_or(claim.quote.as_str(), |(_, rest)| rest);
        let distance = |piece: &Piece| {
            let (path, named) = (
                Path::new(&opened.document(piece.span.document).path),
                Path::new(&claim.file),
            );
            (
                path != named,
                !path.ends_with(named) && !named.ends_with(path),
                piece.rank == Rank::Revealed,
            )
        };
        let (piece, range) = texts
            .iter()
            .filter_map(|(piece, text)| Some((piece, text.find(quotation)?)))
            .min_by_key(|(piece, _)| distance(piece))?;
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
