//! The plugins that a marketplace lists, and fetching those that lie in other repositories.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use super::git::{self, Address};
use super::layout::Extent;
use super::{Found, plugin, tidy};
use crate::rules::Rules;
use crate::rules::paths::{is_outside, normalise};

const FETCHES_AT_ONCE: usize = 4;
pub(super) const MARKETPLACE_BYTES: usize = 16 << 20;

/// One plugin of a marketplace.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub name: String,
    pub source: Source,
    /// The folders of its skills, from its own, if it names them.
    pub skills: Option<Vec<PathBuf>>,
    /// Whether the marketplace gives it hooks, servers or commands of its own.
    pub has_components: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// From the marketplace's own folder.
    Local(PathBuf),
    Git {
        url: String,
        reference: Option<String>,
        folder: String,
    },
    /// A package, an archive or a command.
    Other,
}

pub(super) fn listings(bytes: &[u8]) -> Vec<Listing> {
    let root = plugin::json(bytes);
    let base = root["metadata"]["pluginRoot"].as_str().unwrap_or_default();
    let listing = |plugin: &Value| {
        let skills = plugin["skills"].as_array().map(|all| {
            all.iter()
                .filter_map(Value::as_str)
                .map(|folder| tidy(Path::new(folder)))
                .collect()
        });
        Some(Listing {
            name: plugin["name"].as_str()?.to_owned(),
            source: source(&plugin["source"], base),
            skills,
            has_components: [
                "hooks",
                "mcpServers",
                "lspServers",
                "monitors",
                "experimental",
            ]
            .iter()
            .any(|key| !plugin[key].is_null()),
        })
    };
    root["plugins"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(listing)
        .collect()
}

fn source(source: &Value, base: &str) -> Source {
    let text = |key: &str| source[key].as_str();
    let git = |url: &str| Source::Git {
        url: if url.contains(':') || url.starts_with(['/', '.']) {
            url.to_owned()
        } else {
            format!("https://github.com/{url}")
        },
        reference: text("sha").or(text("ref")).map(str::to_owned),
        folder: text("path").unwrap_or_default().to_owned(),
    };
    match (
        source.as_str(),
        text("source"),
        text("repo").or(text("url")),
    ) {
        (Some(url), ..) if url.contains(':') => git(url),
        (Some(path), ..) if is_outside(&normalise(path)) => Source::Other,
        (Some(path), ..) if path.starts_with('.') => Source::Local(tidy(Path::new(path))),
        (Some(name), ..) => Source::Local(tidy(&Path::new(base).join(name))),
        (_, Some("local"), _) => Source::Local(tidy(Path::new(text("path").unwrap_or_default()))),
        (_, Some("github" | "url" | "git" | "git-subdir"), Some(url)) => git(url),
        _ => Source::Other,
    }
}

impl Found {
    /// What the marketplaces in this entry's folder list.
    pub(super) fn listings(&self) -> Vec<Listing> {
        let files = self.layout.marketplaces.iter().filter(|_| {
            matches!(
                self.extent,
                Extent::Plugin | Extent::Skill | Extent::Marketplace
            )
        });
        let read =
            files.filter_map(|file| self.small_file(&self.root.join(file), MARKETPLACE_BYTES));
        let mut all: Vec<Listing> = read.flat_map(|bytes| listings(&bytes)).collect();
        all.retain(|listing| {
            self.picked_plugin
                .as_ref()
                .is_none_or(|name| listing.name.eq_ignore_ascii_case(name))
        });
        all
    }
}

/// Adds the plugins that the marketplaces among `found` keep in git repositories, each at its pinned commit.
///
/// One that cannot be fetched becomes an entry that blocks. `progress` is told how many repositories are done, of how many.
pub fn add_remote(found: &mut Vec<Found>, rules: &Rules, progress: impl Fn(usize, usize) + Sync) {
    type Repository = (String, Option<String>, bool);
    let mut wanted: BTreeMap<Repository, Vec<(String, String)>> = BTreeMap::new();
    for marketplace in found.iter_mut() {
        let listings = marketplace.listings();
        // Only a marketplace on this machine may name a repository on it.
        let is_here =
            marketplace.provenance.commit.is_none() || marketplace.path.starts_with("file://");
        for Listing { name, source, .. } in &listings {
            let Source::Git {
                url,
                reference,
                folder,
            } = source
            else {
                continue;
            };
            let plugins = wanted
                .entry((url.clone(), reference.clone(), is_here))
                .or_default();
            if plugins.iter().all(|(_, known)| known != folder) {
                plugins.push((name.clone(), folder.clone()));
            }
            if listings
                .iter()
                .all(|other| other.name != *name || other.source != Source::Other)
            {
                marketplace
                    .provenance
                    .situation
                    .fetched
                    .insert(name.clone());
            }
        }
    }
    let wanted: Vec<_> = wanted.into_iter().collect();
    let (next, fetched) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(((url, reference, is_here), plugins)) = wanted.get(index) else {
                break;
            };
            let address = Address::listed(url, reference.clone(), *is_here);
            let entries = git::plugins(address, url, plugins, rules);
            let mut fetched = fetched
                .lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner);
            fetched.insert(index, entries);
            progress(fetched.len(), wanted.len());
        }
    };
    std::thread::scope(|scope| {
        (0..FETCHES_AT_ONCE.min(wanted.len())).for_each(|_| drop(scope.spawn(work)))
    });
    found.retain(|entry| {
        entry.picked_plugin.is_none()
            || entry.provenance.situation.fetched.is_empty()
            || entry
                .listings()
                .iter()
                .any(|listing| listing.has_components)
    });
    let fetched = fetched
        .into_inner()
        .unwrap_or_else(std::sync::PoisonError::into_inner);
    found.extend(fetched.into_values().flatten());
}
