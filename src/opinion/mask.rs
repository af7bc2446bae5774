//! What is masked in text that leaves the machine. It is more than a report masks, which shows only a few lines.

use std::sync::LazyLock;

use regex::Regex;

use crate::rules::Rules;

/// A value under a secret's name, after `Bearer`, or as the password in an address.
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let assigned =
        r#"(?:key|token|secret|password|passwd|pwd|credentials?)["']?[ \t]*[:=][ \t]*["']?"#;
    let value = r"([0-9a-z_+/=.!#%^~-]{8,200})";
    Regex::new(&format!(
        r"(?i-u)(?:{assigned}|bearer[ \t]+){value}|://[0-9a-z_.%-]*:([0-9a-z_.%+=!~-]{{4,200}})@"
    ))
    .expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub struct Mask<'m> {
    pub rules: &'m Rules,
    /// The model's own key.
    pub secret: Option<&'m str>,
}

impl Mask<'_> {
    /// Each masked byte becomes one `*`, so that positions hold.
    pub fn apply(self, text: &str) -> String {
        let mut masked = self.rules.secrets().mask(&self.own(text)).into_owned();
        for found in NAMED.captures_iter(text) {
            // A name in code or a path is evidence, and no key.
            let is_key = |value: &regex::Match<'_>| {
                let text = value.as_str();
                text.contains(|letter: char| letter.is_ascii_digit())
                    && !text.starts_with(['~', '.', '/'])
            };
            if let Some(value) = found.get(1).filter(is_key).or(found.get(2)) {
                masked.replace_range(value.range(), &"*".repeat(value.len()));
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
