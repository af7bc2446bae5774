//! Keeps from the Ruby grammar what would kill the process.
//!
//! Its scanner aborts on a delimiter of over 255 bytes, and when a here-document brings its state to 1 KiB.

use memchr::memmem::find_iter;

const LONGEST_DELIMITER: usize = 100;
const MOST_STATE: usize = 900;

/// The error names the limit that was reached.
pub fn check(source: &[u8]) -> Result<(), &'static str> {
    let (mut open, mut longest, mut nestings): (Vec<(&[u8], bool)>, usize, usize) =
        (Vec::new(), 0, 0);
    for line in source.split(|&byte| byte == b'\n') {
        open.pop_if(|(word, may_indent)| {
            *word
                == if *may_indent {
                    line.trim_ascii()
                } else {
                    line.trim_ascii_end()
                }
        });
        open.extend(
            find_iter(line, b"<<")
                .filter_map(|at| delimiter(&line[at + 2..]))
                .take(MOST_STATE),
        );
        longest = open
            .iter()
            .map(|(word, _)| word.len())
            .fold(longest, usize::max);
        nestings += find_iter(line, b"#{")
            .filter(|at| may_stay_open(&line[at + 2..]))
            .count();
        // Each interpolation that stays open can hold a string or a here-document.
        let state =
            open.iter().map(|(word, _)| word.len() + 4).sum::<usize>() + nestings * (longest + 9);
        if longest > LONGEST_DELIMITER || (longest > 0 && state > MOST_STATE) {
            return Err("may nest strings and here-documents deeper than the limit allows");
        }
    }
    Ok(())
}

/// The word that ends a here-document and whether it may be indented, out of what follows `<<`.
fn delimiter(after: &[u8]) -> Option<(&[u8], bool)> {
    let bare = after.strip_prefix(b"~").or(after.strip_prefix(b"-"));
    let rest = bare.unwrap_or(after);
    let word = match rest.split_first()? {
        // One that runs past its line has no known end.
        (quote @ (b'\'' | b'"' | b'`'), rest) => rest
            .iter()
            .take(LONGEST_DELIMITER)
            .position(|byte| byte == quote)
            .map_or(&[0; LONGEST_DELIMITER + 1][..], |end| &rest[..end]),
        _ => rest[..rest.len().min(LONGEST_DELIMITER + 1)]
            .split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_')
            .next()?,
    };
    (!word.is_empty()).then_some((word, bare.is_some()))
}

/// Whether the first `}` after a `#{` may be inside something else.
fn may_stay_open(code: &[u8]) -> bool {
    let Some(end) = code.iter().take(200).position(|&byte| byte == b'}') else {
        return true;
    };
    let code = &code[..end];
    let [single, double] = [b'\'', b'"'].map(|quote| memchr::memchr_iter(quote, code).count());
    let has_mark = |mark: &[u8]| {
        find_iter(code, mark).any(|at| code.get(at + 1).is_some_and(|next| *next != b' '))
    };
    single.min(double) > 0
        || (single + double) % 2 == 1
        || code.iter().any(|byte| b"{`#\\".contains(byte))
        || has_mark(b"%")
        || has_mark(b"/")
        || has_mark(b"<")
}
