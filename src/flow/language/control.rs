//! Runs branches and loops, within bounds on depth and repetition.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::flow::language::rounds::{MOST_ROUNDS, Rounds};
use crate::flow::machine::Machine;
use crate::flow::state::choices::USUAL_CHOICES;
use crate::flow::state::heap::ScopeId;
use crate::flow::state::value::Value;
use crate::model::form::{Expr, Form, Text};
use crate::model::{DataKind, Span, Step, Trigger};

/// How many times over nested loops may repeat a body with separate items.
const MOST_UNROLLED: usize = 48;

/// Bounds the stack across expressions, calls and layers together.
const DEEPEST: usize = 1200;

/// What the branches, loops and calls around the running code add up to.
pub struct Control {
    trigger: Option<Trigger>,
    /// How many times over the loops around here repeat their bodies.
    unrolled: usize,
    depth: usize,
    /// The places that have stored something that a later call or round could act on.
    stores: FxHashSet<(Span, usize)>,
    /// For each loop around here whose rounds are not all run.
    pub(super) rounds: Vec<Rounds>,
}

impl Default for Control {
    fn default() -> Self {
        Self {
            trigger: None,
            unrolled: 1,
            depth: 0,
            stores: FxHashSet::default(),
            rounds: Vec::new(),
        }
    }
}

impl Control {
    pub fn trigger(&self) -> Option<&Trigger> {
        self.trigger.as_ref()
    }

    pub fn store_count(&self) -> usize {
        self.stores.len()
    }
}

impl Machine<'_> {
    /// Takes one step, one level further down, if the bounds allow it.
    pub(in crate::flow) fn deeper<T: Default>(
        &mut self,
        span: Span,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if self.control.depth >= DEEPEST {
            self.recorder
                .report_limit("nests calls and expressions more than 1,200 deep", span);
        }
        if self.control.depth >= DEEPEST || !self.spend(1, span) {
            return T::default();
        }
        self.control.depth += 1;
        let result = step(self);
        self.control.depth -= 1;
        result
    }

    /// Counts a store that could change what a function does on its next call.
    pub(in crate::flow) fn note_store(&mut self, value: &Value, span: Span) {
        self.note_arrival(value, span);
        let notable = self
            .heap
            .taints(value)
            .iter()
            .filter(|taint| taint.is_notable())
            .count();
        if notable > 0 || (!self.functions.is_running() && value.is_textual()) {
            self.control.stores.insert((span, notable.min(1)));
        }
    }

    /// Takes every branch from the same state, then merges what they assigned.
    pub(super) fn alternatives(
        &mut self,
        tested: &Value,
        span: Span,
        branches: &[Expr],
        mut run: impl FnMut(&mut Self, &Expr) -> Value,
    ) -> Value {
        let trigger = tested.taints.iter().find_map(|taint| {
            Some(Trigger {
                kind: taint.trigger?,
                step: Step {
                    span,
                    message: taint.label.to_string(),
                },
            })
        });
        let outer_trigger = self.control.trigger.clone();
        self.control.trigger = trigger.or(outer_trigger.clone());
        let outer = self.frame.journal.take();
        let first_new_scope = self.heap.next_scope();
        let mut assigned: BTreeMap<(ScopeId, Text), (Value, usize)> = BTreeMap::new();
        let mut results: SmallVec<[Value; 2]> = SmallVec::new();
        for branch in branches {
            self.frame.journal = Some(Vec::new());
            results.push(run(self, branch));
            for (key, value) in self.undo(first_new_scope) {
                let merged = match assigned.remove(&key) {
                    Some((earlier, count)) => (self.heap.merge(earlier, value), count + 1),
                    None => (value, 1),
                };
                assigned.insert(key, merged);
            }
        }
        (self.frame.journal, self.control.trigger) = (outer, outer_trigger);
        self.spend(assigned.len(), span);
        for ((scope, name), (mut value, count)) in assigned {
            let before = self.heap[scope].variables.remove(&name);
            if let Some(before) = before.clone().filter(|_| count < branches.len().max(2)) {
                value = self.heap.merge(before, value);
            }
            self.heap[scope].variables.insert(name.clone(), value);
            if let Some(journal) = &mut self.frame.journal {
                journal.push((scope, name, before));
            }
        }
        self.heap.merge_all(results)
    }

    /// Takes back the journal's assignments to scopes older than `newer`, and gives their last values.
    fn undo(&mut self, newer: ScopeId) -> BTreeMap<(ScopeId, Text), Value> {
        let mut last = BTreeMap::new();
        for (scope, name, replaced) in self
            .frame
            .journal
            .take()
            .into_iter()
            .flatten()
            .rev()
            .filter(|entry| entry.0 < newer)
        {
            let variables = &mut self.heap[scope].variables;
            let value = match replaced {
                Some(replaced) => variables.insert(name.clone(), replaced),
                None => variables.remove(&name),
            };
            last.entry((scope, name))
                .or_insert(value.unwrap_or_default());
        }
        last
    }

    pub(super) fn repeat(&mut self, [target, over, body]: &[Expr; 3], span: Span) -> Value {
        // A `while` has its condition in its body.
        let is_while = matches!(over.form, Form::Nothing);
        let over = match &over.form {
            Form::List(words) if self.semantics().has_commands => {
                let words = self.expand_words(words, span);
                self.heap.list(words)
            }
            _ => self.eval(over),
        };
        let local = !self.semantics().has_commands;
        self.for_each(&over, span, |machine, item| {
            machine.assign(target, item, local);
            if is_while {
                machine.condition(body)
            } else {
                machine.eval(body)
            }
        })
    }

    /// Runs `body` for the items of `over`, one by one where that is affordable, and lists its values.
    pub(in crate::flow) fn for_each(
        &mut self,
        over: &Value,
        span: Span,
        mut body: impl FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        let mut items = match over.known() {
            Some(text)
                if !self.semantics().has_commands
                    && over.taints.find(DataKind::File).is_none()
                    && !text.contains(['/', '*']) =>
            {
                text.chars()
                    .map(|character| Value::text(character.to_string()).tainted(&over.taints))
                    .collect()
            }
            _ => self.elements(over, span),
        };
        // Character codes and single characters are how text is hidden, so they are never merged.
        let spelling = |item: &Value| {
            item.as_number().is_some() || item.known().is_some_and(|text| text.len() <= 3)
        };
        let one_by_one = self.control.unrolled * items.len() <= MOST_UNROLLED
            || (self.control.unrolled == 1 && items.iter().all(spelling));
        if !one_by_one {
            items = items
                .chunks(USUAL_CHOICES)
                .map(|chunk| self.heap.merge_all(chunk.iter().cloned()))
                .collect();
        }
        let (outer, stores) = (self.control.unrolled, self.control.stores.len());
        self.control.unrolled = outer.saturating_mul(items.len().max(1)).min(MOST_UNROLLED);
        // A loop may have no round at all, or be left early.
        let mut body = |machine: &mut Self, item| machine.optionally(|machine| body(machine, item));
        let is_open = !one_by_one || (self.heap.items(over).is_none() && over.known().is_none());
        self.control.rounds.extend(is_open.then(Rounds::default));
        let has_moved = |machine: &mut Self| {
            is_open
                && machine
                    .control
                    .rounds
                    .last_mut()
                    .is_some_and(Rounds::end_one)
        };
        let mut results: Vec<Value> = items.iter().map(|item| body(self, item.clone())).collect();
        let mut is_unsettled = has_moved(self);
        // What one round stores, the next may send.
        if let [item] = &items[..]
            && self.control.stores.len() > stores
            && outer == 1
        {
            self.control.unrolled = 2;
            results = vec![body(self, item.clone())];
            is_unsettled = has_moved(self);
        }
        for _ in 0..MOST_ROUNDS {
            let Some(item) = items.last().filter(|_| is_unsettled) else {
                break;
            };
            body(self, item.clone());
            is_unsettled = has_moved(self);
        }
        self.recorder.report_omitted(is_unsettled, span);
        self.control.rounds.pop_if(|_| is_open);
        self.control.unrolled = outer;
        if is_open {
            results.push(Value::default());
        }
        self.heap.list(results)
    }
}
