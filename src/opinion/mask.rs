//! What is masked in text that leaves the machine. It is more than a report masks, which shows only a few lines.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::rules::Rules;

/// How far after a secret's name its value is looked for, in bytes and at most on the next line.
const REACH: usize = 120;
/// Anything longer is a payload, and evidence.
const LONGEST_KEY: usize = 200;

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?i-u){pattern}")).expect("the pattern is valid")
}

static NAME: LazyLock<Regex> =
    LazyLock::new(|| regex("key|token|secret|pass|pwd|credential|auth|bearer|cookie| -u "));
/// Under a secret's name, after a scheme of authorisation, or as the password in an address.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let assigned =
        r#"(?:key|token|secret|pass|password|passwd|pwd|credentials?)["']?[ \t]*[:=][ \t]*["']?"#;
    let value = r"([0-9a-z_+/=.!#%^~-]{8,200})";
    regex(&format!(
        r"(?:{assigned}|bearer[ \t]+|authorization: basic ){value}|://[0-9a-z_.%-]*:([0-9a-z_.%+=!~-]{{4,200}})@"
    ))
});
static WORD: LazyLock<Regex> = LazyLock::new(|| regex("[0-9a-z_+=-]{12,}"));
static ENCODED: LazyLock<Regex> = LazyLock::new(|| regex(r"[0-9a-z_+/=%\\-]{16,}"));

#[derive(Clone, Copy)]
pub struct Mask<'m> {
    pub rules: &'m Rules,
    /// The model's own key.
    pub secret: Option<&'m str>,
}

/// Each byte becomes one `*`, so that positions hold.
fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &"*".repeat(range.len()));
}

/// Names such as `b64decode` or `id_ed25519` switch between letters and digits less often.
fn looks_random(word: &str) -> bool {
    let switches = word
        .as_bytes()
        .windows(2)
        .filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    word.len() <= LONGEST_KEY && switches.count() >= 3
}

impl Mask<'_> {
    pub fn apply(self, text: &str) -> String {
        let mut masked = self.rules.secrets().mask(&self.own(text)).into_owned();
        for found in VALUE.captures_iter(text) {
            // A name in code or a path is evidence, and no key.
            let is_key = |value: &regex::Match<'_>| {
                let (text, is_called) =
                    (value.as_str(), text[value.end()..].starts_with(['(', '[']));
                text.contains(|letter: char| letter.is_ascii_digit())
                    && !text.starts_with(['~', '.', '/'])
                    && !is_called
            };
            if let Some(value) = found.get(1).filter(is_key).or(found.get(2)) {
                blank(&mut masked, value.range());
            }
        }
        for word in WORD
            .find_iter(text)
            .filter(|word| looks_random(word.as_str()))
        {
            let before =
                &text[text.floor_char_boundary(word.start().saturating_sub(REACH))..word.start()];
            if before.rsplit('\n').take(2).any(|line| NAME.is_match(line)) {
                blank(&mut masked, word.range());
            }
        }
        masked
    }

    /// Only the model's own key.
    pub fn own(self, text: &str) -> String {
        match self.secret {
            Some(secret) => text.replace(secret, &"*".repeat(secret.len())),
            None => text.to_owned(),
        }
    }
}

/// Masks what is encoded in a `range` of `text` that decodes to a key.
pub fn encoded(text: &mut String, range: Range<usize>) {
    let found = ENCODED.find_iter(text.get(range.clone()).unwrap_or_default());
    for run in Vec::from_iter(found.map(|run| run.range())) {
        blank(text, range.start + run.start..range.start + run.end);
    }
}
