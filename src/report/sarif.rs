//! SARIF 2.1.0, within what GitHub code scanning accepts.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use serde_sarif::sarif::{
    self, ArtifactLocation, CodeFlow, Invocation, Message, MultiformatMessageString, Notification,
    PhysicalLocation, PropertyBag, Region, ReportingConfiguration, ReportingDescriptor,
    ResultLevel, Run, ThreadFlow, ThreadFlowLocation, Tool, ToolComponent,
};

use super::phrases::set_aside;
use super::place::OnDisk;
use super::text::{count, visible};
use super::{Options, worst_first};
use crate::model::Family;
use crate::model::{Finding, Location, Report, Severity, SkillReport};
use crate::rules::Rules;
use crate::rules::catalog::Rule;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;
const LONGEST_DESCRIPTION: usize = 1024;
const MOST_TAGS: usize = 10;
const ENCODED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub fn write(
    report: &Report,
    rules: &Rules,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut findings = worst_first(report, |severity| options.alerts(severity));
    let over = findings.len().saturating_sub(MOST_RESULTS);
    findings.truncate(MOST_RESULTS);
    // GitHub rates rules, not results, so a rule is rated as its worst result.
    let mut worst = BTreeMap::new();
    for (_, finding) in &findings {
        worst
            .entry(finding.rule.as_str())
            .or_insert(finding.severity);
    }
    let descriptors = worst
        .iter()
        .map(|(id, severity)| descriptor(id, rules.catalog().get(id), *severity));
    let driver = ToolComponent::builder()
        .name("skillcheck")
        .semantic_version(env!("CARGO_PKG_VERSION"))
        .rules(descriptors.collect::<Vec<_>>())
        .build();
    let left_out =
        (over > 0).then(|| format!("{} of the lowest severity left out", count(over, "finding")));
    let notes = left_out
        .into_iter()
        .chain(set_aside(&report.summary))
        .chain(report.summary.notices.clone());
    let notes = notes.map(|note| {
        Notification::builder()
            .level(json!("note"))
            .message(message(&visible(&note)))
            .build()
    });
    let invocation = Invocation::builder()
        .execution_successful(true)
        .tool_execution_notifications(notes.collect::<Vec<_>>())
        .build();
    let origins: BTreeMap<_, _> = (report.skills.iter())
        .filter(|skill| skill.provenance != Default::default())
        .map(|skill| (&skill.path, &skill.provenance))
        .collect();
    let run = Run::builder()
        .tool(Tool::builder().driver(driver).build())
        .invocations(vec![invocation])
        .column_kind(json!("unicodeCodePoints"))
        .properties(bag([
            ("summary", json!(report.summary)),
            ("provenance", json!(origins)),
        ]))
        .build();
    let runs = [RunWithResults {
        run,
        results: Results(&findings),
    }];
    super::json::write_pretty(
        &Log {
            schema: SCHEMA,
            version: "2.1.0",
            runs,
        },
        out,
    )
}

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [RunWithResults<'a>; 1],
}

#[derive(Serialize)]
struct RunWithResults<'a> {
    #[serde(flatten)]
    run: Run,
    results: Results<'a>,
}

/// Built one at a time as they are written, since each takes kilobytes of memory.
struct Results<'a>(&'a [(&'a SkillReport, &'a Finding)]);

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(skill, finding)| result(skill, finding)))
    }
}

fn bag(properties: impl IntoIterator<Item = (&'static str, Value)>) -> PropertyBag {
    let properties = properties
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value));
    PropertyBag::builder()
        .additional_properties(properties.collect::<BTreeMap<_, _>>())
        .build()
}

/// `text` with nothing that SARIF would read as a placeholder or a link.
fn literal(text: &str) -> String {
    let without_links = text
        .replace('\\', r"\\")
        .replace('[', r"\[")
        .replace(']', r"\]");
    without_links.replace('{', "{{").replace('}', "}}")
}

fn message(text: &str) -> Message {
    Message::builder().text(literal(text)).build()
}

fn level(severity: Severity) -> ResultLevel {
    match severity {
        Severity::Critical | Severity::High => ResultLevel::Error,
        Severity::Medium => ResultLevel::Warning,
        Severity::Low | Severity::Info => ResultLevel::Note,
    }
}

fn descriptor(id: &str, rule: Option<&Rule>, worst: Severity) -> ReportingDescriptor {
    let field = |pick: fn(&Rule) -> &str| {
        rule.map(|rule| pick(rule).trim())
            .filter(|text| !text.is_empty())
            .unwrap_or(id)
    };
    let (title, why, remedy) = (
        field(|rule| &rule.title),
        field(|rule| &rule.why),
        field(|rule| &rule.remedy),
    );
    let description = |text: &str| {
        MultiformatMessageString::builder()
            .text(
                literal(text)
                    .chars()
                    .take(LONGEST_DESCRIPTION)
                    .collect::<String>(),
            )
            .build()
    };
    let (score, problem) = match worst {
        Severity::Critical => ("9.5", "error"),
        Severity::High => ("8.0", "error"),
        Severity::Medium => ("5.5", "warning"),
        Severity::Low => ("2.0", "recommendation"),
        Severity::Info => ("0.0", "recommendation"),
    };
    let is_security = Family::of(id) != Family::Spec;
    let mut tags = vec![
        if is_security {
            "security"
        } else {
            "correctness"
        }
        .to_owned(),
    ];
    tags.extend(
        rule.iter()
            .flat_map(|rule| &rule.cwe)
            .map(|cwe| format!("external/cwe/cwe-{cwe}")),
    );
    tags.extend(
        rule.iter()
            .flat_map(|rule| &rule.owasp)
            .map(|id| format!("external/owasp/{}", id.to_lowercase())),
    );
    tags.truncate(MOST_TAGS);
    let score = is_security.then(|| ("security-severity", json!(score)));
    let properties = PropertyBag {
        tags: Some(tags),
        ..bag([("problem.severity", json!(problem))]
            .into_iter()
            .chain(score))
    };
    ReportingDescriptor::builder()
        .id(id)
        .short_description(description(title))
        .full_description(description(why))
        .help(
            MultiformatMessageString::builder()
                .text(literal(&format!("{why}\n\n{remedy}")))
                .build(),
        )
        .default_configuration(
            ReportingConfiguration::builder()
                .level(json!(level(worst)))
                .build(),
        )
        .properties(properties)
        .build()
}

fn uri(path: &str) -> String {
    let encode = |path| utf8_percent_encode(path, ENCODED_IN_PATHS);
    match path.split_once(':') {
        _ if !Path::new(path).is_absolute() => encode(path).to_string(),
        Some((drive, rest)) if !path.starts_with('/') => {
            format!("file:///{drive}:{}", encode(rest))
        }
        _ => format!("file://{}", encode(path)),
    }
}

fn location(place: &OnDisk) -> sarif::Location {
    let region = Region::builder()
        .start_line(place.start.0)
        .start_column(place.start.1)
        .end_line(place.end.0)
        .end_column(place.end.1)
        .build();
    let artifact = ArtifactLocation::builder().uri(uri(&place.path)).build();
    let physical = PhysicalLocation::builder()
        .artifact_location(artifact)
        .region(region)
        .build();
    sarif::Location::builder()
        .physical_location(physical)
        .build()
}

fn result(skill: &SkillReport, finding: &Finding) -> sarif::Result {
    let place = OnDisk::of(skill, &finding.location);
    let mut fingerprints =
        BTreeMap::from([("skillcheck/v1".to_owned(), finding.fingerprint.clone())]);
    // Without a line of text there is none to give, and GitHub's upload step fills in its own.
    if let Some((hash, occurrence)) = finding
        .location
        .line_hash
        .filter(|_| place.member.is_none())
    {
        fingerprints.insert(
            "primaryLocationLineHash".to_owned(),
            format!("{hash:x}:{occurrence}"),
        );
    }
    let result = sarif::Result::builder()
        .rule_id(&finding.rule)
        .level(level(finding.severity))
        .message(message(&place.explain(skill, &finding.message)))
        .locations(vec![location(&place)])
        .partial_fingerprints(fingerprints)
        .properties(bag([
            ("severity", json!(finding.severity)),
            ("confidence", json!(finding.confidence)),
            ("adjustments", json!(finding.adjustments)),
            ("skill", json!(skill.path)),
        ]))
        .build();
    sarif::Result {
        code_flows: (!finding.trace.is_empty()).then(|| vec![code_flow(skill, finding)]),
        ..result
    }
}

/// The trace, and then the finding itself.
fn code_flow(skill: &SkillReport, finding: &Finding) -> CodeFlow {
    let step = |(at, text): (&Location, &String)| {
        let place = OnDisk::of(skill, at);
        let location = sarif::Location {
            message: Some(message(&place.explain(skill, text))),
            ..location(&place)
        };
        ThreadFlowLocation::builder().location(location).build()
    };
    let steps = finding
        .trace
        .iter()
        .map(|step| (&step.location, &step.message));
    let steps: Vec<_> = steps
        .chain([(&finding.location, &finding.message)])
        .map(step)
        .collect();
    CodeFlow::builder()
        .thread_flows(vec![ThreadFlow::builder().locations(steps).build()])
        .build()
}
