//! A report never takes the place of an input.

use super::Project;

const INPUTS: [&str; 7] = [
    "skillcheck.lock",
    "base.json",
    "team.toml",
    "own/acme.yaml",
    "skills/notes/SKILL.md",
    "skills/notes/run.sh",
    "skills/../skills/./notes/data.json",
];

fn project() -> Project {
    let project = Project::with_script("true");
    project
        .file("team.toml", "rule-folders = ['own']\n")
        .file("own/acme.yaml", "rules: []\n");
    project
        .file("skills/notes/data.json", "{}")
        .run("approve")
        .exits(0);
    project.file("base.json", project.read("skillcheck.lock"));
    project
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let project = project();
    for input in INPUTS {
        let before = project.read(input);
        let audit = "audit --config team.toml --lock base.json";
        project
            .run(&format!("{audit} -o {input}"))
            .refuses("will not write");
        project
            .run(&format!("{audit} -o new.json --report html={input}"))
            .refuses("will not write");
        if input != "base.json" {
            project
                .run(&format!("diff skills skills --config team.toml -o {input}"))
                .refuses("will not write");
        }
        assert_eq!(project.read(input), before);
    }
    assert!(!project.path("new.json").exists());
}

#[test]
fn a_refused_lint_mends_nothing() {
    let (project, misnamed) = (project(), crate::support::skill_md("other", "", "Sort."));
    project
        .file("skills/notes/SKILL.md", &misnamed)
        .run("lint --fix -o skills/notes/run.sh")
        .refuses("will not write");
    assert_eq!(project.read("skills/notes/SKILL.md"), misnamed);
}

#[test]
fn an_audited_archive_is_an_input() {
    let project = project();
    project
        .git("init -q")
        .git("add -A")
        .git("commit -qm skills")
        .git("archive -o a.zip HEAD");
    project
        .run("audit a.zip -o ./a.zip")
        .refuses("will not write");
    project.run("audit a.zip").exits(0);
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    use std::os::unix::fs::symlink;
    let project = project();
    symlink("skills/notes", project.path("folder")).unwrap();
    symlink("skills/notes/run.sh", project.path("soft")).unwrap();
    symlink("nowhere", project.path("skills/notes/lost")).unwrap();
    std::fs::hard_link(project.path("skills/notes/run.sh"), project.path("hard")).unwrap();
    std::fs::hard_link(project.path("skillcheck.lock"), project.path("lock")).unwrap();
    for name in ["folder/run.sh", "soft", "hard", "lock", "skills/notes/lost"] {
        project
            .run(&format!("audit skills -o {name}"))
            .refuses("will not write");
    }
}

#[test]
fn an_earlier_report_can_be_written_again_even_inside_a_skill() {
    let project = Project::with_script(crate::support::PIPE);
    let audits = [
        "human", "json", "jsonl", "sarif", "github", "markdown", "gitlab", "html",
    ];
    let diffs =
        ["human", "json", "markdown"].map(|format| format!("diff skills skills -f {format}"));
    let commands = audits
        .map(|format| format!("audit -f {format}"))
        .into_iter()
        .chain(diffs);
    for command in commands.chain(["lint".to_owned(), "audit".to_owned()]) {
        project
            .run(&format!("{command} --fail-on never -o skills/notes/report"))
            .exits(0);
    }
    project
        .file("notes.txt", "No input.")
        .run("audit -o notes.txt")
        .exits(1);
    assert!(project.read("notes.txt").contains("1 skill"));
}
