//! Excerpts, drawn by miette. It passes control characters through and cannot crop, so it is only
//! given text that is visible and fits.

use std::io;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_width::UnicodeWidthChar;

use super::screen::Screen;
use crate::model::{Excerpt, Location, Severity};
use crate::report::text::visible;

/// Columns of a long place that are kept from its end, where a pipeline has its point.
const TAIL: usize = 20;

fn width(text: &str) -> usize {
    text.chars().filter_map(char::width).sum()
}

/// The bytes taken by as many of `chars` as fit in `room` columns.
fn fitting(chars: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= room
    };
    chars.take_while(fits).map(char::len_utf8).sum()
}

fn keep_start(text: &str, room: usize) -> String {
    if width(text) <= room {
        text.to_owned()
    } else {
        format!(
            "{}…",
            &text[..fitting(text.chars(), room.saturating_sub(1))]
        )
    }
}

fn keep_end(text: &str, room: usize) -> String {
    let start = || text.len() - fitting(text.chars().rev(), room.saturating_sub(1));
    if width(text) <= room {
        text.to_owned()
    } else {
        format!("…{}", &text[start()..])
    }
}

fn keep_both_ends(text: &str, room: usize) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let tail = TAIL.min(room / 3);
    format!(
        "{}{}",
        &text[..fitting(text.chars(), room - tail)],
        keep_end(text, tail)
    )
}

/// The three parts of one line, visible and within `room` columns. The place comes before its context.
fn fit_line(before: &str, marked: &str, after: &str, room: usize) -> [String; 3] {
    let (before, after) = (visible(before), visible(after));
    let marked = keep_both_ends(
        &visible(marked),
        room - width(&before).min(1) - width(&after).min(1),
    );
    let spare = room.saturating_sub(width(&marked));
    let before = keep_end(&before, spare.saturating_sub(width(&after).min(spare / 2)));
    let after = keep_start(&after, spare.saturating_sub(width(&before)));
    [before, marked, after]
}

/// The excerpt as it is shown, and the bytes of its place.
fn fit(excerpt: &Excerpt, room: usize) -> (String, SourceSpan) {
    let lines: Vec<_> = excerpt.marked.split('\n').collect();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let further = lines[1..]
        .iter()
        .filter(|line| indent(line) < line.len())
        .map(|line| indent(line));
    let margin = further.fold(indent(&excerpt.before), usize::min);
    let (mut text, mut start, mut end) = (String::new(), 0, 0);
    for (index, line) in lines.iter().enumerate() {
        let (before, line) = if index == 0 {
            (&excerpt.before[margin..], *line)
        } else {
            ("", line.get(margin..).unwrap_or_default())
        };
        let after = if index + 1 == lines.len() {
            excerpt.after.as_str()
        } else {
            ""
        };
        let [before, marked, after] = fit_line(before, line, after, room);
        text += &before;
        if index == 0 {
            start = text.len();
        }
        text += &marked;
        end = text.len();
        text += &after;
        text.push('\n');
    }
    (text, (start..end).into())
}

/// A few lines that stand for a whole file.
struct Snippet {
    title: String,
    text: String,
    first_line: usize,
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (all, lines) = ((0..self.text.len()).into(), self.text.lines().count());
        let contents = MietteSpanContents::new_named(
            self.title.clone(),
            self.text.as_bytes(),
            all,
            self.first_line - 1,
            0,
            lines,
        );
        Ok(Box::new(contents))
    }
}

/// Draws the text at `location` under the title `path:line:column`.
pub fn draw(
    screen: &mut Screen,
    path: &str,
    location: &Location,
    severity: Severity,
) -> io::Result<()> {
    let Some(excerpt) = location
        .excerpt
        .as_ref()
        .filter(|excerpt| !excerpt.to_string().trim().is_empty())
    else {
        let line = if location.line > 1 {
            format!(":{}", location.line)
        } else {
            String::new()
        };
        return screen.line(&format!("   ─▶ {}{line}", visible(path)));
    };
    let arrows = if excerpt.marked.contains('\n') { 4 } else { 0 };
    let gutter = location.end_line.to_string().len() + 4 + arrows;
    let (text, place) = fit(excerpt, screen.options.width - gutter);
    let title = format!("{}:{}:{}", visible(path), location.line, location.column);
    let diagnostic = MietteDiagnostic::new("").with_label(LabeledSpan::underline(place));
    let report = miette::Report::new(diagnostic).with_source_code(Snippet {
        title,
        text,
        first_line: location.line as usize,
    });
    let mut theme = if screen.options.color {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    theme.styles.link = theme.styles.help;
    theme.styles.highlights = vec![match severity {
        Severity::Critical | Severity::High => theme.styles.error,
        Severity::Medium => theme.styles.warning,
        Severity::Low | Severity::Info => theme.styles.advice,
    }];
    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(theme).without_primary_span_start();
    handler
        .render_report(&mut drawn, report.as_ref())
        .map_err(io::Error::other)?;
    // The first line is miette's own heading, for which the finding's stands.
    drawn.lines().skip(1).try_for_each(|line| screen.line(line))
}

/// The place alone, on one line of `room` columns.
pub fn one_line(excerpt: &Excerpt, room: usize) -> String {
    let (first, after) = excerpt
        .marked
        .split_once('\n')
        .map_or((&*excerpt.marked, &*excerpt.after), |(first, _)| {
            (first, " …")
        });
    fit_line(excerpt.before.trim_start(), first, after, room).concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::report::Options;
    use crate::report::text::is_unprintable;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_excerpt_is_drawn_visibly_and_fits(
            before in "[a \t日\u{301}\u{1b}\u{202e}]{0,90}",
            marked in "[a \t\n日\u{301}\u{1b}\u{e0041}]{0,120}",
            after in "[a 日\u{9b}]{0,90}",
        ) {
            let end_line = 7 + marked.matches('\n').count() as u32;
            let excerpt = Some(Box::new(Excerpt { before, marked, after }));
            let location = Location { line: 7, end_line, excerpt, ..Location::file("a") };
            let mut out = Vec::new();
            draw(&mut Screen::new(&mut out, &Options::default()), "a", &location, Severity::High).unwrap();
            for line in String::from_utf8(out).unwrap().lines() {
                prop_assert!(width(line) <= 80 && !line.contains(is_unprintable), "{line:?}");
            }
        }
    }
}
