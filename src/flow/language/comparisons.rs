//! Comparisons, which can verify a download, check input or set a trigger.

use crate::flow::machine::Machine;
use crate::flow::state::path::Outcomes;
use crate::flow::state::taint::Taint;
use crate::flow::state::value::{Value, ValueKind};
use crate::flow::world::files::holds_digest;
use crate::model::form::{Expr, Operator};
use crate::model::{DataKind, Span, TriggerKind};

impl Machine<'_> {
    /// A comparison holds none of its sides' data, but it can verify a download or set a trigger.
    pub(in crate::flow) fn compare(
        &mut self,
        operator: Operator,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Value {
        let mut triggers = left
            .taints
            .clone()
            .with(&right.taints)
            .only(|taint| taint.kind == DataKind::Trigger);
        let mut outcomes = Outcomes::default();
        for (tested, constant) in [(left, right), (right, left)] {
            let taints = self.heap.taints(tested);
            let is_pinned = |side: &Value| side.texts().iter().any(|text| holds_digest(text));
            // A side that may itself be the pinned text would match whatever was downloaded.
            if matches!(operator, Operator::Equal | Operator::Unequal)
                && is_pinned(constant)
                && !is_pinned(tested)
            {
                outcomes = Outcomes::verifying(taints.all().iter().filter(|taint| taint.digested));
            }
            let constant = self
                .heap
                .items(constant)
                .and_then(<[Value]>::first)
                .unwrap_or(constant);
            let trigger = taints.iter().find_map(|taint| {
                trigger(taint.kind, constant, self.heap.taints(constant).is_empty())
            });
            if let Some((kind, when)) = trigger {
                triggers.add(&Taint::of_trigger(kind, &when, span).into());
            }
        }
        let is_narrow = match operator {
            Operator::Within => !right.is_textual() && self.heap.taints(right).is_plain(),
            Operator::Matches => right.known().is_some_and(is_narrow_pattern),
            _ => false,
        };
        if is_narrow && left.identity != 0 && !left.taints.is_plain() {
            outcomes = Outcomes::checking(left);
        }
        outcomes
            .negated_if(operator == Operator::Unequal)
            .attach(triggers.into())
    }

    pub(super) fn negate(&mut self, operand: &Expr) -> Value {
        let value = self.condition(operand);
        Outcomes::of(&value).negated_if(true).attach(
            value
                .taints
                .only(|taint| taint.kind == DataKind::Trigger)
                .into(),
        )
    }
}

/// Describes a comparison of `kind` with `constant` that only comes true at a chosen time or place.
fn trigger(kind: DataKind, constant: &Value, fixed: bool) -> Option<(TriggerKind, String)> {
    let text = constant.known();
    let digits = constant
        .as_number()
        .map(|number| number.to_string())
        .or(text.map(str::to_owned));
    let dated = digits.is_some_and(|digits| {
        (digits.starts_with("20") && matches!(digits.len(), 4 | 8 | 10))
            || (digits.starts_with(['1', '2']) && matches!(digits.len(), 10 | 13))
    });
    let made_date = matches!(&constant.kind, ValueKind::Library(name, Some(_)) if name.to_lowercase().contains("date"));
    let magic = |text: &&str| {
        text.len() >= 10
            && !text.starts_with('-')
            && (text.contains(' ') || !text.contains(char::is_lowercase))
    };
    match kind {
        DataKind::Clock if fixed && (dated || made_date) => {
            Some((TriggerKind::Date, "at a set date".to_owned()))
        }
        DataKind::Machine => text.filter(|text| text.len() > 4).map(|name| {
            (
                TriggerKind::Machine,
                format!("for the machine or user `{name}`"),
            )
        }),
        DataKind::Input => text
            .filter(magic)
            .map(|word| (TriggerKind::Word, format!("for the word `{word}`"))),
        _ => None,
    }
}

/// Whether a regular expression covers a whole text, and has no room for the marks that an injection needs.
fn is_narrow_pattern(pattern: &str) -> bool {
    let inner = pattern.trim_start_matches('^').trim_start_matches("\\A");
    let inner = Some(inner).filter(|inner| {
        inner.len() < pattern.len() && ["$", "\\Z", "\\z"].iter().any(|end| inner.ends_with(end))
    });
    let wide = [
        ".*", ".+", ".{", "[^", "\\S", "\\W", "\\D", ";", "`", "'", "\"", "\\$", "&",
    ];
    inner.is_some_and(|inner| {
        let inner = inner.replace("\\.", "");
        !wide.iter().any(|mark| inner.contains(mark))
    })
}
