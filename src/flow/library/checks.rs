//! The library calls that check or quote input before it is used.

use super::Call;
use crate::flow::machine::Machine;
use crate::flow::state::path::Outcomes;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{Arguments, Value, ValueKind};
use crate::model::form::Operator;

impl Machine<'_> {
    pub(super) fn match_pattern(
        &mut self,
        &Call {
            row,
            receiver,
            name,
            arguments,
            subject,
            span,
            ..
        }: &Call<'_>,
    ) -> Value {
        let pattern = match row.at {
            0 => self
                .heap
                .first_argument(receiver)
                .unwrap_or(receiver)
                .clone(),
            _ => arguments.at(0),
        };
        // Python's own `match` starts at the first character, and `fullmatch` also ends at the last.
        let pattern = pattern.map_text(|text| match name.rsplit('.').next() {
            Some("fullmatch") => format!("^{text}$"),
            Some("match") if row.at >= 0 => format!("^{text}"),
            _ => text.to_owned(),
        });
        let outcomes = Outcomes::of(&self.compare(Operator::Matches, subject, &pattern, span));
        outcomes.attach(
            self.heap
                .taints(subject)
                .only(|_| !name.ends_with("test"))
                .partial()
                .into(),
        )
    }

    pub(super) fn look_among(
        &mut self,
        &Call {
            row,
            receiver,
            subject,
            span,
            ..
        }: &Call<'_>,
    ) -> Value {
        let allowed = if row.at < 0 {
            &Value::default()
        } else {
            receiver
        };
        self.compare(Operator::Within, subject, allowed, span)
    }

    /// Notes an option of `argparse` that is a number or one of some choices.
    pub(super) fn declare_option(&mut self, arguments: &Arguments) {
        let is_number = |kind: &Value| matches!(&kind.kind, ValueKind::Library(name, None) if matches!(&**name, "int" | "float"));
        let spellings = arguments.positional.iter().chain(arguments.keyword("dest"));
        let names = spellings
            .filter_map(Value::known)
            .map(|name| name.trim_start_matches('-').replace('-', "_").into());
        let is_telling =
            |text: &str| text.contains("://") || self.rules.paths().holds(text).is_some();
        if let Some(default) = arguments
            .keyword("default")
            .filter(|default| default.texts().iter().any(|text| is_telling(text)))
        {
            self.world
                .option_defaults
                .extend(names.clone().map(|name| (name, default.clone())));
        }
        if arguments.keyword("choices").is_none()
            && !arguments.keyword("type").is_some_and(is_number)
        {
            return;
        }
        self.world.checked_options.extend(names);
    }
}

/// `word` as one word of a command line, which holds `data`.
pub fn quoted(word: &Value, data: Taints) -> Value {
    let quote = |text: &str| format!("'{}'", text.replace('\'', r#"'"'"'"#));
    let text = if word.is_textual() {
        word.map_text(quote)
    } else {
        Value::text(quote(word.first_text()))
    };
    Value {
        taints: data.embedded().checked(),
        identity: word.identity,
        ..text
    }
}
