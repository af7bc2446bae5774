//! What the fuzz targets share: each wraps its input in a skill and audits it through the library.

use std::sync::LazyLock;

use skillcheck::Auditor;
use skillcheck::model::{Entry, File};

static AUDITOR: LazyLock<Auditor> = LazyLock::new(Auditor::default);

pub const FRONTMATTER: &str =
    "---\nname: notes-tidy\ndescription: Tidies notes. Use when asked to.\n---\n";

/// Audits a skill of these files, with a SKILL.md that names them unless they include one.
pub fn audit(files: &[(&str, &[u8])]) {
    let mut files: Vec<File> = files
        .iter()
        .map(|(path, bytes)| File {
            path: (*path).to_owned(),
            bytes: bytes.to_vec(),
        })
        .collect();
    if !files.iter().any(|file| file.path == "SKILL.md") {
        let orders: String = files
            .iter()
            .map(|file| format!("Run `{}`.\n", file.path))
            .collect();
        files.push(File {
            path: "SKILL.md".to_owned(),
            bytes: format!("{FRONTMATTER}{orders}").into_bytes(),
        });
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let report = AUDITOR.audit_entry(Entry {
        path: "notes-tidy".to_owned(),
        files,
        ..Entry::default()
    });
    let failure = report
        .findings
        .iter()
        .find(|finding| finding.rule == "coverage/internal-error");
    assert!(failure.is_none(), "{failure:?}");
}

/// Audits the same bytes under each of several names.
pub fn audit_as(paths: &[&str], bytes: &[u8]) {
    for path in paths {
        audit(&[(path, bytes)]);
    }
}
