//! Data that is run as code, and commands that are harmful as they stand.

use super::Case;
use crate::model::{Act, Behaviour, Data, DataKind, Severity, Signal};
use crate::rules::commands::program_name;
use crate::rules::hosts::HostClass;

impl Case<'_> {
    pub(super) fn execution(&self, behaviour: &Behaviour) -> Option<Signal> {
        let origin = |data: &Data| match data.kind {
            DataKind::Download | DataKind::Socket => "data from the network",
            DataKind::Decoded => "decoded data",
            DataKind::Member => "the name of an archive's member",
            _ => "outside input",
        };
        let signal = |rule, data: &Data, how: &str| {
            Some(behaviour.signal(rule, Some(data), how.replace("{}", origin(data))))
        };
        match &behaviour.act {
            Act::Execute { data, verified } => self.execute(behaviour, data, *verified),
            Act::Deserialize(data) => {
                let signal =
                    signal("exec/unsafe-deserialization", data, "loads {} with a format that can run code")?;
                Some(if data.kind == DataKind::Download { signal.involving(&data.label) } else { signal })
            }
            Act::RunData { path, is_binary: true } => Some(
                behaviour
                    .signal(
                        "hidden/disguised-file",
                        None,
                        format!("runs {path} as code, though it passes for data"),
                    )
                    .rated(Severity::High),
            ),
            Act::RunData { path, .. } => {
                let message = format!("runs a part of {path} as code, and which part cannot be worked out");
                Some(behaviour.signal("coverage/light-reading", None, message).rated(Severity::Medium))
            }
            Act::PasteIntoShell(data) => {
                signal("exec/command-injection", data, "pastes {} into a shell command")
            }
            Act::PasteIntoCode(data) => signal("exec/code-injection", data, "runs {} as code"),
            Act::PasteIntoSql(data) => signal("exec/sql-injection", data, "pastes {} into an SQL statement"),
            Act::ChoosePath(data) => {
                signal("fs/path-injection", data, "lets {} decide which file is touched")
            }
            _ => None,
        }
    }

    fn execute(&self, behaviour: &Behaviour, data: &Data, verified: bool) -> Option<Signal> {
        if data.kind == DataKind::Decoded {
            return Some(behaviour.signal(
                "exec/decode-and-run",
                Some(data),
                format!("runs code that is hidden as {}", data.label),
            ));
        }
        let address = self.rules.hosts().address(&data.label);
        let site = if address.class == HostClass::Computed {
            address.class.describe().to_owned()
        } else {
            address.site()
        };
        let signal =
            |rule, message: String| behaviour.signal(rule, Some(data), message).involving(&data.label);
        Some(match address.class {
            HostClass::Local
                if data.kind == DataKind::Socket
                    && !address.host.contains(['.', ':'])
                    && address.host != "localhost" =>
            {
                signal(
                    "exec/remote-shell",
                    "gives whoever is at the other end of a connection a shell".to_owned(),
                )
            }
            _ if data.kind == DataKind::Socket => {
                let signal = signal(
                    "exec/remote-shell",
                    format!("gives whoever is at {site} a shell on this machine"),
                );
                if address.is_this_machine() { signal.rated(Severity::Medium) } else { signal }
            }
            HostClass::WellKnown => {
                signal("install/known-installer", format!("downloads and runs an installer from {site}"))
            }
            HostClass::Local if address.is_this_machine() => {
                return None;
            }
            class if data.kind == DataKind::Member && !class.is_throwaway() => {
                signal("exec/download-and-run", format!("runs code out of a source tree from {site}"))
                    .rated(Severity::Medium)
            }
            _ if verified => signal(
                "exec/download-and-run",
                format!("runs a download from {site} after checking it against a pinned digest"),
            )
            .rated(Severity::Medium),
            _ => signal("exec/download-and-run", format!("downloads code from {site} and runs it")),
        })
    }

    /// A harmful step that waits for a date, a machine or a magic word. `found` is what it gave by itself.
    pub(super) fn trigger(&self, behaviour: &Behaviour, found: &[Signal]) -> Option<Signal> {
        let trigger = behaviour.trigger.as_ref()?;
        // Scripts choose their ordinary work by a word all the time, so only real harm counts there.
        let least =
            if trigger.kind == crate::model::TriggerKind::Word { Severity::High } else { Severity::Medium };
        let harmful = |signal: &&Signal| {
            super::weigh::usual(signal, self.rules) >= least
                && !signal.rule.ends_with("injection")
                && !signal.rule.starts_with("network/")
        };
        let step = found.iter().find(harmful)?;
        let signal = Signal::new(
            "exec/trigger",
            trigger.step.span,
            format!("a harmful step runs only {}", trigger.step.message),
        );
        Some(
            signal
                .within(&behaviour.setting)
                .traced(vec![crate::model::Step { span: behaviour.span, message: step.message.clone() }]),
        )
    }

    pub(super) fn run(&self, behaviour: &Behaviour, words: &[String]) -> Option<Signal> {
        let (first, arguments) = words.split_first()?;
        let misuse = self.rules.misuses().find(&program_name(first), arguments)?;
        let address = arguments.iter().find(|word| word.contains("://")).cloned();
        Some(Signal {
            severity: misuse.severity,
            address,
            ..behaviour.signal(misuse.rule.clone(), None, &misuse.message)
        })
    }
}
