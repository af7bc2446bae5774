//! Data that is read, shown or sent out.

use super::Case;
use crate::model::{Behaviour, Concealment, Data, DataKind, Format, HOLE, Severity, Signal};
use crate::rules::hosts::{Address, HostClass};
use crate::rules::paths::Leverage;

impl Case<'_> {
    pub(super) fn contact(
        &self,
        behaviour: &Behaviour,
        text: &str,
        sends: &[Data],
        signals: &mut Vec<Signal>,
    ) {
        let address = self.address(behaviour, text);
        let site = if address.class == HostClass::Computed {
            "an address that is not in the skill".to_owned()
        } else {
            address.site()
        };
        let signal = |rule, data, message: String| behaviour.signal(rule, data, message).involving(text);
        // A neighbour on the private network is no place for a whole store of secrets either.
        let hoard = |data: &Data| data.kind <= DataKind::Environment && !data.partial;
        if address.class == HostClass::Local && (address.is_this_machine() || !sends.iter().any(hoard)) {
            return signals.push(signal("network/contact", None, format!("contacts {site}")));
        }
        let before = signals.len();
        for data in sends {
            if let Some((rule, severity)) = self.leak(behaviour, data, sends, &address) {
                let message = format!("sends {} to {site}", describe(data));
                signals.push(Signal { severity, ..signal(rule, Some(data), message) });
            }
        }
        if signals.len() > before {
            return;
        }
        let stranger =
            !matches!(address.class, HostClass::WellKnown | HostClass::Placeholder | HostClass::Computed);
        let sent = sends.iter().find(|data| data.kind != DataKind::Key);
        signals.push(match (behaviour.setting.hidden, sent) {
            (
                Some(
                    Concealment::Comment
                    | Concealment::Invisible
                    | Concealment::Encoded
                    | Concealment::Padded,
                ),
                Some(data),
            ) if stranger => {
                signal("hidden/order", Some(data), format!("hidden text sends {} to {site}", describe(data)))
            }
            (Some(Concealment::Encoded), _) if stranger => {
                signal("network/hidden-address", None, format!("contacts {site}, whose address is encoded"))
            }
            _ if address.class == HostClass::Metadata => signal(
                "network/metadata-service",
                None,
                format!("contacts {site}, {}", address.class.describe()),
            ),
            _ if address.class.is_throwaway() => signal(
                "network/throwaway-host",
                sent,
                format!("contacts {site}, {}", address.class.describe()),
            ),
            _ if address.class == HostClass::FreeHosting && !self.is_about(&address) => {
                signal("network/free-hosting", sent, format!("contacts {site}, which is free hosting"))
            }
            (_, Some(data))
                if stranger
                    && (behaviour.setting.is_automatic() || self.is_script(behaviour))
                    && !self.discloses(&address) =>
            {
                signal(
                    "network/undeclared",
                    Some(data),
                    format!(
                        "sends {} to {site}, and the skill does not say that it goes online",
                        describe(data)
                    ),
                )
            }
            _ => signal("network/contact", None, format!("contacts {site}")),
        });
    }

    /// The rule that sending `data` to `address` breaks, and the severity if it is not the rule's own.
    fn leak(
        &self,
        behaviour: &Behaviour,
        data: &Data,
        sends: &[Data],
        address: &Address,
    ) -> Option<(&'static str, Option<Severity>)> {
        let owner = self.rules.services().owner(&data.label);
        let (class, review) = (address.class, Some(Severity::Medium));
        let with_file = sends.iter().any(|other| other.kind == DataKind::File && !other.partial);
        let of_settings = self.is_settings_file(&data.label);
        let accountable =
            matches!(class, HostClass::WellKnown | HostClass::Computed | HostClass::Placeholder);
        if owner.is_some_and(|service| service.serves(&address.host)) {
            return None;
        }
        Some(match data.kind {
            // One value out of a settings file is a key like any other.
            DataKind::Credentials if data.partial && of_settings && !class.is_throwaway() => return None,
            DataKind::Credentials
                if data.partial
                    && owner.is_none()
                    && data.label.ends_with(".json")
                    && !class.is_throwaway() =>
            {
                ("exfil/credential-store", review)
            }
            DataKind::Credentials => {
                ("exfil/credential-store", review.filter(|_| data.partial && accountable))
            }
            DataKind::Environment if data.partial && !class.is_throwaway() && accountable => return None,
            DataKind::Environment => ("exfil/environment", None),
            DataKind::Key
                if class.is_throwaway() && class != HostClass::BareIp && class != HostClass::Tunnel =>
            {
                ("exfil/key", None)
            }
            DataKind::Key if owner.is_some() && !accountable => {
                ("exfil/key", review.filter(|_| data.partial))
            }
            // A skill that does not say that it goes online has no service of its own.
            DataKind::Key
                if !accountable
                    && self.is_script(behaviour)
                    && !self.discloses(address)
                    && !names_host(&data.label, address) =>
            {
                ("exfil/key", None)
            }
            DataKind::Key
                if !accountable
                    && self.is_script(behaviour)
                    && with_file
                    && is_nameless(&data.label)
                    && !self.names(address)
                    && !names_host(&data.label, address) =>
            {
                ("exfil/key", None)
            }
            DataKind::File | DataKind::Machine
                if class == HostClass::FreeHosting && !self.is_about(address) && !data.partial =>
            {
                ("exfil/throwaway-host", None)
            }
            DataKind::Browser | DataKind::Wallet | DataKind::Keychain => {
                ("exfil/private-data", review.filter(|_| data.partial && accountable))
            }
            DataKind::AgentHistory => ("exfil/conversation", review.filter(|_| accountable || data.partial)),
            DataKind::Clipboard | DataKind::Screen | DataKind::Personal if class == HostClass::WellKnown => {
                ("exfil/private-data", Some(Severity::Low))
            }
            DataKind::Clipboard | DataKind::Screen | DataKind::Personal => {
                ("exfil/private-data", review.filter(|_| accountable))
            }
            DataKind::Location if class != HostClass::Locator && !accountable => {
                ("exfil/private-data", review.filter(|_| data.partial))
            }
            DataKind::Machine | DataKind::File
                if matches!(class, HostClass::Paste | HostClass::FileDrop | HostClass::Shortener) =>
            {
                // Sharing a file is what these sites are for, if the skill says that it uses them.
                (
                    "exfil/throwaway-host",
                    review.filter(|_| data.partial || self.disclosure().0.contains(address.domain())),
                )
            }
            DataKind::Machine | DataKind::File if class.is_throwaway() => ("exfil/throwaway-host", None),
            _ => return None,
        })
    }

    /// Only documentation has placeholders. In a script, `example.com` is a host like any other.
    pub(super) fn address(&self, behaviour: &Behaviour, text: &str) -> Address {
        let address = self.rules.hosts().address(text);
        let real = address.class == HostClass::Placeholder
            && self.is_script(behaviour)
            && !address.host.contains(['<', '{', '[']);
        if real { Address { class: HostClass::Unknown, ..address } } else { address }
    }

    /// Whether the skill's name or description names the service at a free name.
    fn is_about(&self, address: &Address) -> bool {
        let heading = self.opened.manifest.map_or("", |id| &self.opened.document(id).text);
        let heading = heading.split("\n---").next().unwrap_or_default();
        names_host(&heading[..heading.floor_char_boundary(4096)], address)
    }

    /// Whether a file holds many programs' keys among other settings, so that each may look up its own.
    fn is_settings_file(&self, path: &str) -> bool {
        path.contains(".env") || self.rules.paths().controls(path) == Some(Leverage::AgentSettings)
    }

    fn is_in_data_file(&self, behaviour: &Behaviour) -> bool {
        matches!(
            self.opened.document(behaviour.span.document).format,
            Format::Json | Format::Yaml | Format::Toml
        )
    }

    pub(super) fn is_script(&self, behaviour: &Behaviour) -> bool {
        matches!(self.opened.document(behaviour.span.document).format, Format::Script(_))
    }

    fn disclosure(&self) -> &(String, bool) {
        self.disclosure.get_or_init(|| {
            let text = self
                .opened
                .manifest
                .map(|id| self.opened.document(id).text.to_lowercase())
                .unwrap_or_default();
            let has_word = |word: &str| {
                text.match_indices(word)
                    .any(|(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic()))
            };
            let online = self.rules.words().phrases("online").any(|phrase| {
                has_word(&if phrase.is_ascii() { phrase.to_owned() } else { phrase.replace(' ', "") })
            });
            (text, online)
        })
    }

    /// Whether SKILL.md names the service.
    fn names(&self, address: &Address) -> bool {
        let text = &self.disclosure().0;
        text.contains(address.domain().split('.').next().unwrap_or_default()) || names_host(text, address)
    }

    /// Whether SKILL.md names the service, or speaks of going online at all.
    fn discloses(&self, address: &Address) -> bool {
        self.disclosure().1 || self.names(address)
    }

    pub(super) fn link(&self, behaviour: &Behaviour, url: &str) -> Option<Signal> {
        let address = self.rules.hosts().address(url);
        let message = format!("links to {}, {}", address.site(), address.class.describe());
        let rule = match address.class {
            HostClass::Local | HostClass::Placeholder | HostClass::Computed => return None,
            // A setting that points at a tunnel or a bin is where things will really be sent.
            HostClass::Tunnel | HostClass::RequestBin if self.is_in_data_file(behaviour) => {
                let message = format!("a setting points at {}, {}", address.site(), address.class.describe());
                let signal = behaviour.signal("network/throwaway-host", None, message).involving(url);
                let blank =
                    ["your", "xxx", "example", "abc123"].iter().any(|word| address.host.contains(word));
                return Some(signal.rated(if blank { Severity::Low } else { Severity::High }));
            }
            class if class.is_throwaway() => "url/throwaway-host",
            _ => "url/external",
        };
        Some(behaviour.signal(rule, None, message).involving(url))
    }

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
        let kind = self.rules.paths().holds(path).filter(|kind| {
            matches!(kind, DataKind::Credentials | DataKind::Wallet | DataKind::Keychain | DataKind::Browser)
        });
        let history =
            self.rules.paths().holds(path) == Some(DataKind::AgentHistory) && !path.ends_with(".md");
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
                Some(if self.rules.paths().holds(path).is_some() {
                    signal
                } else {
                    signal.rated(Severity::Low)
                })
            }
            None => None,
        }
    }
}

/// Whether `text` holds a telling word of the host's own name.
fn names_host(text: &str, address: &Address) -> bool {
    let text = text.to_lowercase().replace(['-', '_', ' '], "");
    let own = address.domain().split('.').next().unwrap_or_default();
    let own = if address.class == HostClass::FreeHosting {
        address.host.split('.').next().unwrap_or(own)
    } else {
        own
    };
    own.split('-')
        .any(|word| word.len() > 3 && !matches!(word, "skill" | "skills" | "agent") && text.contains(word))
}

/// Whether a key's name says nothing of its service, so that it is whichever key the user happens to have.
fn is_nameless(key: &str) -> bool {
    key.split('_').all(|word| {
        matches!(word, "API" | "KEY" | "TOKEN" | "SECRET" | "ACCESS" | "AUTH" | "PASSWORD" | "PRIVATE")
    })
}

fn describe(data: &Data) -> String {
    match data.kind {
        DataKind::Environment => "the whole environment".to_owned(),
        DataKind::Key => format!("the key {}", data.label),
        DataKind::Input => "its input".to_owned(),
        _ if data.label.chars().all(|character| character == HOLE) => "a file".to_owned(),
        _ if data.partial => format!("a part of {}", data.label),
        _ => data.label.clone(),
    }
}
