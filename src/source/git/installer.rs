//! What `npx skills add` takes from an address. It reads some otherwise than a browser does.

use std::path::Path;

use percent_encoding::percent_decode_str;

/// A place in a repository.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pick {
    /// Without one, the default branch.
    pub reference: Option<String>,
    pub folder: String,
    /// One skill or plugin, by its name.
    pub skill: Option<String>,
}

pub(super) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The ref that the installer finds after `#`.
pub(super) fn fragment_ref(fragment: &str) -> Option<String> {
    fragment
        .split('@')
        .next()
        .filter(|reference| !reference.is_empty())
        .map(decoded)
}

/// What it takes from a page of a repository, given all that follows the view's name.
/// It knows only `tree`, takes one word for the ref, and decodes nothing.
pub(super) fn from_page(view: &str, rest: &str, host: &str) -> Option<Pick> {
    let (rest, fragment) = match rest.split_once('#') {
        Some(parts) if matches!(host, "github.com" | "gitlab.com") => parts,
        _ => (rest, ""),
    };
    let place = |reference: &str, folder: &str| {
        Some(Pick {
            reference: Some(reference.to_owned()),
            folder: folder.to_owned(),
            skill: None,
        })
    };
    match (view, rest.split_once('/')) {
        ("tree", None) => place(rest, ""),
        ("tree", Some((reference, folder))) if !folder.is_empty() => place(reference, folder),
        // Any other page of GitHub's stands for the whole repository. Elsewhere the clone fails.
        _ if host.ends_with("github.com") => Some(Pick {
            reference: fragment_ref(fragment).filter(|_| view == "tree"),
            ..Pick::default()
        }),
        _ => None,
    }
}

/// It looks for a forge's name anywhere in an address, and would go there instead.
pub(super) fn is_misled_by(url: &str) -> bool {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let host = authority
        .rsplit('@')
        .next()
        .unwrap_or(authority)
        .trim_start_matches("www.");
    let names = |forge: &str| {
        host != forge && (host.ends_with(forge) || path.contains(&format!("{forge}/")))
    };
    names("github.com") || (host != "github.com" && names("gitlab.com"))
}

/// Whether `link` stands where the installer looks for the skills of `folder`, such as at `skills` or `.claude`.
/// It follows such a link to anywhere in the repository.
pub(super) fn looks_through(link: &Path, folder: &Path) -> bool {
    let is_searched =
        |part: &std::ffi::OsStr| part == "skills" || part.as_encoded_bytes().starts_with(b".");
    link.strip_prefix(folder)
        .is_ok_and(|below| below.iter().all(is_searched))
}
