//! What only an author needs to hear: a weak description, a costly body, a link to nothing.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};

use super::Check;
use crate::model::Opened;
use crate::model::RuleId;
use crate::rules::Rules;
use crate::rules::paths::{is_outside, normalise};

const FEWEST_TOPIC_WORDS: usize = 3;
const MOST_LINES: usize = 500;
const MOST_TOKENS: usize = 5000;

/// The distinct words of a description that say what it is for, in lower case. Scripts without spaces
/// give each pair of neighbouring characters.
pub fn topic_words(description: &str, rules: &Rules) -> BTreeSet<String> {
    let is_unspaced =
        |letter: char| matches!(letter, '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{9fff}');
    let mut words = BTreeSet::new();
    let letters: Vec<char> = description
        .chars()
        .take(4096)
        .flat_map(char::to_lowercase)
        .collect();
    let runs = letters.split(|letter| !letter.is_alphanumeric());
    for run in runs.flat_map(|run| run.chunk_by(|&a, &b| is_unspaced(a) == is_unspaced(b))) {
        if is_unspaced(run[0]) {
            words.extend(run.windows(2).map(String::from_iter));
        } else {
            words.extend(
                Some(String::from_iter(run)).filter(|word| !rules.dialects().is_filler(word)),
            );
        }
    }
    words
}

/// About four characters a token in ASCII, and one in other scripts.
fn estimated_tokens(text: &str) -> usize {
    let ascii = text.bytes().filter(u8::is_ascii).count();
    ascii / 4 + (text.chars().count() - ascii)
}

impl Check<'_> {
    pub(super) fn description(&mut self) {
        let Some(node) = self.front.root.get("description") else {
            return;
        };
        let Some(text) = node.text().filter(|text| !text.trim().is_empty()) else {
            return;
        };
        let listing = format!(
            "{text} {}",
            self.front.text("when_to_use").unwrap_or_default()
        );
        if topic_words(&listing, self.rules).len() < FEWEST_TOPIC_WORDS {
            let message =
                "the description says too little for an agent to know when to use the skill";
            self.advise(RuleId::SpecVagueDescription, node.range.clone(), message);
        }
    }

    pub(super) fn body(&mut self) {
        let text = &self.document.text;
        let (lines, tokens) = (
            text.lines().count(),
            estimated_tokens(&text[self.front.body_start..]),
        );
        if lines > MOST_LINES || tokens > MOST_TOKENS {
            let message = format!(
                "the file has {lines} lines and costs about {} tokens each time that it is used; \
                 the advice is at most {MOST_LINES} lines and {MOST_TOKENS} tokens",
                tokens.next_multiple_of(100)
            );
            let start = text.len() - text[self.front.body_start..].trim_start().len();
            self.advise(RuleId::SpecLongBody, self.line_at(start), message);
        }
    }

    pub(super) fn links(&mut self, opened: &Opened) {
        let start = self.front.body_start;
        let body = &self.document.text[start..];
        if !body.contains("](") && !body.contains("]:") {
            return;
        }
        let mut bundled = None;
        for (event, range) in Parser::new(body).into_offset_iter() {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let Some(path) = bundled_path(&dest_url) else {
                continue;
            };
            let bundled = bundled.get_or_insert_with(|| Bundled::of(opened));
            let message = match bundled.spelling(&path) {
                Some(real) if real == path => continue,
                Some(real) => format!("the link leads to `{path}`, but the file is `{real}`"),
                None => format!("the link leads to `{path}`, which the skill does not hold"),
            };
            self.breach(
                RuleId::SpecBrokenLink,
                start + range.start..start + range.end,
                message,
            );
        }
    }
}

/// The file inside the skill that a link names, unless it is an address or a blank to fill in.
fn bundled_path(link: &str) -> Option<String> {
    let roots = ["{baseDir}/", "${CLAUDE_SKILL_DIR}/"];
    let link = roots
        .iter()
        .find_map(|root| link.strip_prefix(root))
        .unwrap_or(link);
    let link = percent_decode_str(link.split(['#', '?']).next()?).decode_utf8_lossy();
    let is_blank = link.contains(['<', '{', '[', '$', '*', '…']) || link.contains("...");
    let is_address = link.contains([':', '@']) || link.starts_with("www.");
    let path = normalise(&link);
    let names_file = link.contains(['.', '/']) && !path.is_empty();
    (names_file && !is_blank && !is_address && !is_outside(&path)).then_some(path)
}

/// The skill's files and folders, sorted without regard to case.
struct Bundled<'a>(Vec<(String, &'a str)>);

impl<'a> Bundled<'a> {
    fn of(opened: &'a Opened) -> Self {
        let files = (opened.documents.iter().map(|document| &document.path))
            .chain(opened.binaries.iter().map(|file| &file.path))
            .chain(opened.obstacles.iter().map(|obstacle| &obstacle.path))
            .map(|path| path.split("!/").next().unwrap_or(path));
        let folders = files
            .clone()
            .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
        let paths: BTreeSet<&str> = files.chain(folders).collect();
        let mut paths: Vec<_> = paths
            .into_iter()
            .map(|path| (path.to_lowercase(), path))
            .collect();
        paths.sort();
        Self(paths)
    }

    /// How the skill spells `path`.
    fn spelling(&self, path: &str) -> Option<&'a str> {
        let lower = path.to_lowercase();
        let alike = self.0[self.0.partition_point(|(known, _)| *known < lower)..].iter();
        alike
            .take_while(|(known, _)| *known == lower)
            .map(|(_, real)| *real)
            .min_by_key(|real| *real != path)
    }
}
