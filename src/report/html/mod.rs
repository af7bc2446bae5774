//! The report as one self-contained page. It reads without scripts; the script adds search and filters.

mod skill;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use sha2::{Digest, Sha256};

use super::Options;
use super::text::{count, visible};
use crate::model::{CapabilityKind, Report, SkillReport, Summary};
use crate::rules::Rules;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// The grid's columns of capabilities.
const COLUMNS: [(CapabilityKind, &str); 8] = [
    (CapabilityKind::RunsUnasked, "Unasked"),
    (CapabilityKind::Network, "Hosts"),
    (CapabilityKind::Sends, "Sends"),
    (CapabilityKind::Program, "Programs"),
    (CapabilityKind::Variable, "Variables"),
    (CapabilityKind::Read, "Reads"),
    (CapabilityKind::Write, "Writes"),
    (CapabilityKind::Install, "Installs"),
];

/// Text from a skill, safe in an element and in a quoted attribute.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&html_escape::encode_quoted_attribute(&visible(self.0)))
    }
}

pub fn write(
    report: &Report,
    rules: &Rules,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    // A browser hashes the text after turning CRLF into LF, and a checkout may have either.
    let [style, script] = [STYLE, SCRIPT].map(|source| source.replace("\r\n", "\n"));
    let [style_hash, script_hash] =
        [&style, &script].map(|source| data_encoding::BASE64.encode(&Sha256::digest(source)));
    let job = if options.lint { "lint" } else { "audit" };
    let subject = match &report.skills[..] {
        [only] => only.name.clone(),
        skills => count(skills.len(), "skill"),
    };
    let subject = Text(&subject);
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'sha256-{style_hash}'; \
         script-src 'sha256-{script_hash}'; img-src data:; base-uri 'none'; form-action 'none'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>skillcheck {job} of {subject}</title>\n\
         <style>{style}</style>\n</head>\n<body class=\"{job}\">\n\
         <header><h1><span>skillcheck {job} of</span> {subject}</h1>\n"
    )?;
    overview(&report.summary, options, out)?;
    writeln!(out, "</header>\n<main>")?;
    controls(report, out)?;
    let mut skills: Vec<&SkillReport> = report.skills.iter().collect();
    skills.sort_by_cached_key(|skill| {
        Reverse((
            skill.verdict,
            skill.open_findings().map(|one| one.severity).max(),
        ))
    });
    for (number, entry) in skills.iter().enumerate() {
        skill::write(entry, number + 1, skills.len() == 1, rules, options, out)?;
    }
    write!(
        out,
        "<p id=\"nothing\" hidden>No skill matches. <button id=\"reset\">Clear the filters</button></p>\n</main>\n\
         <footer>Made by skillcheck {}. A pass means that nothing was found, not that the skill is safe.</footer>\n\
         <script>{script}</script>\n</body>\n</html>\n",
        env!("CARGO_PKG_VERSION")
    )
}

fn overview(summary: &Summary, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let totals: Vec<_> = std::iter::once(super::phrases::finding_counts(summary))
        .chain(super::phrases::set_aside(summary))
        .collect();
    writeln!(out, "<p id=\"totals\">{}</p>", totals.join(" · "))?;
    for notice in &summary.notices {
        writeln!(out, "<p class=\"notice\">{}</p>", Text(notice))?;
    }
    if options.lint {
        return Ok(());
    }
    writeln!(
        out,
        "<div id=\"verdicts\" role=\"group\" aria-label=\"Filter by verdict\">"
    )?;
    for (verdict, number, meaning) in [
        (
            "block",
            summary.block,
            "a harmful chain, or code that could not be read",
        ),
        (
            "review",
            summary.review,
            "risky in plain view, or not inspectable",
        ),
        ("pass", summary.pass, "nothing was found"),
    ] {
        let disabled = if number == 0 { " disabled" } else { "" };
        writeln!(
            out,
            "<button class=\"{verdict}\" data-verdict=\"{verdict}\" aria-pressed=\"false\"{disabled}>\
             <b>{number}</b> <strong>{verdict}</strong> <small>{meaning}</small></button>"
        )?;
    }
    writeln!(out, "</div>")
}

/// The search, the filters and the grid's heading, which stay in view.
fn controls(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut fired: BTreeMap<&str, usize> = BTreeMap::new();
    for skill in &report.skills {
        skill::rules_of(skill)
            .into_iter()
            .for_each(|rule| *fired.entry(rule).or_default() += 1);
    }
    write!(
        out,
        "<div id=\"controls\"><search hidden>\
         <input id=\"query\" type=\"search\" placeholder=\"Search names, hosts, files and findings ( / )\" aria-label=\"Search\">\
         <select id=\"rule\" aria-label=\"Filter by rule\"><option value=\"\">Any rule</option>"
    )?;
    for (rule, skills) in fired {
        write!(
            out,
            "<option value=\"{0}\">{0} ({skills})</option>",
            Text(rule)
        )?;
    }
    write!(
        out,
        "</select><output id=\"shown\"></output></search>\n\
         <div class=\"row\" id=\"heading\" role=\"group\" aria-label=\"Filter by capability\">\
         <span class=\"verdict\">Verdict</span><span>Skill</span><span>Findings</span>"
    )?;
    for (column, label) in COLUMNS
        .iter()
        .map(|(_, label)| *label)
        .chain(["Unread"])
        .enumerate()
    {
        write!(
            out,
            "<button class=\"cell\" data-column=\"{column}\" aria-pressed=\"false\">{label}</button>"
        )?;
    }
    writeln!(out, "</div></div>")
}
