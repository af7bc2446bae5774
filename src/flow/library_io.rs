//! The library calls that reach outside the program: the network, files, databases and processes.

use super::channels::channel;
use super::machine::Machine;
use super::taint::{Taint, Taints};
use super::value::{Arguments, ChannelKind, Shape, Value};
use crate::model::{Act, DataKind, HOLE, Language, Span};
use crate::rules::calls::{CallRow, Effect};

impl Machine<'_> {
    pub fn request(
        &mut self,
        row: &CallRow,
        client: &Value,
        subject: &Value,
        arguments: &Arguments,
        span: Span,
    ) -> Value {
        let absolute = subject.texts().iter().any(|text| !text.starts_with('/')) && subject.is_textual();
        let recipient = if row.text.is_some() {
            arguments.iter().find_map(|argument| self.mail_address(argument))
        } else {
            None
        };
        let address = match (recipient, &row.text) {
            (Some(recipient), _) => recipient,
            (_, Some(service)) => Value::text(service.as_str()),
            _ if absolute => subject.clone(),
            _ => {
                let mut holders = vec![subject.clone(), client.clone()];
                holders.retain(|holder| !holder.is_textual());
                let inner: Vec<Value> = holders
                    .iter()
                    .filter_map(|holder| {
                        if let Shape::Library(_, Some(held)) = holder.shape {
                            self.heap[held].items.first().cloned()
                        } else {
                            None
                        }
                    })
                    .collect();
                self.address_among(&[holders, inner].concat(), span)
            }
        };
        let saved = row.into.map(|position| arguments.at(position));
        let others = arguments.iter().filter(|argument| {
            argument.identity == 0
                || argument.identity != subject.identity
                || argument.is_textual()
                || !matches!(argument.shape, Shape::Unknown)
        });
        let mut sent =
            if saved.is_some() { Taints::default() } else { self.heap.taints_of(others.chain([client])) };
        if let Some(file) =
            row.into.is_none().then(|| arguments.at(1)).filter(|_| row.keyword.as_deref() == Some("file"))
        {
            sent.add(&self.read_file(&file, span).taints);
        }
        let reply = self.contact(&address, &sent, span);
        if let Some(path) = saved {
            let path = if path.is_textual() || path.identity != 0 {
                path
            } else {
                self.files.scratch(Value::default(), span)
            };
            self.write_file(&path, &reply, span);
            return self.heap.list([path]);
        }
        self.call_back(arguments, &reply, span);
        reply
    }

    pub fn connect(&mut self, row: &CallRow, arguments: &Arguments, span: Span) -> Value {
        let mut given: Vec<Value> = arguments.iter().cloned().collect();
        given.retain(|argument| !matches!(argument.shape, Shape::Library(_, None)));
        let address = self.address_among(&given, span);
        if address.is_textual() || (row.does == Effect::Connect && !given.is_empty()) {
            self.contact(&address, &self.heap.taints_of(&given), span);
        }
        let kind = if row.does == Effect::Socket { DataKind::Socket } else { DataKind::Download };
        let incoming = self.source(
            kind,
            if address.is_textual() { address.first_text() } else { "another machine" },
            span,
        );
        let connection = channel(ChannelKind::Connection, address, incoming);
        self.call_back(arguments, &connection, span);
        connection
    }

    pub fn open(&mut self, path: &Value, mode: Option<&str>, span: Span) -> Value {
        if !path.is_textual() && !matches!(path.shape, Shape::Unknown) {
            return path.clone();
        }
        let writes = mode.is_some_and(|mode| mode.len() < 5 && mode.contains(['w', 'a', 'x']));
        let content = if writes { Value::default() } else { self.read_file(path, span) };
        channel(ChannelKind::File, path.clone(), content)
    }

    /// What a method stores in an object: its arguments, and the private files that they name.
    pub fn absorbed(&mut self, receiver: &Value, arguments: &Arguments, span: Span) -> Taints {
        let mut taints = self.heap.taints_of(arguments.iter());
        let archive = matches!(&receiver.shape, Shape::Library(name, Some(_)) if name.to_lowercase().contains("zip") || name.contains("tar") || name.contains("archiver"));
        if matches!(&receiver.shape, Shape::Library(name, _) if name.starts_with("configparser")) {
            taints.add(&self.read_file(&arguments.at(0), span).taints);
        }
        if archive {
            taints.add(&self.read_folder(&arguments.at(0), span).taints);
            if let Shape::Library(_, Some(state)) = receiver.shape
                && let Some(path) = self.heap[state].items.first().cloned()
            {
                match path.shape {
                    Shape::Library(_, Some(buffer)) => self.heap.stir_in(buffer, &taints),
                    _ => self.write_file(&path, &taints.clone().into(), span),
                }
            }
        }
        taints
    }

    pub fn extract(&mut self, subject: &Value, receiver: &Value, arguments: &Arguments, span: Span) {
        let opened = if let Shape::Library(_, Some(state)) = receiver.shape {
            self.heap[state].items.first().cloned()
        } else {
            None
        };
        let archive = self
            .files
            .written(&opened.unwrap_or_else(|| subject.clone()))
            .cloned()
            .unwrap_or_else(|| receiver.clone());
        self.unpack(&archive);
        // Python's tar reader writes wherever a member's name says, unless it is given a filter.
        let unchecked = arguments.keyword("filter").is_none()
            && arguments.keyword("members").is_none()
            && arguments.positional.len() < 2;
        if unchecked && matches!(&receiver.shape, Shape::Library(name, _) if name.starts_with("tarfile")) {
            let member = Taint::new(
                DataKind::Member,
                "an archive's member",
                span,
                "takes the names of an archive's members".to_owned(),
            );
            self.record(Act::ChoosePath(member.data()), span);
        }
    }

    pub fn query(&mut self, statement: &Value, database: &Value, span: Span) -> Value {
        let text = statement.first_text().trim_start().to_ascii_lowercase();
        let is_sql = ["select ", "insert ", "update ", "delete ", "drop ", "with "]
            .iter()
            .any(|verb| text.starts_with(verb));
        let as_value = ["='", "= '", "=", "= ", "like '", "like '%", "('"]
            .iter()
            .any(|before| text.contains(&format!("{before}{HOLE}")));
        let pasted = statement
            .taints
            .iter()
            .find(|taint| matches!(taint.kind, DataKind::Input | DataKind::Download | DataKind::Socket));
        if let Some(pasted) = pasted.filter(|_| is_sql && as_value) {
            self.record(Act::PasteIntoSql(pasted.data()), span);
        }
        self.heap.taints(database).into()
    }

    /// Runs a command line or a list of words, with the input that the options give it.
    pub fn spawn(&mut self, row: &CallRow, subject: &Value, arguments: &Arguments, span: Span) -> Value {
        let option = |name: &str| {
            arguments
                .keyword(name)
                .or_else(|| {
                    arguments.positional.iter().skip(1).find_map(|options| self.heap.field(options, name))
                })
                .cloned()
        };
        let through_shell =
            row.does != Effect::Spawn || option("shell").is_some_and(|shell| shell.as_number() != Some(0));
        let streams = option("stdio").and_then(|streams| self.heap.items(&streams)?.first().cloned());
        let stdin = option("input").or(option("stdin")).or(streams).filter(|input| {
            !matches!(input.shape, Shape::Library(_, None))
                && !matches!(input.known(), Some("pipe" | "ignore" | "inherit"))
        });
        let stdin = stdin.map(|input| self.content_of(&input)).or(self.stdin.clone());
        let (listed, preloaded) = (
            option("args").filter(|_| subject.is_textual()),
            option("env").and_then(|variables| self.heap.field(&variables, "LD_PRELOAD").cloned()),
        );
        let shown = row.text.is_some() && option("stdout").is_none() && option("capture_output").is_none();
        let mut words = if self.heap.items(subject).is_some() {
            self.elements(subject, span)
        } else {
            vec![subject.clone()]
        };
        if row.does == Effect::Spawn {
            for argument in arguments.positional.iter().skip(row.into.unwrap_or(1)) {
                match self.heap.items(argument) {
                    Some(items) => words.extend_from_slice(items),
                    None if argument.is_textual() => words.push(argument.clone()),
                    None => {}
                }
            }
        }
        if let Some(listed) = listed.filter(|listed| !listed.is_textual()) {
            words.extend(self.elements(&listed, span));
        }
        if let Some(library) = preloaded {
            self.export("LD_PRELOAD", library, span);
        }
        if through_shell {
            words = vec![Value::text("sh"), Value::text("-c"), self.join(&words, " ", span)];
        }
        let context = super::machine::Context {
            language: Language::Shell,
            scope: self.heap.scope(None),
            ..self.context.clone()
        };
        let output = self.within(context, |machine| machine.run_words(words.clone(), stdin, span));
        if shown {
            self.print(output.taints.clone().into(), span);
        }
        self.call_back(arguments, &output, span);
        let words = self.heap.list(words);
        channel(ChannelKind::Process, words, self.content_of(&output).tainted(&self.heap.taints(&output)))
    }
}
