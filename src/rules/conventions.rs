//! A team's plain demands: on a field of the frontmatter, and on the text of files.

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use super::path_pattern::PathPattern;
use super::{Rules, Table};
use crate::model::RuleId;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct FieldRow {
    pub rule: RuleId,
    /// With dots between the keys of nested maps.
    pub field: String,
    #[serde(default)]
    pub absent: bool,
    pub one_of: Option<Vec<String>>,
    pub matching: Option<String>,
}

/// Each row with its `matching`, which has to match a whole value.
pub struct Fields(pub Vec<(FieldRow, Option<Regex>)>);

impl Table for Fields {
    type Row = FieldRow;

    fn build(rows: Vec<FieldRow>, _: &Rules) -> Result<Self, String> {
        let compile = |row: FieldRow| {
            let whole = row
                .matching
                .as_ref()
                .map(|pattern| Regex::new(pattern).and(Regex::new(&format!(r"\A(?:{pattern})\z"))));
            Ok((row, whole.transpose().map_err(|cause| cause.to_string())?))
        };
        rows.into_iter()
            .map(compile)
            .collect::<Result<_, String>>()
            .map(Self)
    }

    fn check(row: &FieldRow, rules: &Rules) -> Result<(), String> {
        rules.catalog().require(&row.rule)?;
        if row.field.split('.').any(str::is_empty) {
            Err(format!(
                "`{}` is no field; write it like metadata.owner",
                row.field
            ))
        } else if row.absent && (row.one_of.is_some() || row.matching.is_some()) {
            Err(format!(
                "`{}` cannot be both absent and have a value",
                row.field
            ))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TextRow {
    pub rule: RuleId,
    text: Option<String>,
    matching: Option<String>,
    #[serde(default)]
    ignore_case: bool,
    /// Without any, every file.
    #[serde(default)]
    paths: Vec<PathPattern>,
}

impl TextRow {
    pub fn covers(&self, path: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|pattern| pattern.covers(path))
    }
}

pub struct Texts(pub Vec<(TextRow, Regex)>);

impl Table for Texts {
    type Row = TextRow;

    fn build(rows: Vec<TextRow>, _: &Rules) -> Result<Self, String> {
        let compile = |row: TextRow| {
            let source = match (&row.text, &row.matching) {
                // A line can be wrapped at any space.
                (Some(text), None) => {
                    Vec::from_iter(text.split_whitespace().map(regex::escape)).join(r"\s+")
                }
                (None, Some(pattern)) => pattern.clone(),
                _ => {
                    return Err(format!(
                        "the row of `{}` needs either `text` or `matching`",
                        row.rule
                    ));
                }
            };
            let regex = RegexBuilder::new(&source)
                .case_insensitive(row.ignore_case)
                .multi_line(true)
                .build();
            match regex.map_err(|cause| cause.to_string())? {
                regex if regex.is_match("") => {
                    Err(format!("the row of `{}` would match any file", row.rule))
                }
                regex => Ok((row, regex)),
            }
        };
        rows.into_iter()
            .map(compile)
            .collect::<Result<_, String>>()
            .map(Self)
    }

    fn check(row: &TextRow, rules: &Rules) -> Result<(), String> {
        rules.catalog().require(&row.rule)
    }
}
