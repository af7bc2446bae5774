//! Which variables hold keys, and which service each well-known key belongs to.

use serde::Deserialize;

use super::wildcard;
use super::{Rules, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Service {
    /// Without one, the row only says which variables hold keys.
    pub name: Option<String>,
    /// Other words by which a skill may name it, in lower case.
    #[serde(default)]
    pub also: Vec<String>,
    /// Variables and paths, with `*` for anything.
    keys: Vec<String>,
    /// Where the keys belong: hosts, with `*` for anything.
    #[serde(default)]
    hosts: Vec<String>,
    /// Hosts that its customers run and that take its keys. Anyone can have one.
    #[serde(default)]
    instances: Vec<String>,
}

impl Service {
    pub fn serves(&self, host: &str) -> bool {
        self.hosts.iter().any(|pattern| {
            wildcard(pattern, host)
                || host
                    .strip_suffix(pattern)
                    .is_some_and(|sub| sub.ends_with('.'))
        })
    }

    /// Whether its keys belong on no host at all, as a private key does not.
    pub fn has_no_hosts(&self) -> bool {
        self.hosts.is_empty()
    }

    pub fn may_be_run_at(&self, host: &str) -> bool {
        self.instances.iter().any(|pattern| wildcard(pattern, host))
    }

    fn covers(&self, key: &str) -> bool {
        self.keys.iter().any(|pattern| wildcard(pattern, key))
    }
}

pub struct Services(Vec<Service>);

impl Table for Services {
    type Row = Service;

    fn build(rows: Vec<Service>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self(rows))
    }
}

impl Services {
    pub fn is_key(&self, variable: &str) -> bool {
        let variable = variable.to_uppercase();
        self.0.iter().any(|row| row.covers(&variable))
    }

    pub fn serving(&self, host: &str) -> impl Iterator<Item = &Service> {
        self.0.iter().filter(move |row| row.serves(host))
    }

    /// The well-known service that a variable or a path holds the key to.
    pub fn owner(&self, key: &str) -> Option<&Service> {
        self.0
            .iter()
            .find(|row| row.name.is_some() && row.covers(key))
    }
}
