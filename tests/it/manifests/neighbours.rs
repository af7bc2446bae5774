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
