//! What kind of text a file holds, by its name, its first line and its content.

use crate::model::{Format, Language};

/// The lower-case extension of the last part of `path`, looking through `.tmpl` and the like.
pub(super) fn extension(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    let mut parts = name.rsplit('.').take(name.matches('.').count());
    let wrapper = |part: &&str| {
        matches!(*part, "tmpl" | "template" | "tpl" | "j2" | "in" | "example" | "sample" | "bak" | "backup")
    };
    parts.find(|part| !wrapper(part)).unwrap_or_default().to_owned()
}

/// The format that a file's name claims.
pub(super) fn named(path: &str) -> Option<Format> {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    Some(match extension(path).as_str() {
        "md" | "markdown" | "mdx" | "mdc" | "mdown" | "rmd" | "qmd" => Format::Markdown,
        "json" | "jsonc" | "json5" | "sarif" | "excalidraw" | "webmanifest" | "code-workspace" => {
            Format::Json
        }
        "yaml" | "yml" => Format::Yaml,
        "toml" => Format::Toml,
        "html" | "htm" | "xhtml" | "hta" | "svg" | "xml" | "xsd" | "xsl" | "xslt" | "rels" | "plist"
        | "vue" | "svelte" | "drawio" | "csproj" | "props" | "targets" | "vml" => Format::Markup,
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
        // These name a language elsewhere, but as extensions they are PostScript and native add-ons.
        "ps" | "node" => return None,
        extension => Format::Script(Language::named(extension)?),
    })
}

/// The language that a `#!` line asks for.
pub(super) fn shebang(text: &str) -> Option<Language> {
    let line = text.strip_prefix("#!")?.lines().next()?.trim_start();
    let mut programs = line.split_whitespace().map(|word| word.rsplit('/').next().unwrap_or(word));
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

pub(super) fn of(path: &str, text: &str) -> Format {
    shebang(text).map(Format::Script).or_else(|| named(path)).unwrap_or(Format::Text)
}
