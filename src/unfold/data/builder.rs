//! Builds a tree from any parser's events, within limits that keep later walks shallow and short.

use std::ops::Range;

use crate::model::{Fault, Node, NodeValue, Tree};

pub const DEEPEST: usize = 64;
const MOST_VALUES: usize = 1_000_000;

struct Open {
    is_map: bool,
    start: usize,
    /// A map's keys and values alternate.
    children: Vec<Node>,
}

/// Takes ranges in the text being parsed, which starts at `base` in the document.
pub struct Builder {
    base: usize,
    open: Vec<Open>,
    /// Levels opened below [`DEEPEST`]. What they hold is left out, and what follows them is not.
    skipped: usize,
    values: usize,
    tree: Tree,
}

impl Builder {
    pub fn new(base: usize) -> Self {
        Self {
            base,
            open: Vec::new(),
            skipped: 0,
            values: 0,
            tree: Tree::default(),
        }
    }

    pub fn depth(&self) -> usize {
        self.open.len() + self.skipped
    }

    pub fn is_full(&self) -> bool {
        self.values >= MOST_VALUES
    }

    /// Whether a key (`true`) or a value (`false`) comes next in a map.
    pub fn awaits_key(&self) -> Option<bool> {
        let open = self
            .open
            .last()
            .filter(|open| open.is_map && self.skipped == 0)?;
        Some(open.children.len() % 2 == 0)
    }

    /// The node that was completed last.
    pub fn latest(&self) -> Option<&Node> {
        let siblings = self
            .open
            .last()
            .map_or(&self.tree.roots, |open| &open.children);
        siblings.last().filter(|_| self.skipped == 0)
    }

    pub fn leaf(&mut self, value: NodeValue, range: Range<usize>) {
        self.add(Node {
            value,
            range: self.place(range),
        });
    }

    /// Adds a node that already has its place in the document.
    pub fn add(&mut self, node: Node) {
        if self.skipped > 0 {
            return;
        }
        self.values += 1;
        if self.values == MOST_VALUES {
            let at = node.range.start - self.base;
            self.past_limit(at..at, format!("it holds more than {MOST_VALUES} values"));
        }
        self.open
            .last_mut()
            .map_or(&mut self.tree.roots, |open| &mut open.children)
            .push(node);
    }

    pub fn open(&mut self, is_map: bool, start: usize) {
        if self.open.len() < DEEPEST {
            return self.open.push(Open {
                is_map,
                start,
                children: Vec::new(),
            });
        }
        if self.skipped == 0 {
            self.leaf(NodeValue::Null, start..start);
            self.past_limit(
                start..start,
                format!("it nests more than {DEEPEST} levels deep"),
            );
        }
        self.skipped += 1;
    }

    /// Without `end`, the collection ends with its last child.
    pub fn close(&mut self, end: Option<usize>) {
        if self.skipped > 0 {
            self.skipped -= 1;
            return;
        }
        let Some(Open {
            is_map,
            start,
            children,
        }) = self.open.pop()
        else {
            return;
        };
        let start = self.base + start;
        let end = end
            .map(|end| self.base + end)
            .or(children.iter().map(|child| child.range.end).max());
        let value = if is_map {
            NodeValue::Map(pair_up(children))
        } else {
            NodeValue::List(children)
        };
        self.add(Node {
            value,
            range: start..end.unwrap_or(start).max(start),
        });
    }

    pub fn fault(&mut self, range: Range<usize>, cause: impl Into<String>) {
        if self.tree.fault.is_none() {
            self.tree.fault = Some(Fault {
                range: self.place(range),
                cause: cause.into(),
                past_limit: false,
            });
        }
    }

    /// Outranks a syntax error, which could otherwise be planted to hide it.
    pub fn past_limit(&mut self, range: Range<usize>, cause: String) {
        if !self
            .tree
            .fault
            .as_ref()
            .is_some_and(|fault| fault.past_limit)
        {
            self.tree.fault = Some(Fault {
                range: self.place(range),
                cause,
                past_limit: true,
            });
        }
    }

    pub fn finish(mut self) -> Tree {
        self.skipped = 0;
        while !self.open.is_empty() {
            self.close(None);
        }
        self.tree
    }

    fn place(&self, range: Range<usize>) -> Range<usize> {
        self.base + range.start..self.base + range.end
    }
}

/// Also does YAML's `<<` merges, which the map's own keys override.
fn pair_up(children: Vec<Node>) -> Vec<(Node, Node)> {
    let (mut merged, mut own) = (Vec::new(), Vec::with_capacity(children.len() / 2));
    let mut children = children.into_iter();
    while let Some(key) = children.next() {
        let value = children.next().unwrap_or(Node {
            value: NodeValue::Null,
            range: key.range.end..key.range.end,
        });
        if key.text() != Some("<<") || !value.items().iter().all(Node::is_map) {
            own.push((key, value));
            continue;
        }
        let maps = match value.value {
            NodeValue::List(maps) => maps,
            _ => vec![value],
        };
        for map in maps {
            if let NodeValue::Map(pairs) = map.value {
                merged.extend(pairs);
            }
        }
    }
    if merged.is_empty() {
        return own;
    }
    merged.append(&mut own);
    merged
}
