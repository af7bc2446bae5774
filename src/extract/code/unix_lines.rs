//! Makes the shell grammar end lines, words and here-documents where a Unix shell does. Every offset stays as it is.

/// A carriage return, a form feed and a vertical tab are letters to a shell, and white space to the grammar.
pub fn mask_false_spaces(source: &mut [u8]) {
    for at in 0..source.len() {
        match source[at..] {
            [b'\r', b'\n', ref next @ ..] if at > 0 && source[at - 1] == b'\\' => {
                // A shell dies at a line that starts with an operator, so only the joined reading is worth having.
                let joins = matches!(
                    next.iter().find(|byte| !matches!(byte, b' ' | b'\t')),
                    Some(b'|' | b'&')
                );
                source[at - 1..=at].copy_from_slice(if joins { b" \\" } else { b"  " });
            }
            // As the last letter of a line it could only spoil a command, and `#` would keep it from doing so.
            [b'\r', b'\n', ..] => source[at] = b' ',
            [b'\r' | b'\x0b' | b'\x0c', ..] => source[at] = b'_',
            _ => {}
        }
    }
}

/// The here-documents that end together with a substitution, as in `EOF)`.
#[derive(Default)]
pub struct EarlyEnds {
    pub count: usize,
    /// Whether one of them may stand in no substitution.
    pub is_doubtful: bool,
}

/// The grammar ends a here-document at any line that starts with its delimiter, and a shell only at the very word.
///
/// `text` is what `source` was made from, with its carriage returns.
pub fn mask_false_delimiters(source: &mut [u8], text: &str, ends_early: bool) -> EarlyEnds {
    let (mut early, mut opener) = (EarlyEnds::default(), "");
    if !text.contains("<<") {
        return early;
    }
    let (mut open, mut start): (Option<(&str, bool, bool)>, usize) = (None, 0);
    for line in text.split('\n') {
        match open {
            None => (open, opener) = (opening(line), line),
            Some((word, has_return, strips_tabs)) => {
                let bare = if strips_tabs {
                    line.trim_start_matches('\t')
                } else {
                    line
                };
                if bare.strip_prefix(word) == Some(if has_return { "\r" } else { "" }) {
                    open = None;
                } else if ends_early
                    && bare
                        .strip_prefix(word)
                        .is_some_and(|rest| rest.contains([')', '`']))
                {
                    early.count += 1;
                    early.is_doubtful |= !opens_in_substitution(opener);
                    (open, opener) = (opening(line), line);
                } else if line.trim_ascii_start().starts_with(word) {
                    source[start + line.len() - line.trim_ascii_start().len()] = b'%';
                }
            }
        }
        start += line.len() + 1;
    }
    early
}

/// Whether the here-document that `line` opens is plainly inside `$(…)`.
fn opens_in_substitution(line: &str) -> bool {
    let before = line.split("<<").next().unwrap_or(line);
    !before.contains(['\'', '\\'])
        && before
            .rsplit_once("$(")
            .is_some_and(|(_, inside)| !inside.contains(')'))
}

/// The delimiter that a line opens, whether a carriage return is part of it, and whether tabs may stand before it.
fn opening(line: &str) -> Option<(&str, bool, bool)> {
    let (before, after) = line.split_once("<<")?;
    let is_quoted = ['"', '\'']
        .iter()
        .any(|quote| before.matches(*quote).count() % 2 == 1);
    if before.contains('#') || before.contains("((") || (is_quoted && !before.contains("$(")) {
        return None;
    }
    let rest = after.trim_start_matches(['-', ' ', '\t', '\'', '"', '\\']);
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (word, rest) = rest.split_at(rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len()));
    let rest = rest.trim_start_matches(['\'', '"']);
    let is_whole = rest.is_empty() || rest.starts_with([' ', '\t', '\r', '|', '>', ';', '&', ')']);
    (is_whole && !word.is_empty()).then_some((word, rest == "\r", after.starts_with('-')))
}
