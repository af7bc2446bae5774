//! `TARGET@name`: one skill or plugin out of many.

use std::path::{Path, PathBuf};

use super::layout::Extent;
use super::marketplace::Source;
use super::tree::Bounds;
use super::{Found, name, plugin};
use crate::model::is_manifest_name;

/// The entries that installing `name` brings: a skill, or a plugin with its skills.
///
/// A plugin that lies elsewhere is stood for by its marketplace.
pub(crate) fn called(all: Vec<Found>, name: &str) -> Vec<Found> {
    let mut plugins: Vec<(PathBuf, Option<Vec<PathBuf>>)> = Vec::new();
    let mut picked = Vec::new();
    for found in all.iter().filter(|found| found.extent != Extent::Project) {
        if found
            .declared_names()
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
        {
            plugins.push((found.root.clone(), None));
        }
        let marketplace = Found {
            picked_plugin: Some(name.to_owned()),
            ..found.clone()
        };
        for listing in marketplace.listings() {
            let is_local = matches!(listing.source, Source::Local(_));
            picked.extend((listing.has_components || !is_local).then(|| marketplace.clone()));
            if let Source::Local(folder) = listing.source {
                plugins.push((found.root.join(folder), listing.skills));
            }
        }
    }
    for (root, _) in &plugins {
        // A marketplace can make a plugin of a folder that has no manifest.
        let is_known = all.iter().any(|found| {
            found.root == *root
                && found.extent != Extent::Components
                && found.extent != Extent::Project
        });
        let around = all
            .iter()
            .rfind(|found| root.starts_with(&found.root) && found.extent == Extent::Plugin);
        picked.extend(around.filter(|_| !is_known).map(|found| Found {
            picked_plugin: Some(name.to_owned()),
            ..found.clone()
        }));
    }
    for mut found in all {
        let holds = |(root, skills): &&(PathBuf, Option<Vec<PathBuf>>)| {
            let is_listed = |skills: &Vec<PathBuf>| {
                skills
                    .iter()
                    .any(|skill| found.root.starts_with(root.join(skill)))
                    || found.root.starts_with(root.join("skills"))
            };
            found.root == *root
                || (found.root.starts_with(root)
                    && found.extent == Extent::Skill
                    && skills.as_ref().is_none_or(is_listed))
        };
        if plugins.iter().any(|plugin| holds(&plugin)) {
            picked.push(found);
        } else if found.extent == Extent::Skill && found.may_be_called(name) {
            // An installer copies the skill's folder alone.
            found.bounds =
                Bounds(found.real_root().map(Path::to_owned).into_iter().collect()).into();
            picked.push(found);
        }
    }
    picked
}

impl Found {
    /// Whether the skill goes by `name`, as its folder or in its frontmatter, or cannot be ruled out.
    fn may_be_called(&self, name: &str) -> bool {
        let children = self.tree().list(&self.root).unwrap_or_default();
        let mut manifests = children
            .iter()
            .filter(|(file, _)| file.to_str().is_some_and(is_manifest_name));
        self.root.ends_with(name)
            || manifests.any(|(file, _)| {
                self.small_file(&self.root.join(file), plugin::MANIFEST_BYTES)
                    .is_none_or(|bytes| name::may_be(&bytes, name))
            })
    }
}
