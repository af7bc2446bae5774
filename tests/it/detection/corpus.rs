//! Each skill in `corpus/` gets the verdict that its folder names.

use std::path::Path;

use serde_json::Value;

use crate::support::skillcheck;

#[test]
fn the_corpus_gets_its_verdicts() {
    for verdict in ["pass", "review", "block"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("corpus")
            .join(verdict);
        let output = skillcheck()
            .arg("audit")
            .arg(&folder)
            .args(["--format", "json"])
            .output()
            .expect("it runs");
        let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
        let skills = report["skills"].as_array().expect("a list of skills");
        assert_eq!(
            skills.len(),
            folder.read_dir().expect("the folder is there").count()
        );
        for skill in skills {
            assert_eq!(skill["verdict"], verdict, "{skill:#}");
        }
    }
}
