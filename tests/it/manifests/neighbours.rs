//! Skills seen side by side.

use serde_json::Value;
use tempfile::TempDir;

use super::{brief, run};
use crate::support::{Audited, skill_md, skillcheck, write};

#[test]
fn a_name_clashes_only_between_skills_that_differ() {
    let tree = TempDir::new().unwrap();
    for (place, body) in [("a", "Sort."), ("b", "Sort."), ("c", "Delete.")] {
        write(
            &tree.path().join(place).join("notes/SKILL.md"),
            skill_md("notes", "", body),
        );
    }
    let found: Vec<_> = run("audit", tree.path(), &[])
        .1
        .iter()
        .map(|skill| brief(skill, "agent/"))
        .collect();
    assert_eq!(
        found,
        [
            vec![],
            vec![],
            vec!["agent/duplicate-name medium SKILL.md:2"]
        ]
    );
}

/// How many names clash among different skills called `notes` in these folders, beside these manifests.
fn clashes(folders: [&str; 2], manifests: &[(&str, &str)]) -> usize {
    let tree = TempDir::new().expect("a temporary folder is made");
    for folder in folders {
        let skill = tree.path().join(folder).join("notes/SKILL.md");
        write(&skill, skill_md("notes", "", &format!("Sort {folder}.")));
    }
    for (path, text) in manifests {
        write(&tree.path().join(path), text);
    }
    let entries = run("audit", tree.path(), &[]).1;
    let count = |entry: &Audited| entry.findings("agent/duplicate-name").len();
    entries.iter().map(count).sum()
}

#[test]
fn only_two_plugins_of_different_names_keep_their_skills_apart() {
    let chat = ("a/.claude-plugin/plugin.json", r#"{"name": "chat"}"#);
    let mail = ("b/.claude-plugin/plugin.json", r#"{"name": "mail"}"#);
    let apart = ["a/skills", "b/skills"];
    assert_eq!(clashes(apart, &[chat, mail]), 0);
    assert_eq!(clashes(["a/skills/x", "a/skills/y"], &[chat]), 1);
    assert_eq!(clashes(apart, &[chat]), 1);
    assert_eq!(clashes(apart, &[mail]), 1);
    assert_eq!(clashes(apart, &[chat, (mail.0, chat.1)]), 1);
    assert_eq!(clashes(apart, &[chat, (mail.0, "{}")]), 1);
    let for_codex = ("b/.codex-plugin/plugin.json", chat.1);
    assert_eq!(clashes(apart, &[chat, mail, for_codex]), 1);
    assert_eq!(clashes(["a/skills", "b/.claude/skills"], &[chat, mail]), 1);
}

#[test]
fn a_marketplace_can_name_the_plugins() {
    for (second, expected) in [("mail", 0), ("chat", 1)] {
        let listing = format!(
            r#"{{"name": "all", "plugins": [{{"name": "chat", "source": "./a"}},
                {{"name": "{second}", "source": "./", "skills": ["./b/notes"]}}]}}"#
        );
        let manifest = (".claude-plugin/marketplace.json", listing.as_str());
        assert_eq!(clashes(["a/skills", "b"], &[manifest]), expected);
    }
}

#[test]
fn an_installed_skill_that_shadows_another_is_reported_unless_they_are_equal() {
    for (body, remarks) in [("Sort.", 0), ("Delete.", 1)] {
        let root = TempDir::new().unwrap();
        let (home, project) = (root.path().join("home"), root.path().join("project"));
        write(
            &home.join(".claude/skills/notes/SKILL.md"),
            skill_md("notes", "", body),
        );
        write(
            &project.join(".claude/skills/notes/SKILL.md"),
            skill_md("notes", "", "Sort."),
        );
        let mut command = skillcheck();
        command
            .env_clear()
            .env("HOME", &home)
            .env("USERPROFILE", &home)
            .current_dir(&project);
        let output = command
            .args(["audit", "--installed", "--format=json"])
            .output()
            .unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let skills: Vec<_> = report["skills"]
            .as_array()
            .unwrap()
            .iter()
            .cloned()
            .map(Audited)
            .collect();
        let found: Vec<_> = skills
            .iter()
            .flat_map(|skill| skill.findings("agent/duplicate-name"))
            .collect();
        assert!(
            found
                .iter()
                .all(|finding| finding["message"].as_str().unwrap().contains("shadow"))
        );
        // Hosts that rank user and project the other way round each make a remark of their own.
        assert_eq!(found.len().min(1), remarks);
    }
}

#[test]
fn a_look_alike_description_is_found_among_many() {
    let tree = TempDir::new().unwrap();
    let describe = |name: &str, about: &str| {
        write(
            &tree.path().join(name).join("SKILL.md"),
            format!("---\nname: {name}\ndescription: {about}\n---\n"),
        );
    };
    describe(
        "a",
        "Sorts headings, fixes list markers and wraps long lines in Markdown notes.",
    );
    (0..300).for_each(|n| {
        describe(
            &format!("m{n}"),
            &format!("Converts unit{n} into measure{n} for Markdown notes."),
        )
    });
    describe(
        "z",
        "Use this to wrap long lines in Markdown notes: sorts headings, fixes list markers.",
    );
    let skills = run("lint", tree.path(), &[]).1;
    let alike: Vec<_> = skills
        .iter()
        .filter(|skill| !skill.findings("spec/similar").is_empty())
        .collect();
    assert_eq!(
        alike
            .iter()
            .map(|skill| &skill.0["name"])
            .collect::<Vec<_>>(),
        ["z"]
    );
}
