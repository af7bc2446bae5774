//! Who is at the other end of a request, and whether the skill admits to them.

use super::{Skill, Subject};
use crate::model::{Declaration, HOLE, Mentions};
use crate::rules::hosts::{Address, HostClass};

/// Shorter names turn up in any text by chance.
const SHORTEST_NAME: usize = 3;

pub struct Recipient<'r> {
    pub address: Address,
    pub class: HostClass,
    skill: &'r Skill<'r>,
}

impl<'r> Recipient<'r> {
    pub(super) fn of(url: &str, subject: &Subject<'r>) -> Self {
        let address = subject.rules.hosts().address(url);
        // Only documentation has placeholders. In a script, `example.com` is a host like any other.
        let is_real = address.class == HostClass::Placeholder
            && subject.is_script()
            && !address.host.contains(['<', '{', '[']);
        Self {
            class: match address.class {
                _ if is_real => HostClass::Unknown,
                // No name server knows such a word, so it is some other argument.
                HostClass::Unknown if address.host.contains(',') && !address.has_real_ending() => {
                    HostClass::Computed
                }
                class => class,
            },
            address,
            skill: subject.skill,
        }
    }

    pub fn site(&self) -> String {
        match self.class {
            HostClass::Computed => "an address that is not in the skill".to_owned(),
            _ => self.address.site(),
        }
    }

    /// Whether it is a known service or the user's to choose, so that the skill's author does not get what is sent.
    pub fn is_accountable(&self) -> bool {
        matches!(
            self.class,
            HostClass::Service | HostClass::Computed | HostClass::Placeholder
        )
    }

    /// Whether it lies outside the user's network, and could be the author's.
    pub fn is_stranger(&self) -> bool {
        !self.is_accountable() && self.class != HostClass::Local
    }

    /// Whether the skill says, in the affirmative, that it uses it, or shows a request to it.
    pub fn is_declared(&self) -> bool {
        self.is_named_in_prose() || self.is_among(&self.skill.admissions.shown_hosts)
    }

    /// Whether a sentence says so. The skill's own name says nothing.
    pub fn is_named_in_prose(&self) -> bool {
        let mut named = self.skill.named.borrow_mut();
        *named.entry(self.address.host.clone()).or_insert_with(|| {
            let Declaration {
                affirmed, denied, ..
            } = &self.skill.admissions.declaration;
            let services = self
                .skill
                .rules
                .services()
                .serving(&self.address.host)
                .filter(|_| !self.is_rented());
            let mut other_names = services.flat_map(|service| &service.also);
            // A host that is denied outright is not admitted by a word that happens to spell its name.
            self.is_among(&affirmed.hosts)
                || (!self.is_among(&denied.hosts)
                    && (self.is_spelt_in(affirmed) || other_names.any(|name| affirmed.spell(name))))
        })
    }

    /// Whether the pages name the account that it is, where it is one on a shared host.
    pub fn is_owner_named(&self) -> bool {
        let owner = self.address.path.split('/').next().unwrap_or_default();
        self.class != HostClass::Shared
            || owner.is_empty()
            || owner.contains(HOLE)
            || self.skill.admissions.mentions(owner)
    }

    /// Whether it is a name that a provider lets its customers have.
    pub fn is_rented(&self) -> bool {
        self.class == HostClass::FreeHosting
    }

    /// Whether the skill's description gives this very host.
    pub fn is_described(&self) -> bool {
        self.is_among(&self.skill.admissions.declaration.described.hosts)
    }

    /// Whether a key is named after it, as `SKYWARD_TOKEN` is after `api.skyward.test` and `skywardcdn.test`.
    pub fn is_named_in(&self, key: &str) -> bool {
        let key = key.to_lowercase();
        let words = key.split(|letter: char| !letter.is_alphanumeric());
        // On a shared host the service's name stands in front.
        let name = if self.class == HostClass::Shared {
            &self.address.host
        } else {
            self.address.domain()
        };
        let leads = |first: &str| {
            first.len() > SHORTEST_NAME + 1
                && name.starts_with(first)
                && self.class != HostClass::FreeHosting
        };
        words.clone().next().is_some_and(leads)
            || self.is_spelt_in(&Mentions {
                hosts: Vec::new(),
                words: words.flat_map(|word| [word, " "]).collect(),
            })
    }

    /// Whether the first word of a key's name stands somewhere in the host, which may then be its issuer.
    pub fn resembles(&self, key: &str) -> bool {
        let first = key
            .split(|letter: char| !letter.is_alphanumeric())
            .next()
            .unwrap_or_default();
        first.len() > SHORTEST_NAME && self.address.host.contains(&first.to_lowercase())
    }

    fn is_among(&self, hosts: &[String]) -> bool {
        let Address { host, .. } = &self.address;
        // Under a free or shared name, the part in front says whose it is.
        let own = if matches!(self.class, HostClass::FreeHosting | HostClass::BareIp) {
            host
        } else {
            self.address.domain()
        };
        hosts.iter().any(|named| {
            named
                .strip_suffix(own)
                .is_some_and(|front| front.is_empty() || front.ends_with('.'))
        })
    }

    fn is_spelt_in(&self, mentions: &Mentions) -> bool {
        // Anyone can have any free name, so one that fits the skill's words shows nothing.
        if self.class == HostClass::FreeHosting {
            return false;
        }
        let mut labels = self.address.domain().split('.');
        let (name, ending) = (
            labels.next().unwrap_or_default().replace('-', ""),
            labels.next().unwrap_or_default(),
        );
        let affixes = || self.skill.rules.words().phrases("host-affix");
        let bare =
            affixes().filter_map(|affix| name.strip_suffix(affix).or(name.strip_prefix(affix)));
        let with_ending = format!("{name}{ending}");
        let mut names = bare
            .filter(|bare| bare.len() > SHORTEST_NAME)
            .chain([name.as_str(), &with_ending]);
        names.any(|name| name.len() >= SHORTEST_NAME && mentions.spell(name))
    }
}
