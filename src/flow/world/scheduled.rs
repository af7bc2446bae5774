//! Commands that are put where they will run later by themselves.

use crate::flow::machine::Machine;
use crate::flow::state::value::Value;
use crate::model::{DataKind, Language, Span, Step};
use crate::rules::paths::WriteEffect;

impl Machine<'_> {
    /// Follows text that is put where it will run later by itself.
    pub(super) fn run_persisted(&mut self, path: &str, content: &Value, span: Span) {
        let runs = matches!(
            self.rules.paths().controls(path),
            Some(WriteEffect::Startup | WriteEffect::Scheduler | WriteEffect::GitHook)
        );
        if runs && content.taints.find(DataKind::File).is_none() {
            self.run_later(content, &format!("a line put in {path}"), span);
        }
    }

    pub(in crate::flow) fn run_later(&mut self, commands: &Value, trigger: &str, span: Span) {
        if !commands.is_textual() {
            return;
        }
        let commands = commands.map_text(|text| {
            text.lines()
                .map(without_schedule)
                .collect::<Vec<_>>()
                .join("\n")
        });
        let commands = Value {
            taints: commands
                .taints
                .only(|taint| taint.kind == DataKind::Decoded),
            ..commands
        };
        self.frame.route.push(Step {
            span,
            message: format!("runs later, as {trigger}"),
        });
        self.capture(span, |machine| {
            machine.execute(&commands, Language::Shell, false, span)
        });
        self.frame.route.pop();
    }
}

/// A crontab line without its times, or a unit's `ExecStart=` line without its key.
fn without_schedule(line: &str) -> &str {
    let line = line.trim_start();
    let timed = line.starts_with(|c: char| c == '*' || c.is_ascii_digit());
    let fields = if line.starts_with('@') {
        1
    } else {
        5 * usize::from(timed)
    };
    let command = (0..fields).fold(line, |rest, _| {
        rest.split_once(char::is_whitespace)
            .map_or("", |(_, rest)| rest.trim_start())
    });
    command.strip_prefix("ExecStart=").unwrap_or(command)
}
