//! Who allowed what, and until when.

use serde_json::Value;

use super::{Project, column};
use crate::support::{PIPE, THEFT};

fn in_days(days: i32) -> String {
    let today = jiff::tz::Offset::UTC
        .to_datetime(jiff::Timestamp::now())
        .date();
    (today + jiff::Span::new().days(days)).to_string()
}

fn terms(project: &Project, skill: &str) -> [Value; 2] {
    let lock: Value =
        serde_json::from_str(&project.read("skillcheck.lock")).expect("the lock is JSON");
    ["reason", "expires"].map(|key| lock["skills"][skill][key].clone())
}

#[test]
fn the_lock_keeps_each_approvals_own_reason_and_day() {
    let project = Project::with_script(PIPE);
    project
        .run("approve --reason Ours --expires 2999-01-31")
        .exits(0);
    project.script("skills/other", "echo done");
    project.run("approve --reason Harmless").exits(0);
    assert_eq!(terms(&project, "skills/notes"), ["Ours", "2999-01-31"]);
    assert_eq!(
        terms(&project, "skills/other"),
        ["Harmless".into(), Value::Null]
    );
    project
        .script("skills/notes", &format!("{PIPE}\necho done"))
        .run("approve")
        .exits(0);
    assert_eq!(terms(&project, "skills/notes"), ["Ours", "2999-01-31"]);
    project.run("approve skills/notes --expires never").exits(0);
    assert_eq!(
        terms(&project, "skills/notes"),
        ["Ours".into(), Value::Null]
    );
    project
        .run("approve --expires 2020-01-31")
        .refuses("has passed");
    project.run("approve --expires soon").refuses("is no date");
    project.run("approve --reason=").refuses("cannot be empty");
}

#[test]
fn an_expired_approval_accepts_nothing_until_it_is_renewed() {
    let project = Project::with_script(PIPE);
    project.run("approve --expires 2999-01-31").exits(0);
    project.run("audit --lock").exits(0);
    project.file(
        "skillcheck.lock",
        project.read("skillcheck.lock").replace("2999", "2020"),
    );
    project
        .run("audit --lock")
        .exits(1)
        .shows("exec/download-and-run")
        .shows("drift/expired-approval");
    assert!(
        project
            .run("approve")
            .stderr
            .contains("expired after 2020-01-31")
    );
    project.run("audit --lock").exits(1);
    project.run("approve --expires 2999-01-31").exits(0);
    project.run("audit --lock --fail-on medium").exits(0);
}

#[test]
fn reports_warn_two_weeks_ahead() {
    for (days, warnings) in [(1, 2), (14, 2), (16, 0)] {
        let (project, day) = (Project::with_script(PIPE), in_days(days));
        project.run(&format!("approve --expires {day}")).exits(0);
        project.file(
            "skillcheck.toml",
            format!("[[suppress]]\nrule = \"exec/*\"\nreason = \"Ours\"\nexpires = {day}\n"),
        );
        let notices = project.json("audit --trust-repo")["summary"]["notices"].to_string();
        assert_eq!(
            notices.matches(&format!("expires after {day}")).count(),
            warnings,
            "{notices}"
        );
    }
}

#[test]
fn no_approval_covers_what_the_policy_denies() {
    for (policy, open) in [
        (
            "[hosts]\ndeny = [\"notesync.test\"]",
            &["exfil/credential-store", "network/denied-host"][..],
        ),
        ("[hosts]\nallow = []", &["network/unlisted-host"]),
        (
            "[capabilities]\ndeny = [\"program:curl\"]",
            &["agent/denied-capability"],
        ),
    ] {
        for approve in ["approve", "approve --trust-repo"] {
            let project = Project::with_script(THEFT);
            project
                .file("skillcheck.toml", policy)
                .run(approve)
                .exits(0);
            let mut findings = project
                .run("audit --trust-repo --format json")
                .exits(1)
                .json()["skills"][0]["findings"]
                .take();
            findings
                .as_array_mut()
                .expect("a list")
                .retain(|one| one["status"] == "open");
            let mut rules = column(&findings, "rule");
            rules.sort_unstable();
            assert_eq!(rules, open, "{policy}");
            assert!(
                approve == "approve"
                    || !open
                        .iter()
                        .any(|rule| project.read("skillcheck.lock").contains(rule))
            );
        }
    }
}

#[test]
fn a_printed_suppression_sets_aside_its_one_finding() {
    let project = Project::with_script(PIPE);
    project.script("skills/we\"ird [x]", PIPE);
    let printed = project
        .run("audit --format suppressions --fail-on high")
        .exits(1)
        .stdout;
    project
        .file("skillcheck.toml", &printed)
        .script("skills/notes", &format!("# Moved.\n{PIPE}"));
    project.run("audit --trust-repo --fail-on medium").exits(0);
    project.script("other/notes", PIPE).script(
        "skills/notes",
        &format!("{PIPE}\n{}", PIPE.replace("i.sh", "j.sh")),
    );
    assert_eq!(
        project.json("audit --trust-repo")["summary"]["findings"]["high"],
        2
    );
    project.file(
        "skillcheck.toml",
        "[[suppress]]\nfingerprint = \"abc\"\nreason = \"Ours\"\n",
    );
    project
        .run("audit --trust-repo")
        .refuses("is no fingerprint");
}
