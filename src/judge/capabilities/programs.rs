//! Tells a program that is run from the first word of a sentence, a setting or some output.
//!
//! This only decides what is listed. Every such line is judged as a command all the same.

use crate::model::{Basis, Behaviour, HOLE, Opened, program_name};
use crate::rules::Rules;
use crate::rules::lists::List;

/// The name of the program that `words` run, if it is worth listing.
pub fn name(
    words: &[String],
    behaviour: &Behaviour,
    opened: &Opened,
    rules: &Rules,
) -> Option<String> {
    let (word, arguments) = words.split_first()?;
    let name = program_name(word);
    let is_plausible = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && !name.ends_with('.')
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "-_.+".contains(letter));
    let is_capitalised = word.starts_with(char::is_uppercase) && !word.contains(['-', '/', '.']);
    let is_document = name
        .rsplit_once('.')
        .is_some_and(|(_, ending)| rules.lists().has(List::DocumentEndings, ending));
    let is_word = rules.lists().has(List::SentenceWords, &name)
        || rules.commands().named(&name).any(|row| row.basic);
    if !is_plausible || is_capitalised || is_document || is_word || word.contains("://") {
        return None;
    }
    let text = &opened.document(behaviour.span.document).text;
    let before = text
        .get(..behaviour.span.start as usize)
        .unwrap_or_default();
    let written = text.get(behaviour.span.range()).unwrap_or_default();
    let line = Line {
        word,
        arguments,
        before,
        written,
        rules,
    };
    let is_command = match behaviour.basis {
        Basis::Code => !line.is_setting() && (rules.is_program(&name) || !is_function(word, text)),
        _ if line.is_setting() => false,
        _ if rules.is_program(&name) && !rules.lists().has(List::PlainWordPrograms, &name) => {
            !line.is_sentence()
        }
        Basis::Documentation => {
            line.starts_command() && !line.is_sentence() && !line.is_identifier()
        }
        Basis::Guess => {
            line.starts_command()
                && (line.has_option()
                    || line.names_script()
                    || before.ends_with("$ ")
                    || rules.is_program(&name) && !line.is_sentence())
        }
    };
    is_command.then(|| name.into())
}

struct Line<'l> {
    word: &'l str,
    arguments: &'l [String],
    /// The document up to the command.
    before: &'l str,
    written: &'l str,
    rules: &'l Rules,
}

impl Line<'_> {
    /// `name = value`, `name {` or `name -> meaning`, or a slash command of the agent's.
    fn is_setting(&self) -> bool {
        let is_mark = |first: &String| {
            [
                "=", "==", "!=", "+=", ":", "{", "->", "→", "—", "-", "+", "*", "/",
            ]
            .contains(&first.as_str())
        };
        let takes_marks = self.rules.is_program(&program_name(self.word));
        (self.arguments.first().is_some_and(is_mark) && (!takes_marks || self.arguments[0] == "="))
            || self
                .word
                .strip_prefix('/')
                .is_some_and(|name| !name.contains('/'))
    }

    fn has_option(&self) -> bool {
        let is_option = |word: &String| {
            word.starts_with('-')
                && word
                    .trim_start_matches('-')
                    .starts_with(|first: char| first.is_ascii_alphabetic())
        };
        self.arguments.iter().take(4).any(is_option)
    }

    fn is_sentence(&self) -> bool {
        let is_closed = |last: &String| {
            last.strip_suffix([':', '.'])
                .is_some_and(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
        };
        let has_sentence_word = self
            .arguments
            .iter()
            .take(4)
            .any(|word| self.rules.lists().has(List::SentenceWords, word));
        !self.has_option() && (has_sentence_word || self.arguments.last().is_some_and(is_closed))
    }

    /// The name of an agent's tool, a setting or a model, with nothing to show that it is a program's.
    fn is_identifier(&self) -> bool {
        let is_path = self.word.starts_with(['.', '/', '~']) || self.names_script();
        !is_path && (self.word.contains('/') || (self.word.contains('_') && !self.has_option()))
    }

    fn names_script(&self) -> bool {
        self.word.starts_with("./")
            || (self.word.contains(['/', HOLE])
                && [".sh", ".py", ".js", ".ps1"]
                    .iter()
                    .any(|ending| self.word.ends_with(ending)))
    }

    /// Not a remark in brackets, nor one of several alternatives with bars between them.
    fn starts_command(&self) -> bool {
        let is_remark =
            self.before.ends_with('(') && !self.before.ends_with("$(") && !self.has_option();
        let is_alternative = self.before.ends_with('|')
            || (self.before.ends_with("| ") && self.arguments.is_empty());
        // What is left of a line that could not be parsed, or a call in another language.
        let is_scrap = self.written.starts_with(['-', '[', '{', '%']) && !self.names_script();
        let is_call = self
            .written
            .strip_prefix(self.word)
            .is_some_and(|rest| rest.starts_with('('));
        let follows_word = self
            .before
            .trim_end_matches(' ')
            .ends_with(['%', '[', '/', '-', '.', ',', ':'])
            && !self.before.ends_with("\n% ");
        !is_remark && !is_alternative && !is_scrap && !is_call && !follows_word
    }
}

/// Whether a script defines a function of that name, further down than where it is called.
fn is_function(name: &str, script: &str) -> bool {
    const LARGEST_SEARCHED: usize = 128 << 10;
    let definitions = || {
        [
            format!("{name}()"),
            format!("{name} ()"),
            format!("function {name}"),
        ]
    };
    name.contains(['_', '-'])
        && script.len() <= LARGEST_SEARCHED
        && definitions().iter().any(|definition| {
            memchr::memmem::find(script.as_bytes(), definition.as_bytes()).is_some()
        })
}
