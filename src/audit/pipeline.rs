//! The order of the stages for one opened entry, and the work list between them.

use rayon::prelude::*;

use super::Scope;
use crate::extract::code::{self, Allowance};
use crate::extract::prose;
use crate::model::form::Program;
use crate::model::{
    Facts, Format, Fragment, FragmentKind, Frontmatter, Judgement, Language, Opened, Severity, Signal, Span,
};
use crate::rules::Rules;
use crate::{flow, judge, unfold};

/// Prose gives code, code prints prose, and either can be encoded in the other, but not for ever.
const MOST_ROUNDS: usize = 16;
/// Below this many bytes, handing fragments to other cores costs more than it gains.
const WORTH_SHARING: usize = 32 << 10;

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
        return judge::weigh_alone(facts.signals, opened, rules);
    }
    judge::spec::judge(opened, frontmatters, folder_name, None, rules, &mut facts.signals);
    unfold_documents(opened, frontmatters, rules, &mut facts);
    let reader = Reader { opened, rules };
    let allowance = Allowance::default();
    let mut programs = Vec::new();
    for _ in 0..MOST_ROUNDS {
        programs.extend(reader.read_all(&mut facts));
        if facts.fragments.is_empty() && !programs.is_empty() {
            // Blocks run in the order that they are read in, and scripts before the text that starts them.
            programs.sort_by_key(|program: &Program| (program.snippet, program.span));
            let lower = |fragment: &Fragment<'_>, language| code::lower(fragment, language, &allowance);
            flow::run(std::mem::take(&mut programs), opened, rules, &lower, &mut facts);
        }
    }
    if let Some(unread) = facts
        .fragments
        .front()
        .map(|fragment| fragment.map.span(0..0))
        .or(programs.first().map(|program| program.span))
    {
        let message =
            "this text nests prose and code more than 16 layers deep, so it was not analysed in full";
        facts.signals.push(Signal::new("coverage/code-limit", unread, message));
    }
    judge::judge(opened, facts, rules)
}

fn unfold_documents<'a>(
    opened: &'a Opened,
    frontmatters: &[Frontmatter],
    rules: &Rules,
    facts: &mut Facts<'a>,
) {
    let mut settings = unfold::exposure::settings(opened);
    unfold::config::unfold(opened, frontmatters, &mut settings, rules, facts);
    for ((document, frontmatter), setting) in opened.documents.iter().zip(frontmatters).zip(settings) {
        unfold::hidden::unfold(document, &setting, facts);
        let (start, kind) = match document.format {
            Format::Markdown => (frontmatter.body_start, FragmentKind::Markdown),
            Format::Text => (0, FragmentKind::Text),
            Format::Script(language) => (0, FragmentKind::Script(language)),
            Format::Json | Format::Yaml | Format::Toml => continue,
            Format::Markup | Format::Notebook => {
                unfold::file::embedded(document, &setting, facts);
                continue;
            }
        };
        if kind == FragmentKind::Script(Language::Other) && !document.path.ends_with(".pyc") {
            let message =
                "no grammar here reads this language, so only its strings and command lines were searched";
            facts.signals.push(
                Signal::new("coverage/light-reading", Span::new(document.id, 0..0), message)
                    .rated(Severity::Low),
            );
        }
        facts.fragments.push_back(Fragment::slice(document, start..document.text.len(), kind, setting));
    }
}

struct Reader<'r> {
    opened: &'r Opened,
    rules: &'r Rules,
}

impl Reader<'_> {
    /// Reads the waiting fragments. Those that they hold are left for the next round.
    fn read_all(&self, facts: &mut Facts<'_>) -> Vec<Program> {
        let fragments = Vec::from(std::mem::take(&mut facts.fragments));
        let bytes: usize = fragments.iter().map(|fragment| fragment.text.len()).sum();
        // Each has an even share, so that the result does not depend on which is parsed first.
        let read =
            |fragment: &Fragment<'_>| self.read(fragment, &Allowance::share(fragment.text.len(), bytes));
        let results: Vec<_> = if bytes < WORTH_SHARING {
            fragments.iter().map(read).collect()
        } else {
            fragments.par_iter().map(read).collect()
        };
        let mut programs = Vec::new();
        for (program, found) in results {
            programs.extend(program);
            facts.absorb(found);
        }
        programs
    }

    fn read(&self, fragment: &Fragment<'_>, allowance: &Allowance) -> (Option<Program>, Facts<'static>) {
        let mut facts = Facts::default();
        let (FragmentKind::Script(language) | FragmentKind::Snippet(language)) = fragment.kind else {
            let passage = unfold::prose::unfold(fragment, self.rules, &mut facts);
            let is_manifest =
                self.opened.document(fragment.map.document()).name().eq_ignore_ascii_case("skill.md");
            prose::read(&passage, is_manifest, self.rules, &mut facts);
            return (None, facts);
        };
        let program = code::lower(fragment, language, allowance);
        facts.fragments.extend(fragment.excerpts(&program.remarks, FragmentKind::Printed));
        (Some(program), facts)
    }
}
