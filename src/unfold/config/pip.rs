//! Requirements files, as pip reads them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::file::ConfigFile;
use crate::model::{Document, Facts, Opened, Setting, file_name};
use crate::rules::Rules;
use crate::rules::triggers::Role;

pub enum Item {
    Package(String),
    Index(String),
    /// Another file of requirements or constraints.
    Include(String),
}

/// The options that matter: each with its short form, and what its value is.
type Meaning = (&'static str, &'static str, fn(String) -> Item);
const OPTIONS: [Meaning; 7] = [
    ("--index-url", "-i", Item::Index),
    ("--pypi-url", "-i", Item::Index),
    ("--extra-index-url", "-i", Item::Index),
    ("--find-links", "-f", Item::Index),
    ("--editable", "-e", Item::Package),
    ("--requirement", "-r", Item::Include),
    ("--constraint", "-c", Item::Include),
];

/// Reads the files that `listed` names and those that any requirements file includes, whatever they are called.
pub fn follow_requirements<'a>(
    opened: &'a Opened,
    mut listed: Vec<String>,
    rules: &Rules,
    facts: &mut Facts<'a>,
) {
    let includes = |document: &Document| {
        let named = |(item, _)| {
            if let Item::Include(path) = item {
                Some(path)
            } else {
                None
            }
        };
        items(&document.text)
            .into_iter()
            .filter_map(named)
            .collect::<Vec<_>>()
    };
    let is_read = |document: &&Document| {
        (document.path.contains("requirements") || document.path.contains("constraints"))
            && rules
                .triggers()
                .naming(&document.path)
                .iter()
                .any(|row| row.role == Some(Role::Requirements))
    };
    listed.append(&mut facts.requirement_files);
    listed.extend(opened.documents.iter().filter(is_read).flat_map(includes));
    if listed.is_empty() {
        return;
    }
    let mut waiting: FxHashMap<&str, Vec<&Document>> = FxHashMap::default();
    for document in opened
        .documents
        .iter()
        .filter(|document| !is_read(document))
    {
        waiting.entry(document.name()).or_default().push(document);
    }
    while let Some(path) = listed.pop() {
        for document in waiting.remove(file_name(&path)).unwrap_or_default() {
            ConfigFile::new(document, Setting::PLAIN, rules, facts).requirements();
            listed.extend(includes(document));
        }
    }
}

/// What each line asks for, with its place.
pub fn items(text: &str) -> Vec<(Item, Range<usize>)> {
    let mut items = Vec::new();
    for (line, range) in logical_lines(text) {
        let line = without_comment(&line).trim();
        let options = if line.starts_with('-') {
            0
        } else {
            line.find(" -").unwrap_or(line.len())
        };
        let (package, options) = line.split_at(options);
        if !package.is_empty() {
            let end = if text[range.clone()].starts_with(package) {
                range.start + package.len()
            } else {
                range.end
            };
            items.push((Item::Package(package.to_owned()), range.start..end));
        }
        let mut words = options
            .split_whitespace()
            .map(|word| word.replace(['"', '\'', '\\'], ""));
        while let Some(word) = words.next() {
            let (name, attached) = match word.starts_with("--") {
                true => word.split_once('=').unwrap_or((&word, "")),
                false => word.split_at(word.ceil_char_boundary(2)),
            };
            // A long option may be cut short.
            let is_meant = |(long, short, _): &&Meaning| {
                name == *short || (name.len() > 2 && long.starts_with(name))
            };
            let Some((_, _, item)) = OPTIONS.iter().find(is_meant) else {
                continue;
            };
            let value = if attached.is_empty() {
                words.next()
            } else {
                Some(attached.to_owned())
            };
            items.extend(value.map(|value| match item(value) {
                Item::Include(address) if address.contains("://") => {
                    (Item::Package(address), range.clone())
                }
                item => (item, range.clone()),
            }));
        }
    }
    items
}

fn without_comment(line: &str) -> &str {
    let opens = |&(at, _): &(usize, _)| at == 0 || line[..at].ends_with(char::is_whitespace);
    line.match_indices('#')
        .find(opens)
        .map_or(line, |(at, _)| &line[..at])
}

/// Lines as Python splits them, joined where one that is no comment ends in a backslash.
fn logical_lines(text: &str) -> Vec<(String, Range<usize>)> {
    let ends_line = |letter| {
        matches!(
            letter,
            '\n' | '\x0b' | '\x0c' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}'
        )
    };
    let (mut lines, mut joined, mut start, mut end) = (Vec::new(), String::new(), 0, 0);
    for whole in text.split_inclusive(ends_line) {
        let line = whole.trim_end_matches(ends_line);
        if joined.is_empty() {
            start = end + line.len() - line.trim_start().len();
        }
        let content_end = end + line.trim_end().len();
        end += whole.len();
        let is_comment = line.trim_start().starts_with('#');
        joined.push_str(if is_comment {
            ""
        } else {
            line.trim_end_matches('\\')
        });
        if (is_comment || !line.ends_with('\\') || end == text.len()) && !joined.is_empty() {
            lines.push((std::mem::take(&mut joined), start..content_end.max(start)));
        }
    }
    lines
}
