//! Backslash escapes, as string literals, `printf` and `echo -e` all read them.

use std::borrow::Cow;

/// `text` with each escape replaced by its character. `\xNN` gives the character of that number.
pub fn backslash_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let digits = |skip: usize, most: usize, radix: u32| {
            let count = after[skip..]
                .chars()
                .take(most)
                .take_while(|digit| digit.is_digit(radix))
                .count();
            let code = u32::from_str_radix(&after[skip..skip + count], radix).ok()?;
            Some((Some(char::from_u32(code)?), skip + count))
        };
        let escape = match after.chars().next() {
            Some('\n') => Some((None, 1)),
            Some('n') => Some((Some('\n'), 1)),
            Some('t') => Some((Some('\t'), 1)),
            Some('r') => Some((Some('\r'), 1)),
            Some(same @ ('\\' | '\'' | '"' | '`' | '$' | '/')) => Some((Some(same), 1)),
            Some('x') => digits(1, 2, 16),
            Some('u') if after.starts_with("u{") => digits(2, 6, 16)
                .map(|(code, used)| (code, used + usize::from(after[used..].starts_with('}')))),
            Some('u') => digits(1, 4, 16),
            Some('U') => digits(1, 8, 16).filter(|(_, used)| *used == 9),
            Some('0'..='7') => digits(0, 3, 8),
            _ => None,
        };
        let (character, used) = escape.unwrap_or((Some('\\'), 0));
        plain.extend(character);
        rest = &after[used..];
    }
    (plain + rest).into()
}

#[test]
fn escapes_become_their_characters_and_others_stay() {
    assert_eq!(
        backslash_escapes(r"\x63\165\u0072\u{6c}\n\d\\"),
        "curl\n\\d\\"
    );
}
