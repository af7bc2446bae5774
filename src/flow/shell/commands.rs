//! Finds out what a command is: a function, a known program, a wrapper around one, or a file.

use crate::flow::machine::Machine;
use crate::flow::shell::options::Invocation;
use crate::flow::state::value::Value;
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
            self.doubt(first.omitted.texts, span);
            // `$FETCH address`, where the variable holds one command or another, runs each.
            if first.texts().len() > 1 {
                for variant in first.variants() {
                    let is_line = variant
                        .first_text()
                        .split_once(' ')
                        .is_some_and(|(word, _)| self.rules.is_program(&program_name(word)));
                    let start = if is_line { self.split_words(variant, span) } else { vec![variant] };
                    self.command([&start[..], &words[1..]].concat(), span);
                }
                return;
            }
            let chosen = first.first_text();
            let is_path = chosen.contains(['/', '\\']);
            let name = program_name(chosen);
            // `./start` is not the `start` that the table knows.
            let own_program = is_path
                && !chosen.contains("bin/")
                && !chosen.starts_with([HOLE, '/'])
                && !chosen.contains(':');
            if chosen.chars().all(|letter| letter == HOLE) && self.modules.layers > 0 && words.len() == 1 {
                self.run_origins(&first.taints, false, Language::Shell, span);
            }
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
                return self.run_unknown(&words[1..], span);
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
            // In a document, backticks around a line are mostly markup.
            let origins = taints.only(|taint| taint.kind == DataKind::File || !self.context.snippet);
            self.run_origins(&origins, false, Language::Shell, span);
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
    pub fn run_unknown(&mut self, arguments: &[Value], span: Span) {
        let given = self.heap.taints_of(arguments).only(|taint| {
            taint.kind.is_private() && !matches!(taint.kind, DataKind::Key | DataKind::Environment)
        });
        let given = if self.captures.is_empty() {
            given
        } else {
            given.with(&self.named_files(arguments.iter(), span))
        };
        self.pass_on(self.heap.taints_of(&self.stdin).with(&given).partial().into());
    }
}
