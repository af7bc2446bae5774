//! A data file's strings and comments, as prose.

use std::ops::Range;

use super::file::ConfigFile;
use crate::model::{Format, FragmentKind, Node, NodeValue, Quoting};
use crate::unfold::joined::Joined;

/// Whether a string could say something. Text outside ASCII may have no spaces, or be invisible.
fn is_prose(text: &str) -> bool {
    text.trim().contains(char::is_whitespace)
        || text.contains("://")
        || !text.is_ascii() && text.len() > 8
}

fn scalars<'n>(node: &'n Node, into: &mut Vec<&'n Node>) {
    match &node.value {
        NodeValue::Null => {}
        NodeValue::Scalar(..) => into.push(node),
        NodeValue::List(items) => items.iter().for_each(|item| scalars(item, into)),
        NodeValue::Map(pairs) => pairs
            .iter()
            .flat_map(|(key, value)| [key, value])
            .for_each(|one| scalars(one, into)),
    }
}

impl ConfigFile<'_, '_> {
    /// Keeps all the strings below `node` from being read as prose.
    pub fn take_all(&mut self, node: &Node) {
        let mut all = Vec::new();
        scalars(node, &mut all);
        self.taken
            .extend(all.iter().map(|scalar| scalar.range.start));
    }

    /// Hands on the strings and comments in `within` that were not read as something else. Where the
    /// parser failed, all the text between the strings goes along too.
    pub fn prose(&mut self, roots: &[Node], within: Range<usize>, is_broken: bool) {
        let mut all = Vec::new();
        roots.iter().for_each(|root| scalars(root, &mut all));
        if is_broken {
            // Words outside quotes may be a sentence that the parser took apart.
            all.retain(|node| {
                !matches!(node.value, NodeValue::Scalar(_, Quoting::Bare))
                    || self.taken.contains(&node.range.start)
            });
        }
        all.sort_by_key(|node| node.range.start);
        let mut text = Joined::new(self.document);
        let mut done = within.start;
        for node in all {
            if node.range.start < done {
                continue;
            }
            self.between(done..node.range.start, is_broken, &mut text);
            done = node.range.end;
            if node.text().is_some_and(is_prose) && !self.taken.contains(&node.range.start) {
                text.push_value(node);
                text.end_paragraph();
            }
        }
        self.between(done..within.end.max(done), is_broken, &mut text);
        self.facts
            .fragments
            .extend(text.finish(FragmentKind::Text, &self.setting));
    }

    /// Takes the comments between two values. Their lines join up, as a sentence may run over several.
    fn between(&self, gap: Range<usize>, is_broken: bool, text: &mut Joined<'_>) {
        let sign = if self.document.format == Format::Json {
            '/'
        } else {
            '#'
        };
        let written = &self.document.text[gap.clone()];
        let start = if is_broken {
            written.find(char::is_alphanumeric)
        } else {
            written.find(sign)
        };
        let Some(start) = start.filter(|&start| is_prose(&written[start..])) else {
            return;
        };
        let mut at = gap.start + start;
        for line in written[start..].split_inclusive('\n') {
            let words = line.trim_start_matches([sign, '*', ' ', '\t']);
            text.push(words, at + line.len() - words.len());
            at += line.len();
        }
        text.end_paragraph();
    }
}
