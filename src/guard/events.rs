//! What each host sends to a hook.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};
use serde_json::{Value, json};

use super::Event;
use super::hosts::{Dialect, Host};
use crate::model::is_manifest_name;

/// How many folders a command is followed into.
const MOST_NAMES: usize = 64;
const MOST_MATCHES: usize = 10_000;

pub struct Request {
    /// Whose call it is. Copilot and Cursor also run the hooks that are set for Claude Code.
    pub host: &'static Host,
    pub event: Event,
    /// Whether it is about something that the user typed, and not about a tool call.
    pub is_prompt: bool,
    /// The agent's working folder.
    pub folder: Option<PathBuf>,
}

pub fn read(host: &'static Host, input: &[u8]) -> Result<Request, String> {
    let call: Value =
        serde_json::from_str(&encoding_rs::UTF_8.decode(input).0).map_err(|_| "it is not JSON")?;
    let text = |pointers: &[&str]| {
        pointers
            .iter()
            .find_map(|pointer| call.pointer(pointer)?.as_str())
    };
    // Copilot has sent a tool's arguments both as an object and as JSON in a string.
    let arguments = ["/tool_input", "/toolArgs", "/output/args"]
        .iter()
        .find_map(|pointer| call.pointer(pointer))
        .cloned()
        .unwrap_or_default();
    let arguments = arguments
        .as_str()
        .and_then(|json| serde_json::from_str(json).ok())
        .unwrap_or(arguments);
    let argument = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| arguments[key].as_str())
            .ok_or(format!("it has no `{}`", keys[0]))
    };
    let field = |pointer: &str| text(&[pointer]).ok_or(format!("it has no `{}`", &pointer[1..]));
    let load = |name: &str| Event::Load {
        names: vec![name.to_owned()],
        folders: Vec::new(),
    };
    let (name, tool) = (
        text(&["/hook_event_name", "/type"]).unwrap_or_default(),
        text(&["/tool_name", "/toolName", "/input/tool"]),
    );
    let prompt = text(&["/prompt", "/input/command", "/command_name"]).filter(|_| tool.is_none());
    let event = match (host.dialect, tool, name) {
        (Dialect::OpenClaw, ..) if call["protocolVersion"] != 1 => {
            return Err("its `protocolVersion` is not 1".to_owned());
        }
        (Dialect::OpenClaw, ..) => Event::Install(field("/sourcePath")?.into()),
        (_, Some("Skill" | "skill" | "activate_skill"), _) => {
            load(argument(&["skill", "name", "command"])?)
        }
        (
            _,
            Some(
                tool @ ("Bash" | "bash" | "Shell" | "Monitor" | "PowerShell" | "powershell"
                | "run_shell_command"),
            ),
            _,
        ) => {
            // Codex has sent a command as a list of words too.
            let words = arguments["command"]
                .as_array()
                .map(|words| words.iter().filter_map(Value::as_str));
            let line = words
                .and_then(|words| shlex::try_join(words).ok())
                .map_or_else(|| argument(&["command"]).map(str::to_owned), Ok)?;
            Event::Command {
                line,
                is_powershell: tool.eq_ignore_ascii_case("powershell"),
            }
        }
        (_, Some(_), _) => Event::Other,
        (_, _, "UserPromptExpansion")
            if call["expansion_type"]
                .as_str()
                .is_some_and(|kind| kind != "slash_command") =>
        {
            Event::Other
        }
        (_, _, "UserPromptExpansion") => load(field("/command_name")?),
        (_, _, "beforeShellExecution") => Event::Command {
            line: field("/command")?.to_owned(),
            is_powershell: false,
        },
        (_, _, "beforeReadFile") => loading(
            Vec::new(),
            skill_of(Path::new(field("/file_path")?))
                .into_iter()
                .collect(),
        ),
        (_, _, "SessionStart" | "sessionStart" | "session.created") => Event::Start,
        (Dialect::OpenCode, ..) => load(field("/input/command")?),
        (dialect, ..) if let Some(prompt) = prompt => typed(dialect, prompt),
        (Dialect::Copilot, ..) if call["source"].is_string() => Event::Start,
        (_, _, "" | "PreToolUse" | "BeforeTool" | "UserPromptSubmit" | "beforeSubmitPrompt") => {
            return Err("it names no event that is guarded".to_owned());
        }
        _ => Event::Other,
    };
    let working = text(&["/cwd", "/directory", "/workspace_roots/0"])
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let folder = match (&event, argument(&["dir_path", "workdir"])) {
        (Event::Command { .. }, Ok(own)) => Some(working.unwrap_or_default().join(own)),
        _ => working,
    };
    let host = match host.dialect {
        Dialect::ClaudeCode if call["cursor_version"].is_string() => {
            Host::speaking(Dialect::Cursor)
        }
        Dialect::ClaudeCode if tool == Some("skill") => Host::speaking(Dialect::Copilot),
        _ => host,
    };
    Ok(Request {
        host,
        event,
        is_prompt: prompt.is_some(),
        folder,
    })
}

fn loading(mut names: Vec<String>, folders: Vec<PathBuf>) -> Event {
    names.sort();
    names.dedup();
    if names.is_empty() && folders.is_empty() {
        Event::Other
    } else {
        Event::Load { names, folders }
    }
}

fn skill_of(file: &Path) -> Option<PathBuf> {
    file.file_name()?
        .to_str()
        .filter(|name| is_manifest_name(name))?;
    file.parent().map(|folder| Path::new(".").join(folder))
}

/// The skills that a prompt calls for.
fn typed(dialect: Dialect, prompt: &str) -> Event {
    let name = |rest: &str| {
        let name = rest
            .split(|letter: char| !letter.is_alphanumeric() && !"-_:.".contains(letter))
            .next()?
            .trim_end_matches([':', '.']);
        (!name.is_empty()).then(|| name.to_owned())
    };
    match dialect {
        // `$name`, or `[$name](/path/SKILL.md)`.
        Dialect::Codex => {
            let names = prompt
                .split('$')
                .skip(1)
                .filter_map(name)
                .filter(|name| name.contains(char::is_alphabetic));
            let links = prompt
                .split("](")
                .skip(1)
                .filter_map(|rest| rest.split_once(')'))
                .filter_map(|(target, _)| {
                    skill_of(Path::new(target.trim_start_matches("skill://")))
                });
            loading(names.collect(), links.collect())
        }
        // The prompt holds the skill's body by now, after a line that says where it lies.
        Dialect::Copilot => {
            let folders = prompt
                .lines()
                .filter_map(|line| line.strip_prefix("Base directory for this skill: "));
            loading(
                Vec::new(),
                folders.map(|folder| folder.trim().into()).collect(),
            )
        }
        _ => loading(
            prompt
                .split_whitespace()
                .filter_map(|word| name(word.strip_prefix('/').filter(|rest| !rest.contains('/'))?))
                .collect(),
            Vec::new(),
        ),
    }
}

/// The folders of the SKILL.md files that a command names. Codex has no tool for skills, and reads them in its shell.
pub fn pages_read(host: &Host, line: &str) -> Vec<PathBuf> {
    let lower = line.to_ascii_lowercase();
    if host.dialect != Dialect::Codex || !(lower.contains("skill.md") || lower.contains("skills/"))
    {
        return Vec::new();
    }
    let loose = line
        .split(|letter: char| letter.is_whitespace() || "\"';|&()<>=".contains(letter))
        .map(str::to_owned);
    let words: Vec<String> = shlex::split(line)
        .unwrap_or_default()
        .into_iter()
        .chain(loose)
        .collect();
    let path = |word: &str| {
        crate::source::expand(&word.replacen("${HOME}", "~", 1).replacen("$HOME", "~", 1))
            .unwrap_or(word.into())
    };
    let moves: Vec<PathBuf> = words
        .windows(2)
        .filter(|pair| pair[0] == "cd")
        .map(|pair| path(&pair[1]))
        .take(MOST_NAMES)
        .collect();
    let names_page = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        is_manifest_name(&name)
            || matcher(&name).is_some_and(|pattern| pattern.is_match("SKILL.md"))
    };
    let files = words.iter().map(|word| path(word)).filter(names_page);
    let folders = files.filter_map(|file| Some(Path::new(".").join(file.parent()?)));
    folders
        .take(4 * MOST_NAMES)
        .flat_map(|folder| {
            Vec::from_iter(
                moves
                    .iter()
                    .map(|moved| moved.join(&folder))
                    .chain([folder.clone()]),
            )
        })
        .flat_map(|folder| matching(&folder))
        .collect()
}

/// `None` for a plain name. A variable can stand for anything.
fn matcher(name: &str) -> Option<GlobMatcher> {
    let pattern = if name.contains('$') { "*" } else { name };
    let pattern = pattern
        .contains(['*', '?', '[', '{'])
        .then(|| Glob::new(pattern));
    Some(pattern?.ok()?.compile_matcher())
}

/// The folders that a shell could make of `pattern`.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    pattern.iter().fold(vec![PathBuf::new()], |folders, part| {
        let Some(pattern) = matcher(&part.to_string_lossy()) else {
            return folders.iter().map(|folder| folder.join(part)).collect();
        };
        let children = folders
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        children
            .filter(|child| pattern.is_match(child.file_name()))
            .map(|child| child.path())
            .take(MOST_MATCHES)
            .collect()
    })
}

pub fn samples(host: &Host, name: &str, folder: &Path) -> [Value; 2] {
    let (skill, command) = (folder.join(host.skills).join(name), "git status");
    let tool = |event: &str, tool: &str, input: Value| json!({"hook_event_name": event, "cwd": folder, "tool_name": tool, "tool_input": input});
    match host.dialect {
        Dialect::ClaudeCode => [
            tool("PreToolUse", "Skill", json!({"skill": name})),
            tool("PreToolUse", "Bash", json!({"command": command})),
        ],
        Dialect::Codex => [
            json!({"hook_event_name": "UserPromptSubmit", "cwd": folder, "prompt": format!("${name}")}),
            tool("PreToolUse", "Bash", json!({"command": command})),
        ],
        Dialect::Gemini => [
            tool("BeforeTool", "activate_skill", json!({"name": name})),
            tool(
                "BeforeTool",
                "run_shell_command",
                json!({"command": command}),
            ),
        ],
        Dialect::Cursor => [
            json!({"hook_event_name": "beforeReadFile", "workspace_roots": [folder], "file_path": skill.join("SKILL.md")}),
            json!({"hook_event_name": "beforeShellExecution", "cwd": folder, "command": command}),
        ],
        Dialect::Copilot => [
            json!({"cwd": folder, "toolName": "skill", "toolArgs": {"skill": name}}),
            json!({"cwd": folder, "toolName": "bash", "toolArgs": {"command": command}}),
        ],
        Dialect::OpenCode => [
            json!({"directory": folder, "input": {"tool": "skill"}, "output": {"args": {"name": name}}}),
            json!({"directory": folder, "input": {"tool": "bash"}, "output": {"args": {"command": command}}}),
        ],
        Dialect::OpenClaw => [
            json!({"protocolVersion": 1, "sourcePath": skill}),
            json!({"protocolVersion": 1, "sourcePath": skill.with_file_name("harmless")}),
        ],
    }
}
