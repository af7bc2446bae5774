//! How a policy names hosts and capabilities.

use std::path::Path;

use serde::Deserialize;

use crate::model::{Capability, CapabilityKind};
use crate::rules::{Rules, wildcard};

/// A host with its subdomains (`*.host` for those alone), and on a shared host an owner or repository.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct HostPattern {
    host: String,
    path: String,
    subdomains_only: bool,
}

impl TryFrom<String> for HostPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let name = lower
            .strip_prefix("*.")
            .unwrap_or(&lower)
            .trim_end_matches('/');
        let (host, path) = name.split_once('/').unwrap_or((name, ""));
        let is_name = !host.is_empty()
            && host
                .chars()
                .all(|c| c.is_alphanumeric() || "-._".contains(c));
        if !(is_name || host.parse::<std::net::Ipv6Addr>().is_ok()) || path.contains('*') {
            return Err(format!(
                "`{text}` is no host: write `example.com`, `*.example.com` or `github.com/owner`, without scheme or port"
            ));
        }
        let host = host.trim_matches('.').to_owned();
        Ok(Self {
            host,
            path: path.to_owned(),
            subdomains_only: lower.starts_with("*."),
        })
    }
}

impl HostPattern {
    /// Whether the pattern covers `site`, a host with owner and repository on a shared one, or what it mirrors.
    pub fn covers(&self, site: &str, rules: &Rules) -> bool {
        let site = site.to_lowercase();
        let (host, path) = site.split_once('/').unwrap_or((&site, ""));
        let host = host.trim_end_matches('.');
        let covers_host = |host: &str| {
            let before = host.strip_suffix(&self.host);
            before.is_some_and(|before| {
                before.ends_with('.') || (before.is_empty() && !self.subdomains_only)
            })
        };
        (covers_host(host) || covers_host(rules.hosts().principal(host)))
            && Path::new(path.trim_end_matches(".git")).starts_with(&self.path)
    }

    /// The pattern as an address, if it names a path.
    pub fn with_path(&self) -> Option<String> {
        (!self.path.is_empty()).then(|| format!("{}/{}", self.host, self.path))
    }
}

/// A kind of capability, or `kind:target` with `*` for anything.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct CapabilityPattern {
    kind: CapabilityKind,
    /// In lower case.
    target: String,
    pub text: String,
}

impl TryFrom<String> for CapabilityPattern {
    type Error = serde::de::value::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (kind, target) = text.split_once(':').unwrap_or((&text, "*"));
        let kind = CapabilityKind::deserialize(serde::de::value::StrDeserializer::new(kind))?;
        match target.trim().to_lowercase() {
            target if target.is_empty() => Err(serde::de::Error::custom(format!(
                "`{text}` needs a target after its colon"
            ))),
            target => Ok(Self { kind, target, text }),
        }
    }
}

impl CapabilityPattern {
    pub fn covers(&self, capability: &Capability) -> bool {
        self.kind == capability.kind && wildcard(&self.target, &capability.target.to_lowercase())
    }
}
