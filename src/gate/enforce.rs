//! What a policy does to a run.

use std::collections::BTreeSet;

use toml::Spanned;

use super::Expiry;
use super::pattern::HostPattern;
use super::policy::{Capabilities, Fingerprint, Policy, Suppression};
use crate::model::Adjustment;
use crate::model::RuleId;
use crate::model::{CapabilityKind, Finding, Location, SkillReport, Status};
use crate::rules::Rules;
use crate::rules::wildcard;

/// Which entries of a policy a run has used, by their offsets in its file.
#[derive(Default)]
pub struct Usage(BTreeSet<usize>);

impl Usage {
    fn record<T>(&mut self, entry: &Spanned<T>) {
        self.0.insert(entry.span().start);
    }
}

fn in_force(expiry: Option<Expiry>) -> bool {
    expiry.is_none_or(|expiry| !expiry.has_passed())
}

fn lists(patterns: &[Spanned<HostPattern>], site: &str, rules: &Rules) -> bool {
    patterns
        .iter()
        .any(|pattern| pattern.get_ref().covers(site, rules))
}

impl Suppression {
    fn covers(&self, finding: &Finding, rules: &Rules) -> bool {
        let host = |pattern: &HostPattern| {
            finding
                .host
                .as_ref()
                .is_some_and(|host| pattern.covers(host, rules))
        };
        self.rule
            .as_ref()
            .is_none_or(|rule| wildcard(rule.get_ref(), &finding.rule))
            && self
                .path
                .as_ref()
                .is_none_or(|path| path.covers(&finding.location.file))
            && self
                .fingerprint
                .as_ref()
                .is_none_or(|print| print.identity == finding.identity())
            && self
                .host
                .as_ref()
                .is_none_or(|pattern| host(pattern.get_ref()))
    }
}

impl Policy {
    pub(crate) fn excludes(&self, project_path: &str, usage: &mut Usage) -> bool {
        let mut excluded = false;
        for entry in &self.exclude {
            if in_force(entry.get_ref().expires) && entry.get_ref().skill.covers(project_path) {
                usage.record(entry);
                excluded = true;
            }
        }
        excluded
    }

    /// Adds a finding for each host and capability that the policy forbids, once a file.
    pub(super) fn forbid(&self, skill: &mut SkillReport, rules: &Rules) {
        let mut breaches: Vec<Finding> = Vec::new();
        let mut seen = BTreeSet::new();
        let mut breach = |rule: RuleId,
                          parts: [&str; 2],
                          message,
                          location: &Location,
                          host: Option<&String>| {
            let [kind, target] = parts;
            let finding = rules.catalog().finding(
                &rule,
                message,
                location.clone(),
                &[kind, target, &location.file],
            );
            if seen.insert(finding.fingerprint.clone()) {
                breaches.push(Finding {
                    host: host.cloned(),
                    ..finding
                });
            }
        };
        for capability in &skill.capabilities {
            let (kind, target, location) =
                (capability.kind, &capability.target, &capability.location);
            let host = (kind == CapabilityKind::Network).then_some(target);
            let does = || capability.phrase();
            let Capabilities { deny, allow } = &self.capabilities;
            let denial = deny
                .iter()
                .find(|pattern| pattern.covers(capability))
                .filter(|_| !allow.iter().any(|pattern| pattern.covers(capability)));
            if let Some(denial) = denial {
                let message = format!("{}, and the policy denies `{}`", does(), denial.text);
                breach(
                    RuleId::AgentDeniedCapability,
                    [kind.name(), target],
                    message,
                    location,
                    host,
                );
            } else if host.is_some() && lists(&self.hosts.deny, target, rules) {
                let message = format!("{}, which the policy denies", does());
                breach(
                    RuleId::NetworkDeniedHost,
                    ["", target],
                    message,
                    location,
                    host,
                );
            } else if host.is_some()
                && self
                    .hosts
                    .allow
                    .as_ref()
                    .is_some_and(|allow| !lists(allow, target, rules))
            {
                let message = format!("{}, which is not among the policy's allowed hosts", does());
                breach(
                    RuleId::NetworkUnlistedHost,
                    ["", target],
                    message,
                    location,
                    host,
                );
            }
        }
        for Finding { host, location, .. } in &skill.findings {
            if let Some(host) = host
                .as_ref()
                .filter(|host| lists(&self.hosts.deny, host, rules))
            {
                let message = format!("points to {host}, which the policy denies");
                breach(
                    RuleId::NetworkDeniedHost,
                    ["", host],
                    message,
                    location,
                    Some(host),
                );
            }
        }
        skill.findings.append(&mut breaches);
    }

    /// Gives findings the severities that the policy sets. The most exact pattern counts.
    pub(super) fn rate(&self, skill: &mut SkillReport, rules: &Rules) {
        for finding in &mut skill.findings {
            let matching = self
                .severity
                .iter()
                .filter(|(rule, _)| wildcard(rule.get_ref(), &finding.rule));
            let exactness = |rule: &str| (!rule.contains('*'), rule.len());
            let chosen = matching
                .max_by_key(|(rule, _)| exactness(rule.get_ref()))
                .map(|(_, severity)| *severity);
            if let Some(to) = chosen.filter(|to| *to != finding.severity) {
                finding.adjustments.push(Adjustment {
                    from: finding.severity,
                    to,
                    reason: "the policy says so",
                });
                finding.severity = to;
                finding.remedy = rules
                    .catalog()
                    .get(&finding.rule)
                    .map(|rule| rule.remedy_at(to))
                    .unwrap_or_default();
            }
        }
    }

    pub(super) fn suppress(&self, skill: &mut SkillReport, rules: &Rules, usage: &mut Usage) {
        for spanned in &self.suppress {
            let entry = spanned.get_ref();
            let is_tagged = |print: &Fingerprint| {
                [false, true]
                    .map(|twin| skill.tag(twin))
                    .contains(&print.tag)
            };
            if in_force(entry.expires)
                && entry.fingerprint.as_ref().is_none_or(is_tagged)
                && entry
                    .skill
                    .as_ref()
                    .is_none_or(|path| path.covers(&skill.project_path))
            {
                for finding in skill
                    .findings
                    .iter_mut()
                    .filter(|finding| entry.covers(finding, rules))
                {
                    finding.status = Status::Suppressed {
                        reason: entry.reason.0.clone(),
                    };
                    usage.record(spanned);
                }
            }
        }
    }

    pub(super) fn notices(&self, usage: &Usage, partial: bool) -> Vec<String> {
        let notice =
            |place: String, offset: usize, what: String, reason: &str, expiry: Option<Expiry>| {
                let fate = match expiry.and_then(Expiry::news) {
                    Some(news) => news,
                    _ if partial || usage.0.contains(&offset) => return None,
                    _ => "was unused in this run".to_owned(),
                };
                Some(format!("{place}: the {what} ({reason}) {fate}"))
            };
        let exclusions = self.exclude.iter().filter_map(|spanned| {
            let entry = spanned.get_ref();
            let what = format!("exclusion of {}", entry.skill.text());
            notice(
                self.place(spanned),
                spanned.span().start,
                what,
                &entry.reason.0,
                entry.expires,
            )
        });
        let suppressions = self.suppress.iter().filter_map(|spanned| {
            let entry = spanned.get_ref();
            let what = entry
                .rule
                .as_ref()
                .map_or("suppression".to_owned(), |rule| {
                    format!("suppression of {rule}")
                });
            notice(
                self.place(spanned),
                spanned.span().start,
                what,
                &entry.reason.0,
                entry.expires,
            )
        });
        exclusions.chain(suppressions).collect()
    }
}
