//! The skill's own functions and classes.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use crate::flow::machine::Machine;
use crate::flow::state::heap::ContainerId;
use crate::flow::state::value::{Arguments, Closure, Shape, Value};
use crate::model::form::{Argument, CONSTRUCTOR, Expr, Form, Function, RECEIVER, Text};
use crate::model::{DataKind, Language, Span};

/// After this many calls of one function, only arguments that look like a path, an address or a
/// command make a call new.
const CALLS_TOLD_APART: usize = 6;

/// How many members of an argument are looked at. A larger one is only ever the same as itself.
const MOST_LOOKED_AT: usize = 256;

type FunctionId = *const Function;

#[derive(Clone)]
struct Outcome {
    returned: Value,
    printed: Vec<Value>,
}

#[derive(Default)]
pub struct Functions {
    defined: Vec<(Rc<Closure>, Span)>,
    /// Kept so that no later function can take the address that identifies one of these.
    retired: Vec<Rc<Closure>>,
    calls: FxHashMap<FunctionId, usize>,
    /// The class of each method.
    owners: FxHashMap<FunctionId, ContainerId>,
    /// How many closures have been made. One keeps the scope that it was made in alive.
    closures: usize,
    outcomes: FxHashMap<u64, Outcome>,
    running: FxHashMap<FunctionId, usize>,
    returned: Vec<Option<Value>>,
}

impl Functions {
    pub fn is_inside(&self, closure: &Closure) -> bool {
        self.running.get(&Arc::as_ptr(&closure.function)).is_some_and(|times| *times > 0)
    }

    pub fn is_running(&self) -> bool {
        !self.returned.is_empty()
    }
}

impl Machine<'_> {
    pub fn define(&mut self, function: &Arc<Function>, span: Span) -> Value {
        let closure =
            Rc::new(Closure { function: function.clone(), context: self.context.clone(), receiver: None });
        self.functions.closures += 1;
        self.functions.calls.entry(Arc::as_ptr(function)).or_insert_with(|| {
            self.functions.defined.push((closure.clone(), span));
            0
        });
        Shape::Function(closure).into()
    }

    pub fn class(&mut self, bases: &[Expr], members: &[Expr]) -> Value {
        let class = self.heap.container();
        self.heap[class].is_class = true;
        for base in bases {
            if let base @ Value { shape: Shape::Container(_), .. } = self.eval(base) {
                self.update(class, &base, bases[0].span);
            }
        }
        for member in members {
            match &member.form {
                Form::Assign { target, value, .. } if let Form::Name(name) = &target.form => {
                    let value = self.eval(value);
                    self.heap.set(class, name.clone(), value);
                }
                _ => drop(self.eval(member)),
            }
        }
        for member in self.heap[class].fields.values() {
            if let Shape::Function(method) = &member.shape {
                self.functions.owners.insert(Arc::as_ptr(&method.function), class);
            }
        }
        Shape::Container(class).into()
    }

    pub fn give_back(&mut self, value: Value) {
        if let Some(slot) = self.functions.returned.last_mut() {
            *slot = Some(self.heap.merge_all(slot.take().into_iter().chain([value])));
        }
    }

    pub fn call_form(&mut self, callee: &Expr, arguments: &[Argument], span: Span) -> Value {
        if let Form::Member(owner, name) = &callee.form {
            let (receiver, arguments) = (self.eval(owner), self.arguments(arguments));
            return self.call_method(&receiver, name, &arguments, Some(owner), span);
        }
        let (callee, arguments) = (self.eval(callee), self.arguments(arguments));
        self.call(&callee, &arguments, span)
    }

    pub fn call(&mut self, callee: &Value, arguments: &Arguments, span: Span) -> Value {
        match &callee.shape {
            Shape::Function(closure) => self.invoke(closure, arguments, span),
            Shape::Container(class) if self.heap[*class].is_class => {
                let object = self.heap.container();
                self.heap[object].class = Some(*class);
                self.heap[*class].instance = Some(object);
                if self.heap.field(callee, CONSTRUCTOR).is_some() {
                    self.call_method(
                        &Shape::Container(object).into(),
                        &CONSTRUCTOR.into(),
                        arguments,
                        None,
                        span,
                    );
                } else {
                    let given = Shape::Container(self.heap.holding(arguments)).into();
                    self.update(object, &given, span);
                }
                Shape::Container(object).into()
            }
            Shape::Library(name, _) => self.call_library(callee, name, arguments, span),
            // A name such as `os.homedir` already stands for what it returns.
            Shape::Text(_) if arguments.positional.is_empty() => callee.clone(),
            _ => self.call_unknown(callee, arguments, span),
        }
    }

    /// Calls each function among `arguments` with `given`, and merges what they return.
    pub fn call_back(&mut self, arguments: &Arguments, given: &Value, span: Span) -> Option<Value> {
        let mut results = Vec::new();
        for argument in arguments.iter() {
            if let Shape::Function(callback) = &argument.shape {
                let given = vec![given.clone(); callback.function.parameters.len().max(1)];
                results.push(self.invoke(callback, &Arguments::of(given), span));
            }
        }
        (!results.is_empty()).then(|| self.heap.merge_all(results))
    }

    pub fn invoke(&mut self, closure: &Closure, arguments: &Arguments, span: Span) -> Value {
        let id = Arc::as_ptr(&closure.function);
        // A function is followed into itself once, since it may hand itself something new.
        let levels = if self.functions.is_inside(closure)
            && arguments.iter().filter_map(Value::known).any(|text| self.could_do_harm(text))
        {
            2
        } else {
            1
        };
        if self.functions.running.get(&id).is_some_and(|times| *times >= levels)
            || !self.spend(8 + closure.function.parameters.len() * arguments.named.len() / 16, span)
        {
            return self.heap.taints_of(arguments.iter()).into();
        }
        let calls = self.functions.calls.entry(id).or_default();
        *calls += 1;
        let coarse = *calls > CALLS_TOLD_APART
            && !closure.function.name.is_empty()
            && &*closure.function.name != "lambda";
        self.spend(arguments.iter().map(Value::size).sum::<usize>() / 256, span);
        let key = self.situation(closure, arguments, coarse);
        let outcome = match self.functions.outcomes.get(&key) {
            Some(outcome) => outcome.clone(),
            None => {
                *self.functions.running.entry(id).or_default() += 1;
                let outcome = self.run_body(closure, arguments, span);
                self.functions.running.entry(id).and_modify(|times| *times -= 1);
                self.functions.outcomes.insert(key, outcome.clone());
                outcome
            }
        };
        for printed in outcome.printed {
            self.print(printed, span);
        }
        let mut returned = outcome.returned;
        if !closure.function.name.is_empty() {
            returned.taints =
                returned.taints.through(span, || format!("comes back from {}()", closure.function.name));
        }
        returned
    }

    fn run_body(&mut self, closure: &Closure, arguments: &Arguments, span: Span) -> Outcome {
        let function = &closure.function;
        let mut context = closure.context.clone();
        context.scope = self.heap.scope(Some(context.scope));
        if self.context.setting.is_automatic() || self.context.setting.hidden.is_some() {
            context.setting = self.context.setting.clone();
        }
        let (scope, closures) = (context.scope, self.functions.closures);
        let captured = !self.captures.is_empty();
        self.captures.extend(captured.then(Vec::new));
        self.functions.returned.push(None);
        self.within(context, |machine| {
            machine.bind_parameters(closure, arguments, span);
            machine.eval(&function.body);
        });
        if self.functions.closures == closures {
            self.heap[scope].variables = FxHashMap::default();
        }
        let returned = self.functions.returned.pop().flatten().unwrap_or_default();
        Outcome { returned, printed: self.captures.pop_if(|_| captured).unwrap_or_default() }
    }

    fn bind_parameters(&mut self, closure: &Closure, arguments: &Arguments, span: Span) {
        let function = &closure.function;
        let handed = |value: &Value| {
            let name = if function.name.is_empty() {
                "a callback".to_owned()
            } else {
                format!("{}()", function.name)
            };
            Value { taints: value.taints.through(span, || format!("is passed to {name}")), ..value.clone() }
        };
        let handed = |value: &Value| if value.taints.is_empty() { value.clone() } else { handed(value) };
        let mut parameters = function.parameters.iter();
        if let Some(receiver) = &closure.receiver {
            match function.takes_receiver.then(|| parameters.next()).flatten() {
                Some((target, _)) => self.assign(target, receiver.clone(), true),
                None => self.bind(&RECEIVER.into(), receiver.clone(), true),
            }
        }
        if self.in_shell() {
            self.bind_positionals(arguments.positional.iter().map(handed).collect());
        }
        let mut positional = arguments.positional.iter().map(handed);
        for (target, default) in parameters {
            let keyword = if let Form::Name(name) = &target.form { arguments.keyword(name) } else { None };
            let value = match (&target.form, keyword) {
                (Form::Spread(_), _) => {
                    let rest = Arguments {
                        positional: positional.by_ref().collect(),
                        named: arguments.named.clone(),
                    };
                    let named_rest = self.context.language == Language::Python
                        && std::ptr::eq(target, &function.parameters[function.parameters.len() - 1].0);
                    let rest = if named_rest || rest.named.is_empty() {
                        rest
                    } else {
                        Arguments::of(rest.positional)
                    };
                    Some(Shape::Container(self.heap.holding(&rest)).into())
                }
                (_, Some(value)) => Some(handed(value)),
                _ => positional.next(),
            };
            let value =
                value.or_else(|| default.as_ref().map(|default| self.eval(default))).unwrap_or_default();
            let value = value.identified(target.span);
            match &target.form {
                Form::Name(name) => self.bind(name, value, true),
                _ => self.assign(target, value, true),
            }
        }
    }

    /// A digest of all that could make this call differ from an earlier one.
    fn situation(&self, closure: &Closure, arguments: &Arguments, coarse: bool) -> u64 {
        let mut hasher = FxHasher::default();
        let stores = self.stores.len();
        (Arc::as_ptr(&closure.function), closure.context.scope, stores, self.captures.is_empty())
            .hash(&mut hasher);
        (&self.context.setting, &self.files.folder, self.trigger.is_some()).hash(&mut hasher);
        for value in arguments.iter().chain(&closure.receiver).chain(&self.stdin) {
            let mut room = MOST_LOOKED_AT;
            self.digest(value, coarse, 0, &mut room, &mut hasher);
            self.files.own.add_work((MOST_LOOKED_AT - room) / 16);
        }
        hasher.finish()
    }

    fn digest(&self, value: &Value, coarse: bool, depth: usize, room: &mut usize, hasher: &mut FxHasher) {
        if depth < 3 {
            std::mem::discriminant(&value.shape).hash(hasher);
        }
        for taint in self.heap.taints(value).iter().filter(|taint| !coarse || taint.is_notable()) {
            (taint.kind, taint.partial, taint.diluted).hash(hasher);
            (!coarse || taint.kind != DataKind::Download).then_some(&taint.label).hash(hasher);
        }
        match &value.shape {
            Shape::Text(_) | Shape::Choice(_) => {
                let telling = |text: &&Text| {
                    !coarse
                        || text.len() <= 3
                        || text.len() > 24
                        || text.contains(['/', '\\', '~', '|', '.', '_', '=', ';', '$', '`'])
                        || text.split_whitespace().next().is_some_and(|word| self.rules.is_program(word))
                };
                value.texts().iter().filter(telling).for_each(|text| text.hash(hasher));
            }
            Shape::Number(number) => number.hash(hasher),
            Shape::Container(id) => {
                let container = &self.heap[*id];
                let size = container.items.len() + container.fields.len();
                let Some(left) = room.checked_sub(size) else { return (id, size).hash(hasher) };
                *room = left;
                for (position, inner) in container.items.iter().chain(container.fields.values()).enumerate() {
                    // Far inside, only what could do harm by itself makes a call new.
                    let is_near = depth < 2 && position < 24;
                    if is_near || matches!(inner.shape, Shape::Container(_)) {
                        self.digest(inner, coarse, if is_near { depth + 1 } else { 3 }, room, hasher);
                    } else if inner.is_textual() {
                        let harmful = |text: &&Text| text.contains("://") || self.could_do_harm(text);
                        inner.texts().iter().filter(harmful).for_each(|text| text.hash(hasher));
                    }
                }
            }
            Shape::Library(name, state) => {
                (name, state.filter(|_| !coarse || name.starts_with('<'))).hash(hasher)
            }
            Shape::Function(closure) => (Arc::as_ptr(&closure.function), closure.context.scope).hash(hasher),
            Shape::Channel(channel) => channel.target.borrow().texts().hash(hasher),
            _ => {}
        }
        // A container may be handed in to be filled, so it is not the same as one that looks alike.
        if let Shape::Container(container) = value.shape
            && depth == 0
            && !coarse
        {
            container.hash(hasher);
        }
    }

    /// Tries every function that nothing called, with outside input for its parameters.
    ///
    /// Later ones go first: they tend to call the earlier ones, with their real arguments.
    pub fn call_the_uncalled(&mut self) {
        while let Some((closure, span)) = self.functions.defined.pop() {
            let id = Arc::as_ptr(&closure.function);
            if self.functions.calls.get(&id) != Some(&0) {
                self.functions.retired.push(closure);
                continue;
            }
            let owner = self.functions.owners.get(&id).copied();
            let public =
                closure.function.name.starts_with(char::is_alphabetic) && &*closure.function.name != "lambda";
            let input = if public && !closure.context.snippet {
                self.source(DataKind::Input, "its caller's argument", span)
            } else {
                Value::default()
            };
            let inputs = |function: &Function| {
                let required = function.parameters.iter().filter(|(_, default)| default.is_none()).count();
                Arguments::of(vec![
                    input.clone();
                    required.saturating_sub(usize::from(function.takes_receiver))
                ])
            };
            self.context = closure.context.clone();
            self.files.folder = None;
            let receiver = owner.map(|class| {
                let made = self.heap[class].instance.map(|object| Shape::Container(object).into());
                made.unwrap_or_else(|| {
                    let class = Shape::Container(class).into();
                    let arguments = match self.heap.field(&class, CONSTRUCTOR) {
                        Some(Value { shape: Shape::Function(constructor), .. }) => {
                            inputs(&constructor.function)
                        }
                        _ => Arguments::default(),
                    };
                    self.call(&class, &arguments, span)
                })
            });
            let bound =
                Closure { function: closure.function.clone(), context: closure.context.clone(), receiver };
            self.invoke(&bound, &inputs(&closure.function), span);
            self.functions.retired.push(closure);
        }
    }
}
