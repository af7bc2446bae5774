//! The programs that work on files and archives.

use super::options::Invocation;
use crate::rules::lists::List;

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::Value;
use crate::model::{DataKind, Span};
use crate::rules::commands::{CommandRow, Role};

impl Machine<'_> {
    pub(super) fn write_each(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let given = call
            .get(Role::Data)
            .or(call.operands.get(1).filter(|_| row.content_second))
            .cloned();
        let content = given.unwrap_or_else(|| self.input(span));
        for file in call
            .files(row)
            .iter()
            .take(if row.content_second { 1 } else { usize::MAX })
        {
            self.write_file(file, &content, span);
        }
        self.pass_on(content);
    }

    pub(super) fn remove_each(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let recursive = call.has(self.rules.lists().words(List::RecursiveSwitches));
        let piped = self
            .frame
            .streams
            .stdin
            .clone()
            .filter(|_| row.takes_input && call.operands.is_empty());
        for file in call.files(row).iter().chain(&piped) {
            self.delete(file, recursive, span);
        }
    }

    pub(super) fn find(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        if call
            .operands
            .first()
            .is_some_and(|place| place.first_text().to_lowercase().starts_with("env:"))
        {
            return self.print(
                self.source(DataKind::Environment, "the environment", span),
                span,
            );
        }
        let place = call
            .files(row)
            .first()
            .cloned()
            .unwrap_or_else(|| Value::text("."));
        let names = self.heap.merge_all(call.all(Role::Pattern).cloned());
        let narrowed = call.has(self.rules.lists().words(List::NarrowingSwitches));
        let found = self.list(
            &place,
            Some(&if narrowed && !names.is_textual() {
                Value::text("some")
            } else {
                names
            }),
            span,
        );
        if call.has(&["-delete"]) {
            self.delete(&found, false, span);
        }
        match call.get(Role::Code) {
            Some(program) => {
                let words = call.trailing.iter().map(|word| {
                    if word.first_text().contains("{}") {
                        word.map_text(|text| text.replace("{}", found.first_text()))
                            .tainted(&found.taints)
                    } else {
                        word.clone()
                    }
                });
                self.command([program.clone()].into_iter().chain(words).collect(), span);
            }
            None => self.print(found, span),
        }
    }

    pub(super) fn pack(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let mut files = call.files(row);
        // `tar czf archive …` has its switches as an operand, and `zip archive …` has none.
        let old_style = row.bare_switches
            && files.first().and_then(Value::known).is_some_and(|word| {
                word.len() < 7
                    && word.contains(['c', 'x'])
                    && word.bytes().all(|byte| b"cxzjJvfpt".contains(&byte))
            });
        let mode = if old_style {
            files.remove(0).first_text().to_owned()
        } else {
            String::new()
        };
        let named_first =
            !files.is_empty() && (mode.contains('f') || (!row.bare_switches && !row.output_last));
        let archive = call
            .get(Role::Output)
            .cloned()
            .or_else(|| {
                if row.output_last {
                    files.pop()
                } else {
                    named_first.then(|| files.remove(0))
                }
            })
            .filter(|file| file.known() != Some("-"));
        if mode.contains('x') {
            return self.unpack_from(archive.as_ref(), span);
        }
        let mut content = Taints::default();
        for file in files.into_iter().chain(
            self.frame
                .streams
                .stdin
                .clone()
                .filter(|list| list.taints.find(DataKind::Listing).is_some()),
        ) {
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

    /// Unpacks a file that was written earlier, or else the input.
    pub(super) fn unpack_from(&mut self, archive: Option<&Value>, span: Span) {
        let archive = archive.filter(|file| file.known() != Some("-"));
        let content = archive
            .and_then(|file| self.world.files.written(file))
            .or(self.frame.streams.stdin.as_ref())
            .cloned();
        let content = content.unwrap_or_default();
        self.unpack(&content);
        // It can be asked to print its members.
        self.pass_on(
            self.named_files(archive.into_iter(), span)
                .with(&content.taints)
                .partial()
                .into(),
        );
    }
}
