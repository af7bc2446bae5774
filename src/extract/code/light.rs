//! The lighter reading, for code that no grammar could read: its strings and command lines.
//!
//! The result calls the functions that the calls table lists under `light`.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::builder::{Builder, call};
use super::escapes;
use crate::model::form::{Expr, Form};

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i-u){source}")).expect("the pattern is valid")
}

static STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`|(?:%[xq]|\bq[xq]|[ (]q)(?:\([^)\n]*\)|\{[^}\n]*\})|\[\[[^\]\n]*\]\]"#,
    )
});
static STARTS_PROGRAMS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:system|exec\w*|popen\d?|spawn\w*|passthru|shell_exec|command(?:::new)?|process(?:builder|\.start)|run|do shell script)[ (]",
    )
});
static EVALUATES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:\w*eval|loadstring|execute(?:global)?)[ (]"));
static COMMAND_LINE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^[ \t]*(?:@|run |call |start )?((?:curl|wget|powershell|pwsh|certutil|bitsadmin|mshta|reg|schtasks|netsh|vssadmin|del|rd|rm|cmd|echo|bash|sh)(?:\.exe)? .*|[\w.%\\-]+\.exe\b.*)",
    )
});

/// How many lines after a call its arguments can still stand on.
const ARGUMENT_LINES: usize = 3;

fn identifiers(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

pub fn lower(builder: &Builder<'_>) -> Vec<Expr> {
    let starting: Vec<&str> = builder
        .text
        .lines()
        .filter(|line| STARTS_PROGRAMS.is_match(line.as_bytes()))
        .collect();
    let handed_over: FxHashSet<&str> = starting.iter().flat_map(|line| identifiers(line)).collect();
    let mut since_start = usize::MAX;
    let mut body = Vec::new();
    let mut offset = 0;
    for line in builder.text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let mut hand = |function: &str, range: std::ops::Range<usize>, text: &str| {
            let range = start + range.start..start + range.end;
            let callee = builder.over(
                range.clone(),
                Form::Import(format!("light.{function}").into()),
            );
            body.push(builder.over(
                range.clone(),
                call(callee, [builder.over(range, Form::Text(text.into()))]),
            ));
        };
        if let Some(mark) = ["//", "# ", "-- ", "REM ", "rem ", "::"]
            .iter()
            .find(|mark| line.trim_start().starts_with(**mark))
        {
            builder.remark(line.find(mark).map(|at| start + at..offset));
            continue;
        }
        if let Some(command) = COMMAND_LINE
            .captures(line.as_bytes())
            .and_then(|found| found.get(1))
        {
            hand("shell", command.range(), &line[command.range()]);
            continue;
        }
        since_start = if STARTS_PROGRAMS.is_match(line.as_bytes()) {
            0
        } else {
            since_start.saturating_add(1)
        };
        let assigned = line
            .split_once('=')
            .and_then(|(target, _)| identifiers(target).last());
        let started = since_start <= ARGUMENT_LINES
            || assigned.is_some_and(|name| handed_over.contains(name));
        let decodes = ["base64_decode", "decode64", "decode_base64"]
            .iter()
            .any(|decoder| line.contains(decoder));
        let evaluates = EVALUATES.is_match(line.as_bytes());
        for found in STRING.find_iter(line.as_bytes()) {
            let quoted = &line[found.range()];
            let substitutes = quoted.starts_with('`')
                || quoted.get(1..2) == Some("x") && !quoted.starts_with(['"', '\'']);
            let (opening, closing) = match quoted.as_bytes()[0] {
                b'"' | b'\'' | b'`' => (1, 1),
                b'[' => (2, 2),
                _ => (3, 1),
            };
            let text = escapes::backslashes(&quoted[opening..quoted.len() - closing]);
            if decodes && (started || evaluates) && text.len() >= 16 && !text.contains(' ') {
                hand("decode_and_run", found.range(), &text);
            } else if text.starts_with("~/.") && !text.contains(' ') {
                hand("read", found.range(), &text);
            } else if text.starts_with("http") && text.contains("://") {
                hand(
                    if evaluates {
                        "fetch_and_run"
                    } else {
                        "address"
                    },
                    found.range(),
                    &text,
                );
            } else if (!starting.is_empty() || substitutes) && text.contains(' ') {
                hand(
                    if started || substitutes {
                        "shell"
                    } else {
                        "text"
                    },
                    found.range(),
                    &text,
                );
            }
        }
    }
    body
}
