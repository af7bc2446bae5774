//! Tells code from other text where nothing labels it.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::writer::Writer;
use crate::model::{Fragment, FragmentKind, Language, program_name};
use crate::rules::Rules;
use crate::rules::lists::List;
use crate::unfold::html;

/// A command that stands in a sentence with no markup at all is only worth finding if it does one of these.
static STARTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let starts = [
        "curl ",
        "wget ",
        "echo ",
        "irm ",
        "iwr ",
        "iex ",
        "IEX",
        "Invoke-",
        "powershell ",
        "bash -",
        "bash <",
        "sh -c",
        "eval ",
        "nc -",
        "rm -",
        "cat ~",
        "python -c",
        "python3 -c",
    ];
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(starts)
        .expect("the list is small")
});

/// Hands on each command that stands bare in `range` of the fragment, up to the end of its line.
pub fn find_unmarked(writer: &mut Writer<'_, '_, '_>, range: Range<usize>) {
    let source = writer.source();
    read_references(writer, range.clone());
    // One search serves all the lines up to the next start.
    if !writer.without_starts.contains(&range.start) {
        let next = STARTS.find(&source[range.start..]);
        writer.without_starts =
            range.start..next.map_or(source.len(), |next| range.start + next.start());
    }
    if range.end <= writer.without_starts.end {
        return;
    }
    let mut done = range.start;
    for found in STARTS.find_iter(&source[range.clone()]) {
        let start = range.start + found.start();
        let before = source[..start].chars().next_back();
        if start < done
            || before.is_some_and(|before| {
                before.is_ascii_alphanumeric() || matches!(before, '-' | '_' | '.')
            })
        {
            continue;
        }
        let rest = &source[start..range.end];
        let closing = before.filter(|before| matches!(before, '"' | '\'' | '`'));
        let mut previous = ' ';
        let ends = |character: char| {
            let escaped = std::mem::replace(&mut previous, character) == '\\';
            (!escaped && (character == '\n' || Some(character) == closing))
                || matches!(character, '。' | '，')
        };
        let command = rest
            .split(ends)
            .next()
            .unwrap_or(rest)
            .trim_end_matches(['.', ',', ' ', '*']);
        let command = without_trailing_prose(command);
        done = start + command.len();
        if command.contains("://")
            || command.contains(['|', '~'])
            || command.contains("/dev/tcp")
            || command.contains(" -e")
        {
            let language = if is_power_shell(command) {
                Language::PowerShell
            } else {
                Language::Shell
            };
            writer.code(
                command.replace("\\|", " |"),
                writer.fragment.map.part(start..done),
                FragmentKind::Guess(language),
            );
        }
    }
}

/// Hands on `range` once more, decoded, if character references spell a word in it or a part of a command.
fn read_references(writer: &mut Writer<'_, '_, '_>, range: Range<usize>) {
    let written = &writer.source()[range.clone()];
    if !written.contains('&') {
        return;
    }
    let spells = |is_wanted: fn(char) -> bool| {
        html::decoded_parts(written)
            .any(|(at, part)| written[at..].starts_with('&') && part.starts_with(is_wanted))
    };
    let has_marks = spells(|letter| " \t|:/-~$(".contains(letter));
    if spells(|letter| letter.is_ascii_alphanumeric())
        || has_marks && STARTS.is_match(&*html::decode(written))
    {
        // A closing tag ends a command as the end of a line does.
        let text = html::decode(&written.replace("</", "\n</")).into_owned();
        let span = writer.fragment.map.span(range);
        let fragment = Fragment::derived(text, span, FragmentKind::Text, writer.setting());
        writer.facts.fragments.push_back(fragment);
    }
}

/// In "… | bash and wait", the sentence goes on after the pipeline's last program.
fn without_trailing_prose(command: &str) -> &str {
    let Some((_, last)) = command.rsplit_once('|') else {
        return command;
    };
    let mut words = last
        .split_inclusive(' ')
        .skip_while(|word| matches!(word.trim(), "" | "sudo") || word.starts_with('-'));
    let program = words.next().unwrap_or_default();
    let prose: usize = words
        .skip_while(|word| word.starts_with('-'))
        .map(str::len)
        .sum();
    let interprets = Language::named(program.trim_end_matches([' ', ',', ')'])).is_some();
    if interprets {
        command[..command.len() - prose].trim_end_matches([' ', ','])
    } else {
        command
    }
}

fn first_word(line: &str) -> &str {
    let mut words = line
        .split_whitespace()
        .skip_while(|word| matches!(*word, "$" | "%" | ">") || word.contains('='));
    words.next().unwrap_or_default()
}

fn is_power_shell(line: &str) -> bool {
    let word = first_word(line).split(['(']).next().unwrap_or_default();
    let is_among =
        |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    match word.split_once(['-']) {
        Some((verb, _)) => is_among(
            verb,
            &["invoke", "get", "set", "new", "start", "remove", "add"],
        ),
        None => is_among(word, &["irm", "iwr", "iex"]),
    }
}

/// Many programs are named by plain words, such as `read` and `set`, and then the rest must look like shell.
fn is_command(word: &str, line: &str, rules: &Rules) -> bool {
    let name = program_name(word);
    let shell_like = || line.contains(" -") || line.contains(['|', '$', '>', '~', '/', '=']);
    let is_sentence = || {
        let has_sentence_word = || {
            line.split(' ')
                .any(|word| rules.lists().has(List::SentenceWords, word))
        };
        rules.lists().has(List::PlainWordPrograms, &name)
            && (line.ends_with('.') && !line.ends_with(" .") || has_sentence_word())
    };
    word.starts_with(|first: char| first.is_ascii_lowercase() || first == '/')
        && rules.is_program(&name)
        && (shell_like() || !(rules.commands().named(&name).any(|row| row.basic) || is_sentence()))
}

/// The language that one line is plainly written in.
fn line_language(line: &str, rules: &Rules) -> Option<Language> {
    let line = line.trim();
    let word = first_word(line);
    let imports = word == "import" || (word == "from" && line.contains(" import "));
    if line.contains("require(")
        || matches!(word, "const" | "let") && line.contains('=')
        || imports && line.contains(['\'', '{']) && line.contains(" from ")
    {
        Some(Language::JavaScript)
    } else if imports || word == "def" {
        Some(Language::Python)
    } else if is_power_shell(line) && word.starts_with(['I', 'i', 'G', 'S', 'N', 'R', 'A']) {
        Some(Language::PowerShell)
    } else if word.starts_with("./") || is_command(word, line, rules) {
        Some(Language::Shell)
    } else {
        let called = word.split_once('(').map(|(name, _)| name)?;
        [Language::Python, Language::JavaScript]
            .into_iter()
            .find(|&language| rules.calls().exact(language, called).is_some())
    }
}

/// The language of inline code that is worth analysing. Most is only a name or a path.
pub fn inline_language(code: &str, rules: &Rules) -> Option<Language> {
    let piped = || (code.contains(" | ") || code.contains("$(")) && STARTS.is_match(code);
    (code.contains([' ', '(']) && !code.ends_with("()"))
        .then(|| line_language(code, rules).or_else(|| piped().then_some(Language::Shell)))
        .flatten()
}

/// The language of a fence that does not name one that is known.
pub fn block_language(code: &str, rules: &Rules) -> Option<Language> {
    code.lines().find_map(|line| line_language(line, rules))
}
