//! Frontmatter, configuration, packages and `lint`.

mod fix;
mod lint;
mod neighbours;
mod packages;
mod unasked;

use std::path::Path;

use serde_json::Value;

use crate::support::{Audited, skillcheck};

/// Each finding under `prefix` as `rule severity file:line`, sorted.
fn brief(audited: &Audited, prefix: &str) -> Vec<String> {
    let line = |finding: &Value| {
        let text = |key: &str| finding[key].as_str().expect("a text").to_owned();
        format!(
            "{} {} {}:{}",
            text("rule"),
            text("severity"),
            text("file"),
            finding["line"]
        )
    };
    let mut lines: Vec<_> = audited.findings(prefix).into_iter().map(line).collect();
    lines.sort();
    lines
}

/// The exit status of a command on `target`, and the skills of its report.
fn run(command: &str, target: &Path, options: &[&str]) -> (i32, Vec<Audited>) {
    let output = skillcheck()
        .arg(command)
        .arg(target)
        .args(options)
        .arg("--format=json")
        .output()
        .expect("it runs");
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no report: {}", String::from_utf8_lossy(&output.stderr)));
    let skills = report["skills"]
        .as_array()
        .expect("a list of skills")
        .iter()
        .cloned()
        .map(Audited)
        .collect();
    (output.status.code().expect("a status"), skills)
}
