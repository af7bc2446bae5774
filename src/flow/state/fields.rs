//! The named members of a container, in the order that they were added.

use rustc_hash::FxHashMap;

use crate::flow::state::value::Value;
use crate::model::form::Text;

/// Up to this many, a search is quicker than a table, and takes no memory.
const FEW: usize = 16;

#[derive(Clone, Default)]
pub struct Fields {
    entries: Vec<(Text, Value)>,
    positions: Option<Box<FxHashMap<Text, usize>>>,
}

impl Fields {
    pub fn position(&self, name: &str) -> Option<usize> {
        match &self.positions {
            Some(positions) => positions.get(name).copied(),
            None => self.entries.iter().position(|(other, _)| &**other == name),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.position(name)
            .map(|position| &self.entries[position].1)
    }

    pub fn insert(&mut self, name: Text, value: Value) {
        if let Some(position) = self.position(&name) {
            return self.entries[position].1 = value;
        }
        if self.entries.len() == FEW {
            self.positions = Some(Box::new(self.keys().cloned().zip(0..).collect()));
        }
        if let Some(positions) = &mut self.positions {
            positions.insert(name.clone(), self.entries.len());
        }
        self.entries
            .reserve_exact(usize::from(self.entries.is_empty()));
        self.entries.push((name, value));
    }

    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        self.entries.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|(_, value)| value)
    }

    pub fn to_vec(&self) -> Vec<(Text, Value)> {
        self.entries.clone()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}
