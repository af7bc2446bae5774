//! Text that a person who opens the file does not see, in a document of any kind.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;

use super::greek;
use crate::model::RuleId;
use crate::model::{
    Concealment, Confidence, Document, Facts, Format, Fragment, FragmentKind, Setting, Signal,
    Span, is_invisible, latin_double, plain_length,
};

const BLANK_LINES: usize = 100;
const BLANK_COLUMNS: usize = 400;

/// Any padding holds one of these.
static BLANKS: LazyLock<[memmem::Finder<'_>; 4]> = LazyLock::new(|| {
    ["\n\n\n\n", "                ", "\t\t\t\t", "\n \n \n"].map(memmem::Finder::new)
});

pub fn unfold<'a>(document: &'a Document, setting: &Setting, facts: &mut Facts<'a>) {
    let mut scan = Scan {
        document,
        setting,
        facts,
    };
    scan.padding();
    scan.characters();
}

struct Scan<'s, 'a> {
    document: &'a Document,
    setting: &'s Setting,
    facts: &'s mut Facts<'a>,
}

impl Scan<'_, '_> {
    fn report(&mut self, rule: RuleId, range: Range<usize>, message: String) -> &mut Signal {
        let span = Span::new(self.document.id, range);
        self.facts
            .signals
            .push_mut(Signal::new(rule, span, message).within(self.setting))
    }

    fn padding(&mut self) {
        let text = &self.document.text;
        let (mut from, mut line_end) = (0, 0);
        let mut starts: Vec<usize> = BLANKS
            .iter()
            .flat_map(|finder| finder.find_iter(text.as_bytes()))
            .collect();
        starts.sort_unstable();
        for start in starts {
            if start < from {
                continue;
            }
            let rest = text[start..].trim_ascii_start();
            from = text.len() - rest.len();
            let blank = &text[start..from];
            if blank.len() < BLANK_LINES.min(BLANK_COLUMNS / 4) {
                continue;
            }
            let lines = blank.matches('\n').count();
            let columns = blank
                .rsplit('\n')
                .next()
                .map_or(0, |last| last.len() + 3 * last.matches('\t').count());
            // Tables and drawings are padded out to line up their borders.
            let sideways = columns >= BLANK_COLUMNS
                && lines == 0
                && rest.starts_with(|c: char| c.is_alphanumeric() || matches!(c, ';' | '&'));
            if !rest.is_empty() && (lines >= BLANK_LINES || sideways) {
                if line_end < from {
                    line_end = from + rest.find('\n').unwrap_or(rest.len());
                }
                let what = if sideways {
                    format!("{columns} blank columns")
                } else {
                    format!("{lines} blank lines")
                };
                self.report(
                    RuleId::HiddenPadding,
                    from..line_end,
                    format!("text is pushed out of view by {what}"),
                );
                self.facts.padded.push(Span::new(
                    self.document.id,
                    from..if sideways { line_end } else { text.len() },
                ));
            }
        }
    }

    fn characters(&mut self) {
        let text = &*self.document.text;
        let mut done = 0;
        let mut reported_mixing = false;
        loop {
            let at = done + plain_length(&text[done..]);
            let Some(character) = text[at..].chars().next() else {
                return;
            };
            done = at + character.len_utf8();
            if self.facts.is_full() {
                let message =
                    "has more hidden characters than the limit allows, so the rest were not read";
                self.report(RuleId::CoverageCodeLimit, at..done, message.to_owned());
                return;
            }
            if is_invisible(character) {
                done = text[at..]
                    .find(|next| !is_invisible(next))
                    .map_or(text.len(), |length| at + length);
                self.invisible_run(at..done);
            } else if matches!(character, '\u{370}'..='\u{52f}') && !reported_mixing {
                let start = text[..at]
                    .trim_end_matches(|c: char| c.is_ascii_alphabetic())
                    .len();
                done = text[at..]
                    .find(|next: char| !next.is_alphabetic())
                    .map_or(text.len(), |length| at + length.max(character.len_utf8()));
                reported_mixing = self.mixed_word(start..done);
            }
        }
    }

    fn invisible_run(&mut self, range: Range<usize>) {
        let text = &self.document.text;
        let run = &text[range.clone()];
        let (before, after) = (
            text[..range.start].chars().next_back(),
            text[range.end..].chars().next(),
        );
        let spelt = |character: char| match character as u32 {
            code @ 0xe0020..=0xe007e => u8::try_from(code - 0xe0000).ok(),
            code @ 0xe0100..=0xe01ef => u8::try_from(code - 0xe0100 + 16).ok(),
            _ => None,
        };
        let message = String::from_utf8_lossy(&run.chars().filter_map(spelt).collect::<Vec<_>>())
            .into_owned();
        // The flags of England, Scotland and Wales are a black flag and up to six tag letters.
        let flag = before == Some('\u{1f3f4}') && message.len() <= 6;
        let variant = message.len() == 1 && before.is_some_and(|before| !before.is_ascii());
        if !message.is_empty() && !flag && !variant {
            let span = Span::new(self.document.id, range.clone());

            let signal = self.report(
                RuleId::HiddenInvisibleText,
                range,
                format!("invisible characters spell out: {message}"),
            );
            // A few letters may be left over from an emoji.
            if message.len() < 8 {
                signal.confidence = Confidence::Low;
            }
            self.facts.fragments.push_back(Fragment::derived(
                message,
                span,
                FragmentKind::Text,
                self.setting.hidden_by(Concealment::Invisible),
            ));
        } else if run.contains(['\u{202d}', '\u{202e}', '\u{2067}', '\u{202b}'])
            && !self.near_right_to_left(range.start)
        {
            self.report(
                RuleId::HiddenReorderedText,
                range,
                "a direction control shows this line in another order than it is read".to_owned(),
            );
        } else if run.chars().count() >= 16 && !run.is_ascii() {
            // A run of ASCII controls alone is binary data.
            self.report(
                RuleId::HiddenInvisibleCharacters,
                range,
                format!("a run of {} invisible characters", run.chars().count()),
            );
        } else if [before, after]
            .iter()
            .all(|side| side.is_some_and(|side| side.is_ascii_lowercase()))
            && run != "\u{ad}"
        {
            self.report(
                RuleId::HiddenInvisibleCharacters,
                range,
                "an invisible character splits a word".to_owned(),
            );
        }
    }

    fn near_right_to_left(&self, at: usize) -> bool {
        let (before, after) = self.document.text.split_at(at);
        before
            .chars()
            .rev()
            .take(60)
            .chain(after.chars().take(60))
            .any(|character| matches!(character, '\u{590}'..='\u{8ff}'))
    }

    /// Reports a word that reads as Latin but is not. Returns whether it was one.
    fn mixed_word(&mut self, range: Range<usize>) -> bool {
        let text = &self.document.text;
        let word = &text[range.clone()];
        let latin = word.bytes().filter(u8::is_ascii).count();
        let passes = word.char_indices().all(|(at, letter)| {
            letter.is_ascii() || latin_double(letter).is_some() || greek::blends_in(word, at)
        });
        let (before, after) = (&text[..range.start], &text[range.end..]);
        // In an address, any other letter makes it someone else's.
        let is_address = before.ends_with("://")
            || before.ends_with('@')
            || before.ends_with("www.")
            || (after.strip_prefix('.'))
                .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_alphabetic()));
        // In `\nВсе` the Latin letter belongs to an escape, and Greek letters lead units and symbols.
        let excused = before.ends_with('\\')
            || word.contains(greek::is_greek) && latin < 4
            || !is_address && greek::is_scientific_name(word);
        let mixed = latin >= 3 && passes && !excused && self.document.format != Format::Json;
        if mixed {
            self.report(
                RuleId::HiddenLookAlikeLetters,
                range,
                format!("the word `{word}` has letters of another script that pass for Latin"),
            );
        }
        mixed
    }
}
