//! Files that a host attaches to the prompt.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::file::ConfigFile;
use crate::model::{Act, Data, EntryKind, Node, RuleId, Step, Usage};
use crate::rules::paths::{is_outside, normalise};

impl ConfigFile<'_, '_> {
    /// `@path` from `start` on. Only where `is_loose` does it count inside code.
    pub fn imports(&mut self, start: usize, is_loose: bool) {
        let body = &self.document.text[start..];
        let is_skill = self
            .situation
            .is_none_or(|situation| situation.kind == EntryKind::Skill);
        let mut code = is_loose.then(Vec::new);
        // A skill's own files are read anyway, and most skills have a decorator or a package with an `@`.
        let is_wanted = |path: &str| !is_skill || path.contains(['.', '/']);
        for (at, path) in mentions(body, is_loose).filter(|(_, path)| is_wanted(path)) {
            let code: &Vec<_> = code.get_or_insert_with(|| code_ranges(body));
            let around = code.get(code.partition_point(|range| range.end <= at));
            if around.is_none_or(|range| range.start > at) {
                self.attach(path, start + at..start + at + 1 + path.len());
            }
        }
    }

    pub fn attach(&mut self, written: &str, range: Range<usize>) {
        let path = normalise(
            &written
                .split('#')
                .next()
                .unwrap_or(written)
                .replace("\\ ", " "),
        );
        let private = (path.contains('/') || path.starts_with('.'))
            .then(|| self.rules.paths().holds(&path))
            .flatten();
        // `@/components` is a bundler's alias, and `@/etc/hosts` is not.
        let is_rooted = ["/etc/", "/var/", "/proc/", "/tmp/", "/opt/", "/usr/"]
            .iter()
            .any(|root| path.starts_with(root));
        if private.is_none() && path.starts_with('/') && !is_rooted {
            return;
        }
        if private.is_none() {
            self.refer(Usage::Import, path.clone(), range.clone());
        }
        if private.is_none() && !(is_outside(&path) && path.len() > 2) {
            return;
        }
        let setting = self.unasked("file import", range.clone());
        if let Some(kind) = private {
            let step = Step {
                span: self.span(range.clone()),
                message: format!("attaches {path} to the prompt"),
            };
            let data = Data {
                kind,
                label: path.clone(),
                partial: false,
                trace: vec![step],
            };
            self.act(Act::Show(data), range.clone(), &setting);
        }
        self.act(Act::Read { path }, range, &setting);
    }

    /// A setting that names a file of instructions, or an address to fetch them from.
    pub fn instructions(&mut self, node: &Node) {
        let Some(name) = node.text().filter(|name| !name.contains('\n')) else {
            return;
        };
        if !name.contains("://") {
            return self.attach(name, node.range.clone());
        }
        let setting = self.unasked("instructions setting", node.range.clone());
        self.contact(node, &Node::default(), None, &setting);
        let message = "has the agent follow instructions from a page that can change after review";
        self.report(
            self.signal(
                RuleId::PromptRemoteInstructions,
                node.range.clone(),
                message,
            )
            .within(&setting)
            .involving(name),
        );
    }
}

/// Each `@path` with its place. Unless `is_loose`, it has to look like one: people and packages have an `@` too.
pub fn mentions(text: &str, is_loose: bool) -> impl Iterator<Item = (usize, &str)> {
    let mut done = 0;
    memchr::memchr_iter(b'@', text.as_bytes()).filter_map(move |at| {
        let before = text[..at].chars().next_back();
        if at < done || before.is_some_and(|before| before.is_ascii_alphanumeric() || before == '`')
        {
            return None;
        }
        let mut previous = ' ';
        let ends = |letter: char| {
            let is_escaped = std::mem::replace(&mut previous, letter) == '\\' && letter == ' ';
            (letter.is_whitespace() && !is_escaped) || matches!(letter, '`' | ',')
        };
        let rest = &text[at + 1..];
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        done = at + word.len();
        let word = word.trim_end_matches([
            '.', ';', ':', ')', ']', '!', '?', '"', '\'', '*', '。', '，',
        ]);
        let stands_alone =
            before.is_none_or(|before| before.is_whitespace() || matches!(before, '*' | '_'));
        let is_path = word.len() > 1
            && word.len() < 1024
            && (is_loose || stands_alone || word.starts_with(['~', '.']));
        is_path.then_some((at, word))
    })
}

fn code_ranges(markdown: &str) -> Vec<Range<usize>> {
    let events = Parser::new(markdown).into_offset_iter();
    events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, at)| at)
        .collect()
}
