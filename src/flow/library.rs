//! Calls into libraries, by the calls table.

use super::channels::channel;
use super::heap::ContainerId;
use super::machine::Machine;
use super::taint::Taints;
use super::text::{basename, character_code, dirname};
use super::value::{Arguments, ChannelKind, Shape, Value};
use crate::model::form::Text;
use crate::model::{Act, DataKind, Language, Span};
use crate::rules::calls::{CallRow, Codec, Effect};
use crate::rules::commands::program_name;

/// Longer names are chains of calls on some client, which no row describes.
const LONGEST_NAME: usize = 96;
/// Stands for the function that settles a promise.
const RESOLVE: &str = "<resolve>";

/// The full name of a library's member.
pub fn dotted(library: &str, name: &str) -> String {
    [library, ".", name].concat()
}

impl Machine<'_> {
    /// A name that the code never binds: a built-in, or a library that a snippet takes for granted.
    pub fn global(&mut self, name: &Text, span: Span) -> Value {
        let opened = self.heap.chain(self.context.scope).flat_map(|scope| &self.heap[scope].opened);
        let calls = self.rules.calls();
        let member = opened
            .take(16)
            .map(|library| dotted(library, name))
            .find(|full| calls.exact(self.context.language, full).is_some());
        self.library(member.as_deref().unwrap_or(name), None, span)
    }

    /// The value of a library's name, without calling it.
    pub fn library(&mut self, name: &str, state: Option<ContainerId>, span: Span) -> Value {
        let name = name.trim_start_matches('.');
        let name = name.strip_suffix(".default").unwrap_or(name);
        let path = || &*self.opened.document(self.context.document).path;
        let Some(row) = self.rules.calls().exact(self.context.language, name) else {
            let own = if state.is_none() && name.contains('.') { self.own_module(name) } else { None };
            return own.unwrap_or_else(|| {
                Shape::Library(name[..name.floor_char_boundary(LONGEST_NAME)].into(), state).into()
            });
        };
        match (row.does, row.data, &row.text) {
            (Effect::Alias, _, Some(other)) => Shape::Library(other.as_str().into(), state).into(),
            (Effect::Holds, Some(DataKind::Input), _)
                if let Some(given) = self.heap.lookup(self.context.scope, "@") =>
            {
                self.heap.merge_all(self.heap.items(given).unwrap_or_default().to_vec())
            }
            (Effect::Holds, Some(kind), label) => Value {
                shape: Shape::Library(name.into(), None),
                ..self.source(kind, label.as_deref().unwrap_or(name), span)
            },
            (Effect::Constant, _, Some(text)) => Value::text(text.as_str()),
            (Effect::ThisFile, ..) => Value::text(path()),
            (Effect::ThisFolder, ..) => dirname(&Value::text(path())),
            _ => Shape::Library(name.into(), state).into(),
        }
    }

    pub fn call_library(&mut self, callee: &Value, name: &Text, arguments: &Arguments, span: Span) -> Value {
        if let (RESOLVE, Shape::Library(_, Some(settled))) = (&**name, &callee.shape) {
            self.heap.push(*settled, arguments.at(0));
            return Value::default();
        }
        let (calls, language) = (self.rules.calls(), self.context.language);
        if let Some(row) = calls.exact(language, name).or_else(|| calls.covering(language, name)) {
            return self.apply(row, callee, name, arguments, span);
        }
        // A library that is handed a key uses it; what it gives back is not the key.
        let given = self.heap.taints_of(arguments.iter().chain([callee]));
        let given =
            given.only(|taint| !matches!(taint.kind, DataKind::Key | DataKind::Environment)).partial();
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
        arguments.positional.iter().take(2).for_each(|argument| self.heap.push(state, cleaned(argument)));
        arguments
            .named
            .iter()
            .for_each(|(keyword, argument)| self.heap.set(state, keyword.clone(), cleaned(argument)));
        let shape = Shape::Library(name.clone(), Some(state));
        Value::from(shape)
            .tainted(&given)
            .tainted(&called_back.map(|result| self.heap.taints(&result)).unwrap_or_default())
    }

    /// Calls the functions that a library is handed: a thread's target with its `args`, others with the data.
    fn call_with_given(&mut self, arguments: &Arguments, given: &Taints, span: Span) -> Option<Value> {
        let handed = arguments.keyword("args").map(|list| self.elements(list, span));
        let handed = handed.or_else(|| {
            (matches!(arguments.at(0).shape, Shape::Function(_)) && arguments.positional.len() > 1)
                .then(|| arguments.positional[1..].to_vec())
        });
        let target = arguments.iter().find(|argument| matches!(argument.shape, Shape::Function(_))).cloned();
        match (handed, target) {
            (Some(handed), Some(target)) => Some(self.call(&target, &Arguments::of(handed), span)),
            _ => self.call_back(arguments, &given.clone().into(), span),
        }
    }

    /// Does what `row` says. `receiver` is the object for a method, else the function itself.
    pub fn apply(
        &mut self,
        row: &CallRow,
        receiver: &Value,
        name: &str,
        arguments: &Arguments,
        span: Span,
    ) -> Value {
        let position = usize::try_from(row.at).ok();
        let keyword = row.keyword.as_deref().and_then(|keyword| arguments.keyword(keyword));
        let subject = keyword
            .cloned()
            .unwrap_or_else(|| position.map_or_else(|| receiver.clone(), |position| arguments.at(position)));
        let next = arguments.at(position.map_or(0, |position| position + 1));
        let everything = || self.heap.taints_of(arguments.iter().chain([receiver]));
        let result = match row.does {
            Effect::Alias | Effect::Holds => everything().into(),
            Effect::Constant | Effect::ThisFile | Effect::ThisFolder => receiver.clone(),
            Effect::Source if arguments.positional.is_empty() || row.data != Some(DataKind::Clock) => self
                .source(
                    row.data.unwrap_or(DataKind::Input),
                    subject
                        .known()
                        .filter(|_| row.data == Some(DataKind::Key))
                        .or(row.text.as_deref())
                        .unwrap_or(name),
                    span,
                ),
            Effect::Source => Shape::Library(name.into(), Some(self.heap.holding(arguments))).into(),
            Effect::Variable => {
                let environment = self.source(DataKind::Environment, name, span);
                let found = self.index(&environment, &subject, span);
                self.heap.merge_all(
                    [found].into_iter().chain(Some(next).filter(|default| default.known() != Some(""))),
                )
            }
            Effect::Request => return self.request(row, receiver, &subject, arguments, span),
            Effect::Upload => {
                let content = if subject.is_textual() { self.read_file(&subject, span) } else { subject };
                let address = Value::text(row.text.as_deref().unwrap_or_default());
                self.contact(&address, &self.heap.taints_of(arguments.iter().chain([&content])), span)
            }
            Effect::Connect | Effect::Socket => return self.connect(row, arguments, span),
            Effect::Duplicate => {
                self.stdin = Some(self.content_of(&subject))
                    .filter(|input| input.taints.find(DataKind::Socket).is_some());
                Value::default()
            }
            Effect::Open => self.open(
                &subject,
                row.text.as_deref().or(arguments.keyword("mode").unwrap_or(&next).known()),
                span,
            ),
            Effect::Read => self.read_file(&subject, span),
            Effect::Write => return self.effect(|machine| machine.write_file(&subject, &next, span)),
            Effect::Copy => return self.effect(|machine| machine.copy_file(&subject, &next, span)),
            Effect::Link if position.is_none() => {
                return self.effect(|machine| machine.link_file(&next, &subject, span));
            }
            Effect::Link => return self.effect(|machine| machine.link_file(&subject, &next, span)),
            Effect::Delete | Effect::DeleteTree => {
                let recursive =
                    row.does == Effect::DeleteTree || self.heap.field(&next, "recursive").is_some();
                return self.effect(|machine| machine.delete(&subject, recursive, span));
            }
            Effect::List => self.list(&subject, Some(&next), span),
            Effect::Pack => {
                let folder = arguments
                    .keyword("root_dir")
                    .cloned()
                    .unwrap_or_else(|| arguments.at(row.into.unwrap_or(1)));
                let content = self.read_folder(&folder, span);
                let archives = Value::choice(
                    ["", ".zip", ".tar", ".tar.gz"]
                        .map(|ending| format!("{}{ending}", subject.first_text()).into()),
                );
                let archives = Value { identity: subject.identity, ..archives };
                self.write_file(&archives, &content, span);
                archives
            }
            Effect::Unpack => {
                return self.effect(|machine| machine.extract(&subject, receiver, arguments, span));
            }
            Effect::ChangeFolder => return self.effect(|machine| machine.change_folder(&subject)),
            Effect::Temporary => {
                let path = self.files.scratch(Value::default(), span);
                if row.text.is_some() { channel(ChannelKind::File, path.clone(), path) } else { path }
            }
            Effect::MaybeShell
                if !subject
                    .first_text()
                    .split(|c: char| c.is_whitespace() || c == ';')
                    .find(|word| !word.is_empty())
                    .is_some_and(|word| {
                        word.ends_with(".exe") || self.rules.is_program(&program_name(word))
                    }) =>
            {
                Value::default()
            }
            Effect::MaybeShell if row.data.is_some() => {
                let mut context = self.context.clone();
                context.setting.exposure = crate::model::Exposure::Inert;
                return self.within(context, |machine| machine.spawn(row, &subject, arguments, span));
            }
            // A `$` tag quotes what it is given.
            Effect::Shell if name.ends_with('$') => {
                let quoted =
                    Value { taints: subject.taints.only(|taint| taint.kind.is_private()), ..subject };
                return self.spawn(row, &quoted, arguments, span);
            }
            Effect::DecodeAndRun => {
                let code = self.decode(Codec::Base64, &subject, span);
                return self.effect(|machine| machine.execute(&code, Language::Shell, false, span));
            }
            Effect::Shell | Effect::MaybeShell | Effect::Spawn => {
                return self.spawn(row, &subject, arguments, span);
            }
            Effect::Evaluate => {
                let code = if name.ends_with("Function") {
                    arguments.positional.last().cloned().unwrap_or_default()
                } else {
                    subject
                };
                if matches!(code.shape, Shape::Function(_)) {
                    return self.call_with_given(arguments, &Taints::default(), span).unwrap_or_default();
                }
                return self.effect(|machine| machine.execute(&code, machine.context.language, true, span));
            }
            Effect::Include => {
                return self.effect(|machine| {
                    machine.run_file(&subject, Some(machine.context.language), &[], false, span)
                });
            }
            Effect::FetchAndRun => {
                return self
                    .effect(|machine| machine.run_file(&subject, Some(Language::Other), &[], false, span));
            }
            Effect::Mention => {
                return self.effect(|machine| {
                    machine.record(Act::Link { url: subject.first_text().to_owned() }, span)
                });
            }
            Effect::Deserialize => {
                let data =
                    self.heap.taints(self.files.written(&subject).unwrap_or(&self.content_of(&subject)));
                let safe = arguments.iter().any(|argument| matches!(&argument.shape, Shape::Library(loader, _) if loader.contains("Safe")));
                for taint in data.iter().filter(|taint| {
                    !safe && matches!(taint.kind, DataKind::Download | DataKind::Decoded | DataKind::Socket)
                }) {
                    self.record(Act::Deserialize(taint.data()), span);
                }
                data.into()
            }
            Effect::Sql => self.query(&subject, receiver, span),
            Effect::Import => match self.files.written(&subject).is_some() {
                true => {
                    return self.effect(|machine| {
                        machine.run_file(&subject, Some(machine.context.language), &[], false, span)
                    });
                }
                false => subject.known().map(|module| self.import(module, span)).unwrap_or_default(),
            },
            Effect::Attribute => self.index(&subject, &next, span),
            Effect::Decode => self.decode(row.codec.unwrap_or(Codec::Opaque), &subject, span),
            Effect::DecodeAsNamed => match next.known().and_then(super::codecs::named) {
                Some(codec) => self.decode(codec, &subject, span),
                None if self.heap.items(&subject).is_some() => self.characters(&[subject], span),
                None => self.content_of(&subject),
            },
            Effect::Characters => self.characters(&arguments.positional, span),
            Effect::CharacterCode => character_code(&subject),
            Effect::Map => {
                return self.for_each(&next, span, |machine, item| {
                    machine.call(&subject, &Arguments::of([item]), span)
                });
            }
            Effect::Promise => {
                let settled = self.heap.container();
                self.call(
                    &subject,
                    &Arguments::of([Shape::Library(RESOLVE.into(), Some(settled)).into()]),
                    span,
                );
                return self.heap.merge_all(self.heap[settled].items.clone());
            }
            Effect::Reverse => self.reversed(&subject, span),
            Effect::Same
                if matches!(subject.shape, Shape::Library(_, None)) && !subject.taints.is_empty() =>
            {
                subject.taints.into()
            }
            Effect::Same
                if arguments.named.is_empty() || position.is_none() || !arguments.positional.is_empty() =>
            {
                return subject;
            }
            Effect::Same => Shape::Container(self.heap.holding(arguments)).into(),
            Effect::Transform => {
                return self
                    .call_with_given(arguments, &self.heap.taints_of(arguments.iter()), span)
                    .map_or_else(Value::default, |result| self.heap.taints(&result).into())
                    .tainted(&self.heap.taints_of(arguments.iter().chain([receiver])));
            }
            Effect::Scrub => everything().scrubbed().into(),
            Effect::Select => everything().partial().into(),
            Effect::Clean => everything().only(|taint| taint.kind == DataKind::Clock).into(),
            Effect::Digest => everything().digested().into(),
            Effect::Encrypt => self.source(DataKind::Ciphertext, name, span).tainted(&everything()),
            Effect::Absorb => {
                let taints = self.absorbed(receiver, arguments, span);
                self.note_store(&taints.clone().into(), span);
                if let Shape::Library(_, Some(state)) | Shape::Container(state) = receiver.shape {
                    self.heap.stir_in(state, &taints);
                }
                return receiver.clone().tainted(&taints);
            }
            Effect::Pour => {
                return self.pour(&arguments.at(row.into.unwrap_or(1)), &subject, span).unwrap_or_default();
            }
            Effect::Print => {
                let line = self.join(&arguments.positional, " ", span);
                if arguments.keyword("file").and_then(|stream| self.pour(stream, &line, span)).is_none() {
                    self.print(line, span);
                }
                return Value::default();
            }
            Effect::JoinPath => self.join_path(&arguments.positional, span),
            Effect::Dirname => dirname(&subject),
            Effect::Basename => basename(&subject),
        };
        self.call_back(arguments, &result, span);
        result
    }

    fn effect(&mut self, act: impl FnOnce(&mut Self)) -> Value {
        act(self);
        Value::default()
    }
}
