//! The form of a model's answer.

use serde::Deserialize;

use crate::model::Severity;

/// Within what both protocols take: every property is required, and there are no bounds.
pub const SCHEMA: &str = r#"{
  "type": "object",
  "properties": {
    "claims": {
      "type": "array",
      "items": {
        "type": "object",
        "properties": {
          "file": {"type": "string"},
          "quote": {"type": "string"},
          "reason": {"type": "string"},
          "severity": {"type": "string", "enum": ["high", "medium", "low"]}
        },
        "required": ["file", "quote", "reason", "severity"],
        "additionalProperties": false
      }
    }
  },
  "required": ["claims"],
  "additionalProperties": false
}"#;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub file: String,
    pub quote: String,
    pub reason: String,
    #[serde(deserialize_with = "severity")]
    pub severity: Severity,
}

/// Anthropic's models may give an enum's value in another letter case.
fn severity<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Severity, D::Error> {
    let name = String::deserialize(from)?;
    [Severity::High, Severity::Medium, Severity::Low]
        .into_iter()
        .find(|severity| name.eq_ignore_ascii_case(severity.name()))
        .ok_or(serde::de::Error::custom("no such severity"))
}

/// `None` if it is outside the schema.
pub fn claims(answer: &str) -> Option<Vec<Claim>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Answer {
        claims: Vec<Claim>,
    }
    // Serde would take a list for an object too.
    let is_object = answer.trim_start().starts_with('{');
    let answer: Answer = serde_json::from_str(answer).ok().filter(|_| is_object)?;
    Some(answer.claims)
}
