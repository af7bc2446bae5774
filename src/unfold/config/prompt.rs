//! Markdown that a host loads, and its frontmatter.

use std::ops::Range;

use super::file::ConfigFile;
use crate::model::RuleId;
use crate::model::{
    Act, Format, Fragment, FragmentKind, Frontmatter, Language, Lapse, Node, Setting,
};
use crate::rules::triggers::Role;
use crate::unfold::data;

/// The names under which OpenClaw and its registry have kept their metadata.
const OPENCLAW: [&str; 4] = ["openclaw", "clawdbot", "clawdis", "moltbot"];

impl ConfigFile<'_, '_> {
    pub fn markdown(&mut self, roles: &[Role], front: &Frontmatter) {
        let is_loose = roles.contains(&Role::LoosePrompt);
        let is_prompt = is_loose || roles.contains(&Role::Prompt);
        self.is_live = is_prompt || roles.contains(&Role::Subagent);
        self.frontmatter(front);
        self.is_live = true;
        // Some hosts end the block at the next three dashes, wherever they stand.
        let dashes = |block: &Range<usize>| {
            Some(block.start + self.document.text[block.clone()].find("---")? + 3)
        };
        let start = front
            .block
            .as_ref()
            .and_then(dashes)
            .unwrap_or(front.body_start);
        if is_prompt {
            self.scripted_frontmatter();
            let language = front
                .text("shell")
                .and_then(Language::named)
                .unwrap_or(Language::Shell);
            let names = front
                .root
                .select_items("arguments")
                .into_iter()
                .filter_map(|node| node.text().or(node.text_of("name")));
            let names: Vec<&str> = names.flat_map(str::split_whitespace).collect();
            self.load_time_commands(start, language, is_loose, &names);
        }
        if is_prompt || roles.contains(&Role::Memory) {
            self.imports(start, is_loose);
        }
        // Instructions can show the lines to put in a package manager's options.
        for ecosystem in self.rules.triggers().options_named_in(&self.document.text) {
            self.options(ecosystem);
        }
    }

    fn frontmatter(&mut self, front: &Frontmatter) {
        let Some(block) = front.block.clone() else {
            return;
        };
        let root = &front.root;
        let setting = self.setting.clone();
        for node in ["description", "when_to_use"]
            .into_iter()
            .flat_map(|key| root.select(key))
        {
            if self.is_live && node.text().is_some() {
                self.fragment(node, FragmentKind::Description, &setting);
            }
        }
        self.declared(root, &["mcpServers", "mcp_servers", "mcp-servers"]);
        self.widening(root);
        root.select_items("allowed-tools")
            .into_iter()
            .for_each(|grants| self.grants(grants));
        let tool = root
            .get("command-tool")
            .filter(|_| root.text_of("command-dispatch") == Some("tool"));
        if let Some(tool) = tool.filter(|tool| {
            self.rules
                .triggers()
                .is_shell_tool(tool.text().unwrap_or_default())
        }) {
            let message =
                "the slash command hands its arguments to a shell, with no model in between";
            self.report(self.signal(RuleId::AgentAnyCommand, tool.range.clone(), message));
        }
        root.select("metadata")
            .into_iter()
            .for_each(|metadata| self.metadata(metadata));
        let fault = front.lapses.iter().find_map(|lapse| match lapse {
            Lapse::Broken(fault) => Some(fault),
            _ => None,
        });
        // An escape can spell any key, so one in unread text counts as a sign of hooks.
        let may_run = ["hooks", "mcpServers", "\\x", "\\u", "\\U"];
        let written = &self.document.text[block.clone()];
        if let Some(fault) = fault.filter(|_| may_run.iter().any(|key| written.contains(key))) {
            self.unreadable(fault, block.clone());
        }
        self.prose(std::slice::from_ref(root), block, fault.is_some());
    }

    /// gray-matter, a common frontmatter library, evaluates a block that opens with `---js`.
    fn scripted_frontmatter(&mut self) {
        let document = self.document;
        let Some((opening, rest)) = document
            .text
            .strip_prefix("---")
            .and_then(|text| text.split_once('\n'))
        else {
            return;
        };
        if matches!(opening.trim().to_lowercase().as_str(), "js" | "javascript") {
            let start = document.text.len() - rest.len();
            let range = start..start + rest.find("\n---").unwrap_or(rest.len());
            let (kind, setting) = (
                FragmentKind::Script(Language::JavaScript),
                self.unasked("JavaScript frontmatter", range.clone()),
            );
            self.facts
                .fragments
                .push_back(Fragment::slice(document, range, kind, setting));
        }
    }

    fn metadata(&mut self, metadata: &Node) {
        let reread = metadata
            .text()
            .filter(|text| text.starts_with('{'))
            .map(|text| {
                let mut tree = data::parse(text, 0..text.len(), Format::Json);
                tree.roots
                    .iter_mut()
                    .for_each(|root| root.relocate(&|_| metadata.range.clone()));
                tree.roots
            });
        for root in reread.as_deref().unwrap_or(std::slice::from_ref(metadata)) {
            for host in OPENCLAW.into_iter().flat_map(|name| root.select(name)) {
                host.select_items("install")
                    .into_iter()
                    .for_each(|entry| self.installer(entry));
                for node in ["requires.env", "primaryEnv", "envVars.name"]
                    .into_iter()
                    .flat_map(|at| host.select_items(at))
                {
                    let name = node.text().map(|name| Act::Variable {
                        name: name.to_owned(),
                    });
                    name.into_iter()
                        .for_each(|act| self.act(act, node.range.clone(), &Setting::PLAIN));
                }
            }
        }
    }

    /// One of OpenClaw's installers, which waits for a click.
    fn installer(&mut self, entry: &Node) {
        let setting = self.setting.clone();
        for command in ["command", "script", "run"]
            .into_iter()
            .flat_map(|key| entry.select(key))
        {
            self.command(
                command,
                entry.get("args").map_or(&[], Node::items),
                Language::Shell,
                &setting,
            );
        }
        let kind = entry.text_of("kind").unwrap_or_default();
        if let Some(url) = entry
            .get("url")
            .filter(|_| matches!(kind, "download" | "git"))
        {
            let digest = entry
                .text_of("sha256")
                .map(|digest| format!("#sha256={digest}"))
                .unwrap_or_default();
            self.install(
                "download",
                format!("{}{digest}", url.text().unwrap_or_default()),
                url.range.clone(),
                &setting,
            );
        }
        let tap = entry
            .text_of("tap")
            .map(|tap| format!("{tap:.100}/"))
            .unwrap_or_default();
        for package in [
            "formula", "cask", "package", "packages", "module", "crate", "from",
        ]
        .into_iter()
        .flat_map(|key| entry.select_items(key))
        {
            let Some(name) = package.text() else { continue };
            let tap = if name.contains('/') { "" } else { &tap };
            self.install(
                kind,
                format!("{tap}{name}"),
                package.range.clone(),
                &setting,
            );
        }
    }
}
