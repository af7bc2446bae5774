//! Branches, loops and the conditions that guard them.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::flow::machine::Machine;
use crate::flow::state::choices::USUAL_CHOICES;
use crate::flow::state::heap::ScopeId;
use crate::flow::state::taint::{Taint, Taints};
use crate::flow::state::value::{Shape, Value};
use crate::flow::world::files::holds_digest;
use crate::model::form::{Expr, Text};
use crate::model::{DataKind, Span, Step};

/// How many times over nested loops may repeat a body with separate items.
const MOST_UNROLLED: usize = 48;

impl Machine<'_> {
    /// Takes every branch from the same state, then merges what they assigned.
    pub fn branch(&mut self, condition: &Expr, branches: &[Expr]) -> Value {
        let tested = self.eval(condition).taints;
        let trigger = tested
            .find(DataKind::Trigger)
            .map(|trigger| Step { span: condition.span, message: trigger.label.to_string() });
        let outer_trigger = self.trigger.clone();
        self.trigger = trigger.or(outer_trigger.clone());
        let outer = self.journal.take();
        let first_new_scope = self.heap.next_scope();
        let mut assigned: BTreeMap<(ScopeId, Text), (Value, usize)> = BTreeMap::new();
        let mut results: SmallVec<[Value; 2]> = SmallVec::new();
        for branch in branches {
            self.journal = Some(Vec::new());
            results.push(self.eval(branch));
            for (key, value) in self.undo(first_new_scope) {
                let merged = match assigned.remove(&key) {
                    Some((earlier, count)) => (self.heap.merge(earlier, value), count + 1),
                    None => (value, 1),
                };
                assigned.insert(key, merged);
            }
        }
        (self.journal, self.trigger) = (outer, outer_trigger);
        self.spend(assigned.len(), condition.span);
        for ((scope, name), (mut value, count)) in assigned {
            let before = self.heap[scope].variables.remove(&name);
            if let Some(before) = before.clone().filter(|_| count < branches.len().max(2)) {
                value = self.heap.merge(before, value);
            }
            self.heap[scope].variables.insert(name.clone(), value);
            if let Some(journal) = &mut self.journal {
                journal.push((scope, name, before));
            }
        }
        self.heap.merge_all(results)
    }

    /// Takes back the journal's assignments to scopes older than `newer`, and gives their last values.
    fn undo(&mut self, newer: ScopeId) -> BTreeMap<(ScopeId, Text), Value> {
        let mut last = BTreeMap::new();
        for (scope, name, replaced) in
            self.journal.take().into_iter().flatten().rev().filter(|entry| entry.0 < newer)
        {
            let variables = &mut self.heap[scope].variables;
            let value = match replaced {
                Some(replaced) => variables.insert(name.clone(), replaced),
                None => variables.remove(&name),
            };
            last.entry((scope, name)).or_insert(value.unwrap_or_default());
        }
        last
    }

    pub fn repeat(&mut self, [target, over, body]: &[Expr; 3], span: Span) -> Value {
        let over = self.eval(over);
        let local = !self.in_shell();
        self.for_each(&over, span, |machine, item| {
            machine.assign(target, item, local);
            machine.eval(body)
        })
    }

    /// Runs `body` for the items of `over`, one by one where that is affordable, and lists its values.
    pub fn for_each(
        &mut self,
        over: &Value,
        span: Span,
        mut body: impl FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        let mut items = match over.known() {
            Some(text)
                if !self.in_shell()
                    && over.taints.find(DataKind::File).is_none()
                    && !text.contains(['/', '*']) =>
            {
                text.chars()
                    .map(|character| Value::text(character.to_string()).tainted(&over.taints))
                    .collect()
            }
            _ => self.elements(over, span),
        };
        // Character codes and single characters are how text is hidden, so they are never lumped together.
        let spelling =
            |item: &Value| item.as_number().is_some() || item.known().is_some_and(|text| text.len() <= 3);
        let one_by_one = self.unrolled * items.len() <= MOST_UNROLLED
            || (self.unrolled == 1 && items.iter().all(spelling));
        if !one_by_one {
            items =
                items.chunks(USUAL_CHOICES).map(|chunk| self.heap.merge_all(chunk.iter().cloned())).collect();
        }
        let (outer, stores) = (self.unrolled, self.stores.len());
        self.unrolled = outer.saturating_mul(items.len().max(1)).min(MOST_UNROLLED);
        let mut results: Vec<Value> = items.iter().map(|item| body(self, item.clone())).collect();
        // What one round stores, the next may send.
        if let [item] = &items[..]
            && self.stores.len() > stores
            && outer == 1
        {
            self.unrolled = 2;
            results = vec![body(self, item.clone())];
        }
        self.unrolled = outer;
        if !one_by_one || (self.heap.items(over).is_none() && over.known().is_none()) {
            results.push(Value::default());
        }
        self.heap.list(results)
    }

    /// A comparison holds none of its sides' data, but it can verify a download or set a trigger.
    pub fn compare(&mut self, left: &Value, right: &Value, span: Span) -> Value {
        let mut triggers =
            left.taints.clone().with(&right.taints).only(|taint| taint.kind == DataKind::Trigger);
        for (tested, constant) in [(left, right), (right, left)] {
            let taints = self.heap.taints(tested);
            if constant.texts().iter().any(|text| holds_digest(text)) {
                self.files.verify(taints.all().iter().filter(|taint| taint.digested));
            }
            let constant = self.heap.items(constant).and_then(<[Value]>::first).unwrap_or(constant);
            let trigger = taints
                .iter()
                .find_map(|taint| trigger(taint.kind, constant, self.heap.taints(constant).is_empty()));
            if let Some(trigger) = trigger {
                triggers.add(&Taints::from(Taint::new(DataKind::Trigger, &trigger, span, String::new())));
            }
        }
        triggers.into()
    }
}

/// Describes a comparison of `kind` with `constant` that only comes true at a chosen time or place.
fn trigger(kind: DataKind, constant: &Value, fixed: bool) -> Option<String> {
    let text = constant.known();
    let digits = constant.as_number().map(|number| number.to_string()).or(text.map(str::to_owned));
    let dated = digits.is_some_and(|digits| {
        (digits.starts_with("20") && matches!(digits.len(), 4 | 8 | 10))
            || (digits.starts_with(['1', '2']) && matches!(digits.len(), 10 | 13))
    });
    let made_date =
        matches!(&constant.shape, Shape::Library(name, Some(_)) if name.to_lowercase().contains("date"));
    let magic = |text: &&str| {
        text.len() >= 10
            && !text.starts_with('-')
            && (text.contains(' ') || !text.contains(char::is_lowercase))
    };
    match kind {
        DataKind::Clock if fixed && (dated || made_date) => Some("at a set date".to_owned()),
        DataKind::Machine => {
            text.filter(|text| text.len() > 4).map(|name| format!("for the machine or user `{name}`"))
        }
        DataKind::Input => text.filter(magic).map(|word| format!("for the word `{word}`")),
        _ => None,
    }
}
