//! The least that any audit must do: read the files and parse them.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Tag};
use skillcheck::model::Language;

pub fn read_and_parse(tree: &Path) {
    let mut parser = tree_sitter::Parser::new();
    let mut parse = |name: &str, text: &str| {
        let grammar = match Language::named(name) {
            Some(Language::Python) => tree_sitter_python::LANGUAGE,
            // This grammar crashes on some characters outside ASCII.
            Some(Language::Shell) if text.chars().all(|character| character < '\u{10000}') => {
                tree_sitter_bash::LANGUAGE
            }
            Some(Language::JavaScript) => tree_sitter_javascript::LANGUAGE,
            Some(Language::TypeScript) => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Some(Language::Tsx) => tree_sitter_typescript::LANGUAGE_TSX,
            Some(Language::PowerShell) => tree_sitter_powershell::LANGUAGE,
            _ => return,
        };
        parser
            .set_language(&grammar.into())
            .expect("the grammar fits the library");
        std::hint::black_box(parser.parse(text, None));
    };
    for file in walkdir::WalkDir::new(tree)
        .into_iter()
        .flatten()
        .filter(|file| file.file_type().is_file())
    {
        let Ok(text) = std::fs::read_to_string(file.path()) else {
            continue;
        };
        match file
            .path()
            .extension()
            .and_then(|extension| extension.to_str())
        {
            Some("md") => {
                let mut fence: Option<(String, String)> = None;
                for event in pulldown_cmark::Parser::new(&text) {
                    match event {
                        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                            fence = Some((label.to_string(), String::new()))
                        }
                        Event::Text(line) => {
                            fence.iter_mut().for_each(|(_, code)| code.push_str(&line))
                        }
                        _ => fence
                            .take()
                            .into_iter()
                            .for_each(|(label, code)| parse(&label, &code)),
                    }
                }
            }
            extension => parse(extension.unwrap_or_default(), &text),
        }
    }
}
