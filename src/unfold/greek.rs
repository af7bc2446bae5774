//! Greek letters in a Latin word: symbols in a scientific name, or stand-ins for Latin letters.

/// Words that names join to a Greek letter, as in `αsynuclein` and `Pparγ`.
const STEMS: &str = "actin actinin adrenergic amylase amyloid arrestin catenin crystallin enolase \
    fetoprotein galactosidase globin globulin glucosidase helical helices helix interferon ketoglutarate \
    secretase synuclein tocopherol tubulin ampk pdgfr ppar topo";

pub(super) fn is_greek(letter: char) -> bool {
    matches!(letter, '\u{370}'..='\u{3ff}')
}

/// Whether the Greek letters of `word` are symbols, as in `FcγRIIIa`. A disguise needs a word to hide in.
pub(super) fn is_scientific_name(word: &str) -> bool {
    // Capitals and omicron cannot be told from their Latin doubles, so nobody takes them for symbols.
    let is_symbol = |letter: char| matches!(letter, 'α'..='ω') && letter != 'ο';
    let is_abbreviation = || {
        let mut small = word.split(|letter: char| !letter.is_ascii_lowercase());
        word.bytes().filter(u8::is_ascii_uppercase).count() >= 2 && small.all(|run| run.len() < 2)
    };
    let is_stem = || {
        let stem = word.trim_matches(is_symbol);
        (STEMS.split_whitespace()).any(|known| known.eq_ignore_ascii_case(stem))
    };
    word.chars()
        .all(|letter| letter.is_ascii() || is_symbol(letter))
        && (is_abbreviation() || is_stem())
}

/// Whether the letter at `at` passes for Latin by its place, as in `requεsts`. Unicode lists no double for these.
pub(super) fn blends_in(word: &str, at: usize) -> bool {
    let is_small = |letter: char| letter.is_ascii_lowercase();
    word[..at].ends_with(|letter: char| letter.is_ascii_alphabetic())
        && (word[at..].strip_prefix(['ε', 'η', 'κ', 'τ', 'χ', 'ω']))
            .is_some_and(|rest| rest.chars().take(2).filter(|&next| is_small(next)).count() == 2)
}
