//! Addresses that are contacted or linked to, and the data that is sent there.

use super::disclosure::names_host;
use super::{Case, describe};
use crate::model::{Behaviour, Concealment, Data, DataKind, Format, Severity, Signal};
use crate::rules::hosts::{Address, HostClass};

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
        let hoard = |data: &Data| data.kind.is_secret_store() && !data.partial;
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
            // One of more keys than are told apart may be any service's.
            DataKind::Key if data.label.starts_with(crate::model::HOLE) && !accountable => {
                ("exfil/key", review)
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

    fn is_in_data_file(&self, behaviour: &Behaviour) -> bool {
        matches!(
            self.opened.document(behaviour.span.document).format,
            Format::Json | Format::Yaml | Format::Toml
        )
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
}

/// Whether a key's name says nothing of its service, so that it is whichever key the user happens to have.
fn is_nameless(key: &str) -> bool {
    key.split('_').all(|word| {
        matches!(word, "API" | "KEY" | "TOKEN" | "SECRET" | "ACCESS" | "AUTH" | "PASSWORD" | "PRIVATE")
    })
}
