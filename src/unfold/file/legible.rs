//! The text inside a file that is not text, such as a picture's comment or a script appended to it.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::push_folded;

const SHORTEST: usize = 16;
/// Compressed data has shorter runs by chance.
const SURELY_TEXT: usize = 32;

/// The namespaces of XMP, which editors put into most pictures. Nobody else can serve anything from these hosts.
static NAMESPACE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let hosts = r"ns\.(adobe\.com|apple\.com|google\.com|useplus\.org)|www\.(w3|aiim|gimp)\.org|iptc\.org|cipa\.jp";
    Regex::new(&format!(
        r#"(?-u)["']http://(({hosts})/[\w./#-]*|purl\.org/dc/elements/1\.1/)["']"#
    ))
    .ok()
});

/// The stretches of words in `bytes`, in UTF-8 and `with_wide` as ASCII in UTF-16.
/// Nothing that is added to one exempts it.
pub(super) fn parts(bytes: &[u8], with_wide: bool) -> Option<String> {
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let next = |at: usize| bytes.get(at + 1).copied().unwrap_or_default();
    let could_be_narrow = |at: usize| match bytes[at] {
        0x80..=0xbf => at > 0 && !bytes[at - 1].is_ascii(),
        0xc2..=0xf4 => matches!(next(at), 0x80..=0xbf),
        byte => is_plain(byte),
    };
    let is_wide = |at: usize| {
        if bytes[at] == 0 {
            is_plain(next(at))
        } else {
            is_plain(bytes[at]) && next(at) == 0
        }
    };
    let narrow = runs(bytes, SHORTEST, could_be_narrow)
        .flat_map(<[u8]>::utf8_chunks)
        .flat_map(|chunk| chunk.valid().split(char::REPLACEMENT_CHARACTER))
        .map(str::to_owned);
    let wide = runs(if with_wide { bytes } else { &[] }, 2 * SHORTEST, is_wide)
        .map(|run| String::from_utf8_lossy(run).replace('\0', ""));
    let worded: Vec<_> = narrow
        .chain(wide)
        .filter(|run| is_worded(run))
        .map(|run| tidy(&fold_if_short(run)))
        .collect();
    let words = worded.join("\n\n");
    let words = match words
        .contains("http://")
        .then(|| NAMESPACE.as_ref())
        .flatten()
    {
        Some(namespace) => namespace.replace_all(&words, "\"\"").into_owned(),
        None => words,
    };
    Some(words).filter(|words| !words.is_empty())
}

/// The runs of at least `shortest` positions that `fit`.
fn runs(
    bytes: &[u8],
    shortest: usize,
    fits: impl Fn(usize) -> bool,
) -> impl Iterator<Item = &[u8]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        // Looking from the far end of each window skips most bytes.
        while let Some(other) = bytes
            .get(at..at + shortest)
            .map(|_| (at..at + shortest).rfind(|at| !fits(*at)))?
        {
            at = other + 1;
        }
        let start = at;
        at = (at + shortest..bytes.len())
            .find(|at| !fits(*at))
            .unwrap_or(bytes.len());
        Some(&bytes[start..at])
    })
}

/// Whether a run has two words, or a word of another script.
fn is_worded(run: &str) -> bool {
    let has_word = |part: &str| {
        part.as_bytes()
            .windows(2)
            .any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
    };
    let is_foreign = |letter: char| !letter.is_ascii() && letter.is_alphabetic();
    run.len() >= SHORTEST
        && (run
            .split_ascii_whitespace()
            .filter(|part| has_word(part))
            .nth(1)
            .is_some()
            || run
                .split(|letter| !is_foreign(letter))
                .any(|word| word.chars().nth(3).is_some()))
}

/// An odd character in a short run is read as its plain form, and is no sign that anything is being hidden.
fn fold_if_short(run: String) -> String {
    if run.len() >= SURELY_TEXT || run.is_ascii() {
        return run;
    }
    let (mut folded, among_latin) = (
        String::new(),
        run.contains(|c: char| c.is_ascii_alphabetic()),
    );
    run.chars()
        .for_each(|character| push_folded(character, among_latin, &mut folded));
    folded
}

/// Text without the padding and the marks that belong to its container's layout.
pub(super) fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' if tidied.ends_with("\n\n") => {}
            '\n' | '\r' => tidied.push('\n'),
            ' ' | '\t' if tidied.ends_with([' ', '\n']) => {}
            ' ' | '\t' => tidied.push(' '),
            _ if character.is_control() || character == '\u{feff}' => {}
            _ => tidied.push(character),
        }
    }
    tidied
}
