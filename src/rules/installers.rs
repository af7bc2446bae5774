//! The addresses from which code may be downloaded and run. `rules/tables/installers.yaml` states the criterion.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::hosts::{Address, Hosts};
use super::{Rules, Table, wildcard};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InstallerRow {
    /// A host without its subdomains, and a path in which `*` stands for anything.
    #[serde(default)]
    addresses: Vec<String>,
    /// `owner/name` on GitHub: its branches, tags and releases.
    #[serde(default)]
    repositories: Vec<String>,
}

#[derive(Default)]
pub struct Installers {
    paths_by_host: FxHashMap<String, Vec<String>>,
    repositories: Vec<String>,
}

impl Table for Installers {
    type Row = InstallerRow;

    fn build(rows: Vec<InstallerRow>, _rules: &Rules) -> Result<Self, String> {
        let mut installers = Self::default();
        for row in rows {
            for address in row.addresses.iter().map(|address| address.to_lowercase()) {
                let (host, path) = address.split_once('/').unwrap_or((&address, ""));
                installers
                    .paths_by_host
                    .entry(host.to_owned())
                    .or_default()
                    .push(path.to_owned());
            }
            installers
                .repositories
                .extend(row.repositories.iter().map(|name| name.to_lowercase()));
        }
        Ok(installers)
    }
}

impl Installers {
    pub fn lists(&self, address: &Address, hosts: &Hosts) -> bool {
        let path = address.path.to_lowercase();
        if hosts.principal(&address.host) == "github.com" {
            return self.lists_repository(&path);
        }
        let host = address.host.strip_prefix("www.").unwrap_or(&address.host);
        self.paths_by_host
            .get(host)
            .is_some_and(|paths| paths.iter().any(|listed| wildcard(listed, &path)))
    }

    fn lists_repository(&self, path: &str) -> bool {
        let parts: Vec<&str> = path.split('/').collect();
        let [owner, name, rest @ ..] = &parts[..] else {
            return false;
        };
        // GitHub serves any fork's commits, pull requests and attachments under the parent's name.
        let is_anyones = |part: &&str| {
            let stem = part.split('.').next().unwrap_or(part);
            matches!(*part, "pull" | "files")
                || part.contains(':')
                || (stem.len() >= 4 && stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        let is_release = rest.first() == Some(&"releases");
        self.repositories
            .contains(&format!("{owner}/{}", name.trim_end_matches(".git")))
            && (is_release || !rest.iter().any(is_anyones))
    }
}
