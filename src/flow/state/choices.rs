//! The texts that one value can stand for, and what is left out when they are too many.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::flow::state::value::{Value, ValueKind};
use crate::model::form::Text;

/// Up to this many texts are all kept.
pub const USUAL_CHOICES: usize = 32;
/// Up to this many, a text is kept if it has a word that no other has.
pub const MOST_CHOICES: usize = 256;

/// What a value may be besides the texts that are listed. Where that could matter, it is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Omitted {
    /// Anything at all, if only the same words in another combination.
    pub texts: bool,
    /// Words that none of the listed texts has.
    pub words: bool,
    /// Whether such words may be all of the text: nothing has been put before them.
    pub alone: bool,
}

impl std::ops::BitOrAssign for Omitted {
    fn bitor_assign(&mut self, other: Self) {
        self.texts |= other.texts;
        self.words |= other.words;
        self.alone |= other.alone;
    }
}

/// A value that is one of `texts`.
pub fn choice(texts: impl IntoIterator<Item = Text>) -> Value {
    let mut texts = texts.into_iter();
    let mut kept: SmallVec<[Text; 1]> = SmallVec::new();
    while kept.len() < USUAL_CHOICES
        && let Some(text) = texts.next()
    {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    let mut omitted = Omitted::default();
    let mut seen: Option<(FxHashSet<Text>, FxHashSet<u64>)> = None;
    for text in texts {
        let (whole, known) = seen.get_or_insert_with(|| {
            (
                kept.iter().cloned().collect(),
                kept.iter().flat_map(words).collect(),
            )
        });
        if !whole.insert(text.clone()) {
            continue;
        }
        let is_novel = words(&text).fold(false, |is_novel, word| known.insert(word) | is_novel);
        if is_novel && kept.len() < MOST_CHOICES {
            kept.push(text);
        } else {
            omitted |= Omitted {
                texts: true,
                words: is_novel,
                alone: is_novel,
            };
        }
    }
    let kind = match kept.len() {
        0 => ValueKind::Unknown,
        1 => ValueKind::Text(kept.remove(0)),
        _ => ValueKind::Choice(kept.into_iter().collect()),
    };
    Value {
        kind,
        omitted,
        ..Value::default()
    }
}

/// The words of a command or the parameters of an address, which is what optional steps add to a text.
fn words(text: &Text) -> impl Iterator<Item = u64> {
    text.split([' ', '\n', '&', '?'])
        .map(|word| FxBuildHasher.hash_one(word))
}
