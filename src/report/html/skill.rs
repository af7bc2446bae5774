//! One skill on the page: its row in the grid, and what opens below it.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::{COLUMNS, Text};
use crate::model::{EntryKind, Finding, Location, Severity, SkillReport, Status};
use crate::report::phrases::{SOURCES, abilities, target};
use crate::report::text::count;
use crate::report::{self, Options};
use crate::rules::Rules;

pub(super) fn rules_of(skill: &SkillReport) -> BTreeSet<&str> {
    skill
        .findings
        .iter()
        .map(|finding| finding.rule.as_str())
        .collect()
}

pub(super) fn write(
    skill: &SkillReport,
    number: usize,
    open: bool,
    rules: &Rules,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(
        out,
        "<details class=\"skill\" id=\"skill-{number}\" data-verdict=\"{}\" data-rules=\"{}\"{}>",
        skill.verdict.name(),
        Text(&Vec::from_iter(rules_of(skill)).join(" ")),
        if open { " open" } else { "" }
    )?;
    row(skill, out)?;
    write!(
        out,
        "<div class=\"body\"><p class=\"origin\"><code>{}</code>",
        Text(&skill.path)
    )?;
    report::phrases::provenance(skill).try_for_each(|fact| write!(out, " · {}", Text(&fact)))?;
    writeln!(out, "</p>")?;
    if !options.lint {
        capabilities(skill, out)?;
    }
    findings(skill, rules, options, out)?;
    unread(skill, out)?;
    writeln!(out, "</div></details>")
}

fn row(skill: &SkillReport, out: &mut dyn Write) -> io::Result<()> {
    let plugin = match skill.kind {
        EntryKind::Skill => String::new(),
        kind => format!(" <i>{}</i>", kind.name()),
    };
    write!(
        out,
        "<summary class=\"row\"><span class=\"verdict\"><span class=\"tag {0}\">{0}</span></span> \
         <span class=\"name\"><b>{1}{plugin}</b> <small>{2}</small></span> <span class=\"counts\">",
        skill.verdict.name(),
        Text(&skill.name),
        Text(&skill.path)
    )?;
    let open = |severity| {
        skill
            .open_findings()
            .filter(|finding| finding.severity == severity)
            .count()
    };
    let counts = Severity::WORST_FIRST.map(|severity| (severity.name(), open(severity)));
    for (severity, number) in counts.into_iter().filter(|(_, number)| *number > 0).take(2) {
        write!(
            out,
            "<span class=\"{severity}\">{number} {severity}</span> "
        )?;
    }
    write!(out, "</span>")?;
    let held = |kind| {
        skill
            .capabilities
            .iter()
            .filter(|one| one.kind == kind)
            .count()
    };
    let cells = COLUMNS
        .iter()
        .map(|(kind, label)| (*label, held(*kind)))
        .chain([("Unread", skill.unread.len())]);
    for (label, number) in cells {
        match number {
            0 => write!(out, "<span class=\"cell\"></span>")?,
            _ => write!(
                out,
                "<span class=\"cell\" title=\"{label}\" aria-label=\"{label}: {number}\">{number}</span>"
            )?,
        }
    }
    writeln!(out, "</summary>")
}

fn capabilities(skill: &SkillReport, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<h2>What it can do</h2>")?;
    if skill.capabilities.is_empty() {
        return writeln!(
            out,
            "<p class=\"quiet\">No host, program, variable, outside path or package was found.</p>"
        );
    }
    for (source, heading) in SOURCES {
        let groups: Vec<_> = abilities(skill, source).collect();
        if groups.is_empty() {
            continue;
        }
        write!(out, "<p class=\"quiet\">{heading}</p><dl>")?;
        for (kind, members) in groups {
            write!(out, "<dt>{}</dt><dd>", kind.verb())?;
            for one in members {
                let Location { file, line, .. } = &one.location;
                write!(
                    out,
                    "<code title=\"{}:{line}\">{}</code> ",
                    Text(file),
                    Text(&target(one))
                )?;
            }
            write!(out, "</dd>")?;
        }
        writeln!(out, "</dl>")?;
    }
    Ok(())
}

fn findings(
    skill: &SkillReport,
    rules: &Rules,
    options: &Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "<h2>Findings</h2>")?;
    let (main, rest): (Vec<_>, Vec<_>) = skill
        .findings
        .iter()
        .partition(|finding| finding.is_open() && options.shows(finding.severity));
    if main.is_empty() {
        write!(out, "<p class=\"quiet\">Nothing needs attention.</p>")?;
    }
    let mut explained = BTreeSet::new();
    main.into_iter()
        .try_for_each(|one| finding(one, explained.insert((&one.rule, &one.remedy)), rules, out))?;
    let (minor, set_aside): (Vec<_>, Vec<_>) =
        rest.into_iter().partition(|finding| finding.is_open());
    for (group, noun) in [
        (minor, "minor finding"),
        (set_aside, "accepted or suppressed finding"),
    ] {
        if !group.is_empty() {
            write!(
                out,
                "<details class=\"more\"><summary>{}</summary>",
                count(group.len(), noun)
            )?;
            group.into_iter().try_for_each(|one| {
                finding(one, explained.insert((&one.rule, &one.remedy)), rules, out)
            })?;
            write!(out, "</details>")?;
        }
    }
    if skill.omitted > 0 {
        write!(
            out,
            "<p class=\"quiet\">{} of the same rules not listed.</p>",
            count(skill.omitted, "more finding")
        )?;
    }
    Ok(())
}

fn finding(finding: &Finding, explain: bool, rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "<article class=\"{0}\" data-rule=\"{1}\"><h3><span class=\"tag\">{0}</span> <span>{2}</span> <code>{1}</code></h3>",
        finding.severity.name(),
        Text(&finding.rule),
        Text(&finding.message)
    )?;
    match &finding.status {
        Status::Open => {}
        Status::Accepted => write!(out, "<p class=\"quiet\">Accepted by the lock.</p>")?,
        Status::Suppressed { reason } => {
            write!(out, "<p class=\"quiet\">Suppressed: {}</p>", Text(reason))?
        }
    }
    for adjustment in &finding.adjustments {
        write!(
            out,
            "<p class=\"quiet\">It is {}.</p>",
            Text(&adjustment.to_string())
        )?;
    }
    if finding.trace.is_empty() {
        place(&finding.location, "", out)?;
    } else {
        let mut steps: Vec<_> = finding
            .trace
            .iter()
            .map(|step| (&step.location, step.message.as_str()))
            .collect();
        // A flow ends at the finding's own place.
        steps.push((&finding.location, &finding.message));
        write!(out, "<ol class=\"flow\">")?;
        for same_line in steps.chunk_by(|(a, _), (b, _)| (&a.file, a.line) == (&b.file, b.line)) {
            let captions: Vec<&str> = same_line.iter().map(|(_, caption)| *caption).collect();
            write!(out, "<li>")?;
            place(same_line[same_line.len() - 1].0, &captions.join(" → "), out)?;
            write!(out, "</li>")?;
        }
        write!(out, "</ol>")?;
    }
    if let Some(rule) = rules.catalog().get(&finding.rule).filter(|_| explain) {
        write!(
            out,
            "<dl><dt>Why it matters</dt><dd>{}</dd>",
            Text(rule.why.trim())
        )?;
        write!(
            out,
            "<dt>What to do</dt><dd>{}</dd></dl>",
            Text(&finding.remedy)
        )?;
    }
    if let Some(policy) = &finding.policy {
        write!(
            out,
            "<p class=\"quiet\">If you trust this installer, put these lines in your policy:</p><pre>{}</pre>",
            Text(policy)
        )?;
    }
    writeln!(out, "</article>")
}

fn place(location: &Location, caption: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "<p class=\"place\">{} <code>{}",
        Text(caption),
        Text(&location.file)
    )?;
    let Some(excerpt) = &location.excerpt else {
        return write!(out, "</code></p>");
    };
    write!(
        out,
        ":{}:{}</code></p><pre>",
        location.line, location.column
    )?;
    let last = excerpt.marked.matches('\n').count();
    for (index, marked) in excerpt.marked.split('\n').enumerate() {
        let before = if index == 0 {
            excerpt.before.as_str()
        } else {
            ""
        };
        let after = if index == last {
            excerpt.after.as_str()
        } else {
            ""
        };
        let line = location.line as usize + index;
        write!(
            out,
            "<span data-line=\"{line}\">{}<mark>{}</mark>{}</span>",
            Text(before),
            Text(marked),
            Text(after)
        )?;
    }
    write!(out, "</pre>")
}

fn unread(skill: &SkillReport, out: &mut dyn Write) -> io::Result<()> {
    if skill.unread.is_empty() {
        return Ok(());
    }
    write!(out, "<h2>What was not read</h2><dl>")?;
    for (reason, files) in report::phrases::unread(skill) {
        write!(out, "<dt>{}</dt><dd>", Text(reason))?;
        files
            .into_iter()
            .try_for_each(|file| write!(out, "<code>{}</code> ", Text(file)))?;
        write!(out, "</dd>")?;
    }
    writeln!(out, "</dl>")
}
