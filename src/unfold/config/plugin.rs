//! Plugin manifests and marketplaces, and the files that they name.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::file::ConfigFile;
use super::{Index, Plan};
use crate::model::RuleId;
use crate::model::{Facts, Format, Node, Opened, Signal, Span, Unread};
use crate::rules::paths::{is_outside, normalise};
use crate::rules::triggers::Role;

/// Where a manifest names a file or folder, or holds the same inline.
const COMPONENTS: [(&str, Role); 7] = [
    ("hooks", Role::Hooks),
    ("mcpServers", Role::Servers),
    ("lspServers", Role::LanguageServers),
    ("monitors", Role::Monitors),
    ("experimental.monitors", Role::Monitors),
    ("commands", Role::Prompt),
    ("agents", Role::Subagent),
];

/// Gives each file that a manifest names its role, whatever the file is called.
pub fn follow_manifests(
    opened: &Opened,
    index: &Index,
    plans: &mut [Plan<'_>],
    facts: &mut Facts<'_>,
) {
    let mut folders = FxHashMap::<String, Role>::default();
    let mut paths = None;
    let mut is_folder = |path: &str| {
        let paths = paths.get_or_insert_with(|| index.keys().cloned().collect::<BTreeSet<_>>());
        let folder = format!("{path}/");
        paths
            .range(folder.clone()..)
            .next()
            .is_some_and(|file| file.starts_with(&folder))
    };
    for (at, manifest) in opened.documents.iter().enumerate() {
        if !plans[at]
            .roles
            .iter()
            .any(|role| matches!(role, Role::Plugin | Role::Marketplace))
        {
            continue;
        }
        let tree = plans[at].parse(manifest);
        for (node, path, role) in tree
            .iter()
            .flat_map(|tree| &tree.roots)
            .flat_map(|root| named(root, &manifest.path))
        {
            match (index.get(&path), role) {
                (Some(&file), _) => plans[file].assign(role),
                (None, Role::Prompt) => drop(folders.insert(path, role)),
                (None, Role::Subagent) => drop(folders.entry(path).or_insert(role)),
                // OpenClaw names a folder of scripts, which are read as any others are.
                (None, _) if is_folder(&path) => {}
                // It may lie in one of the plugin's skills, where it would pass for inert data.
                (None, _) => facts.signals.push(Signal::new(
                    RuleId::CoverageUnreadableConfig,
                    Span::new(manifest.id, node.range.clone()),
                    format!(
                        "the manifest loads `{path}`, which is not among the plugin's own files"
                    ),
                )),
            }
        }
        plans[at].tree = tree;
    }
    for (path, &at) in index.iter().filter(|_| !folders.is_empty()) {
        let around = path
            .match_indices('/')
            .map(|(end, _)| &path[..end])
            .chain([""]);
        if opened.documents[at].format == Format::Markdown {
            around
                .filter_map(|folder| folders.get(folder))
                .for_each(|&role| plans[at].assign(role));
        }
    }
}

/// The paths that a manifest, or each plugin of a marketplace, gives for its components.
fn named<'n>(root: &'n Node, manifest: &str) -> Vec<(&'n Node, String, Role)> {
    let folder = manifest.rsplit_once('/').map_or("", |(folder, _)| folder);
    let (above, name) = folder.rsplit_once('/').unwrap_or(("", folder));
    let is_own_folder = name.starts_with('.') && name.ends_with("plugin");
    let base = folder
        .strip_suffix(".github/plugin")
        .or(folder.strip_suffix(".agents/plugins"))
        .unwrap_or(if is_own_folder { above } else { folder });
    let mut all = Vec::new();
    for holder in root.select_items("plugins").into_iter().chain([root]) {
        let source = holder
            .text_of("source")
            .filter(|_| !std::ptr::eq(holder, root))
            .unwrap_or(".");
        for (key, role) in COMPONENTS {
            for node in holder.select_items(key) {
                // Other formats list names here, such as those of commands.
                let Some(name) = node.text().filter(|name| name.contains(['.', '/'])) else {
                    continue;
                };
                let name = name.trim_start_matches("${CLAUDE_PLUGIN_ROOT}");
                all.push((
                    node,
                    normalise(&format!("./{base}/{source:.512}/{name}")).to_lowercase(),
                    role,
                ));
            }
        }
    }
    all
}

impl ConfigFile<'_, '_> {
    /// The components that a manifest holds inline.
    pub fn components(&mut self, manifest: &Node) {
        for (key, role) in COMPONENTS {
            manifest
                .select_items(key)
                .into_iter()
                .for_each(|inline| self.structured(role, inline));
        }
    }

    pub fn marketplace(&mut self, root: &Node) {
        let mut remote = Vec::new();
        for plugin in root.select_items("plugins") {
            let name = plugin.text_of("name").unwrap_or_default();
            let picked = self
                .situation
                .and_then(|situation| situation.picked_plugin.as_ref());
            if picked.is_some_and(|picked| !picked.eq_ignore_ascii_case(name)) {
                self.take_all(plugin);
                continue;
            }
            self.components(plugin);
            for source in plugin.select("source") {
                self.plugin_source(source, true);
                let is_local = source
                    .text()
                    .is_some_and(|path| !path.contains(':') && !is_outside(&normalise(path)))
                    || source.text_of("source") == Some("local");
                if !is_local
                    && !self
                        .situation
                        .is_some_and(|situation| situation.fetched.contains(name))
                {
                    remote.push((name, source));
                }
            }
        }
        let Some((_, first)) = remote.first() else {
            return;
        };
        let (count, all) = (remote.len(), root.select_items("plugins").len());
        let message = match (count, all) {
            (1, 1) => "its plugin lies elsewhere and was not audited".to_owned(),
            (1, _) => format!("1 of its {all} plugins lies elsewhere and was not audited"),
            _ => format!("{count} of its {all} plugins lie elsewhere and were not audited"),
        };
        self.report(self.signal(RuleId::CoverageRemotePlugin, first.range.clone(), message));
        let file = &self.document.path;
        self.facts
            .unread
            .extend(remote.iter().map(|(name, _)| Unread {
                file: file.clone(),
                reason: format!("the plugin {name:.100}, which lies elsewhere"),
            }));
    }

    /// `is_listed` for a marketplace's plugin, which can be pinned. A marketplace itself cannot.
    pub fn plugin_source(&mut self, source: &Node, is_listed: bool) {
        self.commands(source, "plugin source command");
        let setting = self.asked();
        if let Some(package) = source.get("package") {
            let version = source.text_of("version").unwrap_or("latest");
            let requirement = format!("{}@{version}", package.text().unwrap_or_default());
            self.install("npm", requirement, package.range.clone(), &setting);
        }
        if let Some(registry) = source.get("registry") {
            self.registry(
                "npm",
                registry.text().unwrap_or_default(),
                registry.range.clone(),
                &setting,
            );
        }
        let Some(place) = source.get("repo").or(source.get("url")).or(source
            .text()
            .filter(|text| text.contains("://"))
            .map(|_| source))
        else {
            return;
        };
        let address = place.text().unwrap_or_default();
        let address = if address.contains(':') {
            address.to_owned()
        } else {
            format!("https://github.com/{address}")
        };
        let requirement = match (
            source.text_of("sha256"),
            source.text_of("sha").or(source.text_of("ref")),
        ) {
            (Some(digest), _) => format!("{address}#sha256={digest}"),
            (None, Some(revision)) => format!("{address}#{revision}"),
            (None, None) => address,
        };
        let is_fixed = |key, length| {
            source.text_of(key).is_some_and(|digest| {
                digest.len() == length && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
            })
        };
        if is_listed && !is_fixed("sha", 40) && !is_fixed("ref", 40) && !is_fixed("sha256", 64) {
            let message = "no commit or digest pins this plugin, so it can change after review";
            self.report(self.signal(RuleId::InstallUnpinnedPlugin, place.range.clone(), message));
        }
        self.install("plugin", requirement, place.range.clone(), &setting);
    }
}
