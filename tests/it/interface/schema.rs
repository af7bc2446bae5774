//! JSON output against the published schema.

use serde_json::{Value, json};

use super::{Project, column};
use crate::support::PIPE;

const SCHEMA: &str = include_str!("../../../docs/report.schema.json");

#[track_caller]
pub fn assert_valid(schema: &Value, instance: &Value) {
    let validator = jsonschema::options()
        .should_validate_formats(true)
        .build(schema)
        .expect("the schema is valid");
    let faults: Vec<_> = validator
        .iter_errors(instance)
        .map(|fault| format!("{}: {fault}", fault.instance_path()))
        .collect();
    assert_eq!(faults, [""; 0]);
}

/// The schema allows fields that later versions add, so it would not notice one that it lacks itself.
fn assert_described(value: &Value) {
    match value {
        Value::Array(items) => items.iter().for_each(assert_described),
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            assert!(
                SCHEMA.contains(&format!("\"{key}\": {{")),
                "the schema does not describe `{key}`"
            );
            assert_described(value);
        }),
        _ => {}
    }
}

#[track_caller]
pub fn assert_conforms(definition: Option<&str>, instance: &Value) {
    let mut schema: Value = serde_json::from_str(SCHEMA).expect("the schema is JSON");
    if let Some(name) = definition {
        schema = json!({"$ref": format!("#/$defs/{name}"), "$defs": schema["$defs"]});
    }
    assert_valid(&schema, instance);
    assert_described(instance);
}

fn varied() -> Project {
    let project = Project::with_flow();
    project
        .script("skills/accepted", PIPE)
        .run("approve skills/accepted")
        .exits(0);
    project
        .script("skills/suppressed", PIPE)
        .file("skills/suppressed/blob.bin", [0, 159, 146, 150].repeat(99));
    project.file(
        "skillcheck.toml",
        "[[suppress]]\nskill = 'suppressed'\nreason = 'ours'\n",
    );
    project
}

#[test]
fn json_follows_the_schema() {
    let project = varied();
    let report = project.json("audit --trust-repo");
    assert_conforms(None, &report);
    let statuses = [0, 1, 2].map(|index| column(&report["skills"][index]["findings"], "status")[0]);
    assert_eq!(statuses, ["accepted", "open", "suppressed"]);
    assert_conforms(None, &project.json("lint"));
    assert_conforms(None, &project.json("audit --changed"));
}

#[test]
fn json_lines_hold_what_json_holds() {
    let project = varied();
    let whole = project.json("audit --trust-repo");
    let run = project.run("audit --trust-repo --format jsonl").exits(1);
    let mut lines: Vec<Value> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    lines
        .iter()
        .for_each(|line| assert_conforms(Some("line"), line));
    assert_eq!(lines.pop().unwrap()["summary"], whole["summary"]);
    for line in &mut lines {
        line.as_object_mut()
            .unwrap()
            .retain(|key, _| key != "type" && key != "schema_version");
    }
    assert_eq!(Value::from(lines), whole["skills"]);
}
