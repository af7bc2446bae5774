//! The YAML block at the top of a Markdown file, read as leniently as any host reads it.

use std::ops::Range;

use super::builder::Builder;
use super::yaml;
use crate::model::{Document, Format, Frontmatter, Lapse, Node, NodeValue, Quoting, Tree};

pub fn frontmatter(document: &Document) -> Frontmatter {
    if document.format == Format::Markdown {
        read(&document.text)
    } else {
        Frontmatter::default()
    }
}

pub(super) fn read(text: &str) -> Frontmatter {
    let mut front = Frontmatter::default();
    let start = text.len() - text.trim_start().len();
    let is_fence = |line: &Range<usize>| text[line.clone()].trim_end() == "---";
    let mut rest = lines(text, start..text.len());
    let Some(opening) = rest.next().filter(is_fence) else {
        return front;
    };
    let closing = rest.find(is_fence).or_else(|| {
        front.lapses.push(Lapse::Unclosed(opening.clone()));
        // Some hosts end the block at the next three dashes, wherever they stand.
        text[opening.end..]
            .find("---")
            .map(|at| opening.end + at..opening.end + at + 3)
    });
    let Some(closing) = closing else { return front };
    if start > 0 {
        front.lapses.push(Lapse::LateOpening(0..start));
    }
    let padded = [&opening, &closing]
        .into_iter()
        .filter(|fence| fence.len() > 3);
    front
        .lapses
        .extend(padded.map(|fence| Lapse::PaddedFence(fence.start + 3..fence.end)));

    let block = opening.end + 1..closing.start;
    let mut tree = yaml::parse(&text[block.clone()], Builder::new(block.start));
    if let Some(fault) = tree.fault.take() {
        let mut unquoted = Vec::new();
        if !fault.past_limit {
            (tree, unquoted) = repair(text, block.clone());
        }
        if unquoted.is_empty() || tree.fault.is_some() {
            front.lapses.push(Lapse::Broken(
                tree.fault
                    .take()
                    .filter(|late| late.past_limit)
                    .unwrap_or(fault),
            ));
        }
        front
            .lapses
            .extend(unquoted.into_iter().map(Lapse::Unquoted));
    }
    front.root = tree.roots.into_iter().next().unwrap_or_default();
    front.block = Some(block);
    front.body_start = closing.end + usize::from(text[closing.end..].starts_with('\n'));
    front
}

/// Each line of `text[range]`, without its line feed.
fn lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[range.clone()]
        .split_inclusive('\n')
        .scan(range.start, |start, line| {
            let from = std::mem::replace(start, *start + line.len());
            Some(from..from + line.strip_suffix('\n').unwrap_or(line).len())
        })
}

/// Parses the block as if its bad values were quoted, and lists those that quoting really mends.
///
/// Each bad value is overwritten with as many letters, so that every place stays where it is.
fn repair(text: &str, block: Range<usize>) -> (Tree, Vec<Range<usize>>) {
    let (mut masked, mut masks, mut unquoted) =
        (String::with_capacity(block.len()), Vec::new(), Vec::new());
    let mut beyond_repair = None;
    for field in fields(text, block.clone()) {
        let mask = |values: &[Range<usize>]| {
            let mut copy = String::with_capacity(field.len());
            for value in values {
                copy.push_str(&text[field.start + copy.len()..value.start]);
                copy.extend(std::iter::repeat_n('x', value.len()));
            }
            let rest = &text[field.start + copy.len()..field.end];
            copy + rest
        };
        let is_bad = |range: &Range<usize>| !yaml::is_valid(text[range.clone()].trim_start());
        if !is_bad(&field) {
            masked.push_str(&text[field]);
            continue;
        }
        let first = lines(text, field.clone())
            .next()
            .and_then(|line| value_in(text, line));
        let whole =
            first.map(|value| value.start..field.start + text[field.clone()].trim_end().len());
        let values: Vec<_> = match whole {
            Some(whole) if !text[whole.clone()].starts_with(['|', '>', '{']) => vec![whole],
            _ => lines(text, field.clone())
                .filter(is_bad)
                .filter_map(|line| value_in(text, line))
                .collect(),
        };
        let copy = mask(&values);
        if yaml::is_valid(&copy) {
            masked.push_str(&copy);
            masks.extend(values.iter().cloned());
            let (mendable, tangled): (Vec<_>, Vec<_>) = values
                .into_iter()
                .partition(|value| is_one_value(&text[value.clone()]));
            unquoted.extend(mendable);
            beyond_repair = beyond_repair.or(tangled.into_iter().next());
        } else {
            masked.extend(std::iter::repeat_n('\n', field.len()));
            beyond_repair.get_or_insert(field);
        }
    }
    let mut builder = Builder::new(block.start);
    if let Some(range) = beyond_repair {
        builder.fault(range.start - block.start..range.end - block.start, "");
    }
    let mut tree = yaml::parse(&masked, builder);
    tree.roots
        .iter_mut()
        .for_each(|root| unmask(root, text, &masks));
    (tree, unquoted)
}

/// Whether the lines of `value` go on with one text, rather than hold fields that are indented by mistake.
fn is_one_value(value: &str) -> bool {
    let is_field = |line: &str| {
        let key = line.trim_start().split_once(':').map(|(key, _)| key);
        key.is_some_and(|key| {
            key.bytes()
                .all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte))
        })
    };
    value
        .lines()
        .skip(1)
        .all(|line| line.is_empty() || line.starts_with([' ', '\t']) && !is_field(line))
}

/// The block cut into its top-level fields.
fn fields(text: &str, block: Range<usize>) -> Vec<Range<usize>> {
    let opens_field = |line: &Range<usize>| {
        let line = &text[line.clone()];
        line.starts_with(|first: char| first.is_alphanumeric() || "_\"'".contains(first))
            && line.contains(':')
    };
    let mut starts = vec![block.start];
    starts.extend(
        lines(text, block.clone())
            .skip(1)
            .filter(opens_field)
            .map(|line| line.start),
    );
    starts.push(block.end);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// What follows `key: ` on a line.
fn value_in(text: &str, line: Range<usize>) -> Option<Range<usize>> {
    let (_, value) = text[line.clone()].split_once(": ")?;
    let start = line.end - value.trim_start().len();
    Some(start..start + value.trim().len()).filter(|value| !value.is_empty())
}

fn unmask(node: &mut Node, text: &str, masks: &[Range<usize>]) {
    match &mut node.value {
        NodeValue::Null => {}
        NodeValue::List(items) => items.iter_mut().for_each(|item| unmask(item, text, masks)),
        NodeValue::Map(pairs) => pairs
            .iter_mut()
            .for_each(|(_, value)| unmask(value, text, masks)),
        NodeValue::Scalar(value, quoting) => {
            let next = masks.get(masks.partition_point(|mask| mask.end <= node.range.start));
            if next.is_some_and(|mask| mask.start < node.range.end) {
                let between = if *quoting == Quoting::Bare { " " } else { "\n" };
                *value = text[node.range.clone()]
                    .lines()
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join(between);
                *quoting = Quoting::Literal;
            }
        }
    }
}
