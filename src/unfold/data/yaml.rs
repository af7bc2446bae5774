//! YAML, with aliases expanded up to a budget.

use rustc_hash::FxHashMap;
use serde_saphyr::granit_parser::{ErrorKind, Event, Options, Parser, ScalarStyle, StructureStyle};

use super::builder::{Builder, DEEPEST};
use crate::model::{Node, NodeValue, Quoting, Tree};

/// Bytes that anchors and aliases may copy, beyond a few times the text's own size.
const COPY_BUDGET: usize = 1 << 20;

struct Anchored {
    node: Node,
    bytes: usize,
    height: usize,
}

struct Anchors {
    by_id: FxHashMap<usize, Anchored>,
    budget: usize,
}

pub fn parse(text: &str, mut builder: Builder) -> Tree {
    let mut anchors = Anchors {
        by_id: FxHashMap::default(),
        budget: COPY_BUDGET + 8 * text.len(),
    };
    let mut open = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = match event {
            Ok(event) => event,
            Err(error) => {
                let at = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
                match error.kind() {
                    ErrorKind::RecursionLimitExceeded => builder.past_limit(at..at, error.info()),
                    _ => builder.fault(at..at, error.info()),
                }
                break;
            }
        };
        let range = span.byte_range().unwrap_or(0..0);
        match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let value = match style {
                    ScalarStyle::Plain { .. }
                        if matches!(&*value, "" | "~" | "null" | "Null" | "NULL") =>
                    {
                        NodeValue::Null
                    }
                    ScalarStyle::Plain { .. } => {
                        NodeValue::Scalar(value.into_owned(), Quoting::Bare)
                    }
                    ScalarStyle::DoubleQuoted { .. } => {
                        NodeValue::Scalar(value.into_owned(), Quoting::Escaped)
                    }
                    _ => NodeValue::Scalar(value.into_owned(), Quoting::Literal),
                };
                let written = text.get(range.clone()).unwrap_or_default().trim_end();
                builder.leaf(value, range.start..range.start + written.len());
                anchors.remember(anchor_id, &builder);
            }
            Event::SequenceStart {
                style, anchor_id, ..
            }
            | Event::MappingStart {
                style, anchor_id, ..
            } => {
                builder.open(matches!(event, Event::MappingStart { .. }), range.start);
                open.push((anchor_id, matches!(style, StructureStyle::Flow)));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (anchor_id, bracketed) = open.pop().unwrap_or_default();
                builder.close(bracketed.then_some(range.end));
                anchors.remember(anchor_id, &builder);
            }
            Event::Alias { anchor_id, .. } => match anchors.copy(anchor_id, builder.depth()) {
                Some(node) => builder.add(node),
                None => {
                    builder.leaf(NodeValue::Null, range.clone());
                    builder.past_limit(range, "its aliases expand too far".to_owned());
                }
            },
            _ => {}
        }
        if builder.is_full() {
            break;
        }
    }
    builder.finish()
}

/// Whether `text` is YAML, given that its anchors may stand elsewhere.
pub fn is_valid(text: &str) -> bool {
    let mut options = Options::default();
    options.emit_unresolved_aliases = true;
    Parser::new_from_str_with_options(text, options).all(|event| event.is_ok())
}

impl Anchors {
    fn remember(&mut self, id: usize, builder: &Builder) {
        let Some(node) = builder.latest().filter(|_| id != 0 && self.budget > 0) else {
            return;
        };
        let (bytes, height) = measure(node);
        self.budget = self.budget.saturating_sub(bytes);
        self.by_id.insert(
            id,
            Anchored {
                node: node.clone(),
                bytes,
                height,
            },
        );
    }

    fn copy(&mut self, id: usize, depth: usize) -> Option<Node> {
        let anchored = self
            .by_id
            .get(&id)
            .filter(|anchored| depth + anchored.height <= DEEPEST)?;
        self.budget = self.budget.checked_sub(anchored.bytes)?;
        Some(anchored.node.clone())
    }
}

/// A node's size in memory, and its height.
fn measure(node: &Node) -> (usize, usize) {
    let over = |children: &mut dyn Iterator<Item = &Node>| {
        children
            .map(measure)
            .fold((0, 1), |(bytes, height), child| {
                (bytes + child.0, height.max(child.1 + 1))
            })
    };
    let (bytes, height) = match &node.value {
        NodeValue::Null => (0, 0),
        NodeValue::Scalar(text, _) => (text.len(), 0),
        NodeValue::List(items) => over(&mut items.iter()),
        NodeValue::Map(pairs) => over(&mut pairs.iter().flat_map(|(key, value)| [key, value])),
    };
    (bytes + size_of::<Node>(), height)
}
