//! Merges the YAML under `rules/` into one JSON file a section, so that start-up parses no YAML
//! and a command loads only the sections it uses. Also names each rule of the catalog for `RuleId`.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

type Sections = BTreeMap<String, Vec<Value>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut sections = Sections::new();
    merge(Path::new("rules"), &mut sections)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("rule_ids.rs"), rule_ids(&sections["rules"]))?;
    for (name, rows) in sections {
        fs::write(out.join(format!("{name}.json")), serde_json::to_vec(&rows)?)?;
    }
    Ok(())
}

/// `exec/download-and-run` becomes `ExecDownloadAndRun`.
fn rule_ids(rules: &[Value]) -> String {
    let variant = |id: &str| {
        let words = id
            .split(['/', '-'])
            .map(|word| word[..1].to_uppercase() + &word[1..]);
        format!("{} = {id:?},\n", words.collect::<String>())
    };
    let variants: String = rules
        .iter()
        .filter_map(|rule| rule["id"].as_str())
        .map(variant)
        .collect();
    format!("rule_ids! {{\n{variants}}}\n")
}

fn merge(path: &Path, into: &mut Sections) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        let mut children = fs::read_dir(path)?
            .map(|child| Ok(child?.path()))
            .collect::<std::io::Result<Vec<_>>>()?;
        children.sort();
        return children.iter().try_for_each(|child| merge(child, into));
    }
    if path
        .extension()
        .is_some_and(|extension| extension == "yaml")
    {
        let options = serde_saphyr::options! { strict_booleans: true };
        let file: Sections =
            serde_saphyr::from_str_with_options(&fs::read_to_string(path)?, options)
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for (name, rows) in file {
            into.entry(name).or_default().extend(rows);
        }
    }
    Ok(())
}
