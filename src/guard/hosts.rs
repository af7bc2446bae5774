//! Each host's hooks: where they are set, and on which events.

use std::path::PathBuf;

use crate::source::expand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    ClaudeCode,
    Codex,
    Gemini,
    Cursor,
    Copilot,
    OpenCode,
    OpenClaw,
}

/// How a hook gets into a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// `hooks.EVENT[].hooks[]`, beside the user's own.
    Groups,
    /// `hooks.EVENT[]`, in a file with a version.
    List,
    /// A JavaScript module of the guard's own.
    Module,
    /// The one command that is asked before each install.
    InstallPolicy,
}

#[derive(Debug)]
pub struct Hook {
    pub event: &'static str,
    pub matcher: Option<&'static str>,
    /// Whether only a skill sets it off, so that a guard that fails may refuse.
    pub is_strict: bool,
}

#[derive(Debug)]
pub struct Host {
    /// As `--agent` takes it.
    pub id: &'static str,
    /// As the table of agents has it.
    pub name: &'static str,
    pub(super) dialect: Dialect,
    /// The user's folder for it, which shows that it is on the machine.
    home: &'static str,
    user_file: &'static str,
    pub project_file: Option<&'static str>,
    /// A folder of a project that it loads skills from.
    pub skills: &'static str,
    pub wiring: Wiring,
    pub hooks: &'static [Hook],
    /// Whether it reads a file of settings that has comments.
    pub takes_comments: bool,
    /// What the user has to do besides.
    pub next_step: Option<&'static str>,
}

const fn on(event: &'static str, matcher: &'static str) -> Hook {
    Hook {
        event,
        matcher: if matcher.is_empty() {
            None
        } else {
            Some(matcher)
        },
        is_strict: false,
    }
}

const fn strictly_on(event: &'static str, matcher: &'static str) -> Hook {
    Hook {
        is_strict: true,
        ..on(event, matcher)
    }
}

pub static HOSTS: [Host; 7] = [
    Host {
        id: "claude-code",
        name: "Claude Code",
        dialect: Dialect::ClaudeCode,
        home: "${CLAUDE_CONFIG_DIR:-~/.claude}",
        user_file: "settings.json",
        project_file: Some(".claude/settings.json"),
        skills: ".claude/skills",
        wiring: Wiring::Groups,
        // Copilot runs a project's hooks for Claude Code too, and spells its tool in lower case.
        hooks: &[
            strictly_on("PreToolUse", "Skill|skill"),
            on("PreToolUse", "Bash|PowerShell|Monitor"),
            strictly_on("UserPromptExpansion", ""),
            on("SessionStart", ""),
        ],
        takes_comments: false,
        next_step: None,
    },
    Host {
        id: "codex",
        name: "Codex",
        dialect: Dialect::Codex,
        home: "${CODEX_HOME:-~/.codex}",
        user_file: "hooks.json",
        project_file: Some(".codex/hooks.json"),
        skills: ".agents/skills",
        wiring: Wiring::Groups,
        hooks: &[
            on("UserPromptSubmit", ""),
            on("PreToolUse", "Bash"),
            on("SessionStart", ""),
        ],
        takes_comments: false,
        next_step: Some(
            "Codex skips a hook until you trust it: start codex, and accept the hooks that it asks you to review",
        ),
    },
    Host {
        id: "gemini",
        name: "Gemini CLI",
        dialect: Dialect::Gemini,
        home: "${GEMINI_CLI_HOME:-~}/.gemini",
        user_file: "settings.json",
        project_file: Some(".gemini/settings.json"),
        skills: ".agents/skills",
        wiring: Wiring::Groups,
        hooks: &[
            strictly_on("BeforeTool", "activate_skill"),
            on("BeforeTool", "run_shell_command"),
            on("SessionStart", ""),
        ],
        takes_comments: true,
        next_step: None,
    },
    Host {
        id: "cursor",
        name: "Cursor",
        dialect: Dialect::Cursor,
        home: "~/.cursor",
        user_file: "hooks.json",
        project_file: Some(".cursor/hooks.json"),
        skills: ".agents/skills",
        wiring: Wiring::List,
        hooks: &[
            on("beforeReadFile", ""),
            on("beforeShellExecution", ""),
            on("beforeSubmitPrompt", ""),
            on("sessionStart", ""),
        ],
        takes_comments: false,
        next_step: None,
    },
    Host {
        id: "copilot",
        name: "Copilot",
        dialect: Dialect::Copilot,
        home: "${COPILOT_HOME:-~/.copilot}",
        user_file: "hooks/skillcheck.json",
        project_file: Some(".github/hooks/skillcheck.json"),
        skills: ".github/skills",
        wiring: Wiring::List,
        hooks: &[
            strictly_on("preToolUse", "skill"),
            on("preToolUse", "bash|powershell"),
            on("userPromptSubmitted", ""),
            on("sessionStart", ""),
        ],
        takes_comments: false,
        next_step: None,
    },
    Host {
        id: "opencode",
        name: "OpenCode",
        dialect: Dialect::OpenCode,
        home: "${XDG_CONFIG_HOME:-~/.config}/opencode",
        user_file: "plugins/skillcheck.js",
        project_file: Some(".opencode/plugins/skillcheck.js"),
        skills: ".agents/skills",
        wiring: Wiring::Module,
        hooks: &[],
        takes_comments: true,
        next_step: None,
    },
    Host {
        id: "openclaw",
        name: "OpenClaw",
        dialect: Dialect::OpenClaw,
        home: "${OPENCLAW_STATE_DIR:-~/.openclaw}",
        user_file: "openclaw.json",
        project_file: None,
        skills: "skills",
        wiring: Wiring::InstallPolicy,
        hooks: &[],
        takes_comments: true,
        next_step: None,
    },
];

impl Host {
    pub fn is_on_machine(&self) -> bool {
        expand(self.home).is_some_and(|home| home.is_dir())
    }

    pub fn user_file(&self) -> Option<PathBuf> {
        Some(expand(self.home)?.join(self.user_file))
    }

    pub(super) fn speaking(dialect: Dialect) -> &'static Self {
        HOSTS
            .iter()
            .find(|host| host.dialect == dialect)
            .unwrap_or(&HOSTS[0])
    }
}
