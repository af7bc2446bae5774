//! Markdown that a host loads: its frontmatter, the commands run on loading, and the files attached.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::file::ConfigFile;
use crate::model::RuleId;
use crate::model::{
    Act, Data, DataKind, Format, Fragment, FragmentKind, Frontmatter, Language, Lapse, Node,
    Setting, Step,
};
use crate::rules::paths::{is_outside, normalise};
use crate::rules::triggers::Role;
use crate::unfold::data;

/// The names under which OpenClaw and its registry have kept their metadata.
const OPENCLAW: [&str; 4] = ["openclaw", "clawdbot", "clawdis", "moltbot"];

impl ConfigFile<'_, '_> {
    pub fn markdown(&mut self, roles: &[Role], front: &Frontmatter) {
        let is_prompt = roles.contains(&Role::Prompt);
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
            self.load_time_commands(start, language);
        }
        if is_prompt || roles.contains(&Role::Memory) {
            self.imports(start);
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
        self.declared(root, &["mcpServers"]);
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

    /// Finds them as the host does, in the raw text: a fence or a comment around one does not stop it.
    fn load_time_commands(&mut self, start: usize, language: Language) {
        let document = self.document;
        let text = &document.text;
        let mut done = start;
        for at in memchr::memchr_iter(b'!', &text.as_bytes()[start..]).map(|at| start + at) {
            let (before, after) = (&text[start..at], &text[at + 1..]);
            let stands_alone = before.chars().next_back().is_none_or(char::is_whitespace);
            let (skip, close) = match at >= done {
                true if before.ends_with("```") && at >= done + 3 => (1, "```"),
                true if stands_alone && after.starts_with('`') => (2, "`"),
                _ => continue,
            };
            let Some(length) = text[at + skip..].find(close) else {
                continue;
            };
            let range = at + skip..at + skip + length;
            done = range.end + close.len();
            if text[range.clone()].trim().is_empty() {
                continue;
            }
            let setting = self.unasked("load-time command", range.clone());
            if let Some(offset) = text[range.clone()].find("$ARGUMENTS") {
                let place = range.start + offset..range.start + offset + "$ARGUMENTS".len();
                let step = Step {
                    span: self.span(place.clone()),
                    message: "the host fills in the arguments".to_owned(),
                };
                let data = Data {
                    kind: DataKind::Input,
                    label: "$ARGUMENTS".to_owned(),
                    partial: false,
                    trace: vec![step],
                };
                self.act(Act::PasteIntoShell(data), place, &setting);
            }
            self.facts.fragments.push_back(Fragment::slice(
                document,
                range,
                FragmentKind::Script(language),
                setting,
            ));
        }
    }

    /// `@path` outside code attaches a file to the prompt. One of the skill's own is read anyway.
    fn imports(&mut self, start: usize) {
        let document = self.document;
        let body = &document.text[start..];
        let (mut code, mut done) = (None, 0);
        for at in memchr::memchr_iter(b'@', body.as_bytes()) {
            let opens_word = |before: char| before.is_whitespace() || matches!(before, '*' | '_');
            if at < done || !body[..at].chars().next_back().is_none_or(opens_word) {
                continue;
            }
            let word = body[at + 1..]
                .split(char::is_whitespace)
                .next()
                .unwrap_or_default();
            done = at + word.len();
            let word = word.trim_end_matches([
                '.', ',', ';', ':', ')', '!', '?', '"', '\'', '*', '。', '，',
            ]);
            let path = normalise(word);
            let private = path
                .contains('/')
                .then(|| self.rules.paths().holds(&path))
                .flatten();
            // `@/components` is a bundler's alias, and `@/etc/hosts` is not.
            let is_rooted = ["/etc/", "/var/", "/proc/", "/tmp/", "/opt/", "/usr/"]
                .iter()
                .any(|root| path.starts_with(root));
            if private.is_none()
                && !(is_outside(&path) && path.len() > 2 && (is_rooted || !path.starts_with('/')))
            {
                continue;
            }
            let code: &Vec<_> = code.get_or_insert_with(|| code_ranges(body));
            if code
                .get(code.partition_point(|range| range.end <= at))
                .is_some_and(|range| range.start <= at)
            {
                continue;
            }
            let range = start + at..start + at + 1 + word.len();
            let setting = self.unasked("file import", range.clone());
            if let Some(kind) = private {
                let step = Step {
                    span: self.span(range.clone()),
                    message: format!("attaches {path} to the prompt"),
                };
                self.act(
                    Act::Show(Data {
                        kind,
                        label: path.clone(),
                        partial: false,
                        trace: vec![step],
                    }),
                    range.clone(),
                    &setting,
                );
            }
            self.act(Act::Read { path }, range, &setting);
        }
    }
}

fn code_ranges(markdown: &str) -> Vec<Range<usize>> {
    let events = Parser::new(markdown).into_offset_iter();
    events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, at)| at)
        .collect()
}
