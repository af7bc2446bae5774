//! Which entries a folder holds, and which files belong to each.

use std::path::PathBuf;

use skillcheck::rules::Rules;
use tempfile::TempDir;

use super::builders::{ELF, audit_in, entries, paths, plant, refusal, unread};
use crate::support::{Skill, skill_md, write};

fn tree(skills: &[&str], files: &[&str]) -> TempDir {
    let root = TempDir::new().unwrap();
    skills
        .iter()
        .for_each(|skill| plant(&root.path().join(skill), "Sort the headings."));
    // A native program shows in the report of whichever entry it belongs to.
    files.iter().for_each(|file| {
        write(
            &root.path().join(file),
            if file.ends_with(".json") { b"{}" } else { ELF },
        )
    });
    root
}

#[test]
fn a_skill_is_named_by_its_folder_its_manifest_or_from_inside() {
    let skill = Skill::new("Sort the headings.");
    let ways: [(PathBuf, &[&str], &str); 5] = [
        (skill.parent.path().into(), &["notes-tidy/"], "notes-tidy"),
        (
            skill.parent.path().into(),
            &["./notes-tidy/SKILL.md"],
            "notes-tidy",
        ),
        (skill.parent.path().into(), &[], "notes-tidy"),
        (skill.path(), &["."], "."),
        (skill.path(), &["SKILL.md"], "."),
    ];
    for (folder, arguments, path) in ways {
        let found = entries(&mut audit_in(&folder, arguments));
        assert_eq!(paths(&found), [path]);
        assert!(found[0].findings("spec/").is_empty(), "{found:?}");
    }
}

#[test]
fn a_tree_is_searched_in_a_fixed_order_whatever_it_ignores() {
    let root = tree(&["b", ".claude/skills/a", "node_modules/p/skills/c"], &[]);
    write(&root.path().join(".gitignore"), "*\n");
    write(
        &root.path().join("lower/skill.md"),
        skill_md("lower", "", "Sort."),
    );
    let found = entries(&mut audit_in(root.path(), &[]));
    assert_eq!(
        paths(&found),
        [".claude/skills/a", "b", "lower", "node_modules/p/skills/c"]
    );
    assert_eq!(found[2].0["name"], "lower");
}

#[test]
fn overlapping_targets_give_each_skill_once() {
    let root = tree(&["a", "b"], &[]);
    assert_eq!(
        paths(&entries(&mut audit_in(
            root.path(),
            &["b", ".", "a/SKILL.md"]
        ))),
        ["b", "a"]
    );
}

#[test]
fn a_target_without_a_skill_is_refused_with_the_cause() {
    let root = tree(&["a"], &["empty/tool", "a/scripts/tool"]);
    assert!(
        refusal(&mut audit_in(root.path(), &["a", "missing"]))
            .contains("missing: no such file or folder")
    );
    assert!(refusal(&mut audit_in(root.path(), &["empty"])).contains("no skill in empty"));
    assert!(
        refusal(&mut audit_in(root.path(), &["empty/tool"])).contains("empty/tool is not a skill")
    );
    assert!(refusal(&mut audit_in(root.path(), &["owner/repo"])).contains("github:owner/repo"));
    assert!(refusal(&mut audit_in(root.path(), &["a/scripts"])).contains("a part of the skill"));
}

#[test]
fn a_nested_skill_takes_no_file_from_its_parent() {
    let root = tree(&["outer", "outer/inner"], &["outer/inner/tool"]);
    let found = entries(&mut audit_in(root.path(), &[]));
    assert_eq!(paths(&found), ["outer", "outer/inner"]);
    assert_eq!(unread(&found[0]), ["inner/tool: native program"]);
    assert_eq!(unread(&found[1]), ["tool: native program"]);
}

#[test]
fn a_plugin_is_an_entry_with_everything_but_its_skills() {
    for marker in [
        ".claude-plugin/plugin.json",
        "hooks/hooks.json",
        "gemini-extension.json",
    ] {
        let root = tree(
            &["skills/a"],
            &[marker, "server/tool", "skills/a/own", "skills/stray"],
        );
        let found = entries(&mut audit_in(root.path(), &[]));
        assert_eq!(paths(&found), [".", "skills/a"]);
        assert_eq!(found[0].0["kind"], "plugin");
        assert_eq!(
            unread(&found[0]),
            [
                "server/tool: native program",
                "skills/stray: native program"
            ]
        );
    }
}

#[test]
fn commands_beside_skills_are_audited_without_the_rest_of_the_project() {
    let root = tree(&["skills/a"], &["commands/tool", "target/debug/tool"]);
    let found = entries(&mut audit_in(root.path(), &[]));
    assert_eq!(paths(&found), [".", "skills/a"]);
    assert_eq!(unread(&found[0]), ["commands/tool: native program"]);
}

#[test]
fn a_manifest_under_dot_git_takes_nothing_out_of_a_plugin() {
    let root = tree(
        &[".git/cache"],
        &[".claude-plugin/plugin.json", ".git/cache/tool"],
    );
    let found = entries(&mut audit_in(root.path(), &[]));
    assert_eq!(unread(&found[0]), [".git/cache/tool: native program"]);
}

#[test]
fn a_changed_file_leads_to_the_entries_that_own_it() {
    let root = tree(
        &["p/skills/a", "p/skills/a/inner", "b", "c"],
        &["p/.claude-plugin/plugin.json"],
    );
    let owners = |files: &[&str]| {
        let files: Vec<PathBuf> = files.iter().map(|file| root.path().join(file)).collect();
        let found = skillcheck::source::owning(&files, &Rules::default()).unwrap();
        let relative = found.iter().map(|one| {
            one.folder()
                .unwrap()
                .strip_prefix(root.path())
                .unwrap()
                .to_owned()
        });
        relative
            .map(|path| path.to_str().unwrap().replace('\\', "/"))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        owners(&["b/SKILL.md", "b/deleted/gone.sh", "README.md"]),
        ["b"]
    );
    assert_eq!(
        owners(&["p/skills/a/inner/x.py"]),
        ["p/skills/a", "p/skills/a/inner"]
    );
    assert_eq!(owners(&["p/hooks/hooks.json"]), ["p"]);
}
