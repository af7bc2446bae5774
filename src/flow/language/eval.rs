//! Gives each form its value, and binds names.

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{Arguments, Shape, Value};
use crate::model::form::{Argument, Expr, Form, Operator, Text};
use crate::model::{HOLE, Span};

/// Bounds the stack across expressions, calls and layers together.
const DEEPEST: usize = 1200;

impl Machine<'_> {
    pub fn eval(&mut self, expr: &Expr) -> Value {
        self.deeper(expr.span, |machine| machine.form(&expr.form, expr.span))
    }

    /// Takes one step, one level further down, if the bounds allow it.
    pub fn deeper<T: Default>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth >= DEEPEST {
            self.fall_short("nests calls and expressions more than 1,200 deep", span);
        }
        if self.depth >= DEEPEST || !self.spend(1, span) {
            return T::default();
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    pub fn eval_all(&mut self, exprs: &[Expr]) -> Vec<Value> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            self.eval_into(expr, &mut values);
        }
        values
    }

    pub fn block(&mut self, exprs: &[Expr]) -> Value {
        exprs.iter().fold(Value::default(), |_, expr| self.eval(expr))
    }

    pub fn eval_into(&mut self, expr: &Expr, values: &mut Vec<Value>) {
        let value = self.eval(expr);
        match expr.form {
            Form::Spread(_) => values.extend(self.elements(&value, expr.span)),
            Form::Split(_) => values.extend(self.split_words(value, expr.span)),
            _ => values.push(value),
        }
    }

    fn form(&mut self, form: &Form, span: Span) -> Value {
        match form {
            Form::Nothing => Value::default(),
            Form::Text(text) if !self.context.holes.is_empty() && text.contains(HOLE) => {
                Value::text(text.clone()).tainted(&self.context.holes)
            }
            Form::Text(text) => Value::text(text.clone()),
            Form::Number(number) => Shape::Number(*number).into(),
            Form::Name(name) => self.name(name, span),
            Form::Import(name) => self.import(name, span),
            Form::Member(owner, name) => {
                let owner = self.eval(owner);
                self.member(&owner, name, span).identified(span)
            }
            Form::Index(owner, key) => {
                let (owner, key) = (self.eval(owner), self.eval(key));
                self.index(&owner, &key, span).identified(span)
            }
            Form::Slice(parts) => {
                let [value, start, end, step] = parts.each_ref().map(|part| self.eval(part));
                self.slice(&value, [start, end, step].map(|bound| bound.as_number()), span)
            }
            Form::Join(parts) => {
                let parts: Vec<Value> = parts.iter().map(|part| self.eval(part)).collect();
                self.join(&parts, "", span)
            }
            Form::Binary(operator, left, right) => {
                let (left, right) = (self.eval(left), self.eval(right));
                self.binary(*operator, left, right, span)
            }
            Form::Either(options) => {
                let options = self.eval_all(options);
                self.heap.merge_all(
                    options
                        .into_iter()
                        .map(|option| if option.known() == Some("") { Value::default() } else { option }),
                )
            }
            Form::List(items) => {
                let items = self.eval_all(items);
                self.heap.list(items)
            }
            Form::Map(entries) => self.map(entries),
            Form::Spread(inner) | Form::Split(inner) => self.eval(inner),
            Form::Call(callee, arguments) => self.call_form(callee, arguments, span).identified(span),
            Form::Function(function) => self.define(function, span),
            Form::Class(class) => self.class(&class.bases, &class.members),
            Form::Assign { target, value, local } => {
                let value = self.eval(value).identified(span);
                self.assign(target, value.clone(), *local);
                value
            }
            Form::Block(steps) => self.block(steps),
            Form::If(condition, branches) => self.branch(condition, branches),
            Form::Loop(parts) => self.repeat(parts, span),
            Form::Return(value) => {
                let value = self.eval(value);
                self.give_back(value);
                Value::default()
            }
            Form::Command(words) => self.command_form(words, span),
            Form::Redirect(body, streams) => self.redirect(body, streams, span),
            Form::Pipe(stages) => self.pipe(stages),
            Form::Capture(body) => self.substitute(body).identified(span),
            Form::FileOf(body) => {
                let content = self.eval(body);
                self.files.scratch(content, span)
            }
            Form::Print(value) => {
                let value = self.eval(value);
                self.print(value, span);
                Value::default()
            }
        }
    }

    fn name(&mut self, name: &Text, span: Span) -> Value {
        match self.heap.lookup(self.context.scope, name) {
            Some(value) => value.clone(),
            None if name.contains(HOLE) => self.context.holes.clone().into(),
            None if self.in_shell() => self.shell_variable(name, span),
            None => self.global(name, span),
        }
    }

    fn map(&mut self, entries: &[(Expr, Expr)]) -> Value {
        let map = self.heap.container();
        for (key, entry) in entries {
            let (key, value) = (self.eval(key), self.eval(entry));
            if matches!(entry.form, Form::Spread(_)) {
                self.update(map, &value, entry.span);
            } else {
                self.store(&Shape::Container(map).into(), &key, value, entry.span);
            }
        }
        Shape::Container(map).into()
    }

    fn binary(&mut self, operator: Operator, left: Value, right: Value, span: Span) -> Value {
        let taints = self.heap.taints_of([&left, &right]);
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            let number = match operator {
                Operator::Add => left.checked_add(right),
                Operator::Subtract => left.checked_sub(right),
                Operator::Multiply => left.checked_mul(right),
                Operator::Remainder => left.checked_rem_euclid(right),
                Operator::Xor => Some(left ^ right),
                _ => None,
            };
            return Value::from(number.map_or(Shape::Unknown, Shape::Number)).tainted(&taints);
        }
        let lists = matches!(left.shape, Shape::Container(_)) || matches!(right.shape, Shape::Container(_));
        match operator {
            Operator::Add if lists && !left.is_textual() => {
                let items = [self.elements(&left, span), self.elements(&right, span)].concat();
                self.heap.list(items)
            }
            Operator::Add if left.is_textual() || right.is_textual() => self.join(&[left, right], "", span),
            Operator::Divide if left.is_textual() || right.is_textual() => {
                self.join_path(&[left, right], span)
            }
            Operator::Remainder if left.is_textual() => self.percent_format(&left, &right, span),
            Operator::Compare => self.compare(&left, &right, span),
            _ => taints.into(),
        }
    }

    pub fn arguments(&mut self, arguments: &[Argument]) -> Arguments {
        let mut values = Arguments::default();
        for Argument { name, value } in arguments {
            match (name, &value.form) {
                (Some(name), _) => values.named.push((name.clone(), self.eval(value))),
                (None, Form::Spread(inner)) => {
                    let spread = self.eval(inner);
                    match spread.shape {
                        Shape::Container(map)
                            if !self.heap[map].fields.is_empty()
                                && self.spend(self.heap[map].fields.len(), inner.span) =>
                        {
                            values.named.extend(self.heap[map].fields.to_vec());
                            values.named.push(("".into(), self.heap[map].loose.clone().into()));
                        }
                        _ => values.positional.extend(self.elements(&spread, inner.span)),
                    }
                }
                (None, _) => values.positional.push(self.eval(value)),
            }
        }
        values
    }

    pub fn assign(&mut self, target: &Expr, value: Value, local: bool) {
        let span = target.span;
        match &target.form {
            Form::Name(name) => {
                self.note_store(&value, span);
                self.bind(name, value, local);
            }
            Form::Member(owner, name) => self.assign_into(owner, &Value::text(name.clone()), value),
            Form::Index(owner, key) => {
                let key = self.eval(key);
                self.assign_into(owner, &key, value);
            }
            Form::List(targets) => {
                for (position, target) in targets.iter().enumerate() {
                    let item = self.item(&value, Some(position as i64), span);
                    self.assign(target, item, local);
                }
            }
            Form::Map(entries) => {
                for (key, target) in entries {
                    let key = self.eval(key);
                    let field = if key.is_textual() { self.index(&value, &key, span) } else { value.clone() };
                    self.assign(target, field, local);
                }
            }
            Form::Spread(rest) if matches!(rest.form, Form::Nothing) => self.import_everything(&value, span),
            Form::Spread(rest) => self.assign(rest, value, local),
            _ => {}
        }
    }

    fn assign_into(&mut self, owner: &Expr, key: &Value, value: Value) {
        let holder = self.eval(owner);
        let taints = self.heap.taints(&value);
        if !self.store(&holder, key, value, owner.span) {
            self.taint_in_place(owner, holder, &taints);
        }
    }

    /// Adds data to an object that is not modelled, by way of the variable that holds it.
    pub fn taint_in_place(&mut self, place: &Expr, held: Value, taints: &Taints) {
        if !taints.is_empty() && matches!(place.form, Form::Name(_) | Form::Member(..)) {
            self.assign(place, held.tainted(taints), false);
        }
    }

    /// Counts a store that could change what a function does on its next call.
    pub fn note_store(&mut self, value: &Value, span: Span) {
        let notable = self.heap.taints(value).iter().filter(|taint| taint.is_notable()).count();
        if notable > 0 || (!self.functions.is_running() && value.is_textual()) {
            self.stores.insert((span, notable.min(1)));
        }
    }

    pub fn bind(&mut self, name: &Text, value: Value, local: bool) {
        let here = self.context.scope;
        let holder = || self.heap.chain(here).find(|&scope| self.heap[scope].variables.contains_key(name));
        let scope =
            if local { here } else { holder().or_else(|| self.heap.chain(here).last()).unwrap_or(here) };
        let replaced = self.heap[scope].variables.insert(name.clone(), value);
        if let Some(journal) = &mut self.journal {
            journal.push((scope, name.clone(), replaced));
        }
    }
}
