//! The Agent Skills specification and each host's dialect of it.

mod advice;
mod fields;
mod form;
pub mod mend;
mod name;

use std::ops::Range;

pub use advice::topic_words;

use crate::model::RuleId;
use crate::model::{
    Circumstance, Document, Frontmatter, ObstacleKind, Opened, Place, Signal, Span,
    is_manifest_name,
};
use crate::rules::Rules;
use crate::rules::dialects::Dialect;

/// What `skillcheck lint` checks beyond an audit.
#[derive(Clone, Debug, Default)]
pub struct Lint {
    /// Without one, the specification holds, and whatever any host reads is allowed as well.
    host: Option<String>,
}

impl Lint {
    /// Checks against one host's dialect, or with `any` against all. The error lists the hosts.
    pub fn for_host(host: &str, rules: &Rules) -> Result<Self, String> {
        match rules.dialects().named(host) {
            Some(dialect) => Ok(Self {
                host: Some(dialect.host.clone()),
            }),
            None if host == "any" => Ok(Self::default()),
            None => {
                let hosts: Vec<_> = rules
                    .dialects()
                    .all()
                    .iter()
                    .map(|one| one.host.as_str())
                    .collect();
                Err(format!(
                    "there is no host `{host}`; choose from any, {}",
                    hosts.join(", ")
                ))
            }
        }
    }
}

/// One SKILL.md under examination.
struct Check<'a> {
    document: &'a Document,
    front: &'a Frontmatter,
    rules: &'a Rules,
    is_lint: bool,
    /// Whose requirements hold.
    dialect: &'a Dialect,
    /// Whose fields are allowed.
    readers: &'a [Dialect],
    signals: &'a mut Vec<Signal>,
}

/// Checks the entry's own SKILL.md: a nested one is an entry itself. `frontmatters` is indexed like
/// `opened.documents`.
pub fn judge(
    opened: &Opened,
    frontmatters: &[Frontmatter],
    folder_name: Option<&str>,
    lint: Option<&Lint>,
    rules: &Rules,
    signals: &mut Vec<Signal>,
) {
    let Some(id) = opened.manifest else {
        // An audit reports it among the things that it could not read.
        return signals.extend(lint.and_then(|_| missing_manifest(opened)));
    };
    let dialects = rules.dialects();
    let host = lint.and_then(|lint| dialects.named(lint.host.as_ref()?));
    let mut check = Check {
        document: opened.document(id),
        front: &frontmatters[id.0 as usize],
        rules,
        is_lint: lint.is_some(),
        dialect: host.unwrap_or(dialects.specification()),
        readers: host.map_or(dialects.all(), std::slice::from_ref),
        signals,
    };
    if check.form() {
        check.fields();
        check.name(folder_name);
    }
    if check.is_lint {
        check.size(opened);
        check.description();
        check.body();
        check.links(opened);
    }
}

fn missing_manifest(opened: &Opened) -> Option<Signal> {
    let obstacle = opened
        .obstacles
        .iter()
        .find(|one| one.path == "." || is_manifest_name(&one.path))?;
    let message = match obstacle.kind {
        ObstacleKind::BrokenLink { cause } => {
            format!("is a link that {cause}, so there is no SKILL.md to check")
        }
        ObstacleKind::LinkOut { .. } => {
            "is a link out of the skill, so it was not checked".to_owned()
        }
        _ => "could not be read, so it was not checked".to_owned(),
    };
    let place = Place::File(obstacle.path.clone());
    Some(Signal::new(RuleId::SpecMissingFrontmatter, place, message))
}

impl Check<'_> {
    fn breach(&mut self, rule: RuleId, range: Range<usize>, message: impl Into<String>) {
        let tolerated = self.dialect.tolerates.iter().any(|id| id == rule.as_str());
        self.report(rule, range, message, tolerated);
    }

    /// A way of saving the file that only some hosts refuse: a breach to its author, a note to others.
    fn lapse(&mut self, rule: RuleId, range: Range<usize>, message: impl Into<String>) {
        if self.is_lint {
            self.breach(rule, range, message)
        } else {
            self.advise(rule, range, message)
        }
    }

    fn advise(&mut self, rule: RuleId, range: Range<usize>, message: impl Into<String>) {
        self.report(rule, range, message, true);
    }

    fn report(
        &mut self,
        rule: RuleId,
        range: Range<usize>,
        message: impl Into<String>,
        is_tolerated: bool,
    ) {
        self.signals.push(
            Signal::new(rule, Span::new(self.document.id, range), message)
                .because_if(is_tolerated, Circumstance::Tolerated),
        );
    }

    /// The line around a byte, without its line feed.
    fn line_at(&self, at: usize) -> Range<usize> {
        let text = &self.document.text;
        let start = text[..at].rfind('\n').map_or(0, |feed| feed + 1);
        start..text[at..].find('\n').map_or(text.len(), |feed| at + feed)
    }
}
