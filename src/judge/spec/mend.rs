//! The breaches that have exactly one right repair.

use std::ops::Range;

use super::{form, name};
use crate::model::{Frontmatter, Lapse, Node, NodeValue, Quoting};
use crate::rules::Rules;

/// A replacement in a document's text.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    /// What it does, as an order: `quote the value`.
    pub purpose: String,
}

/// In the order of the text, and not overlapping.
pub fn edits(
    text: &str,
    front: &Frontmatter,
    folder_name: Option<&str>,
    rules: &Rules,
) -> Vec<Edit> {
    let quote = |range: Range<usize>| {
        let quoted = format!(
            "\"{}\"",
            text[range.clone()]
                .replace('\\', r"\\")
                .replace('"', "\\\"")
        );
        Edit {
            range,
            text: quoted,
            purpose: "quote the value".to_owned(),
        }
    };
    let mut edits: Vec<Edit> = folder_name
        .and_then(|folder| rename(text, front, folder, rules))
        .into_iter()
        .collect();
    for lapse in &front.lapses {
        match lapse {
            Lapse::LateOpening(blank) | Lapse::PaddedFence(blank) => edits.push(Edit {
                range: blank.clone(),
                text: String::new(),
                purpose: "remove the blank space at the `---`".to_owned(),
            }),
            Lapse::Unquoted(value) if is_plain_text(text, value, front) => {
                edits.push(quote(value.clone()))
            }
            _ => {}
        }
    }
    // `the # of rows` and `notes # a remark` cannot be told apart, so only `#word` is kept as text.
    let cuts = form::cuts(text, front)
        .into_iter()
        .filter(|cut| !text[cut.lost.clone()].starts_with("# "));
    edits.extend(cuts.map(|cut| quote(cut.start..cut.lost.end)));
    let shared = shared_values(&front.root);
    edits.retain(|edit| {
        !shared
            .iter()
            .any(|value| value.start < edit.range.end && edit.range.start < value.end)
    });
    edits.sort_by_key(|edit| edit.range.start);
    edits.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    edits
}

/// The places of the values that an alias repeats. Mending one would change the field at its other end.
fn shared_values(root: &Node) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        match &node.value {
            NodeValue::Null => {}
            NodeValue::Scalar(..) => places.push(node.range.clone()),
            NodeValue::List(items) => pending.extend(items),
            NodeValue::Map(pairs) => {
                pending.extend(pairs.iter().flat_map(|(key, value)| [key, value]))
            }
        }
    }
    places.sort_by_key(|place| (place.start, place.end));
    places
        .chunk_by(|a, b| a == b)
        .filter_map(|same| same.get(1).cloned())
        .collect()
}

/// Whether a bad value was meant as text, rather than being a list, map or quotation with a slip in it.
fn is_plain_text(text: &str, value: &Range<usize>, front: &Frontmatter) -> bool {
    let written = &text[value.clone()];
    let is_field = |key| front.root.get(key).is_some_and(|node| node.range == *value);
    match written.chars().next() {
        _ if written.contains(|letter: char| letter.is_control() && !letter.is_whitespace()) => {
            false
        }
        Some('[') => is_field("description") || is_field("argument-hint"),
        Some(quote @ ('"' | '\'')) => !written.ends_with(quote) && written[1..].contains(quote),
        // An anchor or a tag would become a part of the text.
        Some('&' | '!') => written[1..].starts_with(' '),
        Some('{' | '|' | '>') => false,
        _ => true,
    }
}

/// Makes the name the folder's, if that is a valid one. Renaming a folder is left to its owner.
fn rename(text: &str, front: &Frontmatter, folder: &str, rules: &Rules) -> Option<Edit> {
    let wanted = name::normal(folder);
    let longest = rules
        .dialects()
        .specification()
        .longest
        .get("name")
        .copied()
        .unwrap_or(usize::MAX);
    let is_valid =
        name::flaws(&wanted, false).is_empty() && (1..=longest).contains(&wanted.chars().count());
    let is_broken = front
        .lapses
        .iter()
        .any(|lapse| matches!(lapse, Lapse::Broken(_)));
    if !is_valid
        || is_broken
        || front
            .text("name")
            .is_some_and(|name| name::normal(name) == wanted)
    {
        return None;
    }
    let block = front.block.as_ref()?;
    let is_typed = wanted.starts_with(|first: char| first.is_ascii_digit())
        || ["true", "false", "null", "yes", "no", "on", "off"].contains(&wanted.as_str());
    let value = if is_typed {
        format!("\"{wanted}\"")
    } else {
        wanted.clone()
    };
    let purpose = format!("set the name to the folder's, `{wanted}`");
    let Some(field) = front.range("name") else {
        let is_misspelt = front
            .root
            .fields()
            .any(|(key, _)| strsim::osa_distance(&key.to_lowercase(), "name") < 2);
        let line = Edit {
            range: block.start..block.start,
            text: format!("name: {value}\n"),
            purpose,
        };
        return (front.root.is_map() && !is_misspelt).then_some(line);
    };
    let node = front.root.get("name")?;
    let range = node.range.clone();
    match &node.value {
        _ if text[field].contains('\n') => None,
        NodeValue::Scalar(_, Quoting::Escaped | Quoting::Literal)
            if text[range.clone()].starts_with(['"', '\'']) =>
        {
            let quote = &text[range.start..=range.start];
            Some(Edit {
                range,
                text: format!("{quote}{wanted}{quote}"),
                purpose,
            })
        }
        NodeValue::Scalar(..) => Some(Edit {
            range,
            text: value,
            purpose,
        }),
        _ => None,
    }
}
