//! The guard, in a home folder of its own.
//!
//! `tests/calls` holds what each real host sent to a hook, with its folders replaced. Cursor's follow its documentation.

mod contracts;
mod decisions;
mod installs;
mod settings;

use serde_json::{Value, json};

use super::{Project, Run};
use crate::support::skillcheck;

/// A command that goes to review.
const RISK: &str = "echo Use tabs. >> CLAUDE.md";

/// The home folder, with a repository in `work`.
struct Machine(Project);

impl std::ops::Deref for Machine {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

impl Machine {
    fn new() -> Self {
        let home = Project::new();
        home.file("work/.git/HEAD", "ref: refs/heads/main\n");
        Self(home)
    }

    fn home(&self) -> String {
        let real = self.path("").canonicalize().expect("the folder is there");
        real.display().to_string()
    }

    fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = skillcheck();
        command
            .env_clear()
            .env("HOME", self.home())
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .current_dir(self.path("work"))
            .args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    fn hook(&self, arguments: &str, input: &str) -> Run {
        let mut command = self.command(&format!("guard hook --agent {arguments}"));
        Run::of(command.write_stdin(input))
    }

    fn recorded(&self, host: &str, event: &str) -> String {
        let file = format!("{}/tests/calls/{host}.json", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(file).expect("the calls are there");
        let calls: Value = serde_json::from_str(&text).expect("they are JSON");
        calls[event].to_string().replace("HOME", &self.home())
    }

    /// The answer, or null for none.
    #[track_caller]
    fn answer(&self, host: &str, input: &str) -> Value {
        let run = self.hook(host, input).exits(0);
        assert_eq!(run.stderr, "");
        if run.stdout.is_empty() {
            Value::Null
        } else {
            run.json()
        }
    }

    /// Claude Code's decision on a tool call, and its reason.
    fn decide(&self, tool: &str, input: Value) -> (String, String) {
        let call = json!({"hook_event_name": "PreToolUse", "cwd": self.path("work"), "tool_name": tool, "tool_input": input});
        let answer = &self.answer("claude-code", &call.to_string())["hookSpecificOutput"];
        let text = |key: &str| answer[key].as_str().unwrap_or_default().to_owned();
        (text("permissionDecision"), text("permissionDecisionReason"))
    }

    fn load(&self, name: &str) -> String {
        self.decide("Skill", json!({"skill": name})).0
    }

    fn shell(&self, line: &str) -> String {
        self.decide("Bash", json!({"command": line})).0
    }

    /// A version of the plugin `kit` in Claude Code's cache, with the skill `demo`.
    fn plugin(&self, version: &str, source: &str) -> String {
        let root = format!(".claude/plugins/cache/shop/kit/{version}");
        let manifest = json!({"name": "kit", "version": version});
        let record = json!({"version": 2, "plugins": {"kit@shop": [{"scope": "user", "installPath": format!("{}/{root}", self.home())}]}});
        self.script(&format!("{root}/skills/demo"), source)
            .file(
                &format!("{root}/.claude-plugin/plugin.json"),
                manifest.to_string(),
            )
            .file(".claude/plugins/installed_plugins.json", record.to_string());
        root
    }
}
