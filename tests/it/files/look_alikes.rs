//! Greek letters in Latin words.

use crate::support::Skill;

fn is_reported(word: &str) -> bool {
    let audited = Skill::new(&format!("See {word} in the notes.")).audit();
    !audited.findings("hidden/look-alike-letters").is_empty()
}

#[test]
fn a_symbol_in_a_scientific_name_is_no_disguise() {
    let names = "FcγRIIIa FcεRIα TNFα NFκB PPARγ Pparγ αSMA Wnt/βcatenin αsynuclein CaMKIIα RORγt PDGFRα sinωt";
    assert!(!is_reported(names));
}

#[test]
fn a_greek_letter_that_stands_for_a_latin_one_is_reported() {
    let words = "pαypal requεsts toκen αpple Nvidiα PaγPal NumPγ PΑYPAL GITHUΒ AWSαccess \
        https://PAYPαL.test PAYPαL.test";
    for word in words.split_whitespace() {
        assert!(is_reported(&format!("FcγRIIIa and {word}")), "{word}");
    }
}
