//! Python source as the tokens that constants are made of.

pub(super) enum Token<'a> {
    /// A literal, unescaped.
    Text {
        text: String,
        has_fields: bool,
    },
    Number(i64),
    Mark(&'a str),
    /// A name, a keyword or a number that is not whole.
    Other,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Inside brackets, a line's end does not end the statement.
    open: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            rest: source,
            open: 0,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> Token<'a> {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let word = self.take(end.unwrap_or(self.rest.len()));
        let is_prefix = word.len() <= 2 && word.chars().all(|c| "bfrtuBFRTU".contains(c));
        let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
        match quotes.find(|quote| is_prefix && self.rest.starts_with(quote)) {
            Some(quote) => {
                let mut text = String::new();
                self.rest = literal(&self.rest[quote.len()..], quote, word, &mut text);
                let has_fields = word.contains(['f', 'F', 't', 'T']);
                Token::Text { text, has_fields }
            }
            None => number(word).map_or(Token::Other, Token::Number),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let first = self.rest.chars().next()?;
            match first {
                '#' => _ = self.take(self.rest.find('\n').unwrap_or(self.rest.len())),
                '\\' if self.rest.starts_with("\\\n") => _ = self.take(2),
                ' ' | '\t' | '\r' => _ = self.take(1),
                '\n' if self.open > 0 => _ = self.take(1),
                _ if first.is_alphanumeric() || "_'\"".contains(first) => return Some(self.word()),
                _ => {
                    self.open += usize::from("([{".contains(first));
                    self.open = self.open.saturating_sub(")]}".contains(first).into());
                    let is_double = "*/<".contains(first) && self.rest[1..].starts_with(first);
                    let length = first.len_utf8() + usize::from(is_double);
                    return Some(Token::Mark(self.take(length)));
                }
            }
        }
    }
}

fn number(word: &str) -> Option<i64> {
    word.starts_with(|c: char| c.is_ascii_digit())
        .then_some(())?;
    let word = word.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = [(16, "0x"), (8, "0o"), (2, "0b"), (10, "")]
        .into_iter()
        .find_map(|(radix, prefix)| Some((radix, word.strip_prefix(prefix)?)))?;
    i64::from_str_radix(digits, radix).ok()
}

/// Adds the literal that `text` starts inside of, and gives what follows it.
fn literal<'a>(text: &'a str, quote: &str, prefix: &str, into: &mut String) -> &'a str {
    let (is_raw, is_bytes) = (prefix.contains(['r', 'R']), prefix.contains(['b', 'B']));
    let mut rest = text.chars();
    while !rest.as_str().starts_with(quote) {
        let (skipped, radix, digits) = match (rest.next(), rest.as_str().as_bytes().first()) {
            (None, _) => return "",
            (Some('\\'), _) if is_raw => {
                into.push('\\');
                into.extend(rest.next());
                continue;
            }
            (Some('\\'), Some(b'0'..=b'7')) => (0, 8, 3),
            (Some('\\'), Some(b'x')) => (1, 16, 2),
            (Some('\\'), Some(b'u')) if !is_bytes => (1, 16, 4),
            (Some('\\'), Some(b'U')) if !is_bytes => (1, 16, 8),
            (Some('\\'), _) => {
                match rest.next() {
                    None | Some('\n') => {}
                    Some('a' | 'b' | 'f' | 'n' | 'r' | 't' | 'v') => into.push(' '),
                    // What is no escape stays as it is written.
                    Some(other) => into.extend(['\\', other]),
                }
                continue;
            }
            (Some(plain), _) => {
                into.push(plain);
                continue;
            }
        };
        let number = &rest.as_str()[skipped..];
        let (number, after) = number.split_at(
            number
                .chars()
                .take(digits)
                .take_while(|c| c.is_digit(radix))
                .count(),
        );
        into.push(
            u32::from_str_radix(number, radix)
                .ok()
                .and_then(char::from_u32)
                .unwrap_or(' '),
        );
        rest = after.chars();
    }
    &rest.as_str()[quote.len()..]
}
