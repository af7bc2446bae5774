//! The commands whose success proves something, and those that decide what runs next.

use super::options::Invocation;

use crate::flow::machine::Machine;
use crate::flow::state::path::Outcomes;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{Value, identity_of};
use crate::flow::world::files::holds_digest;
use crate::model::Span;
use crate::model::form::Stop;
use crate::rules::commands::{CommandRow, Job};

impl Machine<'_> {
    /// The status of a check of files against a list of digests.
    pub(super) fn verify(&mut self, row: &CommandRow, call: &Invocation, span: Span) -> Value {
        let list = self.contents(row, call, span);
        // With these it can succeed without having read the file. Any start of a long option stands for it.
        let is_void = call.switches().any(|switch| {
            ["--i", "--h", "--v"]
                .iter()
                .any(|start| switch.starts_with(start))
                || matches!(switch, "-h" | "-v")
        });
        if is_void || !self.spend(list.size() / 16, span) {
            return Value::default();
        }
        let each_list = list.texts().iter().map(|text| {
            let checked = text
                .lines()
                .filter_map(|line| self.pinned_file(line, list.identity));
            Outcomes::verifying(
                checked
                    .fold(Taints::default(), |all, file| all.with(&file.taints))
                    .iter(),
            )
        });
        each_list
            .fold(Outcomes::never(), Outcomes::join)
            .attach(Value::default())
    }

    /// What was written to the file that a line of such a list pins. `identity` is the list's.
    fn pinned_file(&self, line: &str, identity: u32) -> Option<&Value> {
        let (digest, name) = line.trim().split_once(' ')?;
        // A line that is malformed is only warned of.
        if !holds_digest(digest) || !matches!(digest.len(), 64 | 96 | 128) {
            return None;
        }
        let name = name.trim_start_matches([' ', '*']);
        // A name that is only known at run time has to be the same value that the file was saved under.
        self.world.files.written_as(name, |saved| {
            identity == saved || identity == identity_of((0_u32, saved))
        })
    }

    /// Follows `exit`, `return`, `break` and `set -e`.
    pub(super) fn steer(&mut self, row: &CommandRow, name: &str, words: &[Value]) {
        match row.does {
            Job::Exit => self.stop(Stop::Exit),
            Job::Jump => self.stop(Stop::Jump),
            // Outside a function, `return` is an error that the script survives.
            Job::Return if self.functions.is_running() => {
                let code = words
                    .first()
                    .and_then(Value::known)
                    .and_then(|code| code.parse::<u8>().ok());
                self.leave(
                    &code.map_or_else(Outcomes::default, |code| Outcomes::always(code == 0)),
                );
            }
            Job::Environment if name == "set" => self.set_options(words),
            _ => {}
        }
    }

    fn set_options(&mut self, words: &[Value]) {
        let mut words = words.iter().map(Value::known);
        while let Some(word) = words.next() {
            // An option that is not known may be `+e`.
            let Some(word) = word else {
                return self.frame.path.stops_on_failure = false;
            };
            if word == "--" || !word.starts_with(['-', '+']) {
                return;
            }
            let named = if word.ends_with('o') {
                words.next().flatten()
            } else {
                None
            };
            if word.contains('e') || named == Some("errexit") {
                self.frame.path.stops_on_failure = word.starts_with('-');
            }
        }
    }
}
