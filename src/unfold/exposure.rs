//! How each of an entry's files comes to take effect, before its configuration is read.

use std::borrow::Cow;

use aho_corasick::AhoCorasick;
use percent_encoding::percent_decode_str;

use crate::model::{Concealment, Document, Exposure, Format, Opened, Setting};

/// A setting for each document. Data is inert unless prose names it, or names data that does.
pub fn settings(opened: &Opened) -> Vec<Setting> {
    let mut is_named: Vec<bool> = opened
        .documents
        .iter()
        .map(|document| !is_data(document))
        .collect();
    if is_named.contains(&false) {
        find_named(opened, &mut is_named);
    }
    let setting = |(document, is_named): (&Document, bool)| Setting {
        exposure: if is_named {
            Exposure::Instructed
        } else {
            Exposure::Inert
        },
        hidden: document.disguised.then_some(Concealment::Disguised),
    };
    opened.documents.iter().zip(is_named).map(setting).collect()
}

fn is_data(document: &Document) -> bool {
    matches!(document.format, Format::Json | Format::Yaml | Format::Toml)
        || document.path.ends_with(".csv")
}

fn find_named(opened: &Opened, is_named: &mut [bool]) {
    let mut names: Vec<(String, usize)> = Vec::new();
    for document in opened.documents.iter().filter(|document| is_data(document)) {
        names.extend(
            ways_to_name(document).map(|name| (name.to_lowercase(), document.id.0 as usize)),
        );
    }
    names.sort_unstable();
    let mut bearers: Vec<&[(String, usize)]> =
        names.chunk_by(|one, next| one.0 == next.0).collect();
    // One name can stand inside another, so every match counts.
    let Ok(search) = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .build(bearers.iter().map(|same| &same[0].0))
    else {
        return is_named.fill(true);
    };
    let is_prose = |document: &&Document| {
        !is_data(document) && !matches!(document.format, Format::Script(_) | Format::Markup)
    };
    let mut waiting: Vec<&Document> = opened.documents.iter().filter(is_prose).collect();
    while let Some(document) = waiting.pop() {
        let unescaped = unescaped(&document.text);
        for text in [&document.text[..]].into_iter().chain(unescaped.as_deref()) {
            for found in search.find_overlapping_iter(text) {
                // `data/` names a folder, but `data/a.md` only that file.
                let is_whole = !text[..found.end()].ends_with('/')
                    || !text[found.end()..].starts_with(char::is_alphanumeric);
                for (_, index) in if is_whole {
                    std::mem::take(&mut bearers[found.pattern()])
                } else {
                    &[]
                } {
                    if !std::mem::replace(&mut is_named[*index], true) {
                        waiting.push(&opened.documents[*index]);
                    }
                }
            }
        }
    }
}

/// By its name, by its folder, or by a pattern for its ending.
fn ways_to_name(document: &Document) -> impl Iterator<Item = String> {
    let folder = document
        .path
        .rsplit('/')
        .nth(1)
        .map(|folder| format!("{folder}/"));
    let pattern = document
        .name()
        .rsplit_once('.')
        .map(|(_, ending)| format!("*.{ending}"));
    [document.name().to_owned()]
        .into_iter()
        .chain(folder)
        .chain(pattern)
}

/// The text with the escapes of links, HTML and Markdown undone, if it has any.
fn unescaped(text: &str) -> Option<Cow<'_, str>> {
    (!text.is_ascii() || text.contains(['%', '&', '\\'])).then(|| {
        let text = html_escape::decode_html_entities(text);
        percent_decode_str(&text)
            .decode_utf8_lossy()
            .replace('\\', "")
            .to_lowercase()
            .into()
    })
}
