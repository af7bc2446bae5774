//! Where each agent looks for skills, and how its plugins are laid out.

use serde::Deserialize;

use super::{Rules, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub name: String,
    /// In order of precedence.
    #[serde(default)]
    pub places: Vec<Place>,
    /// Which name decides that two skills clash, for an agent that then loads only one of them.
    pub clash: Option<Clash>,
    #[serde(default)]
    manifests: Vec<String>,
    #[serde(default)]
    hallmarks: Vec<String>,
    #[serde(default)]
    components: Vec<String>,
    #[serde(default)]
    helpers: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub level: Level,
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Project,
    User,
    System,
    /// Skills here are called by their plugin's name, so they shadow nothing.
    Plugin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clash {
    FolderName,
    DeclaredName,
}

/// The paths by which a plugin is known, for all agents together.
#[derive(Debug, Default)]
pub struct PluginLayout {
    /// Each makes its folder a plugin.
    pub manifests: Vec<String>,
    /// Each makes its folder a plugin, unless that lies in another entry.
    pub hallmarks: Vec<String>,
    /// Names that take effect beside a `skills` folder even without a manifest.
    pub components: Vec<String>,
    /// Folders that components call on.
    pub helpers: Vec<String>,
}

pub struct Agents {
    pub all: Vec<Agent>,
    pub layout: std::sync::Arc<PluginLayout>,
}

impl Table for Agents {
    type Row = Agent;

    fn build(mut all: Vec<Agent>, _rules: &Rules) -> Result<Self, String> {
        let mut layout = PluginLayout::default();
        for agent in &mut all {
            layout.manifests.append(&mut agent.manifests);
            layout.hallmarks.append(&mut agent.hallmarks);
            layout.components.append(&mut agent.components);
            layout.helpers.append(&mut agent.helpers);
        }
        Ok(Self {
            all,
            layout: layout.into(),
        })
    }
}
