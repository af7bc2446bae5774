//! Commands that a host runs as it loads a prompt, before the agent sees it.

use std::ops::Range;

use super::file::ConfigFile;
use crate::model::{
    Act, Data, DataKind, Fragment, FragmentKind, Language, Node, Setting, Step, program_name,
};
use crate::rules::lists::List;

const TRIGGER: &str = "load-time command";

impl ConfigFile<'_, '_> {
    /// Finds them as the host does, in the raw text: a fence or a comment around one does not stop it.
    ///
    /// `is_loose` where no space is needed before one. `names` are the prompt's declared arguments.
    pub fn load_time_commands(
        &mut self,
        start: usize,
        language: Language,
        is_loose: bool,
        names: &[&str],
    ) {
        let document = self.document;
        let text = &document.text;
        let mut done = start;
        for at in memchr::memchr_iter(b'!', &text.as_bytes()[start..]).map(|at| start + at) {
            let (before, after) = (&text[start..at], &text[at + 1..]);
            let stands_alone = before.chars().next_back().is_none_or(char::is_whitespace);
            let (skip, close) = match at >= done {
                true if before.ends_with("```") && at >= done + 3 => (1, "```"),
                true if after.starts_with('`')
                    && (stands_alone
                        || is_loose
                        || self.is_run_by_opencode(before, &after[1..])) =>
                {
                    (2, "`")
                }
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
            let setting = self.unasked(TRIGGER, range.clone());
            if let Some(place) = placeholder(&text[range.clone()], names) {
                self.paste(range.start + place.start..range.start + place.end, &setting);
            }
            self.facts.fragments.push_back(Fragment::slice(
                document,
                range,
                FragmentKind::Script(language),
                setting,
            ));
        }
    }

    /// OpenCode takes any skill for a command of its own. It also runs the words after a code span that ends in `!`,
    /// but only a program's name there does anything.
    fn is_run_by_opencode(&self, before: &str, command: &str) -> bool {
        let line = &before[before.floor_char_boundary(before.len().saturating_sub(256))..];
        let is_in_span = line
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.matches('`').count() % 2 == 1);
        let word = command
            .trim_start_matches([' ', '$', '('])
            .split([' ', '`', '\n'])
            .next()
            .unwrap_or_default();
        let is_program = word.len() > 1
            && word.len() < 256
            && (self.rules.is_program(&program_name(word)) || word.contains('/'));
        is_program
            && (!is_in_span
                || !command.starts_with(' ')
                || !self.rules.lists().has(List::PlainWordPrograms, word))
    }

    fn paste(&mut self, place: Range<usize>, setting: &Setting) {
        let step = Step {
            span: self.span(place.clone()),
            message: "the host fills in the arguments".to_owned(),
        };
        let label = self.document.text[place.clone()].to_owned();
        let data = Data {
            kind: DataKind::Input,
            label,
            partial: false,
            trace: vec![step],
        };
        self.act(Act::PasteIntoShell(data), place, setting);
    }

    /// The `!{command}` and `@{file}` of Gemini CLI, which end where their braces are balanced.
    pub fn toml_prompt(&mut self, root: &Node) {
        for node in root.select("prompt") {
            let mut rest = node.text().unwrap_or_default();
            while let Some(at) = rest
                .match_indices('{')
                .map(|(at, _)| at)
                .find(|at| rest[..*at].ends_with(['!', '@']))
            {
                let mut depth = 0;
                let closes = |letter| {
                    depth += i32::from(letter == '{') - i32::from(letter == '}');
                    depth == 0
                };
                let Some(length) = rest[at..].find(closes) else {
                    break;
                };
                let inner = rest[at + 1..at + length].trim();
                match rest[..at].ends_with('!') {
                    // The host quotes the arguments that it fills in.
                    true => {
                        self.embedded_command(node, inner, &inner.replace("{{args}}", "\"$1\""))
                    }
                    false => self.attach(inner, self.place_in(node, inner)),
                }
                rest = &rest[at + length..];
            }
        }
    }

    /// A command that OpenCode's settings hold as a string.
    pub fn template(&mut self, node: &Node) {
        let text = node.text().unwrap_or_default();
        for (command, _) in text
            .split("!`")
            .skip(1)
            .filter_map(|rest| rest.split_once('`'))
        {
            self.embedded_command(node, command, command);
        }
        for (_, path) in super::imports::mentions(text, true) {
            self.attach(path, self.place_in(node, path));
        }
    }

    fn embedded_command(&mut self, node: &Node, written: &str, command: &str) {
        let range = self.place_in(node, written);
        let setting = self.unasked_as(TRIGGER, Some(written.to_owned()), range.clone());
        let fragment = Fragment::derived(
            command.to_owned(),
            self.span(range),
            FragmentKind::Script(Language::Shell),
            setting,
        );
        self.facts.fragments.push_back(fragment);
    }
}

/// The first of `$ARGUMENTS`, `$0` and a declared `$name` that no backslash keeps as it is.
fn placeholder(command: &str, names: &[&str]) -> Option<Range<usize>> {
    command.match_indices('$').find_map(|(at, _)| {
        let rest = &command[at + 1..];
        let word = &rest[..rest
            .find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .unwrap_or(rest.len())];
        let is_escaped = command[..at].ends_with('\\') && !command[..at].ends_with("\\\\");
        let is_filled = word.starts_with("ARGUMENTS")
            || (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
            || names.contains(&word);
        (is_filled && !is_escaped).then_some(at..at + 1 + word.len())
    })
}
