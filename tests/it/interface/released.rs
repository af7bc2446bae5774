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
