//! Paths as values.

use crate::flow::machine::Machine;
use crate::flow::state::value::Value;
use crate::model::{DataKind, HOLE, Span};
use crate::rules::paths::normalise;

impl Machine<'_> {
    /// The path of the running script.
    pub(in crate::flow) fn this_file(&self, span: Span) -> Value {
        Value::text(&*self.opened.document(self.context.document).path)
            .tainted(&self.source(DataKind::OwnFolder, "", span).taints)
    }

    pub(in crate::flow) fn join_path(&mut self, parts: &[Value], span: Span) -> Value {
        let restarts = |part: &Value| {
            self.semantics().root_restarts_path
                && part.known().is_some_and(|text| text.starts_with('/'))
        };
        // An empty first part adds nothing, where a shell's would make the path absolute.
        let empty = parts
            .iter()
            .take_while(|part| part.known() == Some("") && part.taints.is_empty())
            .count();
        let start = parts
            .iter()
            .rposition(restarts)
            .unwrap_or(empty.min(parts.len().saturating_sub(1)));
        let path = self.join(&parts[start..], "/", span);
        if parts.len() == 1 {
            Value {
                identity: parts[0].identity,
                ..path
            }
        } else {
            path
        }
    }

    pub(in crate::flow) fn path_attribute(&mut self, path: &Value, name: &str) -> Option<Value> {
        Some(match name {
            "parent" => dirname(path),
            "name" | "stem" => basename(path),
            "parents" => {
                let parents: Vec<Value> =
                    std::iter::successors(Some(dirname(path)), |path| Some(dirname(path)))
                        .take(16)
                        .collect();
                self.heap.list(parents)
            }
            "path" | "pathname" | "fullname" | "href" => path.clone(),
            _ => return None,
        })
    }
}

pub fn dirname(path: &Value) -> Value {
    path.map_text(|text| match normalise(&format!("{text}/..")) {
        _ if text.is_empty() => HOLE.to_string(),
        _ if text.ends_with(HOLE) || text.contains("://") => text
            .rsplit_once('/')
            .map_or(HOLE.to_string(), |(folder, _)| folder.to_owned()),
        folder if folder.is_empty() => ".".to_owned(),
        folder => folder,
    })
}

/// A bare name cannot lead out of a folder, so outside input in it no longer decides a path.
pub fn basename(path: &Value) -> Value {
    let name = path.map_text(
        |text| match text.rsplit(['/', '\\']).next().unwrap_or(text) {
            "." | ".." | "~" => HOLE.to_string(),
            name => name.to_owned(),
        },
    );
    Value {
        taints: name.taints.sanitized().embedded(),
        ..name
    }
}
