//! Keeps a skill's text as text: nothing in it may act on a terminal, a CI runner or a reader's eye.

use std::borrow::Cow;
use std::fmt::Write;

use crate::model::is_invisible;

/// Whether `c` controls a terminal, breaks a line, reorders text or shows as nothing.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || is_invisible(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{2800}')
}

/// `text` on one line, with invisible characters spelt out and CI commands broken.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return defused(text);
    }
    let mut shown = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            '\n' => shown.push_str("\\n"),
            // One selector after a symbol only makes it an emoji.
            '\u{FE0F}'
                if !previous.is_ascii()
                    && !previous.is_alphanumeric()
                    && !is_unprintable(previous) => {}
            c if is_unprintable(c) => drop(write!(shown, "\\u{{{:x}}}", c as u32)),
            c => shown.push(c),
        }
        previous = c;
    }
    defused(&shown).into_owned().into()
}

/// `line` without what a CI runner obeys: `::` at its start, and `##[` or `##vso[` anywhere.
pub fn defused(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    if line.contains("##") {
        line = line
            .replace("##[", "##\\[")
            .replace("##vso[", "##vso\\[")
            .into();
    }
    if line.trim_start().starts_with("::") {
        line = line.replacen("::", "\\::", 1).into();
    }
    line
}

/// `text` as a Markdown code span, the one place where GitHub makes no link, mention or tag of anything.
pub fn code(text: &str) -> String {
    let text = visible(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// `1 skill`, `2 skills`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    #[test]
    fn what_could_act_is_spelt_out() {
        assert_eq!(
            visible("a\x1b[2J\u{202e}\u{e0041}\nb"),
            r"a\u{1b}[2J\u{202e}\u{e0041}\nb"
        );
        assert_eq!(
            visible("  ::error::x ###[group]"),
            r"  \::error::x ###\[group]"
        );
        assert_eq!(visible("⚠\u{fe0f} naïve 日本"), "⚠ naïve 日本");
        assert_eq!(visible("⚠\u{fe0f}\u{fe0f}"), r"⚠\u{fe0f}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn nothing_leaves_a_code_span(text in "[`\\\\|<>a\\[\\]()*#: \n\u{202e}]{0,24}") {
            let markdown = format!("x {} y", code(&text));
            let events: Vec<_> = Parser::new_ext(&markdown, Options::all()).collect();
            prop_assert!(matches!(events[..], [_, Event::Text(_), Event::Code(_), Event::Text(_), _]), "{events:?}");
        }
    }
}
