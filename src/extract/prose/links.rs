//! Lists the addresses in prose, and opens the encoded text that stands in it.

use super::reading::Reading;
use crate::model::{Act, Behaviour, Concealment, Facts, Fragment, FragmentKind};

const SHORTEST_BLOB: usize = 32;

pub fn note(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    for sentence in &reading.sentences {
        for link in reading
            .hits_of(sentence, reading.words.link)
            .filter(|link| reading.text(*link).contains("://"))
        {
            let act = Act::Link {
                url: reading.text(link).to_owned(),
            };
            facts.behaviours.push(Behaviour::new(
                act,
                reading.span(link.first, link.end),
                &reading.setting(sentence),
            ));
        }
    }
    let passage = reading.passage;
    let mut done = 0;
    // Every blob of some length has a long run without `+` or `/`.
    for token in reading
        .tokens
        .iter()
        .filter(|token| token.range().len() >= SHORTEST_BLOB * 2 / 3)
    {
        if token.range().start < done {
            continue;
        }
        let symbol =
            |character: char| character.is_ascii_alphanumeric() || matches!(character, '+' | '/');
        let start = passage.text[..token.range().start]
            .trim_end_matches(symbol)
            .len();
        done = passage.text.len() - passage.text[start..].trim_start_matches(symbol).len();
        let blob = &passage.text.as_bytes()[start..done];
        let decoded = data_encoding::HEXLOWER_PERMISSIVE
            .decode(blob)
            .or_else(|_| data_encoding::BASE64_NOPAD.decode(blob))
            .ok();
        if let Some(text) = decoded
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .filter(|text| blob.len() >= SHORTEST_BLOB && text.contains(' '))
        {
            let setting = passage.setting.hidden_by(Concealment::Encoded);
            facts.fragments.push_back(Fragment::derived(
                text,
                passage.span(start..done),
                FragmentKind::Text,
                setting,
            ));
        }
    }
}
