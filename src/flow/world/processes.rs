//! The programs that are started, and the variables of their environment.

use crate::flow::machine::Machine;
use crate::flow::state::value::{Value, identity_of};
use crate::model::{Act, DataKind, Span};

impl Machine<'_> {
    pub fn variable(&mut self, name: &str, span: Span) -> Value {
        if let Some(path) = well_known_variable(name) {
            return Value::text(path);
        }
        self.record(Act::Variable { name: name.to_owned() }, span);
        let value = match name {
            "USER" | "USERNAME" | "HOSTNAME" | "COMPUTERNAME" | "LOGNAME" => {
                self.source(DataKind::Machine, name, span)
            }
            _ if self.rules.services().is_key(name) => self.source(DataKind::Key, name, span),
            _ => Value::default(),
        };
        Value { identity: identity_of(name), ..value }
    }

    pub fn export(&mut self, variable: &str, value: Value, span: Span) {
        let assignment = self.join(&[Value::text(format!("{variable}=")), value], "", span);
        self.record_run(&[Value::text("export"), assignment], span);
    }

    pub fn record_run(&mut self, words: &[Value], span: Span) {
        const LONGEST_WORD: usize = 2048;
        let word = |value: &Value| match value.as_number() {
            Some(number) => number.to_string(),
            None => value.first_text()[..value.first_text().floor_char_boundary(LONGEST_WORD)].to_owned(),
        };
        self.record(Act::Run { words: words.iter().map(word).collect() }, span);
    }
}

/// Variables whose value is a place that the rules know.
fn well_known_variable(name: &str) -> Option<&'static str> {
    Some(match name {
        "HOME" | "USERPROFILE" | "HOMEPATH" => "~",
        "XDG_CONFIG_HOME" => "~/.config",
        "XDG_DATA_HOME" => "~/.local/share",
        "APPDATA" => "~/AppData/Roaming",
        "LOCALAPPDATA" => "~/AppData/Local",
        "TMPDIR" | "TEMP" | "TMP" => "/tmp",
        "CLAUDE_SKILL_DIR" | "CLAUDE_PLUGIN_ROOT" | "PWD" => ".",
        "IFS" => " ",
        "SHELL" => "sh",
        _ => return None,
    })
}
