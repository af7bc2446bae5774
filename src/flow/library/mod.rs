//! Calls into libraries, by the calls table.

mod effects;
mod files;
mod network;
mod processes;

use crate::flow::machine::Machine;
use crate::flow::state::heap::ContainerId;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{Arguments, Value, ValueKind};
use crate::flow::world::paths::dirname;
use crate::model::form::Text;
use crate::model::{DataKind, Span};
use crate::rules::calls::{CallRow, Effect};

/// Longer names are chains of calls on some client, which no row describes.
const LONGEST_NAME: usize = 96;
/// Stands for the function that settles a promise.
const RESOLVE: &str = "<resolve>";

/// A call that a row of the table describes.
struct Call<'c> {
    row: &'c CallRow,
    /// The object for a method, else the function itself.
    receiver: &'c Value,
    name: &'c str,
    arguments: &'c Arguments,
    /// The argument that the row picks, and the one after it.
    subject: &'c Value,
    next: &'c Value,
    span: Span,
}

/// The full name of a library's member.
pub fn dotted(library: &str, name: &str) -> String {
    [library, ".", name].concat()
}

impl Machine<'_> {
    /// A name that the code never binds: a built-in, or a library that a snippet takes for granted.
    pub(super) fn global(&mut self, name: &Text, span: Span) -> Value {
        let opened = self
            .heap
            .chain(self.context.scope)
            .flat_map(|scope| &self.heap[scope].opened);
        let calls = self.rules.calls();
        self.meter.count(opened.clone().count());
        let member = opened
            .map(|library| dotted(library, name))
            .find(|full| calls.exact(self.context.language, full).is_some());
        self.library(member.as_deref().unwrap_or(name), None, span)
    }

    /// The value of a library's name, without calling it.
    pub(super) fn library(&mut self, name: &str, state: Option<ContainerId>, span: Span) -> Value {
        let name = name.trim_start_matches('.');
        let name = name.strip_suffix(".default").unwrap_or(name);
        let path = || &*self.opened.document(self.context.document).path;
        let Some(row) = self.rules.calls().exact(self.context.language, name) else {
            let own = if state.is_none() && name.contains('.') {
                self.own_module(name)
            } else {
                None
            };
            return own.unwrap_or_else(|| {
                ValueKind::Library(name[..name.floor_char_boundary(LONGEST_NAME)].into(), state)
                    .into()
            });
        };
        match (row.does, row.data, &row.text) {
            (Effect::Alias, _, Some(other)) => {
                ValueKind::Library(other.as_str().into(), state).into()
            }
            (Effect::Holds, Some(DataKind::Input), _)
                if let Some(given) = self.heap.lookup(self.context.scope, "@") =>
            {
                let given = self.heap.items(given).unwrap_or_default().to_vec();
                self.heap.merge_all(given)
            }
            (Effect::Holds, Some(kind), label) => Value {
                kind: ValueKind::Library(name.into(), None),
                ..self.source(kind, label.as_deref().unwrap_or(name), span)
            },
            (Effect::Constant, _, Some(text)) => Value::text(text.as_str()),
            (Effect::ThisFile, ..) => Value::text(path()),
            (Effect::ThisFolder, ..) => dirname(&Value::text(path())),
            _ => ValueKind::Library(name.into(), state).into(),
        }
    }

    pub(super) fn call_library(
        &mut self,
        callee: &Value,
        name: &Text,
        arguments: &Arguments,
        span: Span,
    ) -> Value {
        if let (RESOLVE, ValueKind::Library(_, Some(settled))) = (&**name, &callee.kind) {
            self.heap.push(*settled, arguments.at(0));
            return Value::default();
        }
        let (calls, language) = (self.rules.calls(), self.context.language);
        if let Some(row) = calls
            .exact(language, name)
            .or_else(|| calls.covering(language, name))
        {
            return self.apply(row, callee, name, arguments, span);
        }
        // A library that is handed a key uses it; what it gives back is not the key.
        let given = self.heap.taints_of(arguments.iter().chain([callee]));
        let given = given
            .only(|taint| !matches!(taint.kind, DataKind::Key | DataKind::Environment))
            .partial();
        let given = given.with(&self.named_files(arguments.iter(), span));
        let called_back = self.call_with_given(arguments, &given, span);
        let state = self.heap.container();
        let keeps = calls.knows(language, name.split('.').next().unwrap_or(name));
        let cleaned = |value: &Value| {
            if keeps || value.taints.is_empty() && value.is_textual() {
                value.clone()
            } else {
                Value::default()
            }
        };
        arguments
            .positional
            .iter()
            .take(2)
            .for_each(|argument| self.heap.push(state, cleaned(argument)));
        arguments.named.iter().for_each(|(keyword, argument)| {
            self.heap.set(state, keyword.clone(), cleaned(argument))
        });
        let kind = ValueKind::Library(name.clone(), Some(state));
        Value::from(kind).tainted(&given).tainted(
            &called_back
                .map(|result| self.heap.taints(&result))
                .unwrap_or_default(),
        )
    }

    /// Calls the functions that a library is handed: a thread's target with its `args`, others with the data.
    fn call_with_given(
        &mut self,
        arguments: &Arguments,
        given: &Taints,
        span: Span,
    ) -> Option<Value> {
        let handed = arguments
            .keyword("args")
            .map(|list| self.elements(list, span));
        let handed = handed.or_else(|| {
            (matches!(arguments.at(0).kind, ValueKind::Function(_))
                && arguments.positional.len() > 1)
                .then(|| arguments.positional[1..].to_vec())
        });
        let target = arguments
            .iter()
            .find(|argument| matches!(argument.kind, ValueKind::Function(_)))
            .cloned();
        match (handed, target) {
            (Some(handed), Some(target)) => {
                Some(self.optionally(|machine| machine.call(&target, &Arguments::of(handed), span)))
            }
            _ => self.call_back(arguments, &given.clone().into(), span),
        }
    }
}
