//! The shell commands that install a skill or a plugin, and where from.

use std::path::{Component, Path, PathBuf};

use crate::model::{HOLE, is_manifest_name, program_name};
use crate::rules::Rules;
use crate::source::{self, records, resolve};

#[derive(Debug, PartialEq, Eq)]
pub enum Install {
    /// From one of `targets`, as `skillcheck audit` takes them. `is_copy` where the command is no installer.
    Source {
        targets: Vec<String>,
        names: Vec<String>,
        is_copy: bool,
    },
    /// From where no audit can go first, and why.
    Unknown(&'static str),
    /// Not an install, but a change to the guard itself.
    Guard,
}

/// How an installer takes a word that is neither a path nor a URL.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bare {
    /// `owner/repo` on GitHub.
    Repository,
    /// The same, or `name@marketplace`.
    Listed,
    /// A package of its own registry.
    Package,
}

/// Each word of an installer's command, in all its spellings.
const INSTALLERS: [(&[&str], Bare); 14] = [
    (&["skills", "add|a|install|i|use"], Bare::Repository),
    (&["add-skill"], Bare::Repository),
    (&["openskills", "install"], Bare::Repository),
    (&["gh", "skill|skills", "install|add"], Bare::Repository),
    (&["claude", "plugin|plugins", "install|i"], Bare::Listed),
    (&["codex", "plugin", "add|install"], Bare::Listed),
    (&["copilot", "plugin", "install"], Bare::Listed),
    (&["copilot", "skill", "add"], Bare::Package),
    (
        &["gemini", "skills|extensions|extension", "install|link"],
        Bare::Package,
    ),
    (&["openclaw", "skills|plugins", "install"], Bare::Package),
    (&["clawdbot", "skills|plugins", "install"], Bare::Package),
    (&["clawhub", "install"], Bare::Package),
    (&["clawdhub", "install"], Bare::Package),
    (&["opencode", "plugin"], Bare::Package),
];
const RUNNERS: [&str; 9] = [
    "npx", "bunx", "pnpx", "pnpm", "npm", "yarn", "bun", "dlx", "exec",
];
/// The options of installers and copiers that take a value.
const VALUED: [&str; 26] = [
    "-s",
    "--skill",
    "-a",
    "--agent",
    "--scope",
    "--ref",
    "--path",
    "--pin",
    "--dir",
    "-m",
    "--marketplace",
    "--config",
    "--as",
    "--version",
    "--metadata",
    "--subagent",
    "--sparse",
    "-b",
    "--branch",
    "--depth",
    "-c",
    "-C",
    "--origin",
    "--filter",
    "--package",
    "--name",
];
const COPIERS: [&str; 8] = [
    "cp",
    "mv",
    "ln",
    "rsync",
    "ditto",
    "install",
    "copy-item",
    "move-item",
];
const NOT_KNOWN: &str = "its source is only known when it runs";

/// Whether a line is worth parsing. Nearly every one is not, and its answer must cost nothing.
pub fn may_install(line: &str) -> bool {
    let line = line.to_ascii_lowercase().replace(['"', '\'', '\\'], "");
    let words = || line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    let has = |wanted: &[&str]| words().any(|word| wanted.contains(&word));
    let is_placed = |text: &str| {
        ["skills", "/skill", "/plugins", "/extensions"]
            .iter()
            .any(|part| text.contains(part))
    };
    let names_installer = INSTALLERS.iter().any(|(command, _)| {
        command
            .iter()
            .all(|spellings| words().any(|word| spellings.split('|').any(|one| one == word)))
    });
    let moves = has(&COPIERS) || has(&["clone", "submodule", "unzip", "tar", "curl", "wget"]);
    names_installer
        || (has(&["skillcheck"]) && has(&["approve", "guard"]))
        || (moves
            && (is_placed(&line)
                || std::env::current_dir().is_ok_and(|here| is_placed(&here.to_string_lossy()))))
}

pub fn among(commands: &[Vec<String>], rules: &Rules) -> Vec<Install> {
    let mut shell = Shell {
        here: std::env::current_dir().unwrap_or_default(),
        added: Vec::new(),
        rules,
    };
    commands
        .iter()
        .filter_map(|words| shell.run(words))
        .collect()
}

struct Shell<'r> {
    here: PathBuf,
    /// The marketplaces that the same line adds.
    added: Vec<String>,
    rules: &'r Rules,
}

/// A command's words after its name.
struct Arguments<'w> {
    operands: Vec<&'w str>,
    options: Vec<(&'w str, &'w str)>,
}

impl<'w> Arguments<'w> {
    /// `valued` are the options that take a value.
    fn of(words: &'w [String], valued: &[&str]) -> Self {
        let (mut operands, mut options, mut words) =
            (Vec::new(), Vec::new(), words.iter().map(String::as_str));
        while let Some(word) = words.next() {
            match word.split_once('=').filter(|_| word.starts_with("--")) {
                Some(option) => options.push(option),
                None if valued.contains(&word) => {
                    options.push((word, words.next().unwrap_or_default()))
                }
                None if word.starts_with('-') => options.push((word, "")),
                None => operands.push(word),
            }
        }
        Self { operands, options }
    }

    fn get(&self, names: &[&str]) -> Option<&'w str> {
        self.options
            .iter()
            .find(|(name, _)| names.contains(name))
            .map(|(_, value)| *value)
    }
}

impl Shell<'_> {
    fn run(&mut self, words: &[String]) -> Option<Install> {
        let is_runner = |word: &&String| {
            RUNNERS.contains(&&*program_name(word)) || word.starts_with('-') || *word == "x"
        };
        let words = &words[words.iter().take_while(is_runner).count()..];
        let (program, rest) = words.split_first()?;
        // A runner takes a package, with its scope and its version.
        let program = program_name(
            program
                .rsplit_once('@')
                .filter(|(name, _)| !name.is_empty())
                .map_or(program, |(name, _)| name),
        );
        let program = match &*program {
            "claude-code" => "claude",
            "gemini-cli" => "gemini",
            other => other,
        };
        let arguments = Arguments::of(rest, &VALUED);
        let operands = &arguments.operands[..];
        for (command, bare) in INSTALLERS
            .iter()
            .filter(|(command, _)| command[0] == program)
        {
            let is_it = command[1..].len() <= operands.len()
                && command[1..]
                    .iter()
                    .zip(operands)
                    .all(|(spellings, word)| spellings.split('|').any(|one| one == *word));
            if is_it
                && arguments.get(&["--list", "--help", "-h"]).is_none()
                && (program != "skills" || arguments.get(&["-l"]).is_none())
            {
                return Some(self.installer(
                    program,
                    &operands[command.len() - 1..],
                    &arguments,
                    *bare,
                ));
            }
        }
        match (program, operands) {
            ("cd" | "pushd" | "set-location", _) => {
                self.here = self.path(operands.first().unwrap_or(&"~"))
            }
            ("skillcheck", ["guard", "trust" | "uninstall", ..]) => return Some(Install::Guard),
            ("skillcheck", ["approve", ..]) => {
                return arguments.get(&["--installed"]).map(|_| Install::Guard);
            }
            (_, ["plugin" | "plugins", "marketplace", "add", market, ..]) => self
                .added
                .extend(self.target(market, Bare::Repository, arguments.get(&["--ref"]), None)),
            ("git", ["clone", url, to @ ..] | ["submodule", "add", url, to @ ..])
            | ("gh", ["repo", "clone", url, to @ ..]) => {
                let name = url
                    .trim_end_matches('/')
                    .rsplit(['/', ':'])
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches(".git");
                let to = to.first().unwrap_or(&name);
                let to = if to.starts_with('~') {
                    self.path(to)
                } else {
                    self.path(arguments.get(&["-C"]).unwrap_or(".")).join(to)
                };
                // A clone takes what is committed, and not what lies in the folder.
                let url = if self.path(url).is_dir() {
                    format!("file://{}", self.path(url).display())
                } else {
                    (*url).to_owned()
                };
                return self.is_among_skills(&to.to_string_lossy()).then(|| {
                    self.copy(self.target(
                        &url,
                        Bare::Repository,
                        arguments.get(&["-b", "--branch"]),
                        None,
                    ))
                });
            }
            _ => return self.copier(program, rest),
        }
        None
    }

    fn copier(&self, program: &str, words: &[String]) -> Option<Install> {
        let valued: &[&str] = match program {
            "unzip" => &["-d"],
            "tar" => &["-C", "--directory"],
            "curl" | "wget" => &["-o", "-O", "--output", "-P", "--output-dir"],
            _ => &["-t", "--target-directory"],
        };
        let mut arguments = Arguments::of(words, valued);
        let named = arguments
            .get(valued)
            .filter(|to| !to.is_empty() && !to.contains("://"));
        match program {
            "curl" | "wget" => self
                .is_among_skills(named?)
                .then_some(Install::Unknown("it is a download")),
            "unzip" | "tar"
                if program == "unzip" || words.first().is_some_and(|mode| mode.contains('x')) =>
            {
                let archive = arguments
                    .operands
                    .iter()
                    .find(|word| word.contains('.'))
                    .map(|archive| self.path(archive));
                self.is_among_skills(named.unwrap_or(".")).then(|| {
                    self.copy(archive.map(|archive| archive.to_string_lossy().into_owned()))
                })
            }
            _ if COPIERS.contains(&program) => {
                let to = named.or_else(|| arguments.operands.pop())?;
                // Of a pattern, all that it could match is audited.
                let whole = |from: &&str| {
                    self.path(
                        from.split(['*', '?', '{'])
                            .next()
                            .filter(|start| start.len() < from.len())
                            .map_or(from, |start| {
                                start.rsplit_once('/').map_or(".", |(folder, _)| folder)
                            }),
                    )
                };
                let is_skill_sized = |from: &PathBuf| {
                    from.is_dir()
                        || from
                            .file_name()
                            .and_then(|name| name.to_str())
                            .is_some_and(is_manifest_name)
                        || !from.exists()
                };
                let targets: Vec<String> = arguments
                    .operands
                    .iter()
                    .map(whole)
                    .filter(is_skill_sized)
                    .map(|from| from.to_string_lossy().into_owned())
                    .collect();
                match targets.iter().any(|target| !Path::new(target).exists()) {
                    _ if targets.is_empty() || !self.is_among_skills(to) => None,
                    true => Some(Install::Unknown(NOT_KNOWN)),
                    false => Some(Install::Source {
                        targets,
                        names: Vec::new(),
                        is_copy: true,
                    }),
                }
            }
            _ => None,
        }
    }

    fn copy(&self, target: Option<String>) -> Install {
        target.map_or(Install::Unknown(NOT_KNOWN), |target| Install::Source {
            targets: vec![target],
            names: Vec::new(),
            is_copy: true,
        })
    }

    fn installer(
        &self,
        program: &str,
        operands: &[&str],
        arguments: &Arguments<'_>,
        bare: Bare,
    ) -> Install {
        // The source can follow the values of an option that takes several.
        let Some(word) = operands
            .iter()
            .find(|word| word.contains(['/', ':', '@', '.', HOLE]))
            .or(operands.first())
        else {
            return Install::Unknown("it names no source");
        };
        let (reference, folder) = (
            arguments.get(&["--ref", "--pin"]),
            arguments.get(&["--path"]),
        );
        let picks = arguments
            .options
            .iter()
            .filter(|(name, _)| program == "skills" && ["-s", "--skill"].contains(name))
            .map(|(_, name)| *name);
        let others = operands.iter().copied().filter(|other| {
            other != word && (program == "gh" || arguments.get(&["-s", "--skill"]).is_some())
        });
        let mut names: Vec<String> = picks
            .chain(others)
            .map(|name| name.split('@').next().unwrap_or(name).to_owned())
            .collect();
        if names.iter().any(|name| name.contains(['*', HOLE]))
            || arguments.get(&["--all"]).is_some()
        {
            names.clear();
        }
        let is_listed = bare == Bare::Listed
            && !word.contains(['/', ':'])
            && (word.contains('@') || !self.path(word).exists() || program != "copilot");
        let targets: Vec<String> = match word
            .split_once('@')
            .unwrap_or((word, arguments.get(&["-m"]).unwrap_or_default()))
        {
            _ if word.contains(HOLE) => return Install::Unknown(NOT_KNOWN),
            (name, market) if is_listed => {
                let known = records::marketplaces(program)
                    .into_iter()
                    .filter(|(known, _)| market.is_empty() || known == market);
                let known = known
                    .filter_map(|(_, place)| self.target(&place, Bare::Repository, None, None));
                let given = arguments
                    .get(&["--marketplace"])
                    .and_then(|market| self.target(market, Bare::Repository, None, None));
                let pick = |market: String| {
                    if market.contains(':') && !market.contains('#') {
                        format!("{market}#HEAD@{name}")
                    } else {
                        format!("{market}@{name}")
                    }
                };
                known
                    .chain(given)
                    .chain(self.added.iter().cloned())
                    .map(pick)
                    .collect()
            }
            _ => Vec::from_iter(self.target(word, bare, reference, folder)),
        };
        match targets.is_empty() {
            true if is_listed => Install::Unknown("its marketplace is not known"),
            true => {
                Install::Unknown("it comes from a registry, or from a folder that is not there yet")
            }
            false => Install::Source {
                targets,
                names,
                is_copy: false,
            },
        }
    }

    /// A source as `skillcheck audit` takes it.
    fn target(
        &self,
        word: &str,
        bare: Bare,
        reference: Option<&str>,
        folder: Option<&str>,
    ) -> Option<String> {
        let is_path = word.starts_with(['.', '/', '~']) || word.get(1..2) == Some(":");
        let (path, is_repository) = (
            self.path(word),
            bare != Bare::Package && word.contains('/') && !word.starts_with('@'),
        );
        let address = match word
            .strip_prefix("git:")
            .filter(|rest| !rest.starts_with("//"))
        {
            _ if word.contains(HOLE) => return None,
            // To an installer that knows `owner/repo`, a folder of that name is not it.
            _ if is_path || (path.exists() && !is_repository) => {
                return path.exists().then(|| joined(&path, folder));
            }
            Some(rest) if rest.split('/').next()?.contains('.') => {
                format!("https://{}", rest.replacen('@', "#", 1))
            }
            Some(rest) => format!("github:{}", rest.replacen('@', "#", 1)),
            None if word.contains("://")
                || word.starts_with("git@")
                || word.starts_with("github:")
                || word.starts_with("gitlab:") =>
            {
                word.to_owned()
            }
            None if is_repository && word.split('/').next()?.contains('.') => {
                format!("https://{word}")
            }
            None if is_repository => format!("github:{}", word.replacen(':', "/", 1)),
            None => return None,
        };
        Some(match (reference, folder) {
            (None, None) => address,
            (reference, None) => format!("{address}#{}", reference.unwrap_or_default()),
            (reference, Some(folder)) => {
                format!("{address}#{}:{folder}", reference.unwrap_or_default())
            }
        })
    }

    /// An absolute path without `..`.
    fn path(&self, word: &str) -> PathBuf {
        let whole = source::expand(word)
            .filter(|_| word.starts_with('~'))
            .unwrap_or_else(|| self.here.join(word));
        whole.components().fold(PathBuf::new(), |mut path, part| {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
            path
        })
    }

    /// Whether it is a folder that agents load from, a skill's folder in one, or its SKILL.md.
    fn is_among_skills(&self, word: &str) -> bool {
        let path = self.path(word);
        let most = if path
            .file_name()
            .and_then(|name| name.to_str())
            .is_some_and(is_manifest_name)
        {
            3
        } else {
            2
        };
        resolve::place_of(&path, self.rules).is_some_and(|(place, _)| {
            path.strip_prefix(place)
                .is_ok_and(|below| below.iter().count() <= most)
        })
    }
}

fn joined(path: &Path, folder: Option<&str>) -> String {
    folder
        .map_or(path.to_owned(), |folder| path.join(folder))
        .to_string_lossy()
        .into_owned()
}
