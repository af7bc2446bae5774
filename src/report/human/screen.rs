//! Lines of a fixed width, in colour or not. Every line of the human report passes through here.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use crate::model::{Severity, Verdict};
use crate::report::Options;
use crate::report::text::{defused, visible};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn of_severity(severity: Severity) -> Style {
    match severity {
        Severity::Critical | Severity::High => RED,
        Severity::Medium => YELLOW,
        Severity::Low | Severity::Info => CYAN.bold(),
    }
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Block => RED,
        Verdict::Review => YELLOW,
        Verdict::Pass => GREEN,
    }
}

pub struct Screen<'a> {
    out: &'a mut dyn Write,
    pub options: Options,
}

impl<'a> Screen<'a> {
    pub fn new(out: &'a mut dyn Write, options: &Options) -> Self {
        Self {
            out,
            options: Options {
                width: options.width.clamp(40, 120),
                ..*options
            },
        }
    }

    pub fn paint(&self, style: Style, text: &str) -> String {
        if self.options.color && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    pub fn fits(&self, line: &str) -> bool {
        display_width(line) <= self.options.width
    }

    /// Writes a line whose parts are already visible. Joining or wrapping them can still form a command.
    pub fn line(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "{}", defused(line.trim_end()))
    }

    /// Writes `lead`, then any `text`, made visible and wrapped to hang under its own start.
    pub fn hang(&mut self, lead: &str, style: Style, text: &str) -> io::Result<()> {
        self.wrap(lead, display_width(lead), style, text)
    }

    /// Like [`Screen::hang`], with further lines indented by `indent` columns.
    pub fn wrap(&mut self, lead: &str, indent: usize, style: Style, text: &str) -> io::Result<()> {
        let (first, rest) = (" ".repeat(display_width(lead)), " ".repeat(indent));
        let layout = textwrap::Options::new(self.options.width)
            .initial_indent(&first)
            .subsequent_indent(&rest)
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(&visible(text), layout).iter().enumerate() {
            let (lead, margin) = if index == 0 {
                (lead, first.len())
            } else {
                (rest.as_str(), indent)
            };
            self.line(&format!(
                "{lead}{}",
                self.paint(style, line.get(margin..).unwrap_or_default())
            ))?;
        }
        Ok(())
    }

    /// Writes `text` after a label, in the column of a skill's facts.
    pub fn row(&mut self, label: &str, style: Style, text: &str) -> io::Result<()> {
        self.hang(
            &format!("  {} ", self.paint(style, &format!("{label:<13}"))),
            PLAIN,
            text,
        )
    }

    /// Writes a row for each item up to `most`, unless the report is verbose.
    pub fn rows(
        &mut self,
        label: &str,
        style: Style,
        most: usize,
        mut items: impl Iterator<Item = String>,
    ) -> io::Result<()> {
        let most = if self.options.verbose {
            usize::MAX
        } else {
            most
        };
        for (index, item) in items.by_ref().take(most).enumerate() {
            self.row(if index == 0 { label } else { "" }, style, &item)?;
        }
        match items.count() {
            0 => Ok(()),
            rest => self.row("", style, &format!("and {rest} more")),
        }
    }
}

/// A rule's own words, without the line breaks of its file.
pub fn paragraph(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
