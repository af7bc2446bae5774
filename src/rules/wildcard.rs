//! Patterns in which `*` stands for anything.

/// Whether `text` matches `pattern`.
pub fn wildcard(pattern: &str, text: &str) -> bool {
    // Byte by byte from both ends, where nearly every text fails.
    let (mut pattern, mut text) = (pattern.as_bytes(), text.as_bytes());
    loop {
        (pattern, text) = match (pattern, text) {
            ([b'*'], _) => return true,
            ([b'*', middle @ .., b'*'], _) => return holds_in_order(middle, text),
            ([b'*', .., wanted], [rest @ .., given]) if wanted == given => {
                (&pattern[..pattern.len() - 1], rest)
            }
            ([wanted, later @ ..], [given, rest @ ..]) if wanted == given && *wanted != b'*' => {
                (later, rest)
            }
            _ => return pattern.is_empty() && text.is_empty(),
        };
    }
}

/// Whether a path ends as `pattern` does. `parts` come last first; `**` stands for any number of them, and a leading
/// `/` for the top of the entry or of an archive in it.
pub fn ends_path(pattern: &str, parts: &[&str]) -> bool {
    let (before, wanted) = pattern
        .rsplit_once('/')
        .map_or((None, pattern), |(before, last)| (Some(before), last));
    let rest_fits =
        |skipped: usize| before.is_none_or(|before| ends_path(before, &parts[skipped..]));
    match (wanted, parts.first()) {
        ("", first) => first.is_none_or(|part| part.ends_with('!')),
        ("**", _) => (0..=parts.len()).any(rest_fits),
        (_, Some(part)) => wildcard(wanted, part) && rest_fits(1),
        (_, None) => false,
    }
}

fn holds_in_order(pieces: &[u8], text: &[u8]) -> bool {
    let after =
        |text: &'_ [u8], piece: &[u8]| Some(memchr::memmem::find(text, piece)? + piece.len());
    pieces
        .split(|&byte| byte == b'*')
        .try_fold(0, |done, piece| Some(done + after(&text[done..], piece)?))
        .is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_star_stands_for_anything(pattern in "[aé*]{0,5}", text in "[aé*]{0,5}") {
            let regex = regex::Regex::new(&format!("^{}$", pattern.replace('*', ".*"))).unwrap();
            prop_assert_eq!(super::wildcard(&pattern, &text), regex.is_match(&text));
        }
    }
}
