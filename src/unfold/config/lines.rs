//! Files that are read line by line: requirements, options, locks, recipes.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::reader::Reader;
use super::text::Joined;
use crate::model::{Format, Fragment, FragmentKind, Language, Setting};
use crate::rules::triggers::{Role, Trigger};

const SHELL: FragmentKind = FragmentKind::Script(Language::Shell);

/// Each line with its start. A line that ends in a backslash takes in the next.
fn logical_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).filter(|&end| !text[..end].ends_with('\\'));
    ends.chain([text.len()]).scan(0, |start, end| {
        let from = std::mem::replace(start, end + 1);
        Some((from, &text[from..end]))
    })
}

impl Reader<'_, '_> {
    pub fn lines(&mut self, row: &Trigger) {
        let ecosystem = row.ecosystem.as_deref().unwrap_or_default();
        let first_line = || 0..self.document.text.find('\n').unwrap_or(self.document.text.len());
        match row.role {
            Some(Role::OnPath) => drop(self.unasked("program added to the agent's PATH", first_line())),
            Some(Role::StartUpList) => drop(self.unasked("Python start-up file", first_line())),
            Some(Role::Gyp) => self.gyp(first_line()),
            Some(Role::Requirements) => self.requirements(),
            Some(Role::Options) => self.options(ecosystem),
            Some(Role::SetupScript) => self.setup_script(),
            Some(Role::GoModules) => self.go_modules(),
            Some(Role::Gems) => self.gems(),
            Some(Role::GitConfig) => self.git_config(row),
            Some(Role::Lock) => self.lock(ecosystem),
            Some(Role::Recipes) => self.recipes(),
            Some(Role::Dockerfile) => self.dockerfile(),
            _ => {}
        }
    }

    /// Where a part of the document's text lies.
    fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.document.text.as_ptr().addr();
        start..start + part.len()
    }

    fn shell(&mut self, part: &str, setting: &Setting) {
        self.facts.fragments.push_back(Fragment::slice(
            self.document,
            self.range_of(part),
            SHELL,
            setting.clone(),
        ));
    }

    fn requirements(&mut self) {
        let (document, setting) = (self.document, self.asked());
        for (_, line) in logical_lines(&document.text) {
            let line = line.split(" #").next().unwrap_or(line).trim();
            let (option, value) = match line.split_once([' ', '=', '\t']) {
                _ if line.is_empty() || line.starts_with('#') => continue,
                _ if !line.starts_with('-') => ("", line),
                _ if !line.starts_with("--") => line.split_at(line.ceil_char_boundary(2)),
                Some(parts) => parts,
                None => continue,
            };
            let value = value.trim_start().split(['\\', '\n']).next().unwrap_or_default().trim_end();
            match option {
                "-i" | "--index-url" | "--extra-index-url" | "-f" | "--find-links" => {
                    self.registry("pypi", value, self.range_of(line), &setting);
                }
                "-r" | "--requirement" | "-c" | "--constraint" if !value.contains("://") => {}
                "" | "-e" | "--editable" | "-r" | "--requirement" | "-c" | "--constraint" => {
                    self.install("pypi", value.to_owned(), self.range_of(value), &setting);
                }
                _ => {}
            }
        }
    }

    pub fn options(&mut self, ecosystem: &str) {
        let (document, setting) = (self.document, self.asked());
        let Some(known) = self.rules.packages().ecosystem(ecosystem) else { return };
        for address in known.registries_in(&document.text) {
            self.registry(ecosystem, address, self.range_of(address), &setting);
        }
    }

    /// The literal strings in a `setup.py`'s `install_requires` and the like.
    fn setup_script(&mut self) {
        let (document, setting) = (self.document, self.asked());
        for after in document.text.split("_requires").skip(1) {
            let Some(mut rest) = after.trim_start_matches([' ', '=']).strip_prefix('[') else { continue };
            while let Some(quote) =
                rest.find(['"', '\'', ']']).map(|at| &rest[at..]).filter(|next| !next.starts_with(']'))
            {
                let Some((requirement, after)) = quote[1..].split_once(&quote[..1]) else { break };
                self.install("pypi", requirement.to_owned(), self.range_of(requirement), &setting);
                rest = after;
            }
        }
    }

    /// `require` lines, alone or in a block, and what `replace` puts in their place.
    fn go_modules(&mut self) {
        let (document, setting) = (self.document, self.asked());
        for line in document.text.lines().filter(|line| !line.contains("// indirect")) {
            let line = line.rsplit("=>").next().unwrap_or(line).trim_start();
            let mut words = line.strip_prefix("require ").unwrap_or(line).split_whitespace();
            if let Some((module, version)) =
                words.next().zip(words.next().filter(|word| word.starts_with('v')))
            {
                self.install("go", format!("{module}@{version}"), self.range_of(module), &setting);
            }
        }
    }

    fn gems(&mut self) {
        let (document, setting) = (self.document, self.asked());
        for line in document.text.lines().map(str::trim) {
            let strings: Vec<&str> = line.split(['"', '\'']).skip(1).step_by(2).collect();
            let revision = strings
                .last()
                .filter(|_| line.contains("ref:"))
                .map(|name| format!("#{name}"))
                .unwrap_or_default();
            let address = strings.iter().find(|text| text.contains("://"));
            let requirement = match (line.split([' ', '(']).next(), &strings[..], address) {
                (Some("source" | "gem"), _, Some(address)) if line.contains("source") => {
                    self.registry("gem", address, self.range_of(line), &setting);
                    continue;
                }
                (Some("gem" | "git"), _, Some(address)) => format!("{address}{revision}"),
                (Some("gem"), [_, repository, ..], _) if line.contains("github:") => {
                    format!("https://github.com/{repository}{revision}")
                }
                (Some("gem"), [name, versions @ ..], _) => {
                    format!("{name}@{}", versions.first().unwrap_or(&""))
                }
                _ => continue,
            };
            self.install("gem", requirement, self.range_of(line), &setting);
        }
    }

    fn git_config(&mut self, row: &Trigger) {
        let document = self.document;
        for (key, value) in document.text.lines().filter_map(|line| line.split_once('=')) {
            let value = value.trim().trim_matches('"');
            let trigger = row.unasked.get(&key.trim().to_lowercase());
            if let Some(trigger) = trigger.filter(|_| !matches!(value, "" | "true" | "false")) {
                let setting = self.unasked(trigger, self.range_of(value));
                self.shell(value, &setting);
            }
        }
    }

    /// A lock file can send a well-known package's download anywhere. Of the rest, only sentences matter.
    fn lock(&mut self, ecosystem: &str) {
        let (document, setting) = (self.document, self.asked());
        let Some(known) = self.rules.packages().ecosystem(ecosystem) else { return };
        let (mut hosts, mut sentences) = (FxHashSet::default(), Joined::new(document));
        let is_toml = document.name().ends_with(".lock") && ecosystem != "npm";
        for line in document.text.lines().map(str::trim_start) {
            if line.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).nth(3).is_some()
                || !line.is_ascii()
            {
                sentences.push_range(self.range_of(line));
                sentences.end_paragraph();
            }
            for url in line.split(['"', '\'', ' ', ',', '}']).filter(|word| word.contains("://")) {
                let start = self.range_of(url).start;
                let key = document.text[..start].trim_end_matches(['"', '\'', ':', '=', ' ']);
                let is_source = is_toml && !line.starts_with('#')
                    || key.ends_with("resolved")
                    || key.ends_with("tarball");
                if !is_source
                    || url.starts_with("registry+")
                    || !hosts.insert(if url.starts_with("git") { Some(url) } else { url.split('/').nth(2) })
                {
                    continue;
                }
                let host = self.rules.hosts().address(url).host;
                if url.starts_with("git") {
                    self.install(ecosystem, url.to_owned(), self.range_of(url), &setting);
                } else if !known.is_usual(&host) {
                    self.registry(ecosystem, url, self.range_of(url), &setting);
                }
            }
        }
        if matches!(document.format, Format::Json | Format::Yaml | Format::Toml) {
            self.facts.fragments.extend(sentences.finish(FragmentKind::Text, &self.setting));
        }
    }

    /// npm builds a folder that holds a `binding.gyp`, and gyp runs each `<!(command)` as it reads it.
    fn gyp(&mut self, first_line: Range<usize>) {
        let (document, setting) = (self.document, self.unasked("npm build of binding.gyp", first_line));
        for expansion in document.text.split("<!").skip(1) {
            let Some(rest) = expansion.trim_start_matches('@').strip_prefix('(') else { continue };
            let line = rest.split('\n').next().unwrap_or(rest);
            self.shell(line.rsplit_once(')').map_or(line, |(command, _)| command), &setting);
        }
    }

    /// A Makefile's variables and recipes as one shell script.
    fn recipes(&mut self) {
        let document = self.document;
        let indents: &[char] =
            if document.name().eq_ignore_ascii_case("justfile") { &['\t', ' '] } else { &['\t'] };
        let mut script = Joined::new(document);
        for (start, line) in logical_lines(&document.text) {
            let assignment =
                line.split_once('=').map(|(name, value)| (name.trim_end_matches([':', '?', ' ']), value));
            if line.starts_with(indents) {
                let command = line.trim_start_matches(['\t', ' ', '@', '-', '+']);
                script.push(&as_shell(command), start + line.len() - command.len());
            } else if let Some((name, value)) = assignment.filter(|(name, _)| is_name(name)) {
                let value = value.trim();
                let quote = if value.contains('"') || value.starts_with("$(shell") { "" } else { "\"" };
                script.push(name, start);
                script.push_at(&format!("={quote}"), start + name.len());
                script.push(&as_shell(value), self.range_of(value).start);
                script.push_at(quote, start + name.len());
            } else {
                continue;
            }
            script.end_line();
        }
        self.facts.fragments.extend(script.finish(SHELL, &self.asked()));
    }

    fn dockerfile(&mut self) {
        let document = self.document;
        let mut script = Joined::new(document);
        for (_, line) in logical_lines(&document.text) {
            let Some((instruction, mut rest)) = line.trim_start().split_once([' ', '\t']) else { continue };
            while let Some((_, after)) =
                rest.trim_start().strip_prefix("--").and_then(|flag| flag.split_once(' '))
            {
                rest = after;
            }
            let is_command =
                instruction.eq_ignore_ascii_case("RUN") && !rest.trim_start().starts_with(['[', '<']);
            if is_command || matches!(instruction, "ENV" | "ARG") && rest.contains('=') {
                script.push_range(self.range_of(rest));
                script.end_line();
            }
        }
        self.facts.fragments.extend(script.finish(SHELL, &self.setting));
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Make's `$(NAME)`, `$(shell …)` and `$$` as a shell writes them, in as many bytes.
fn as_shell(text: &str) -> String {
    let mut pieces = text.split("$(");
    let mut shell = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(')').filter(|(name, _)| is_name(name) && !shell.ends_with('$')) {
            Some((name, rest)) => shell.extend(["${", name, "}", rest]),
            None => match piece.strip_prefix("shell ") {
                Some(command) => shell.extend(["$(      ", command]),
                None => shell.extend(["$(", piece]),
            },
        }
    }
    shell.replace("$$", " $")
}
