//! The order of the stages for one opened entry, and the work list between them.

use super::Scope;
use crate::model::{Facts, Format, Frontmatter, Judgement, Opened, Setting};
use crate::rules::Rules;
use crate::{judge, unfold};

pub fn judge(
    opened: &Opened,
    frontmatters: &[Frontmatter],
    folder_name: Option<&str>,
    scope: &Scope,
    rules: &Rules,
) -> Judgement {
    let mut facts = Facts::default();
    if let Scope::Lint(lint) = scope {
        facts
            .signals
            .extend(opened.signals.iter().filter(|signal| signal.rule.starts_with("spec/")).cloned());
        judge::spec::judge(opened, frontmatters, folder_name, Some(lint), rules, &mut facts.signals);
        return judge::judge(&Opened::default(), facts, rules);
    }
    judge::spec::judge(opened, frontmatters, folder_name, None, rules, &mut facts.signals);
    let mut settings = vec![Setting::PLAIN; opened.documents.len()];
    unfold::config::unfold(opened, frontmatters, &mut settings, rules, &mut facts);
    for (document, setting) in opened.documents.iter().zip(&settings) {
        if matches!(document.format, Format::Markup | Format::Notebook) {
            unfold::file::embedded(document, setting, &mut facts);
        }
    }
    judge::judge(opened, facts, rules)
}
