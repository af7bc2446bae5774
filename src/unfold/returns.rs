//! A second reading of shell code, with its carriage returns put back.
//!
//! Editors and Windows take them for line endings, as [`Document::text`] does. A Unix shell takes them for letters.

use rustc_hash::FxHashMap;

use crate::model::{Concealment, Document, DocumentId, Fragment, FragmentKind, Language, Opened};

/// For each document that has carriage returns, the line endings that stand for one, and whether it stood alone.
pub struct CarriageReturns(FxHashMap<DocumentId, Vec<(u32, bool)>>);

impl CarriageReturns {
    pub fn of(opened: &Opened) -> Self {
        let affected = opened
            .documents
            .iter()
            .filter(|document| document.verbatim.is_some());
        Self(
            affected
                .map(|document| (document.id, places(document)))
                .collect(),
        )
    }

    /// `fragment` as a Unix shell reads it, if that could differ.
    pub fn restore(&self, fragment: &Fragment<'_>) -> Option<Fragment<'static>> {
        let places = self.0.get(&fragment.map.document())?;
        if !matches!(
            fragment.kind,
            FragmentKind::Script(Language::Shell)
                | FragmentKind::Snippet(Language::Shell)
                | FragmentKind::Guess(Language::Shell)
        ) {
            return None;
        }
        let (mut text, mut runs, mut differs, mut end) = (String::new(), vec![(0, 0)], false, 0);
        for line in fragment.text.split_inclusive('\n') {
            end += line.len();
            let place = fragment.map.span(end - 1..end - 1).start;
            let found = places.binary_search_by_key(&place, |(at, _)| *at).ok();
            let Some((bare, found)) = line.strip_suffix('\n').zip(found) else {
                text.push_str(line);
                continue;
            };
            let is_lone = places[found].1;
            differs |= is_lone || bare.ends_with('\\');
            text.extend([bare, "\r"]);
            if !is_lone {
                runs.push((text.len() as u32, end as u32 - 1));
                text.push('\n');
            }
        }
        (differs || (text.contains("<<") && text.contains('\r'))).then(|| Fragment {
            kind: fragment.kind,
            map: fragment.map.of_runs(&runs, text.len()),
            text: text.into(),
            setting: fragment.setting.hidden_by(Concealment::CarriageReturn),
        })
    }
}

fn places(document: &Document) -> Vec<(u32, bool)> {
    let bytes = document.verbatim().as_bytes();
    let mut dropped = 0;
    let place = |at: usize| {
        let (place, is_lone) = (at - dropped, bytes.get(at + 1) != Some(&b'\n'));
        dropped += usize::from(!is_lone);
        (place as u32, is_lone)
    };
    memchr::memchr_iter(b'\r', bytes).map(place).collect()
}
