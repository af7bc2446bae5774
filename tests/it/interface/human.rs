//! The report for a terminal.

use super::{Project, Run};
use crate::support::{PIPE, skillcheck};

#[test]
fn a_clean_skill_takes_a_few_lines() {
    let project = Project::new();
    let run = project.skill("notes", "Tidy.").run("audit").exits(0);
    let expected = "PASS notes\n  no use of the network, programs, variables or outside files was found\n\n\
                    1 skill: 1 pass\n0 findings\npassed: nothing at or above high\n";
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (expected, ""));
}

#[test]
fn a_finding_has_its_excerpt_flow_reason_and_remedy_within_80_columns() {
    let run = Project::with_flow()
        .run("audit")
        .exits(1)
        .shows("BLOCK skills/notes contacts api.notesync.test");
    let parts = [
        "high[exfil/",
        "[skills/notes/scripts/sync.py:4:1]",
        "4 │ requests.post(",
        "flow: 1.",
        "scripts/keys.py:4",
        "why:",
        "fix:",
    ];
    let places: Vec<_> = parts.iter().map(|part| run.stdout.find(part)).collect();
    assert!(places[0].is_some() && places.is_sorted(), "{}", run.stdout);
    assert!(
        run.stdout.lines().all(|line| line.chars().count() <= 80),
        "{}",
        run.stdout
    );
}

#[test]
fn a_large_tree_shows_only_what_needs_attention() {
    let project = Project::with_script(PIPE);
    for number in 0..20 {
        project.skill(&format!("skills/clean-{number}"), "Tidy.");
    }
    let run = project
        .run("audit")
        .shows("BLOCK skills/notes")
        .shows("21 skills: 1 block, 20 pass");
    assert!(!run.stdout.contains("clean-"));
    project.run("audit --verbose").shows("PASS skills/clean-7");
}

#[test]
fn mild_findings_are_counted_and_shown_when_asked_for_or_failing() {
    let project = Project::with_script(PIPE);
    project.file("skillcheck.toml", "severity.'exec/*' = 'low'");
    let run = project
        .run("audit --trust-repo")
        .exits(0)
        .shows("1 low (--verbose shows 1 more)");
    assert!(!run.stdout.contains("low[exec/"));
    project
        .run("audit --trust-repo --verbose")
        .exits(0)
        .shows("low[exec/");
    project
        .run("audit --trust-repo --fail-on low")
        .exits(1)
        .shows("low[exec/");
}

#[test]
fn colour_follows_the_environment_and_never_reaches_a_file() {
    let project = Project::with_script(PIPE);
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = skillcheck();
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().copied());
        Run::of(
            command
                .current_dir(project.path(""))
                .args(["audit", "--report", "human=a.txt"]),
        )
        .stdout
        .contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!project.read("a.txt").contains('\x1b'));
}
