//! The rules for `name`, and those that an upload adds.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Check;
use crate::model::Opened;
use crate::model::RuleId;

/// A name as the reference validator compares it.
pub(super) fn normal(name: &str) -> String {
    name.trim().nfkc().collect()
}

/// What is wrong with the letters of a normalised name.
pub(super) fn flaws(name: &str, ascii_only: bool) -> Vec<String> {
    let is_allowed = |letter: char| {
        letter == '-'
            || letter.is_alphanumeric()
                && !is_combining_mark(letter)
                && (letter.is_ascii() || !ascii_only)
    };
    let stray = name.chars().find(|&letter| !is_allowed(letter));
    let flaws = [
        (name != name.to_lowercase()).then(|| "has capital letters".to_owned()),
        stray.map(|letter| {
            if letter == ' ' {
                "holds a space".to_owned()
            } else {
                format!("holds `{letter}`")
            }
        }),
        (name.starts_with('-') || name.ends_with('-'))
            .then(|| "starts or ends with a hyphen".to_owned()),
        name.contains("--")
            .then(|| "has two hyphens in a row".to_owned()),
    ];
    flaws.into_iter().flatten().collect()
}

impl Check<'_> {
    pub(super) fn name(&mut self, folder_name: Option<&str>) {
        self.tags("description");
        let Some(node) = self.front.root.get("name") else {
            return;
        };
        let Some(written) = node.text().filter(|name| !name.trim().is_empty()) else {
            return;
        };
        let name = normal(written);
        let flaws = flaws(
            if self.dialect.ascii_names {
                written.trim()
            } else {
                &name
            },
            self.dialect.ascii_names,
        );
        if !flaws.is_empty() {
            self.breach(
                RuleId::SpecNameFormat,
                node.range.clone(),
                format!("the name {}", flaws.join(" and ")),
            );
        }
        if let Some(folder) = folder_name.filter(|folder| normal(folder) != name) {
            let message = format!("the name `{written}` differs from the folder's, `{folder}`");
            self.breach(RuleId::SpecNameMismatch, node.range.clone(), message);
        }
        let lower = name.to_lowercase();
        for word in self
            .dialect
            .reserved_words
            .iter()
            .filter(|word| lower.contains(*word))
        {
            let message = format!(
                "the name holds `{word}`, which {} may not",
                self.dialect.title
            );
            self.breach(RuleId::SpecReservedWord, node.range.clone(), message);
        }
    }

    fn tags(&mut self, field: &str) {
        let Some(node) = self
            .front
            .root
            .get(field)
            .filter(|_| self.dialect.bans_tags)
        else {
            return;
        };
        let text = node.text().unwrap_or_default();
        let opens_tag =
            |rest: &str| rest.starts_with(|first: char| first.is_alphabetic() || first == '/');
        let before_last_close = text.rsplit_once('>').map_or("", |(before, _)| before);
        if before_last_close.split('<').skip(1).any(opens_tag) {
            let message = format!(
                "`{field}` holds an XML tag, which {} may not",
                self.dialect.title
            );
            self.breach(RuleId::SpecXmlTag, node.range.clone(), message);
        } else if text.contains(['<', '>']) {
            let message = format!(
                "`{field}` holds an angle bracket, which Anthropic's packaging script refuses"
            );
            self.advise(RuleId::SpecXmlTag, node.range.clone(), message);
        }
    }

    pub(super) fn size(&mut self, opened: &Opened) {
        let Some(most) = self.dialect.most_bytes else {
            return;
        };
        let texts = opened.documents.iter().map(|document| document.text.len());
        let bytes: usize = texts
            .chain(opened.binaries.iter().map(|file| file.bytes.len()))
            .sum();
        if bytes >= most {
            let (size, most) = (bytes / 1_000_000, most / 1_000_000);
            let message = format!(
                "the skill holds {size} MB; {} must stay below {most} MB",
                self.dialect.title
            );
            self.breach(RuleId::SpecTooLarge, self.line_at(0), message);
        }
    }
}
