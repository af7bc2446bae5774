//! The specification and the dialects.

use predicates::str::contains;

use super::{brief, run};
use crate::support::{Skill, skillcheck};

fn with_text(text: &str) -> Skill {
    Skill::new("").file("SKILL.md", text)
}

fn lint(skill: &Skill, host: &str) -> (i32, Vec<String>) {
    let (status, skills) = run("lint", &skill.path(), &["--host", host]);
    (status, brief(&skills[0], ""))
}

#[test]
fn every_breach_is_reported_at_once_on_its_line() {
    let long = "x ".repeat(251);
    let skill = with_text(&format!(
        "---\nname: Notes--Tidy\ndescripton: Sorts headings.\ncompatibility: {long}\neffort: huge\nlicense: a\nlicense: b\n---\n\
         See [rules](Rules.md) and [more](more.md).\n"
    ))
    .file("rules.md", "");
    let expected = [
        "spec/broken-link medium SKILL.md:9",
        "spec/broken-link medium SKILL.md:9",
        "spec/duplicate-key medium SKILL.md:7",
        "spec/field-type medium SKILL.md:5",
        "spec/misspelt-key medium SKILL.md:3",
        "spec/name-format medium SKILL.md:2",
        "spec/name-mismatch medium SKILL.md:2",
        "spec/too-long medium SKILL.md:4",
    ];
    assert_eq!(
        lint(&skill, "any"),
        (1, expected.map(String::from).to_vec())
    );
}

#[test]
fn lengths_count_characters() {
    for (extra, status) in [("", 0), ("。", 1)] {
        let text = format!(
            "---\nname: notes-tidy\ndescription: {}{extra}\n---\n",
            "整理笔记".repeat(256)
        );
        assert_eq!(lint(&with_text(&text), "spec").0, status);
    }
}

#[test]
fn names_are_compared_as_the_reference_validator_does() {
    for (folder, name, status) in [
        ("café", "cafe\u{301}", 0),
        ("notes", "ｎｏｔｅｓ", 0),
        ("123", "123", 0),
        ("नोट", "नोट", 1),
        ("a-", "a-", 1),
    ] {
        let text = format!("---\nname: {name}\ndescription: Sorts Markdown headings.\n---\n");
        let skill = Skill::new("").file(&format!("../{folder}/SKILL.md"), text);
        assert_eq!(
            run("lint", &skill.parent.path().join(folder), &[]).0,
            status,
            "{name}"
        );
    }
}

#[test]
fn each_host_has_its_own_dialect() {
    let skill = Skill::with_front(
        "context: fork\nmetadata: {openclaw: {os: [linux]}}\n",
        "Sort.",
    );
    let strict = [
        "spec/field-type medium SKILL.md:5",
        "spec/unknown-key medium SKILL.md:4",
    ]
    .map(String::from);
    for host in ["any", "claude-code"] {
        assert_eq!(lint(&skill, host), (0, vec![]), "{host}");
    }
    for host in ["spec", "claude-upload"] {
        assert_eq!(lint(&skill, host), (1, strict.to_vec()), "{host}");
    }
    for host in ["codex", "openclaw"] {
        assert_eq!(
            lint(&skill, host),
            (0, vec!["spec/unknown-key low SKILL.md:4".to_owned()]),
            "{host}"
        );
    }
}

#[test]
fn an_unknown_host_is_refused_with_the_choices() {
    let skill = Skill::new("Sort.");
    skillcheck()
        .arg("lint")
        .arg(skill.path())
        .args(["--host", "clod"])
        .assert()
        .code(2)
        .stderr(contains("claude-code"));
}

#[test]
fn advice_is_shown_and_does_not_fail() {
    let body = "Sort every heading of the notes, please.\n".repeat(600);
    let skill = with_text(&format!(
        "---\nname: notes-tidy\ndescription: Helps with stuff.\n---\n{body}"
    ));
    let shown = skillcheck().arg("lint").arg(skill.path()).assert().code(0);
    shown
        .stdout(contains("spec/vague-description"))
        .stdout(contains("6200 tokens"));
    assert_eq!(run("lint", &skill.path(), &["--fail-on", "low"]).0, 1);
}

#[test]
fn forms_that_some_hosts_refuse_are_a_note_in_an_audit_and_hide_nothing() {
    let fields = "name: notes-tidy\ndescription: Sorts headings.\nallowed-tools: Bash\n";
    for (text, note, line) in [
        (
            format!("\u{feff}---\n{fields}---\n"),
            "spec/byte-order-mark low SKILL.md:1",
            4,
        ),
        (
            format!("\n---\n{fields}---\n"),
            "spec/fence-spacing low SKILL.md:2",
            5,
        ),
        (
            format!("---\n{fields}--- \t\n").replace('\n', "\r\n"),
            "spec/fence-spacing low SKILL.md:5",
            4,
        ),
        (
            format!("---\n{}---", fields.replace("Sorts", "Use when: sorting")),
            "spec/unquoted-value low SKILL.md:3",
            4,
        ),
    ] {
        let skill = with_text(&text);
        assert_eq!(
            brief(&skill.audit(), ""),
            [&format!("agent/any-command low SKILL.md:{line}"), note]
        );
        assert_eq!(lint(&skill, "any").0, 1);
    }
}

#[test]
fn the_current_folder_has_a_name() {
    let skill = Skill::new("Sort.");
    skillcheck()
        .arg("lint")
        .current_dir(skill.path())
        .assert()
        .code(0);
}
