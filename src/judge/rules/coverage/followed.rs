//! Orders that the agent is to take from a file that was not read.

use aho_corasick::AhoCorasick;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use crate::model::RuleId;
use crate::model::{
    BinaryKind, Followed, ObstacleKind, Opened, Reference, Signal, Usage, file_name, push_folded,
};
use crate::rules::paths::normalise;

pub fn unread_instructions(opened: &Opened, followed: &[Followed], signals: &mut Vec<Signal>) {
    if followed.is_empty() {
        return;
    }
    // Every other obstacle is a finding already.
    let assets = opened
        .obstacles
        .iter()
        .filter_map(|obstacle| match obstacle.kind {
            ObstacleKind::Binary {
                kind: BinaryKind::Asset(kind),
                ..
            } => Some((obstacle.path.as_str(), kind)),
            _ => None,
        });
    let is_viewed = |kind: &str| {
        ["picture", "recording", "PDF"]
            .iter()
            .any(|start| kind.starts_with(start))
    };
    let (mut by_name, mut picture) = (FxHashMap::default(), None);
    for asset @ (path, kind) in assets {
        // A document's own thumbnail shows only what the document says.
        let is_seen = is_viewed(kind) && !path.contains("!/docProps/");
        let holders = path.split("!/").filter(|_| is_seen);
        for name in holders.chain([path]) {
            by_name.entry(fold(file_name(name))).or_insert(asset);
        }
        picture = picture.or(is_seen.then_some(asset));
    }
    let mut named: Vec<_> = by_name
        .into_iter()
        .filter(|(name, _)| !name.is_empty())
        .collect();
    named.sort_unstable();
    let mut builder = AhoCorasick::builder();
    builder.match_kind(aho_corasick::MatchKind::LeftmostLongest);
    let Ok(names) = builder.build(named.iter().map(|(name, _)| name)) else {
        return;
    };
    for order in followed.iter().filter(|order| !order.only_reads) {
        let text = fold(&percent_decode_str(&order.names).decode_utf8_lossy());
        let in_word = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let found = names.find_iter(&text).find(|found| {
            !text[..found.start()].ends_with(in_word) && !text[found.end()..].starts_with(in_word)
        });
        let source = found
            .map(|found| named[found.pattern()].1)
            .or(picture.filter(|_| order.is_picture));
        let source = source.or(text
            .contains("data:image/")
            .then_some(("a data address", "picture")));
        signals.extend(source.map(|(path, kind)| {
            let message = format!(
                "has the agent take its orders from {path}, which was not read in full ({kind})"
            );
            Signal::new(RuleId::CoverageUnreadInstructions, order.span, message)
        }));
    }
}

/// The pages that a sentence has the agent follow.
pub fn pages(order: &Followed) -> Vec<Reference> {
    let words = order
        .names
        .split(|letter: char| letter.is_whitespace() || "`\"'()[]<>,;*，。（）".contains(letter));
    let paths = words
        .filter_map(|word| word.split('#').next())
        .map(|word| word.trim_end_matches(['.', ':']).trim_start_matches('@'));
    let is_page = |path: &&str| {
        !path.contains("://")
            && [".md", ".mdc", ".mdx", ".txt", ".rst"]
                .iter()
                .any(|ending| path.to_ascii_lowercase().ends_with(ending))
    };
    let reference = |path: &str| {
        // What a variable holds is not known, but it is some folder around the page.
        let path = path
            .strip_prefix(['$', '{'])
            .and_then(|rest| rest.split_once('/'))
            .map_or(path.to_owned(), |(_, rest)| rest.to_owned());
        Reference {
            usage: if order.only_reads {
                Usage::Reading
            } else {
                Usage::Page
            },
            path: normalise(&percent_decode_str(&path).decode_utf8_lossy()),
            span: order.span,
            is_automatic: false,
        }
    };
    paths.filter(is_page).map(reference).collect()
}

/// A name in the form that prose has it in.
fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for character in name.chars() {
        match character.is_ascii() {
            true => folded.push(character.to_ascii_lowercase()),
            false => push_folded(character, false, &mut folded),
        }
    }
    folded
}
