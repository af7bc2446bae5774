//! The commands that a line for a shell would run, by the same engine that follows a skill's scripts.

use super::workers;
use crate::extract::code;
use crate::model::{Act, Budget, Facts, File, Fragment, FragmentKind, Language, Setting};
use crate::rules::Rules;
use crate::{flow, unfold};

/// The words of each, in order, with a hole for what is not known. `None` if the line could not be followed to its end.
pub fn commands_in(line: &str, language: Language, rules: &Rules) -> Option<Vec<Vec<String>>> {
    workers::pool(1).install(|| {
        let opened = unfold::file::open(
            vec![File {
                path: "command.sh".to_owned(),
                bytes: line.into(),
            }],
            Vec::new(),
        );
        let (document, budget, mut facts) = (
            opened.documents.first()?,
            Budget::for_stored(0),
            Facts::default(),
        );
        let fragment = Fragment::slice(
            document,
            0..document.text.len(),
            FragmentKind::Script(language),
            Setting::PLAIN,
        );
        let lower = |fragment: &Fragment<'_>, language| code::lower(fragment, language, &budget);
        flow::run(
            vec![lower(&fragment, language)],
            &opened,
            rules,
            &lower,
            &budget,
            &mut facts,
        );
        let runs = facts
            .behaviours
            .into_iter()
            .filter(|behaviour| !behaviour.is_loose);
        let commands = runs.filter_map(|behaviour| {
            if let Act::Run { words } = behaviour.act {
                Some(words)
            } else {
                None
            }
        });
        facts.signals.is_empty().then(|| commands.collect())
    })
}
