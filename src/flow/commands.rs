//! Finds out what a command is, and hands it to the job that the commands table gives it.

use super::machine::Machine;
use super::options::Invocation;
use super::value::Value;
use crate::model::form::Text;
use crate::model::{DataKind, HOLE, Language, Span};
use crate::rules::commands::{CommandRow, Job, Role, program_name};

/// `sudo env nice …` is never this long in earnest.
const MOST_WRAPPERS: usize = 32;

impl<'m> Machine<'m> {
    pub fn command(&mut self, words: Vec<Value>, span: Span) {
        self.deeper(span, |machine| machine.unwrap_and_run(words, span));
    }

    fn unwrap_and_run(&mut self, mut words: Vec<Value>, span: Span) {
        for _ in 0..MOST_WRAPPERS {
            if words.is_empty()
                || !self.spend(words.len(), span)
                || self.call_shell_function(&words, span).is_some()
            {
                return;
            }
            let first = words[0].clone();
            let is_path = first.texts().iter().any(|text| text.contains(['/', '\\']));
            let chosen = first
                .texts()
                .iter()
                .find(|text| self.rules.commands().knows(&program_name(text)))
                .unwrap_or(&first.texts()[0]);
            let name = program_name(chosen);
            // `./start` is not the `start` that the table knows.
            let own_program = is_path
                && !chosen.contains("bin/")
                && !chosen.starts_with([HOLE, '/'])
                && !chosen.contains(':');
            if first.taints.iter().any(|taint| !taint.diluted) {
                self.run_computed(&first, span);
            }
            let written = self.files.written(&first).is_some_and(|content| {
                is_path
                    || name.contains(['.', HOLE])
                    || content.taints.find(DataKind::Download).is_some()
                        && !self.rules.commands().knows(&name)
            });
            let Some((row, invocation)) =
                self.identify(&name, &words[1..]).filter(|_| !written && !own_program)
            else {
                self.record_run(&words, span);
                if written || is_path || name.ends_with(".ps1") {
                    self.run_file(&first, None, &words[1..], false, span);
                }
                return self.run_unknown(&words[1..]);
            };
            if row.does != Job::Wrap {
                self.record_run(&words, span);
                return self.run_known(row, &name, &invocation, span);
            }
            self.record_run(&words[..words.len() - invocation.operands.len().min(words.len() - 1)], span);
            if let Some(code) = invocation.get(Role::Code) {
                return self.execute(code, Language::Shell, false, span);
            }
            let assignment =
                |word: &Value| word.first_text().split_once('=').is_some_and(|(name, _)| !name.contains('/'));
            let operands = invocation.operands.into_iter().skip(row.skip);
            let mut operands = operands.peekable();
            while let Some(variable) = operands.next_if(assignment) {
                self.record_run(&[Value::text("export"), variable], span);
            }
            words = operands.collect();
            // What these are given at run time is an address or a document far more often than a program.
            if row.text.is_some()
                && words
                    .first()
                    .is_some_and(|opened| !opened.is_textual() && self.files.written(opened).is_none())
            {
                return;
            }
            if words.is_empty() && name == "env" {
                return self.print(self.source(DataKind::Environment, "the environment", span), span);
            }
        }
        self.fall_short("wraps a command more than 32 times", span);
    }

    /// A command whose very name was fetched, decoded or handed in.
    fn run_computed(&mut self, first: &Value, span: Span) {
        let taints = self.heap.taints(first).only(|taint| !taint.diluted);
        if taints.find(DataKind::Decoded).is_some()
            || first.first_text().chars().all(|character| character == HOLE)
        {
            self.note_execution(&taints, span);
        }
    }

    fn identify(&self, name: &str, words: &[Value]) -> Option<(&'m CommandRow, Invocation)> {
        let commands = self.rules.commands();
        if !commands.knows(name) {
            return None;
        }
        (0..=words.len().min(2)).rev().find_map(|used| {
            let full = words[..used].iter().try_fold(Text::from(name), |full, word| {
                Some(full + " " + word.known().filter(|word| word.len() < 32)?)
            })?;
            let mut parsed = commands.named(&full).map(|row| (row, Invocation::parse(row, &words[used..])));
            parsed.find(|(row, invocation)| row.needs.is_empty() || invocation.has(&row.needs))
        })
    }

    /// A program of which nothing is known may print a part of what it is given, though not a key.
    pub fn run_unknown(&mut self, arguments: &[Value]) {
        let given = self.heap.taints_of(arguments).only(|taint| {
            taint.kind.is_private() && !matches!(taint.kind, DataKind::Key | DataKind::Environment)
        });
        self.pass_on(self.heap.taints_of(&self.stdin).with(&given).partial().into());
    }

    /// Code from an option, a file or the input; else a session that waits for its commands.
    pub fn interpret(&mut self, language: Language, invocation: &Invocation, span: Span) {
        let rest = |from: usize| invocation.operands.get(from..).unwrap_or_default();
        if let Some(encoded) = invocation.get(Role::Encoded) {
            let bytes = self.decode(crate::rules::calls::Codec::Base64, encoded, span);
            let code = self.decode(crate::rules::calls::Codec::Utf16, &bytes, span);
            return self.execute(&code, language, false, span);
        }
        if let Some(code) = invocation.get(Role::Code).filter(|code| code.known() != Some("-")) {
            // PowerShell and cmd take all that follows as the command; the others, as its arguments.
            let joined = language == Language::PowerShell || invocation.has(&["/c", "/k"]);
            let code = if joined {
                self.join(&[std::slice::from_ref(code), rest(0)].concat(), " ", span)
            } else {
                code.clone()
            };
            self.execute(&code, language, false, span);
            return self.run_unknown(&[]);
        }
        let script = invocation
            .get(Role::Input)
            .or(invocation.operands.first())
            .filter(|script| !matches!(script.known(), Some("-" | "/dev/stdin")));
        let reads_input = language == Language::Shell && invocation.has(&["-s"]);
        match (script.filter(|_| !reads_input), self.stdin.clone()) {
            _ if invocation.get(Role::Pattern).is_some()
                || invocation.has(&["--version", "--help", "--check", "-n"]) =>
            {
                self.run_unknown(&[])
            }
            (Some(script), _) if language == Language::PowerShell && script.first_text().contains(' ') => {
                self.execute(script, language, false, span)
            }
            (Some(script), _) => self.run_file(
                script,
                Some(language),
                rest(usize::from(invocation.get(Role::Input).is_none())),
                false,
                span,
            ),
            (None, stdin) => {
                let outer = self.stdin.take();
                if let Some(code) = &stdin {
                    self.execute(code, language, false, span);
                }
                self.stdin = outer;
                if language == Language::Shell && stdin.is_none_or(|code| !code.is_textual()) {
                    let session = self.source(DataKind::Session, "a shell", span);
                    self.pass_on(super::channels::channel(
                        super::value::ChannelKind::Process,
                        Value::default(),
                        session,
                    ));
                }
            }
        }
    }
}
