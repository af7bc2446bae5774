//! `guard install`, `uninstall` and `status`.

use std::process::{Command, Stdio};

use serde_json::Value;

use super::Machine;
use crate::support::hook;

const ALL: &str = "--agent claude-code,codex,gemini,cursor,copilot,opencode,openclaw";

#[test]
fn every_agent_is_guarded_proven_and_left_as_it_was() {
    for level in ["", "--project"] {
        let machine = Machine::new();
        machine
            .run(&format!("guard install {ALL} {level}"))
            .exits(0);
        let status = machine
            .run(&format!("guard status {level}"))
            .exits(0)
            .stdout;
        let hosts = if level.is_empty() { 7 } else { 6 };
        assert_eq!(
            status.matches("the test skill was refused").count(),
            hosts,
            "{status}"
        );
        let again = machine
            .run(&format!("guard install {ALL} {level}"))
            .exits(0)
            .stdout;
        assert_eq!(again.matches("already guarded").count(), hosts, "{again}");
        machine.run("audit --installed --fail-on medium").exits(0);
        let gone = machine
            .run(&format!("guard uninstall {level}"))
            .exits(0)
            .stdout;
        assert_eq!(
            gone.matches("which held only the guard").count(),
            hosts,
            "{gone}"
        );
        assert!(!machine.path(".claude").exists() && !machine.path("work/.github").exists());
    }
}

#[test]
fn only_the_agents_on_the_machine_are_guarded() {
    let machine = Machine::new();
    machine.run("guard install").refuses("no agent was found");
    machine.file(".gemini/GEMINI.md", "Be brief.\n");
    assert_eq!(
        machine.run("guard install").exits(0).stdout,
        "Gemini CLI: added hooks for BeforeTool, SessionStart to ~/.gemini/settings.json\n"
    );
}

#[test]
fn uninstall_gives_the_same_bytes_back() {
    let own = hook("echo hello");
    for text in [
        "{\n  // Mine.\n  \"theme\": \"dark\" /* for now */\n}\n",
        "\u{feff}{\r\n\t\"hooks\": {\r\n\t\t\"BeforeTool\": []\r\n\t}\r\n}\r\n",
        &format!(
            "{:#}\n",
            serde_json::from_str::<Value>(&own).expect("it is JSON")
        ),
    ] {
        let machine = Machine::new();
        machine.file(".gemini/settings.json", text);
        machine.run("guard install").exits(0);
        assert!(
            machine
                .read(".gemini/settings.json")
                .contains("guard hook --agent gemini")
        );
        machine.run("guard uninstall").exits(0);
        assert_eq!(machine.read(".gemini/settings.json"), text);
    }
}

#[test]
fn a_file_that_cannot_take_the_guard_is_left_alone() {
    for (file, text, cause) in [
        (".claude/settings.json", "{\"theme\": ", "not valid JSON"),
        (
            ".claude/settings.json",
            "{\"hooks\": []}",
            "is not an object",
        ),
        (
            ".claude/settings.json",
            "{\"hooks\": {}, \"hooks\": {}}",
            "the same key twice",
        ),
        (
            ".openclaw/openclaw.json",
            "{security: {installPolicy: {enabled: true}}}",
            "another install policy",
        ),
        (
            ".config/opencode/plugins/skillcheck.js",
            "export {};",
            "not the guard's own file",
        ),
    ] {
        let machine = Machine::new();
        machine.file(file, text);
        machine.run("guard install").refuses(cause);
        assert_eq!(machine.read(file), text);
    }
}

#[test]
fn status_fails_for_hooks_that_would_not_run() {
    let machine = Machine::new();
    machine.file(".claude/settings.json", "{\"disableAllHooks\": true}");
    machine
        .run("guard install")
        .exits(0)
        .shows("will not run yet");
    machine
        .run("guard status")
        .exits(1)
        .shows("turns all hooks off");
}

#[test]
fn a_project_cannot_send_the_hooks_elsewhere_by_a_link() {
    let machine = Machine::new();
    machine.file("other/settings.json", "{}");
    std::os::unix::fs::symlink("../other", machine.path("work/.claude")).expect("the link is made");
    machine
        .run("guard install --project --agent claude-code")
        .refuses("leads out of the project");
    assert_eq!(machine.read("other/settings.json"), "{}");
}

#[test]
fn a_missing_program_refuses_skills_and_no_command() {
    let machine = Machine::new();
    machine.run("guard install --agent claude-code").exits(0);
    let settings: Value =
        serde_json::from_str(&machine.read(".claude/settings.json")).expect("it is JSON");
    let status = |index: usize| {
        let line = settings["hooks"]["PreToolUse"][index]["hooks"][0]["command"]
            .as_str()
            .expect("a command");
        let (_, rest) = line.split_once(" guard ").expect("the guard's words");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("./gone guard {rest}")])
            .current_dir(machine.path("work"))
            .stderr(Stdio::null());
        shell.status().expect("it runs").code()
    };
    assert_eq!([status(0), status(1)], [Some(2), Some(0)]);
}
