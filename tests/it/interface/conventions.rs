//! A team's demands on fields and texts.

use super::{Project, column};
use crate::support::skill_md;

const RULE: &str = "rules: [{id: acme/house, severity: medium, title: Against the house rules, why: Agreed., remedy: Change it.}]";

fn project(rows: &str, front: &str, body: &str) -> Project {
    let project = Project::new();
    project
        .file("rules/house.yaml", format!("{RULE}\n{rows}\n"))
        .file("notes/SKILL.md", skill_md("notes", front, body));
    project
}

/// The same from `audit` and from `lint`.
fn breaches(project: &Project, key: &str) -> Vec<String> {
    let [audit, lint] = ["audit", "lint"].map(|command| {
        let skill = project.first(&format!("{command} notes --rules rules"));
        let findings = skill.findings("acme/").into_iter().cloned().collect();
        Vec::from_iter(column(&findings, key).into_iter().map(str::to_owned))
    });
    assert_eq!(audit, lint);
    audit
}

#[test]
fn a_field_can_be_demanded_held_to_values_or_banned() {
    for (demand, front, fault) in [
        ("", "", "is missing"),
        ("", "metadata: plain\n", "is missing"),
        ("", "metadata:\n  owner: ' '\n", "is empty"),
        ("", "metadata:\r\n  owner: docs\r\n", ""),
        (
            ", one-of: [docs, web]",
            "metadata: {owner: [web, docs]}\n",
            "",
        ),
        (
            ", one-of: [docs, web]",
            "metadata: {owner: [web, ops]}\n",
            "is not one of docs, web",
        ),
        (
            ", matching: 'team-[a-z]+'",
            "metadata: {owner: team-docs}\n",
            "",
        ),
        (
            ", matching: 'team-[a-z]+'",
            "metadata: {owner: no-team-docs}\n",
            "does not match `team-[a-z]+`",
        ),
        (", absent: true", "", ""),
        (
            ", absent: true",
            "metadata: {owner: docs}\n",
            "is not allowed",
        ),
    ] {
        let project = project(
            &format!("fields: [{{rule: acme/house, field: metadata.owner{demand}}}]"),
            front,
            "Sort the notes.",
        );
        let expected =
            Vec::from_iter((!fault.is_empty()).then(|| format!("`metadata.owner` {fault}")));
        assert_eq!(breaches(&project, "message"), expected, "{demand} {front}");
    }
}

#[test]
fn a_text_is_banned_in_the_paths_given_whatever_stands_around_it() {
    for (row, files) in [
        ("text: gpt-3.5-turbo", &["SKILL.md", "data/a.json"][..]),
        (
            "text: gpt-3.5-turbo, ignore-case: true, paths: [scripts, '*.md']",
            &["SKILL.md", "scripts/ask.py"],
        ),
        ("text: do not use", &["SKILL.md"]),
        ("matching: '^MODEL = '", &["scripts/ask.py"]),
    ] {
        let project = project(
            &format!("texts: [{{rule: acme/house, {row}}}]"),
            "",
            "Please do not\nuse `gpt-3.5-turbo`, or gpt-3x5-turbo.",
        );
        project
            .file(
                "notes/scripts/ask.py",
                "import os\nMODEL = 'GPT-3.5-Turbo'\n",
            )
            .file("notes/data/a.json", "[\"gpt-3.5-turbo\"]");
        assert_eq!(breaches(&project, "file"), files, "{row}");
        assert!(
            breaches(&project, "severity")
                .iter()
                .all(|severity| severity == "medium")
        );
    }
}

#[test]
fn a_row_that_makes_no_sense_is_refused() {
    for (rows, cause) in [
        ("texts: [{rule: acme/house}]", "either `text` or `matching`"),
        (
            "texts: [{rule: acme/house, matching: 'a*'}]",
            "would match any file",
        ),
        (
            "texts: [{rule: acme/house, matching: '(a'}]",
            "unclosed group",
        ),
        ("texts: [{rule: acme/other, text: a}]", "no rule has the id"),
        (
            "fields: [{rule: acme/house, field: metadata.}]",
            "is no field",
        ),
        (
            "fields: [{rule: acme/house, field: license, absent: true, one-of: [MIT]}]",
            "both absent",
        ),
    ] {
        project(rows, "", "Sort the notes.")
            .run("lint notes --rules rules")
            .refuses(cause);
    }
}

#[test]
fn lint_obeys_a_policy_only_when_asked() {
    let project = project(
        "fields: [{rule: acme/house, field: license}]",
        "",
        "Sort the notes.",
    );
    let policy = "fail-on = \"high\"\nrule-folders = [\"rules\"]\n";
    project
        .file("skillcheck.toml", policy)
        .run("lint notes")
        .exits(0);
    project
        .run("lint notes --trust-repo")
        .exits(1)
        .shows("`license` is missing");
    project.file(
        "other.toml",
        format!("{policy}[[suppress]]\nrule = \"acme/*\"\nreason = \"Later\"\n"),
    );
    project.run("lint notes --config other.toml").exits(0);
}

#[test]
fn the_example_holds() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/conventions");
    let mut check = crate::support::skillcheck();
    super::Run::of(check.args(["rules", "--check", "acme", "--rules", folder]))
        .exits(0)
        .shows("2 rules, 4 samples");
}
