//! Each rule's identity, explanation and samples.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{Finding, Location, Severity, Status, digest_of_parts};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// `family/name`.
    pub id: String,
    /// The usual severity. Circumstances can raise or lower a finding's.
    pub severity: Severity,
    pub title: String,
    /// Why it matters.
    pub why: String,
    /// What to do.
    pub remedy: String,
    #[serde(default)]
    pub cwe: Vec<u32>,
    /// Ids from the OWASP Agentic Skills Top 10.
    #[serde(default)]
    pub owasp: Vec<String>,
    /// Skills on which the rule must fire.
    #[serde(default)]
    pub matches: Vec<Sample>,
    /// Look-alikes on which it must not.
    #[serde(default)]
    pub spares: Vec<Sample>,
}

/// A small skill. Whatever is left out is filled in validly.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sample {
    /// The skill's name and folder.
    pub name: Option<String>,
    pub description: Option<String>,
    /// Further lines of frontmatter.
    pub front: String,
    /// The Markdown of SKILL.md.
    pub body: String,
    /// Other files, or a whole SKILL.md, by path. `../other/SKILL.md` makes a neighbouring skill.
    pub files: BTreeMap<String, Contents>,
    /// Symbolic links and their targets.
    pub links: BTreeMap<String, String>,
    /// Checks the sample with `lint` rather than `audit`, for this host (`any` for the default).
    pub lint: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Contents {
    Text(String),
    Bytes { base64: String },
    Repeated { repeat: String, times: usize },
}

pub struct Catalog {
    rules: BTreeMap<String, Rule>,
}

impl Catalog {
    pub fn get(&self, id: &str) -> Option<&Rule> {
        self.rules.get(id)
    }

    pub(super) fn require(&self, id: &str) -> Result<(), String> {
        self.get(id).map(drop).ok_or_else(|| format!("no rule has the id `{id}`"))
    }

    /// An open finding of `rule` at its usual severity, told from others of that rule by `parts`.
    pub(crate) fn finding(&self, rule: &str, message: String, location: Location, parts: &[&str]) -> Finding {
        Finding {
            rule: rule.to_owned(),
            severity: self.severity(rule),
            message,
            fingerprint: digest_of_parts([rule].iter().chain(parts).copied()),
            location,
            status: Status::Open,
            host: None,
            trace: Vec::new(),
        }
    }

    /// A rule's usual severity. One that is not known blocks.
    pub fn severity(&self, id: &str) -> Severity {
        self.get(id).map_or(Severity::High, |rule| rule.severity)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.rules.values()
    }
}

impl Table for Catalog {
    type Row = Rule;

    fn build(rows: Vec<Rule>, _rules: &Rules) -> Result<Self, String> {
        let mut rules = BTreeMap::new();
        for rule in rows {
            if let Some(twin) = rules.insert(rule.id.clone(), rule) {
                return Err(format!("the id `{}` is taken", twin.id));
            }
        }
        Ok(Self { rules })
    }
}
