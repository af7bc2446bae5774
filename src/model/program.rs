//! The names that programs go by, however a command spells them.

use super::form::Text;

/// A command's first word without its folder, `.exe` or a Python's version, in lower case.
///
/// Other digits stay, since they tell `base32` from `base64`.
pub fn program_name(word: &str) -> Text {
    let name = folded(word.rsplit(['/', '\\']).next().unwrap_or(word));
    if without_version(&name) == "python" {
        "python".into()
    } else {
        name
    }
}

/// The tool behind any version or launcher: `/usr/bin/pip3.12`, `npm.cmd` and `clawhub@latest`.
pub fn tool_name(word: &str) -> Text {
    without_version(
        program_name(word)
            .split(['@', '.'])
            .next()
            .unwrap_or_default(),
    )
    .into()
}

/// In lower case and without `.exe`, neither of which matters to Windows.
pub(super) fn folded(name: &str) -> Text {
    let name = Text::from(name).to_lowercase();
    name.strip_suffix(".exe")
        .map_or_else(|| name.clone(), Text::from)
}

pub(super) fn without_version(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}
