//! The lighter reading, for code that no grammar could read: its strings and command lines.
//!
//! The result calls three functions that only the `other` rows of the calls table define.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::builder::{Builder, call};
use super::escapes;
use crate::model::form::{Expr, Form};

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i-u){source}")).expect("the pattern is valid")
}

static STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`|(?:%x|\bqx)(?:\([^)\n]*\)|\{[^}\n]*\})"#)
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
        r"^[ \t]*(?:@|run |call |start )?((?:curl|wget|powershell|pwsh|certutil|bitsadmin|mshta|reg|schtasks|netsh|vssadmin|del|rd|rm|cmd|echo|bash|sh)(?:\.exe)? .*)",
    )
});

pub fn lower(builder: &Builder<'_>) -> Vec<Expr> {
    let starts_programs = STARTS_PROGRAMS.is_match(builder.text.as_bytes());
    let mut body = Vec::new();
    let mut offset = 0;
    for line in builder.text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        let mut hand = |function: &str, range: std::ops::Range<usize>, text: String| {
            let range = start + range.start..start + range.end;
            let callee = builder.over(range.clone(), Form::Import(format!("light.{function}").into()));
            body.push(
                builder.over(range.clone(), call(callee, [builder.over(range, Form::Text(text.into()))])),
            );
        };
        if let Some(mark) = ["//", "# ", "-- ", "REM ", "rem ", "::"]
            .iter()
            .find(|mark| line.trim_start().starts_with(**mark))
        {
            builder.remark(line.find(mark).map(|at| start + at..offset));
            continue;
        }
        if let Some(command) = COMMAND_LINE.captures(line.as_bytes()).and_then(|found| found.get(1)) {
            hand("shell", command.range(), line[command.range()].to_owned());
            continue;
        }
        let evaluates = EVALUATES.is_match(line.as_bytes());
        for found in STRING.find_iter(line.as_bytes()) {
            let quoted = &line[found.range()];
            let substitutes = !quoted.starts_with(['"', '\'']);
            let text = escapes::backslashes(
                &quoted[if quoted.starts_with(['"', '\'', '`']) { 1 } else { 3 }..quoted.len() - 1],
            );
            if text.starts_with("http") && text.contains("://") {
                hand(if evaluates { "fetch_and_run" } else { "address" }, found.range(), text);
            } else if (starts_programs || substitutes) && text.contains(' ') {
                hand("shell", found.range(), text);
            }
        }
    }
    body
}
