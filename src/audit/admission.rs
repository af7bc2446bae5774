//! Charges each document to the entry's budget before any stage looks into it.

use crate::model::{Budget, Document, Format, Limit, Obstacle, ObstacleKind, Opened, Place};

/// Empties the documents that the budget cannot pay for, dearest first, and records each as not read.
pub fn admit(opened: &mut Opened, budget: &Budget) {
    let mut costs: Vec<(usize, usize)> = opened.documents.iter().map(cost).zip(0..).collect();
    costs.sort_unstable();
    // The other half is for the prose and code that they hold.
    let reserve = budget.left() / 2;
    let mut is_refused = vec![false; costs.len()];
    for (cost, index) in costs {
        if cost + reserve > budget.left() || !budget.spend(cost) {
            let document = &mut opened.documents[index];
            (document.text, document.verbatim, is_refused[index]) = (String::new(), None, true);
            opened.obstacles.push(Obstacle::new(
                &document.path,
                ObstacleKind::Limit(Limit::Work),
            ));
        }
    }
    opened.signals.retain(
        |signal| !matches!(signal.place, Place::Text(span) if is_refused[span.document.0 as usize]),
    );
}

/// The work of scanning a document and parsing its structure, at its densest.
fn cost(document: &Document) -> usize {
    const DATA: usize = 8;
    let text = &document.text;
    text.len()
        + match document.format {
            Format::Yaml | Format::Toml => DATA * text.len(),
            Format::Json | Format::Notebook => DATA / 4 * text.len(),
            Format::Markup => text.len(),
            Format::Markdown if text.trim_start().starts_with("---") => {
                DATA * text.trim_start().find("\n---").unwrap_or(text.len())
            }
            Format::Markdown | Format::Text | Format::Script(_) => 0,
        }
}
