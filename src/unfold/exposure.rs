//! How each of an entry's files comes to take effect, before its configuration is read.

use aho_corasick::AhoCorasick;

use crate::model::{Concealment, Document, Exposure, Format, Opened, Setting};

/// A setting for each document. Data is inert unless some Markdown names it.
pub fn settings(opened: &Opened) -> Vec<Setting> {
    let is_data = |document: &&Document| {
        matches!(document.format, Format::Json | Format::Yaml | Format::Toml)
            || document.path.ends_with(".csv")
    };
    let data: Vec<&Document> = opened.documents.iter().filter(is_data).collect();
    let mut exposures = vec![Exposure::Instructed; opened.documents.len()];
    data.iter().for_each(|document| exposures[document.id.0 as usize] = Exposure::Inert);
    if let Some(names) = (!data.is_empty())
        .then(|| AhoCorasick::new(data.iter().map(|document| document.name())).ok())
        .flatten()
    {
        let mut named = vec![false; data.len()];
        for prose in opened.documents.iter().filter(|document| document.format == Format::Markdown) {
            names.find_iter(&prose.text).for_each(|found| named[found.pattern().as_usize()] = true);
        }
        let named: rustc_hash::FxHashSet<&str> =
            data.iter().zip(named).filter(|(_, named)| *named).map(|(document, _)| document.name()).collect();
        for document in data.iter().filter(|document| named.contains(document.name())) {
            exposures[document.id.0 as usize] = Exposure::Instructed;
        }
    }
    let setting = |(document, exposure): (&Document, Exposure)| Setting {
        exposure,
        hidden: document.disguised.then_some(Concealment::Disguised),
    };
    opened.documents.iter().zip(exposures).map(setting).collect()
}
