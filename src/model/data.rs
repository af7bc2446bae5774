//! Structured text (YAML, JSON, TOML) as one tree that remembers its places.

use std::ops::Range;

/// How a scalar is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// As it stands, so that it may also be a number or a boolean.
    Bare,
    /// Between quotes or under a `|` or `>`, without backslash escapes.
    Literal,
    /// Between quotes, with backslash escapes.
    Escaped,
}

#[derive(Clone, Debug, Default)]
pub enum NodeValue {
    #[default]
    Null,
    Scalar(String, Quoting),
    List(Vec<Node>),
    /// Keys and values in the order written, repeated keys included.
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: NodeValue,
    /// Bytes of the document, quotes included. What an alias stands for keeps the anchor's place.
    pub range: Range<usize>,
}

impl Node {
    /// Any scalar, as text.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            NodeValue::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    /// A boolean in any of the spellings that hosts accept.
    pub fn flag(&self) -> Option<bool> {
        match self.text()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, NodeValue::Map(_))
    }

    /// A map's keys and values; none for anything else.
    pub fn pairs(&self) -> &[(Node, Node)] {
        match &self.value {
            NodeValue::Map(pairs) => pairs,
            _ => &[],
        }
    }

    /// A map's values, each with the text of its key.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = (&str, &Node)> {
        self.pairs()
            .iter()
            .filter_map(|(key, value)| Some((key.text()?, value)))
    }

    /// A list's items. Anything else but null counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            NodeValue::Null => &[],
            NodeValue::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The last value of `key`, which is the one that most parsers keep.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.fields()
            .rfind(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// Every value at a dotted path, in which `*` stands for any key and lists are stepped through.
    /// Of equal keys some parsers keep the first and some the last, so both are given.
    pub fn select(&self, path: &str) -> Vec<&Node> {
        path.split('.').fold(vec![self], |nodes, step| {
            let mut values = Vec::new();
            for map in nodes.into_iter().flat_map(Node::items) {
                let mut named = map
                    .fields()
                    .filter(|(key, _)| step == "*" || *key == step)
                    .map(|(_, value)| value);
                match step {
                    "*" => values.extend(named),
                    _ => values.extend(named.next().into_iter().chain(named.next_back())),
                }
            }
            values
        })
    }

    /// The items of every value at a dotted path.
    pub fn select_items(&self, path: &str) -> Vec<&Node> {
        self.select(path)
            .into_iter()
            .flat_map(Node::items)
            .collect()
    }

    /// Moves a tree that was parsed from a copy to its places in the document.
    pub fn relocate(&mut self, place: &impl Fn(&Range<usize>) -> Range<usize>) {
        self.range = place(&self.range);
        match &mut self.value {
            NodeValue::Null | NodeValue::Scalar(..) => {}
            NodeValue::List(items) => items.iter_mut().for_each(|item| item.relocate(place)),
            NodeValue::Map(pairs) => {
                pairs
                    .iter_mut()
                    .flat_map(|(key, value)| [key, value])
                    .for_each(|node| node.relocate(place));
            }
        }
    }
}

/// Why structured text is not what its format asks for.
#[derive(Clone, Debug)]
pub struct Fault {
    pub range: Range<usize>,
    pub cause: String,
    /// The text may be valid, but nests or expands further than is followed.
    pub past_limit: bool,
}

/// As much of a structured text as could be read.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// One for each YAML document, or each line of JSON Lines.
    pub roots: Vec<Node>,
    pub fault: Option<Fault>,
}

/// A way in which frontmatter departs from the form that every host reads.
#[derive(Clone, Debug)]
pub enum Lapse {
    /// Blank space before the opening `---`.
    LateOpening(Range<usize>),
    /// Blank space after a `---`.
    PaddedFence(Range<usize>),
    /// The opening `---`, which nothing closes.
    Unclosed(Range<usize>),
    /// A value that is only read once it is quoted.
    Unquoted(Range<usize>),
    Broken(Fault),
}

/// The YAML block that opens a Markdown file.
#[derive(Clone, Debug, Default)]
pub struct Frontmatter {
    /// Where the Markdown after the block starts; 0 without a block.
    pub body_start: usize,
    /// The YAML between the fences.
    pub block: Option<Range<usize>>,
    /// What a lenient host makes of the block.
    pub root: Node,
    pub lapses: Vec<Lapse>,
}

impl Frontmatter {
    /// A top-level field, when it is text.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.root.text_of(key)
    }

    /// A top-level field, from the start of its key to the end of its value.
    pub fn range(&self, key: &str) -> Option<Range<usize>> {
        let (key, value) = self
            .root
            .pairs()
            .iter()
            .rfind(|(name, _)| name.text() == Some(key))?;
        Some(key.range.start..value.range.end.max(key.range.end))
    }
}
