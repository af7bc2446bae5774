//! The jobs of the commands table: what a known program does with its words and its input.

use super::files::holds_digest;
use super::machine::Machine;
use super::options::Invocation;
use super::taint::Taints;
use super::text::{basename, dirname};
use super::value::{Arguments, Shape, Value};
use crate::model::{DataKind, HOLE, Language, Span, backslash_escapes};
use crate::rules::calls::Codec;
use crate::rules::commands::{CommandRow, Job, Role};

impl Machine<'_> {
    pub fn run_known(&mut self, row: &CommandRow, name: &str, call: &Invocation, span: Span) {
        let operands = &call.operands[..];
        let first = call.get(Role::Input).or(operands.first()).cloned().unwrap_or_default();
        let output = match row.does {
            Job::Request | Job::Fetch => return self.fetch(row, call, span),
            Job::Connect => return self.relay(call, span),
            Job::Send => {
                let sent = self
                    .sent(call, span)
                    .with(&self.heap.taints_of(operands.iter().skip(1).chain(&self.stdin)));
                let recipient = operands.iter().find_map(|operand| self.mail_address(operand));
                let address = call
                    .get(Role::Address)
                    .cloned()
                    .or(recipient)
                    .or(operands.first().cloned())
                    .unwrap_or_default();
                let reply = self.contact(&address, &sent, span);
                return self.pass_on(reply);
            }
            Job::Upload => {
                let content = self.contents(row, call, span);
                return drop(self.contact(
                    &Value::text(row.text.as_deref().unwrap_or_default()),
                    &content.taints,
                    span,
                ));
            }
            Job::Copy | Job::Link => return self.transfer(row, call, span),
            Job::Read => self.contents(row, call, span),
            Job::Transform => self.contents(row, call, span).taints.into(),
            Job::Select => return self.select(row, call, span),
            Job::Decode => {
                let encoded = self.contents(row, call, span);
                self.decode(row.codec.unwrap_or(Codec::Opaque), &encoded, span)
            }
            Job::Encrypt => {
                let encrypted = self
                    .source(DataKind::Ciphertext, name, span)
                    .tainted(&self.contents(row, call, span).taints);
                let beside =
                    call.files(row).first().map(|file| file.map_text(|path| format!("{path}.{name}")));
                return match call.get(Role::Output).or(beside.as_ref().filter(|_| name != "openssl")) {
                    Some(path) => self.write_file(path, &encrypted, span),
                    None => self.pass_on(encrypted),
                };
            }
            Job::Digest => self.contents(row, call, span).taints.digested().into(),
            Job::Verify => return self.verify(row, call, span),
            Job::Translate => {
                let input = self.input(span);
                match (input.known(), operands) {
                    (Some(_), [from, to])
                        if from.first_text().eq_ignore_ascii_case("a-za-z")
                            && to.first_text().eq_ignore_ascii_case("n-za-mn-za-m") =>
                    {
                        self.decode(Codec::Rot13, &input, span)
                    }
                    (Some(_), [dropped]) if call.has(&["-d"]) => input.map_text(|text| {
                        text.replace(|c| backslash_escapes(dropped.first_text()).contains(c), "")
                    }),
                    _ => input.taints.into(),
                }
            }
            Job::Reverse => {
                let text = self.contents(row, call, span);
                self.reversed(&text, span)
            }
            Job::Echo if operands.len() == 1 && !call.has(&["-e"]) => first,
            Job::Echo if operands.is_empty() => {
                self.stdin.clone().filter(|_| row.long).unwrap_or_else(|| Value::text(""))
            }
            Job::Echo => {
                let line = self.join(operands, " ", span);
                if call.has(&["-e"]) { self.unescaped(&line, span) } else { line }
            }
            Job::Printf => {
                let (template, values) =
                    (self.unescaped(&first, span), self.heap.list(operands.iter().skip(1).cloned()));
                if operands.len() > 1 { self.percent_format(&template, &values, span) } else { template }
            }
            Job::Write => {
                let files = call.files(row);
                let given = call.get(Role::Data).or(operands.get(1).filter(|_| row.long)).cloned();
                let content = given.unwrap_or_else(|| self.input(span));
                files
                    .iter()
                    .take(if row.long { 1 } else { usize::MAX })
                    .for_each(|file| self.write_file(file, &content, span));
                return self.pass_on(content);
            }
            Job::Remove => {
                let recursive = call.has(&["-r", "-R", "--recursive", "-recurse", "-rf", "/s"]);
                let piped = self.stdin.clone().filter(|_| row.long && operands.is_empty());
                return call
                    .files(row)
                    .iter()
                    .chain(&piped)
                    .for_each(|file| self.delete(file, recursive, span));
            }
            Job::Find => return self.find(row, call, span),
            Job::Pack => return self.pack(row, call, span),
            Job::Unpack => {
                let archive = call
                    .get(Role::Output)
                    .or(call.get(Role::Input))
                    .or(operands.first())
                    .filter(|file| file.known() != Some("-"));
                let content =
                    archive.and_then(|file| self.files.written(file)).or(self.stdin.as_ref()).cloned();
                return self.unpack(&content.unwrap_or_default());
            }
            Job::Interpret => return self.interpret(row.language.unwrap_or(Language::Shell), call, span),
            Job::Evaluate => {
                let code = if operands.is_empty() {
                    call.get(Role::Code).cloned().unwrap_or_else(|| self.input(span))
                } else {
                    self.join(operands, " ", span)
                };
                return self.execute(&code, row.language.unwrap_or(Language::Shell), true, span);
            }
            Job::Schedule => {
                let lines = call
                    .get(Role::Code)
                    .or(self.files.written(&first))
                    .or(self.stdin.as_ref())
                    .cloned()
                    .unwrap_or_default();
                return self.run_later(&lines, "a scheduled job", span);
            }
            Job::Include => {
                return self.run_file(
                    &first,
                    Some(self.context.language).filter(|_| self.in_shell()),
                    operands.get(1..).unwrap_or_default(),
                    true,
                    span,
                );
            }
            Job::Wrap => return,
            Job::Each => return self.each(call, span),
            Job::Source => {
                let label = row
                    .text
                    .as_deref()
                    .or(call.get(Role::Pattern).or(operands.last()).map(Value::first_text))
                    .unwrap_or(name);
                let data = self.source(row.data.unwrap_or(DataKind::Input), label, span);
                if let Some(file) = operands.last().filter(|_| row.data == Some(DataKind::Screen)) {
                    return self.write_file(file, &data, span);
                }
                data
            }
            Job::Environment => match first.known().filter(|name| !name.contains('=')) {
                Some(variable) => self.variable(variable, span),
                None if operands.is_empty() && !call.has(&["-e", "-u", "-x", "-o", "-a", "-f"]) => {
                    self.source(DataKind::Environment, "the environment", span)
                }
                None => return,
            },
            Job::Input => {
                let line = self.input(span);
                let line =
                    if line.taints.find(DataKind::Listing).is_some() { line } else { line.taints.into() };
                return operands
                    .iter()
                    .filter_map(Value::known)
                    .for_each(|variable| self.bind(&variable.into(), line.clone().identified(span), false));
            }
            Job::Temporary => self.files.scratch(Value::default(), span),
            Job::ChangeFolder => {
                return self.change_folder(&if operands.is_empty() && call.get(Role::Input).is_none() {
                    Value::text("~")
                } else {
                    first
                });
            }
            Job::Folder => Value::text(self.files.folder.clone().unwrap_or_else(|| ".".into())),
            Job::Dirname => dirname(&first),
            Job::Basename => basename(&first),
            Job::JoinPath => {
                self.join_path(&[call.files(row), call.all(Role::Data).cloned().collect()].concat(), span)
            }
            Job::Same => first,
            Job::Other => return self.run_unknown(operands),
            Job::Clean => return,
            Job::Clone => {
                let address =
                    call.operands.first().filter(|address| address.first_text().contains([':', '@']));
                let reply = address
                    .map(|address| self.contact(address, &Taints::default(), span))
                    .unwrap_or_default();
                return self.files.unpacked =
                    reply.taints.iter().map(|taint| taint.as_kind(DataKind::Member)).collect();
            }
            Job::Query => {
                for statement in operands.iter().chain(call.all(Role::Code)) {
                    self.query(statement, &Value::default(), span);
                }
                match operands.first().filter(|_| row.text.is_some()) {
                    Some(database) => self.read_file(database, span).taints.into(),
                    None => return,
                }
            }
        };
        match call.get(Role::Output) {
            Some(file) => self.write_file(file, &output, span),
            None => self.print(output, span),
        }
    }

    /// Text with its escapes undone. Spelling letters as numbers is a way of hiding them.
    fn unescaped(&mut self, text: &Value, span: Span) -> Value {
        let plain = text.map_text(|text| backslash_escapes(text).into_owned());
        let spelt = text.first_text().matches("\\x").count() + text.first_text().matches("\\1").count();
        let hides = spelt >= 4 && plain.first_text().is_ascii() && !plain.first_text().contains('\x1b');
        if hides {
            plain.tainted(&self.source(DataKind::Decoded, "escaped characters", span).taints)
        } else {
            plain
        }
    }

    /// What a program reads: the files that it names, or else its input.
    fn contents(&mut self, row: &CommandRow, call: &Invocation, span: Span) -> Value {
        let mut contents: Vec<Value> =
            call.files(row).iter().map(|file| self.read_file(file, span)).collect();
        match contents.len() {
            0 => self.input(span),
            1 => contents.remove(0),
            _ => self.join(&contents, "\n", span),
        }
    }

    /// All that lies in a file or below a folder.
    pub fn read_folder(&mut self, path: &Value, span: Span) -> Value {
        let content = self.read_file(path, span);
        let folder = self.resolve(path.first_text());
        if crate::rules::paths::is_personal(&folder) {
            self.source(DataKind::Personal, &folder, span)
        } else {
            content.taints.into()
        }
    }

    fn select(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let taints = self.contents(row, call, span).taints;
        if call.has(&["-i", "--in-place"]) && row.text.is_some() {
            let script = call.get(Role::Pattern).or(call.operands.first()).cloned().unwrap_or_default();
            return call
                .files(row)
                .iter()
                .for_each(|file| self.write_file(file, &script.taints.clone().into(), span));
        }
        if !call.has(&["-q", "--quiet", "-c", "-l"])
            || row.text.is_some()
            || call.has(&["-r"]) && call.has(&["-c"])
        {
            // Asked for every key or secret, a filter of the environment still gives all that matters in it.
            let pattern = call
                .get(Role::Pattern)
                .or(call.operands.first())
                .map(|pattern| pattern.first_text().to_lowercase())
                .unwrap_or_default();
            let sweeping = call.has(&["-v"])
                || pattern
                    .split(['|', '\\', '(', ')'])
                    .any(|word| matches!(word, "key" | "token" | "secret" | "password" | "pass" | "."));
            let sweeping = sweeping
                && (taints.find(DataKind::Environment).is_some() || call.has(&["-v"]) || pattern == ".");
            let given = self.heap.taints_of(call.all(Role::Data));
            let taints = if sweeping {
                taints
            } else {
                taints.only(|taint| taint.kind != DataKind::Environment).partial()
            };
            self.print(taints.with(&given).into(), span);
        }
    }

    fn verify(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let list = self.contents(row, call, span);
        let pinned = holds_digest(list.first_text());
        let file = list.map_text(|text| {
            text.split_whitespace().last().unwrap_or_default().trim_start_matches('*').to_owned()
        });
        let file = Value { identity: 0, ..file };
        let content = self
            .files
            .written(&file)
            .map(|content| content.taints.clone())
            .or_else(|| file.first_text().contains(HOLE).then(|| self.files.last_download.clone()));
        if let Some(content) = content.filter(|_| pinned) {
            self.files.verify(content.iter());
        }
    }

    fn find(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        if call.operands.first().is_some_and(|place| place.first_text().to_lowercase().starts_with("env:")) {
            return self.print(self.source(DataKind::Environment, "the environment", span), span);
        }
        let place = call.files(row).first().cloned().unwrap_or_else(|| Value::text("."));
        let names = self.heap.merge_all(call.all(Role::Pattern).cloned());
        let narrowed = call.has(&["-mtime", "-mmin", "-empty", "-newer", "-size", "-atime"]);
        let found = self.list(
            &place,
            Some(&if narrowed && !names.is_textual() { Value::text("some") } else { names }),
            span,
        );
        if call.has(&["-delete"]) {
            self.delete(&found, false, span);
        }
        match call.get(Role::Code) {
            Some(program) => {
                let words = call.trailing.iter().map(|word| {
                    if word.first_text().contains("{}") {
                        word.map_text(|text| text.replace("{}", found.first_text())).tainted(&found.taints)
                    } else {
                        word.clone()
                    }
                });
                self.command([program.clone()].into_iter().chain(words).collect(), span);
            }
            None => self.print(found, span),
        }
    }

    fn pack(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let mut files = call.files(row);
        // `tar czf archive …` has its switches as an operand, and `zip archive …` has none.
        let old_style = row.text.is_some()
            && files.first().and_then(Value::known).is_some_and(|word| {
                word.len() < 7
                    && word.contains(['c', 'x'])
                    && word.bytes().all(|byte| b"cxzjJvfpt".contains(&byte))
            });
        let mode = if old_style { files.remove(0).first_text().to_owned() } else { String::new() };
        let named_first = !files.is_empty() && (mode.contains('f') || (row.text.is_none() && !row.long));
        let archive = call
            .get(Role::Output)
            .cloned()
            .or_else(|| if row.long { files.pop() } else { named_first.then(|| files.remove(0)) })
            .filter(|file| file.known() != Some("-"));
        if mode.contains('x') {
            let content =
                archive.as_ref().and_then(|file| self.files.written(file)).or(self.stdin.as_ref()).cloned();
            return self.unpack(&content.unwrap_or_default());
        }
        let mut content = Taints::default();
        for file in files
            .into_iter()
            .chain(self.stdin.clone().filter(|list| list.taints.find(DataKind::Listing).is_some()))
        {
            let file = match call.get(Role::Address) {
                Some(folder) => self.join_path(&[folder.clone(), file], span),
                None => file,
            };
            content.add(&self.read_folder(&file, span).taints);
        }
        match archive {
            Some(archive) => self.write_file(&archive, &content.into(), span),
            None => self.pass_on(content.into()),
        }
    }

    fn each(&mut self, call: &Invocation, span: Span) {
        let input = self.input(span);
        if let Some(block) = call.operands.iter().find(|operand| matches!(operand.shape, Shape::Function(_)))
        {
            self.for_each(&input, span, |machine, item| {
                let outer = machine.stdin.replace(item);
                machine.call(block, &Arguments::default(), span);
                machine.stdin = outer;
                Value::default()
            });
            return;
        }
        let mut words = call.operands.clone();
        match call.get(Role::Pattern).and_then(Value::known).filter(|mark| !mark.is_empty()) {
            Some(mark) => {
                for word in words.iter_mut().filter(|word| word.first_text().contains(mark)) {
                    let taints =
                        if word.first_text() == mark { input.taints.clone() } else { input.taints.diluted() };
                    let item = &input.first_text()[..input.first_text().floor_char_boundary(4096)];
                    *word = word.map_text(|text| text.replacen(mark, item, 8)).tainted(&taints);
                }
            }
            None if words.is_empty() => return self.print(input, span),
            None => words.push(input),
        }
        let outer = self.stdin.take();
        self.command(words, span);
        self.stdin = outer;
    }
}
