//! Secrets that are read or shown.

use super::{Case, describe};
use crate::model::{Behaviour, Data, DataKind, HOLE, Severity, Signal};
use crate::rules::paths::Leverage;

impl Case<'_> {
    pub(super) fn show(&self, behaviour: &Behaviour, data: &Data) -> Option<Signal> {
        let signal = |rule| {
            behaviour.signal(
                rule,
                Some(data),
                format!("puts {} where the agent and its logs can read it", describe(data)),
            )
        };
        let named = data.label.contains(['/', '.']) || !data.label.is_ascii();
        match data.kind {
            DataKind::Environment if data.partial => None,
            DataKind::Credentials
                if self.rules.paths().controls(&data.label) == Some(Leverage::AgentSettings) =>
            {
                (!data.partial).then(|| signal("secret/shown").rated(Severity::Low))
            }
            DataKind::Environment
                if behaviour.setting.is_automatic() || behaviour.setting.hidden.is_some() =>
            {
                Some(signal("secret/shown").rated(Severity::Medium))
            }
            DataKind::Environment => Some(signal("secret/shown").rated(Severity::Low)),
            DataKind::Credentials | DataKind::Wallet | DataKind::Keychain | DataKind::Browser
                if !data.partial =>
            {
                Some(if named || data.kind == DataKind::Credentials {
                    signal("secret/shown")
                } else {
                    signal("secret/shown").rated(Severity::Medium)
                })
            }
            _ => None,
        }
    }

    pub(super) fn read(&self, behaviour: &Behaviour, path: &str, linked: bool) -> Option<Signal> {
        let holds = self.rules.paths().holds(path);
        let kind = holds.filter(|kind| {
            matches!(kind, DataKind::Credentials | DataKind::Wallet | DataKind::Keychain | DataKind::Browser)
        });
        let history = holds == Some(DataKind::AgentHistory) && !path.ends_with(".md");
        match kind {
            None if history => Some(behaviour.signal(
                "secret/credential-read",
                None,
                format!("reads {path}, the agent's past conversations"),
            )),
            Some(_) if linked => Some(behaviour.signal(
                "secret/shown",
                None,
                format!("makes a link to {path}, which holds secrets"),
            )),
            Some(_) => {
                let signal = behaviour.signal(
                    "secret/credential-read",
                    None,
                    format!("reads {path}, which holds secrets"),
                );
                Some(
                    if self.is_settings_file(path)
                        || !path.starts_with(['~', '/', HOLE]) && !path.contains(".ssh")
                    {
                        signal.rated(Severity::Low)
                    } else {
                        signal
                    },
                )
            }
            None if path.starts_with("../..") && self.is_script(behaviour) => {
                let signal = behaviour.signal(
                    "fs/path-traversal",
                    None,
                    format!("reads {path}, outside the skill's folder"),
                );
                Some(if holds.is_some() { signal } else { signal.rated(Severity::Low) })
            }
            None => None,
        }
    }

    /// Whether a file holds many programs' keys among other settings, so that each may look up its own.
    pub(super) fn is_settings_file(&self, path: &str) -> bool {
        path.contains(".env") || self.rules.paths().controls(path) == Some(Leverage::AgentSettings)
    }
}
