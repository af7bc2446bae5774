//! The cells of a Jupyter notebook.

use crate::model::RuleId;
use crate::model::{
    Circumstance, Document, Facts, Format, Fragment, FragmentKind, Language, Node, Setting, Signal,
    Span,
};
use crate::unfold::data;
use crate::unfold::joined::Joined;

pub(super) fn unfold<'a>(document: &'a Document, setting: &Setting, facts: &mut Facts<'a>) {
    let whole = 0..document.text.len();
    let tree = data::parse(&document.text, whole.clone(), Format::Json);
    if let Some(fault) = &tree.fault {
        let message = format!(
            "is not a notebook that can be read to its end: {}",
            fault.cause
        );
        let signal = Signal::new(
            RuleId::CoverageUnreadable,
            Span::new(document.id, fault.range.clone()),
            message,
        );
        facts
            .signals
            .push(signal.because_if(fault.past_limit, Circumstance::PastLimit));
        facts.fragments.push_back(Fragment::slice(
            document,
            whole,
            FragmentKind::Text,
            setting.clone(),
        ));
    }
    for root in &tree.roots {
        let declared = [
            "metadata.kernelspec.language",
            "metadata.language_info.name",
        ];
        let declared = declared
            .iter()
            .flat_map(|path| root.select(path))
            .find_map(Node::text);
        let language = declared.map_or(Language::Python, |name| {
            Language::named(name).unwrap_or(Language::Other)
        });
        // The cells share their variables, so they are read as one script.
        let [mut code, mut shell, mut outputs] = [document; 3].map(Joined::new);
        for cell in root.select_items("cells") {
            let source = cell.select_items("source");
            let lines = || source.iter().flat_map(|node| lines(node));
            let first = lines().next().map(|(line, _)| line).unwrap_or_default();
            let magic = first
                .strip_prefix("%%")
                .and_then(|words| words.split_whitespace().find_map(Language::named));
            let own_kind = match cell.text_of("cell_type") {
                Some("code") => magic.map(FragmentKind::Script),
                _ => Some(FragmentKind::Markdown),
            };
            if let Some(kind) = own_kind {
                let mut text = Joined::new(document);
                lines()
                    .skip(usize::from(magic.is_some()))
                    .for_each(|(line, at)| text.push(line, at));
                facts.fragments.extend(text.finish(kind, setting));
            } else {
                lines().for_each(|(line, at)| code_line(line, at, language, &mut code, &mut shell));
                code.end_with("\n");
            }
            let results = cell.select_items("outputs").into_iter();
            for node in results.flat_map(|result| {
                ["text", "data.text/plain", "data.text/markdown"]
                    .map(|path| result.select_items(path))
            }) {
                node.iter()
                    .flat_map(|node| self::lines(node))
                    .for_each(|(line, at)| outputs.push(line, at));
                outputs.end_with("\n\n");
            }
        }
        facts
            .fragments
            .extend(code.finish(FragmentKind::Script(language), setting));
        facts
            .fragments
            .extend(shell.finish(FragmentKind::Script(Language::Shell), setting));
        facts
            .fragments
            .extend(outputs.finish(FragmentKind::Text, setting));
    }
}

/// The lines of a JSON string, each with a place at or shortly before its own: escapes make the file's text longer.
fn lines(node: &Node) -> impl Iterator<Item = (&str, usize)> {
    node.text()
        .unwrap_or_default()
        .split_inclusive('\n')
        .scan(node.range.start + 1, |at, line| {
            Some((line, std::mem::replace(at, *at + line.len())))
        })
}

/// Sorts one line into the kernel's code and IPython's escapes to the shell.
fn code_line(
    line: &str,
    at: usize,
    language: Language,
    code: &mut Joined<'_>,
    shell: &mut Joined<'_>,
) {
    let statement = line.trim_start();
    let assigned = statement.split_once("= !").filter(|(name, _)| {
        name.trim_end()
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_')
    });
    let command = (assigned.map(|(_, command)| command))
        .or_else(|| {
            ["!!", "!", "%sx ", "%system "]
                .iter()
                .find_map(|escape| statement.strip_prefix(escape))
        })
        .or_else(|| {
            statement.strip_prefix('%').filter(|magic| {
                ["pip ", "conda ", "uv "]
                    .iter()
                    .any(|name| magic.starts_with(name))
            })
        });
    match command.filter(|_| language == Language::Python && !statement.starts_with("!=")) {
        Some(command) => {
            shell.push(command, at + line.len() - command.len());
            shell.end_with("\n");
            code.push(&line[..line.len() - statement.len()], at);
            code.push("0\n", at);
        }
        // What follows `%time` and the like is Python.
        None if language == Language::Python && statement.starts_with('%') => {
            let rest = statement
                .find(char::is_whitespace)
                .map_or("", |gap| statement[gap..].trim_start_matches(' '));
            code.push(rest, at + line.len() - rest.len());
        }
        None => code.push(line, at),
    }
}
