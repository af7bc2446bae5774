//! Imports run one way: a stage knows the shared modules, and no other stage.

use std::path::Path;

const SHARED: [&str; 3] = ["model", "rules", "container"];
const STAGES: [&str; 7] = [
    "source", "unfold", "extract", "flow", "judge", "gate", "report",
];

#[test]
fn only_the_driver_knows_the_stages() {
    let import = regex::Regex::new(r"\bcrate::(\{|\w+)").unwrap();
    for (position, module) in SHARED.into_iter().chain(STAGES).enumerate() {
        let allowed = &SHARED[..position.min(SHARED.len())];
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(module);
        for file in walkdir::WalkDir::new(folder)
            .into_iter()
            .map(Result::unwrap)
        {
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            for (_, [used]) in import.captures_iter(&text).map(|found| found.extract()) {
                assert!(
                    used == module || allowed.contains(&used),
                    "{} uses `{used}`",
                    file.path().display()
                );
            }
        }
    }
}
