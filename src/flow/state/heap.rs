//! Variables and containers: everything that a program can change.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::flow::state::fields::Fields;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{Arguments, Shape, Value};
use crate::model::form::Text;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ContainerId(u32);

type Containers = SmallVec<[ContainerId; 4]>;

#[derive(Default)]
pub struct Scope {
    pub variables: FxHashMap<Text, Value>,
    parent: Option<ScopeId>,
    /// Libraries whose every name was imported.
    pub opened: Vec<Text>,
}

#[derive(Default)]
pub struct Container {
    pub items: Vec<Value>,
    pub fields: Fields,
    /// Data that went in under a key that is not known.
    pub loose: Taints,
    pub is_class: bool,
    /// Where an object finds the members that it lacks.
    pub class: Option<ContainerId>,
    /// The object that a class made last.
    pub instance: Option<ContainerId>,
    /// Everything in it, at any depth.
    taints: Taints,
    holders: Containers,
}

#[derive(Default)]
pub struct Heap {
    scopes: Vec<Scope>,
    containers: Vec<Container>,
}

impl std::ops::Index<ScopeId> for Heap {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }
}

impl std::ops::IndexMut<ScopeId> for Heap {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize]
    }
}

impl std::ops::Index<ContainerId> for Heap {
    type Output = Container;

    fn index(&self, id: ContainerId) -> &Container {
        &self.containers[id.0 as usize]
    }
}

impl std::ops::IndexMut<ContainerId> for Heap {
    fn index_mut(&mut self, id: ContainerId) -> &mut Container {
        &mut self.containers[id.0 as usize]
    }
}

impl Heap {
    pub fn scope(&mut self, parent: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope { parent, ..Scope::default() });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// The id that the next scope will have.
    pub fn next_scope(&self) -> ScopeId {
        ScopeId(self.scopes.len() as u32)
    }

    /// `scope` and those around it, innermost first.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn lookup(&self, scope: ScopeId, name: &str) -> Option<&Value> {
        self.chain(scope).find_map(|scope| self[scope].variables.get(name))
    }

    pub fn container(&mut self) -> ContainerId {
        self.containers.push(Container::default());
        ContainerId(self.containers.len() as u32 - 1)
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = Value>) -> Value {
        let (list, items) = (self.container(), items.into_iter());
        self[list].items.reserve_exact(items.size_hint().0);
        for item in items {
            self.push(list, item);
        }
        Shape::Container(list).into()
    }

    pub fn holding(&mut self, arguments: &Arguments) -> ContainerId {
        let container = self.container();
        for item in &arguments.positional {
            self.push(container, item.clone());
        }
        for (name, value) in &arguments.named {
            self.set(container, name.clone(), value.clone());
        }
        container
    }

    pub fn push(&mut self, container: ContainerId, item: Value) {
        self.adopt(container, &item);
        let items = &mut self[container].items;
        // Most lists hold one item or two, and none is ever freed.
        items.reserve_exact(usize::from(items.len() < 2));
        items.push(item);
    }

    pub fn set(&mut self, container: ContainerId, field: Text, value: Value) {
        self.adopt(container, &value);
        self[container].fields.insert(field, value);
    }

    pub fn stir_in(&mut self, container: ContainerId, taints: &Taints) {
        self[container].loose.add(taints);
        self.spread_upwards(container, taints);
    }

    /// Copies the fields of `source` into `container`.
    pub fn update(&mut self, container: ContainerId, source: &Value) {
        let mut loose = self.taints(source);
        if let Shape::Container(from) = source.shape {
            for (field, value) in self[from].fields.to_vec() {
                self.set(container, field, value);
            }
            if self[from].items.is_empty() {
                loose = source.taints.clone().with(&self[from].loose);
            }
        }
        self.stir_in(container, &loose);
    }

    fn adopt(&mut self, container: ContainerId, value: &Value) {
        const MOST_HOLDERS: usize = 16;
        if let Shape::Container(inner) | Shape::Library(_, Some(inner)) = value.shape {
            let holders = &mut self[inner].holders;
            if holders.len() == MOST_HOLDERS {
                holders.remove(MOST_HOLDERS / 2);
            }
            holders.push(container);
        }
        self.spread_upwards(container, &self.taints(value));
    }

    fn spread_upwards(&mut self, container: ContainerId, taints: &Taints) {
        if taints.is_empty() {
            return;
        }
        let mut pending: Containers = smallvec![container];
        while let Some(container) = pending.pop() {
            if self[container].taints.add(taints) {
                pending.extend_from_slice(&self[container].holders);
            }
        }
    }

    /// All the data in a value, at any depth.
    pub fn taints(&self, value: &Value) -> Taints {
        match &value.shape {
            Shape::Container(inner) | Shape::Library(_, Some(inner)) => {
                value.taints.clone().with(&self[*inner].taints)
            }
            Shape::Channel(channel) => value.taints.clone().with(&channel.content.taints),
            _ => value.taints.clone(),
        }
    }

    pub fn taints_of<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Taints {
        values.into_iter().fold(Taints::default(), |all, value| all.with(&self.taints(value)))
    }

    /// The items of a list that has nothing else in it.
    pub fn items(&self, value: &Value) -> Option<&[Value]> {
        let Shape::Container(list) = value.shape else { return None };
        let list = &self[list];
        (list.fields.is_empty() && list.class.is_none() && list.loose.is_empty()).then_some(&list.items[..])
    }

    pub fn field(&self, value: &Value, name: &str) -> Option<&Value> {
        let (Shape::Container(container) | Shape::Library(_, Some(container))) = value.shape else {
            return None;
        };
        self[container].fields.get(name).or_else(|| self[self[container].class?].fields.get(name))
    }

    /// The first argument of the call that made something from a library.
    pub fn first_argument(&self, made: &Value) -> Option<&Value> {
        let Shape::Library(_, Some(state)) = made.shape else { return None };
        self[state].items.first()
    }

    /// A value that may be either.
    pub fn merge(&self, first: Value, second: Value) -> Value {
        let identity = if first.identity == 0 { second.identity } else { first.identity };
        let same_text = first.is_textual() && first.texts() == second.texts();
        if first.is_textual() && second.is_textual() && !same_text {
            let choice = Value::choice(first.texts().iter().chain(second.texts()).cloned());
            return Value { shape: choice.shape, taints: first.taints.or(&second.taints), identity };
        }
        let telling = |value: &Value| match value.shape {
            Shape::Unknown => 0,
            Shape::Number(_) => 1,
            Shape::Container(id)
                if self[id].items.is_empty() && self[id].fields.is_empty() && self[id].class.is_none() =>
            {
                2
            }
            Shape::Library(..) => 3,
            _ => 4,
        };
        let (kept, other) =
            if telling(&second) > telling(&first) { (second, first) } else { (first, second) };
        let lost = match (&kept.shape, &other.shape) {
            (Shape::Container(one), Shape::Container(two)) if one == two => other.taints,
            _ => self.taints(&other),
        };
        let differ = kept.as_number().is_some() && kept.as_number() != Value::from(other.shape).as_number();
        Value {
            shape: if differ { Shape::Unknown } else { kept.shape },
            taints: kept.taints.or(&lost),
            identity,
        }
    }

    pub fn merge_all(&self, values: impl IntoIterator<Item = Value>) -> Value {
        values.into_iter().reduce(|all, value| self.merge(all, value)).unwrap_or_default()
    }
}
