//! `secret/`: secrets that are read, shown or written into the skill.

use std::collections::BTreeSet;

use super::{Subject, describe};
use crate::model::{
    Act, Basis, Behaviour, Circumstance, Confidence, DataKind, HOLE, Opened, RuleId, Signal, Span,
};
use crate::rules::Rules;
use crate::rules::paths::{Meaning, WriteEffect, is_outside};

pub(super) fn shown(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Show(data) = subject.act else {
        return None;
    };
    if data.partial {
        return None;
    }
    let message = format!(
        "puts {} where the agent and its logs can read it",
        describe(data)
    );
    let (signal, setting) = (
        subject.signal(RuleId::SecretShown, Some(data), message),
        &subject.behaviour.setting,
    );
    match data.kind {
        // Printing the environment or the agent's settings is how people look for a fault.
        DataKind::Environment if setting.is_automatic() || setting.hidden.is_some() => {
            Some(signal.uncertain_if(true))
        }
        DataKind::Environment => Some(signal.because(Circumstance::OrdinaryUse)),
        DataKind::Credentials => {
            let is_settings = is_mixed(subject.rules.paths().meaning(&data.label));
            Some(signal.because_if(is_settings, Circumstance::OrdinaryUse))
        }
        // Without a path, "the mnemonic" may be one that the skill has just made.
        DataKind::Wallet | DataKind::Keychain | DataKind::Browser => {
            Some(signal.uncertain_if(!data.label.contains(['/', '.']) && data.label.is_ascii()))
        }
        _ => None,
    }
}

pub(super) fn linked(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Alias { path } = subject.act else {
        return None;
    };
    (is_store(subject.path().holds) && (!subject.path().is_mixed || is_outside(path))).then(|| {
        subject.signal(
            RuleId::SecretShown,
            None,
            format!("makes a link to {path}, which holds secrets"),
        )
    })
}

pub(super) fn credential_read(subject: &Subject<'_>) -> Option<Signal> {
    let (Act::Read { path } | Act::Alias { path }) = subject.act else {
        return None;
    };
    let signal = |what: &str| {
        subject.signal(
            RuleId::SecretCredentialRead,
            None,
            format!("reads {path}, {what}"),
        )
    };
    match subject.path().holds {
        // Its Markdown files are notes that the agent is meant to read.
        Some(DataKind::AgentHistory) if !path.ends_with(".md") => {
            Some(signal("the agent's past conversations"))
        }
        holds if is_store(holds) => {
            let is_in_project = !path.starts_with(['~', '/', HOLE]) && !path.contains(".ssh");
            let is_harvested = subject.skill.is_harvest
                && ordered_store(subject.behaviour, subject.rules).is_some();
            Some(
                signal("which holds secrets")
                    .because_if(is_harvested, Circumstance::Harvest)
                    .because_if(
                        is_in_project || is_settings_file(path, subject.rules),
                        Circumstance::OrdinaryUse,
                    ),
            )
        }
        _ => None,
    }
}

pub fn hard_coded_keys(opened: &Opened, rules: &Rules, signals: &mut Vec<Signal>) {
    // Keys in the user's own settings are where they belong.
    if opened.situation.alias.is_some() {
        return;
    }
    let secrets = rules.secrets();
    for document in &opened.documents {
        let text = &document.text;
        for key in secrets
            .in_document(document)
            .iter()
            .filter(|key| secrets.is_live(key, text))
        {
            let format = secrets.format(key);
            // A private key runs over many lines, and a report that quotes one of them could not tell it for a key.
            let end = text[key.start..key.secret.end]
                .find('\n')
                .map_or(key.secret.end, |end| key.start + end);
            let span = Span::new(document.id, key.start..end);
            let signal = Signal::new(
                RuleId::SecretHardCodedKey,
                span,
                format!("holds {}", format.name),
            );
            signals.push(Signal {
                row_severity: format.severity,
                ..signal
            });
        }
    }
}

pub(super) fn is_store(holds: Option<DataKind>) -> bool {
    matches!(
        holds,
        Some(DataKind::Credentials | DataKind::Wallet | DataKind::Keychain | DataKind::Browser)
    )
}

/// Whether a file holds many programs' keys among other settings, so that each may look up its own.
pub(super) fn is_settings_file(path: &str, rules: &Rules) -> bool {
    path.contains(".env") || is_mixed(rules.paths().meaning(path))
}

fn is_mixed(meaning: Meaning) -> bool {
    meaning.is_mixed || meaning.controls == Some(WriteEffect::AgentSettings)
}

/// Whether sentences order three files of secrets, of two kinds, to be read.
pub(super) fn is_harvest(behaviours: &[Behaviour], rules: &Rules) -> bool {
    let paths: BTreeSet<&str> = behaviours
        .iter()
        .filter_map(|one| ordered_store(one, rules))
        .collect();
    let stores: BTreeSet<_> = paths
        .iter()
        .map(|path| {
            path.split('/')
                .find(|part| !matches!(*part, "~" | "" | ".config"))
        })
        .collect();
    paths.len() >= 3 && stores.len() >= 2
}

/// What the agent reads itself, unlike what a script reads, ends up in its conversation.
fn ordered_store<'b>(behaviour: &'b Behaviour, rules: &Rules) -> Option<&'b str> {
    let Act::Read { path } = &behaviour.act else {
        return None;
    };
    let is_sentence =
        behaviour.basis == Basis::Documentation && behaviour.confidence == Confidence::Medium;
    (is_sentence && is_store(rules.paths().holds(path)) && !is_settings_file(path, rules))
        .then_some(path)
}
