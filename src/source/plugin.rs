//! The plugin that a skill lies in, under whose name hosts offer it.

use std::path::{Component, Path};

use serde::Deserialize;

use crate::rules::agents::PluginLayout;

/// As in `skills/group/name`.
const DEEPEST: usize = 3;
pub(super) const MANIFEST_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
struct Manifest {
    name: String,
}

#[derive(Deserialize)]
struct Marketplace {
    plugins: Vec<Listing>,
}

#[derive(Deserialize)]
struct Listing {
    name: String,
    #[serde(default)]
    source: serde_json::Value,
    #[serde(default)]
    skills: serde_json::Value,
}

impl Listing {
    /// `skill` is relative to the marketplace.
    fn holds(&self, skill: &Path) -> bool {
        let below = |path: &'_ Path, folder: &serde_json::Value| {
            let folder = super::tidy(Path::new(folder.as_str()?));
            Some(path.strip_prefix(folder).ok()?.to_owned())
        };
        below(skill, &self.source).is_some_and(|inner| match self.skills.as_array() {
            Some(folders) => folders.iter().any(|folder| below(&inner, folder).is_some()),
            None => inner.starts_with("skills"),
        })
    }
}

/// The names of the nearest plugin around `skill`: each host reads a manifest of its own.
pub(super) fn names(
    skill: &Path,
    layout: &PluginLayout,
    read: impl Fn(&Path) -> Option<Vec<u8>>,
) -> Vec<String> {
    // A marketplace keeps its plugins up to two levels further down.
    for (depth, folder) in skill.ancestors().enumerate().skip(1).take(DEEPEST + 2) {
        let inner = skill.strip_prefix(folder).unwrap_or(skill);
        // What lies in `.claude/skills` and its kin is offered under its bare name, wherever that is.
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        if !inner.components().all(is_plain) {
            break;
        }
        let mut names = Vec::new();
        for manifest in &layout.manifests {
            let is_marketplace = manifest.ends_with("marketplace.json");
            if !is_marketplace && depth > DEEPEST {
                continue;
            }
            let Some(bytes) = read(&folder.join(manifest)) else {
                continue;
            };
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            if is_marketplace {
                let listed = serde_json::from_str(&text).map(|all: Marketplace| all.plugins);
                let holders = listed.into_iter().flatten().filter(|one| one.holds(inner));
                names.extend(holders.map(|one| one.name));
            } else {
                names.extend(serde_json::from_str(&text).map(|one: Manifest| one.name));
            }
        }
        if !names.is_empty() {
            return names
                .iter()
                .map(|name| name.trim().to_lowercase())
                .collect();
        }
    }
    Vec::new()
}
