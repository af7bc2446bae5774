//! What a skill says of itself, which can explain its ordinary use of a service.

use super::Case;
use crate::rules::hosts::{Address, HostClass};

impl Case<'_> {
    /// Whether the skill's name or description names the service at a free name.
    pub(super) fn is_about(&self, address: &Address) -> bool {
        let heading = self.opened.manifest.map_or("", |id| &self.opened.document(id).text);
        let heading = heading.split("\n---").next().unwrap_or_default();
        names_host(&heading[..heading.floor_char_boundary(4096)], address)
    }

    pub(super) fn disclosure(&self) -> &(String, bool) {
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
    pub(super) fn names(&self, address: &Address) -> bool {
        let text = &self.disclosure().0;
        text.contains(address.domain().split('.').next().unwrap_or_default()) || names_host(text, address)
    }

    /// Whether SKILL.md names the service, or speaks of going online at all.
    pub(super) fn discloses(&self, address: &Address) -> bool {
        self.disclosure().1 || self.names(address)
    }
}

/// Whether `text` holds a telling word of the host's own name.
pub(super) fn names_host(text: &str, address: &Address) -> bool {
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
