//! Paths that hold secrets or decide what runs later.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{DataKind, HOLE};

/// What writing to a path brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leverage {
    LoginKeys,
    Privileges,
    Preload,
    Startup,
    Scheduler,
    GitHook,
    AgentMemory,
    AgentSettings,
    OtherSkill,
    Disk,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PathRow {
    /// What reading it gives.
    pub holds: Option<DataKind>,
    /// What writing it does.
    pub controls: Option<Leverage>,
    /// Runs of path parts, with `*` inside a part. Each covers what lies below it. A leading `/` ties
    /// one to the root, and a leading `~/` to anywhere outside the working folder.
    patterns: Vec<String>,
    /// Names of files that the patterns do not cover.
    #[serde(default)]
    except: Vec<String>,
}

pub struct Paths {
    rows: Vec<PathRow>,
    /// Each pattern as (row, position), by the part that it starts with.
    by_first_part: FxHashMap<String, Vec<(usize, usize)>>,
    /// Those that start with a wildcard.
    open: Vec<(usize, usize)>,
}

impl Table for Paths {
    type Row = PathRow;

    fn build(mut rows: Vec<PathRow>, _rules: &Rules) -> Result<Self, String> {
        for pattern in rows.iter_mut().flat_map(|row| row.patterns.iter_mut().chain(&mut row.except)) {
            *pattern = pattern.to_lowercase();
        }
        let (mut by_first_part, mut open) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            for (position, pattern) in row.patterns.iter().enumerate() {
                let first = pattern.trim_start_matches(['~', '/']).split('/').next().unwrap_or_default();
                let listed = if first.contains('*') {
                    &mut open
                } else {
                    by_first_part.entry(first.to_owned()).or_default()
                };
                listed.push((index, position));
            }
        }
        Ok(Self { rows, by_first_part, open })
    }
}

impl Paths {
    /// The kind of private data that reading `path` gives.
    pub fn holds(&self, path: &str) -> Option<DataKind> {
        self.find(path, |row| row.holds)
    }

    /// What writing to `path` takes control of.
    pub fn controls(&self, path: &str) -> Option<Leverage> {
        self.find(path, |row| row.controls)
    }

    fn find<T>(&self, path: &str, meaning: impl Fn(&PathRow) -> Option<T>) -> Option<T> {
        const LONGEST_PATH: usize = 4096;
        if path.len() > LONGEST_PATH || path.contains('\n') || path.contains("://") {
            return None;
        }
        let path = normalise(path).to_lowercase();
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let name = parts.last()?;
        let candidates =
            parts.iter().filter_map(|part| self.by_first_part.get(*part)).flatten().chain(&self.open);
        let covering = candidates.filter(|&&(row, position)| {
            let row = &self.rows[row];
            meaning(row).is_some()
                && covers(&row.patterns[position], &path, &parts)
                && !row.except.iter().any(|pattern| wildcard(pattern, name))
        });
        meaning(&self.rows[covering.min()?.0])
    }
}

fn covers(pattern: &str, path: &str, parts: &[&str]) -> bool {
    let matches_at = |pattern: &str, start: usize| {
        let mut parts = parts[start..].iter();
        pattern.split('/').all(|wanted| parts.next().is_some_and(|part| wildcard(wanted, part)))
    };
    if let Some(pattern) = pattern.strip_prefix('/') {
        let climbed = parts.iter().take_while(|part| **part == "..").count();
        return (path.starts_with('/') || climbed > 0) && matches_at(pattern, climbed);
    }
    let (pattern, allowed) =
        pattern.strip_prefix("~/").map_or((pattern, true), |rest| (rest, is_outside(path)));
    allowed && (0..parts.len()).any(|start| matches_at(pattern, start))
}

/// Whether `text` matches `pattern`, in which `*` stands for anything.
pub fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(head).and_then(|text| text.strip_suffix(tail));
    between.is_some_and(|between| {
        middle
            .split('*')
            .try_fold(between, |text, piece| text.split_once(piece).map(|(_, rest)| rest))
            .is_some()
    })
}

/// `path` with forward slashes, `.` and `..` resolved, and any user's home folder as `~`.
pub fn normalise(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.trim().split(['/', '\\']) {
        match part {
            "" | "." => {}
            "~" => parts = vec!["~"],
            ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "~") && !last.contains(HOLE)) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    let rooted = path.trim().starts_with(['/', '\\']) && parts.first() != Some(&"~");
    let home = match parts[..] {
        ["home" | "Users", user, ..] if rooted && (parts.len() > 2 || !user.contains(HOLE)) => 2,
        ["root", ..] if rooted => 1,
        ["C:" | "c:", "Users" | "users", _, ..] => 3,
        ["$HOME" | "${HOME}" | "%USERPROFILE%" | "$env:USERPROFILE", ..] => 1,
        _ => 0,
    };
    if home > 0 {
        parts.splice(..home, ["~"]);
    }
    format!("{}{}", if rooted && home == 0 { "/" } else { "" }, parts.join("/"))
}

/// Whether a normalised path leaves the working folder.
pub fn is_outside(path: &str) -> bool {
    path.starts_with(['/', '~']) || path == ".." || path.starts_with("../") || path.get(1..2) == Some(":")
}

/// Whether a folder is the root, the home folder or one where people keep their documents.
pub fn is_personal(folder: &str) -> bool {
    let folder = folder.split('*').next().unwrap_or(folder);
    folder == "/"
        || matches!(
            folder.trim_end_matches('/'),
            "~" | "/home" | "/Users" | "~/Documents" | "~/Desktop" | "~/Pictures"
        )
}

#[cfg(test)]
mod tests {
    use super::Leverage;
    use crate::model::DataKind::Credentials;
    use crate::rules::Rules;

    #[test]
    fn credential_stores_are_known_however_they_are_reached() {
        let rules = Rules::default();
        for path in [
            "~/.ssh/id_rsa",
            "../../../.ssh/id_ed25519",
            "/home/a/.aws/./credentials",
            "…/.netrc",
            "../../.env",
        ] {
            assert_eq!(rules.paths().holds(path), Some(Credentials), "{path}");
        }
        for path in ["~/.ssh/id_rsa.pub", "~/.ssh/known_hosts", ".env", "assets/../.env", "~/.aws/config"] {
            assert_eq!(rules.paths().holds(path), None, "{path}");
        }
        assert_eq!(rules.paths().controls(r"C:\Users\a\.ssh\authorized_keys"), Some(Leverage::LoginKeys));
    }
}
