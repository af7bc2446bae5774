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

    /// Records a command so that each text of each word stands in it at least once.
    pub fn record_run(&mut self, words: &[Value], span: Span) {
        if let [export, assignment] = words
            && export.known() == Some("export")
        {
            self.note_proxy(assignment);
        }
        let has_rules = words.first().is_some_and(|program| self.rules.misuses().knows(program.first_text()));
        self.doubt(has_rules && words.iter().any(|word| word.omitted.words), span);
        for round in 0..words.iter().map(|word| word.texts().len()).max().unwrap_or(0) {
            let word = |value: &Value| match value.as_number() {
                Some(number) => number.to_string(),
                None => value.texts()[round % value.texts().len()].to_string(),
            };
            self.record(Act::Run { words: words.iter().map(word).collect() }, span);
        }
    }

    fn note_proxy(&mut self, assignment: &Value) {
        let name = assignment.first_text().split('=').next().unwrap_or_default();
        if ["http_proxy", "all_proxy"].iter().any(|variable| name.eq_ignore_ascii_case(variable)) {
            self.proxy =
                Some(assignment.map_text(|text| text.split_once('=').unwrap_or_default().1.to_owned()));
        }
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
