//! What kind of text a file holds, by its name, its first line and its content.

use crate::model::{Format, Language, file_name};

/// The lower-case extension of the last part of `path`, looking through `.tmpl` and the like.
pub(super) fn extension(path: &str) -> String {
    let name = file_name(path).to_ascii_lowercase();
    let mut parts = name.rsplit('.').take(name.matches('.').count());
    let wrapper = |part: &&str| {
        matches!(
            *part,
            "tmpl" | "template" | "tpl" | "j2" | "in" | "example" | "sample" | "bak" | "backup"
        )
    };
    parts
        .find(|part| !wrapper(part))
        .unwrap_or_default()
        .to_owned()
}

/// The format that a file's name claims.
pub(super) fn named(path: &str, extension: &str) -> Option<Format> {
    let name = file_name(path).to_ascii_lowercase();
    Some(match extension {
        "md" | "markdown" | "mdx" | "mdc" | "mdown" | "rmd" | "qmd" => Format::Markdown,
        "json" | "jsonl" | "ndjson" | "jsonc" | "json5" | "sarif" | "excalidraw"
        | "webmanifest" | "code-workspace" => Format::Json,
        "yaml" | "yml" => Format::Yaml,
        "toml" => Format::Toml,
        "html" | "htm" | "xhtml" | "hta" | "svg" | "xml" | "xsd" | "xsl" | "xslt" | "rels"
        | "plist" | "vue" | "svelte" | "drawio" | "csproj" | "props" | "targets" | "vml" => {
            Format::Markup
        }
        "ipynb" => Format::Notebook,
        "txt" | "text" | "rst" | "adoc" | "csv" | "tsv" | "log" => Format::Text,
        "envrc" | "bashrc" | "zshrc" | "zshenv" | "profile" | "bash_profile" => {
            Format::Script(Language::Shell)
        }
        "pth" => Format::Script(Language::Python),
        "" if matches!(
            name.as_str(),
            "dockerfile" | "containerfile" | "makefile" | "justfile" | "rakefile"
        ) =>
        {
            Format::Script(Language::Other)
        }
        _ if name.starts_with("dockerfile.") => Format::Script(Language::Other),
        // These name a language elsewhere, but as extensions they are PostScript and native add-ons.
        "ps" | "node" => return None,
        extension => Format::Script(Language::named(extension)?),
    })
}

/// The language that a `#!` line asks for.
pub(super) fn shebang(text: &str) -> Option<Language> {
    let line = text.strip_prefix("#!")?.lines().next()?.trim_start();
    let mut programs = line.split_whitespace().map(file_name);
    line.starts_with('/').then(|| {
        programs
            .find_map(|program| match program {
                "uv" | "uvx" | "pipx" => Some(Language::Python),
                "zx" => Some(Language::JavaScript),
                _ => Language::named(program),
            })
            .unwrap_or(Language::Other)
    })
}

/// The language that text without a `#!` line is in, if one of its first lines leaves no doubt.
pub(super) fn guess(text: &str) -> Option<Language> {
    const LINES: usize = 3;
    let is_module = |name: &str| {
        name.split([',', ';']).next().is_some_and(|name| {
            let name = name.split(" as ").next().unwrap_or(name);
            !name.is_empty()
                && !name.ends_with('.')
                && name
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
        })
    };
    let code = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '/']));
    code.take(LINES).find_map(|line| {
        let starts = |openings: &[&str]| openings.iter().any(|opening| line.starts_with(opening));
        let imported = line
            .strip_prefix("import ")
            .or_else(|| Some(line.strip_prefix("from ")?.split_once(" import ")?.0));
        if imported.is_some_and(is_module) || starts(&["__import__(", "exec("]) {
            Some(Language::Python)
        } else if starts(&["const ", "let ", "var ", "require(", "eval("])
            && line.contains("require(")
        {
            Some(Language::JavaScript)
        } else {
            starts(&[
                "set -e",
                "curl -",
                "curl http",
                "wget -",
                "wget http",
                "bash -",
                "sh -c",
                "eval \"$(",
            ])
            .then_some(Language::Shell)
        }
    })
}

/// How a text is read. One that its name and its `#!` line disagree on is read both ways.
pub(super) struct Reading {
    pub format: Format,
    pub also: Option<Language>,
    /// Whether the name passes a script off as something else.
    pub disguised: bool,
}

pub(super) fn reading(named: Option<Format>, promises_binary: bool, text: &str) -> Reading {
    let only = |format| Reading {
        format,
        also: None,
        disguised: false,
    };
    match (named, shebang(text)) {
        (None, language) => match language.or_else(|| guess(text)) {
            Some(language) => Reading {
                disguised: promises_binary,
                ..only(Format::Script(language))
            },
            None => only(Format::Text),
        },
        (Some(Format::Text), Some(language)) => only(Format::Script(language)),
        (Some(format), None | Some(Language::Other)) => only(format),
        (Some(format @ Format::Script(own)), Some(language)) => {
            let differs = !own.is_akin_to(language);
            Reading {
                also: differs.then_some(language),
                ..only(format)
            }
        }
        (Some(format), also) => Reading {
            format,
            also,
            disguised: true,
        },
    }
}
