//! Files as users of earlier releases stored them.

use std::path::Path;

use super::Project;

#[test]
fn a_project_of_version_1_still_passes() {
    let (project, stored) = (
        Project::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1"),
    );
    for file in walkdir::WalkDir::new(&stored)
        .into_iter()
        .flatten()
        .filter(|one| one.file_type().is_file())
    {
        let name = file.path().strip_prefix(&stored).unwrap().to_str().unwrap();
        project.file(name, std::fs::read(file.path()).unwrap());
    }
    let report = project
        .git("init -q")
        .run("audit --trust-repo --format json")
        .exits(0)
        .json();
    let summary = &report["summary"];
    assert_eq!(
        [
            &summary["skills"],
            &summary["pass"],
            &summary["excluded"],
            &summary["suppressed"]
        ],
        [3, 3, 1, 1]
    );
    assert_eq!(
        ["critical", "high", "medium"].map(|level| summary["findings"][level].clone()),
        [0, 0, 0]
    );
    assert_ne!(summary["accepted"], 0);
}

#[test]
fn what_the_first_locks_did_not_record_is_not_new() {
    let project = Project::new();
    let hook = |command: &str| format!(r#"{{"hooks": {{"Stop": [{{"command": "{command}"}}]}}}}"#);
    let new_capabilities = || {
        project
            .first("audit --lock skillcheck.lock")
            .findings("drift/new-capability")
            .len()
    };
    project
        .skill("tidy", "It calls a.test.")
        .file("tidy/t.sh", "curl -T \"$1\" https://a.test")
        .file("tidy/.claude/settings.json", hook("date"))
        .run("approve")
        .exits(0);
    project.file("tidy/.claude/settings.json", hook("date -u"));
    assert_eq!(new_capabilities(), 1);

    let mut lock: serde_json::Value =
        serde_json::from_str(&project.read("skillcheck.lock")).unwrap();
    let approval = lock["skills"]["tidy"].as_object_mut().unwrap();
    approval.remove("details");
    approval["capabilities"] = serde_json::json!({"runs-unasked": ["Stop hook"], "network": ["a.test"], "program": ["curl"]});
    project.file("skillcheck.lock", lock.to_string());
    assert_eq!(new_capabilities(), 0);
}
