//! Lowers code in any language to the shared form.

mod builder;
mod command_lines;
mod escapes;
mod javascript;
mod light;
mod powershell;
mod python;
mod shell;
mod syntax;

use builder::Builder;
pub use syntax::Allowance;
use syntax::Tree;

use crate::model::form::Program;
use crate::model::{Fragment, FragmentKind, HOLE, Language};

/// Lowers a fragment of code. What a grammar cannot read gets the lighter reading.
pub fn lower(fragment: &Fragment<'_>, language: Language, allowance: &Allowance) -> Program {
    let snippet = matches!(fragment.kind, FragmentKind::Snippet(_));
    let builder = Builder::new(&fragment.text, &fragment.map, allowance);
    let parse = |source: &[u8]| Tree::parse(source, language, allowance);
    // A hole is a name to the grammars, and is as long as one.
    let named_holes = fragment.text.contains(HOLE).then(|| fragment.text.replace(HOLE, "___"));
    let source = named_holes.as_deref().unwrap_or(&fragment.text).as_bytes();
    let parsed = match language {
        Language::Other => Ok((light::lower(&builder), false)),
        Language::Shell => shell::lower(&builder, snippet).map(|body| (body, false)),
        Language::Python => parse(source).map(|tree| (python::lower(&builder, &tree), tree.is_broken())),
        Language::PowerShell => powershell::lower(&builder).map(|body| (body, false)),
        Language::JavaScript | Language::TypeScript | Language::Tsx => {
            parse(source).map(|tree| (javascript::lower(&builder, &tree), tree.is_broken()))
        }
    };
    let (mut body, broken) = parsed.unwrap_or_else(|limit| {
        builder.fall_short(limit);
        (Vec::new(), true)
    });
    if broken || builder.shortfall().is_some() {
        body.extend(light::lower(&builder));
    }
    Program {
        language,
        body,
        span: fragment.map.span(0..fragment.text.len()),
        setting: fragment.setting.clone(),
        snippet,
        shortfall: builder.shortfall(),
        remarks: builder.into_remarks(),
    }
}
