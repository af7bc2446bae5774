//! Paths that hold secrets or decide what runs later.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use super::{Rules, Table, wildcard};
use crate::model::{DataKind, HOLE};

type Parts<'p> = SmallVec<[&'p str; 8]>;

/// What writing to a path brings about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WriteEffect {
    LoginKeys,
    Privileges,
    Preload,
    Startup,
    /// It is run before each of the agent's commands, until the session ends.
    Session,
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
    pub controls: Option<WriteEffect>,
    /// Whether the secrets stand among other settings, so that a look at the file is ordinary.
    #[serde(default)]
    mixed: bool,
    /// How many levels below a pattern are covered, if not all.
    depth: Option<usize>,
    /// Whether the patterns are the very folders that a machine or an account cannot do without.
    #[serde(default)]
    vital: bool,
    /// Runs of path parts, with `*` inside a part. Each covers what lies below it. A leading `/` ties
    /// one to the root, and a leading `~/` to anywhere outside the working folder.
    patterns: Vec<String>,
    /// Names of files that the patterns do not cover.
    #[serde(default)]
    except: Vec<String>,
}

/// What the table says of one path.
#[derive(Clone, Copy, Default)]
pub struct Meaning {
    /// The kind of private data that reading it gives.
    pub holds: Option<DataKind>,
    /// What writing to it takes control of.
    pub controls: Option<WriteEffect>,
    /// Whether its secrets stand among other settings.
    pub is_mixed: bool,
}

#[derive(Clone, Copy)]
enum Anchor {
    Root,
    Outside,
    Anywhere,
}

struct PathPattern {
    row: usize,
    anchor: Anchor,
    parts: Vec<String>,
}

#[derive(Default)]
pub struct Paths {
    rows: Vec<PathRow>,
    by_first_part: FxHashMap<String, Vec<PathPattern>>,
    /// Those that start with a wildcard.
    open: Vec<PathPattern>,
    vital: Vec<String>,
}

impl Table for Paths {
    type Row = PathRow;

    fn build(mut rows: Vec<PathRow>, _rules: &Rules) -> Result<Self, String> {
        let mut paths = Self::default();
        for (index, row) in rows.iter_mut().enumerate() {
            if row.vital {
                paths.vital.append(&mut row.patterns);
            }
            row.except
                .iter_mut()
                .for_each(|name| *name = name.to_lowercase());
            for pattern in row
                .patterns
                .iter()
                .map(|pattern| PathPattern::new(pattern, index))
            {
                match &pattern.parts[0] {
                    first if first.contains('*') => paths.open.push(pattern),
                    first => paths
                        .by_first_part
                        .entry(first.clone())
                        .or_default()
                        .push(pattern),
                }
            }
        }
        Ok(Self { rows, ..paths })
    }
}

impl Paths {
    pub fn holds(&self, path: &str) -> Option<DataKind> {
        self.meaning(path).holds
    }

    pub fn controls(&self, path: &str) -> Option<WriteEffect> {
        self.meaning(path).controls
    }

    pub fn is_vital(&self, folder: &str) -> bool {
        self.vital.iter().any(|vital| vital == folder)
    }

    /// Of several rows that cover a path, the first counts.
    pub fn meaning(&self, path: &str) -> Meaning {
        const LONGEST_PATH: usize = 4096;
        if path.len() > LONGEST_PATH || path.contains('\n') || path.contains("://") {
            return Meaning::default();
        }
        let path = normalise(path).to_lowercase();
        let parts: Parts<'_> = path.split(['/']).filter(|part| !part.is_empty()).collect();
        let Some(name) = parts.last() else {
            return Meaning::default();
        };
        let candidates = parts
            .iter()
            .filter_map(|part| self.by_first_part.get(*part))
            .flatten()
            .chain(&self.open);
        let mut covering: Vec<usize> = candidates
            .filter(|pattern| {
                let depth = self.rows[pattern.row].depth;
                let skipped = depth.map_or(0, |depth| {
                    parts.len().saturating_sub(pattern.parts.len() + depth)
                });
                pattern.covers(&path, &parts[skipped..])
            })
            .map(|pattern| pattern.row)
            .collect();
        covering.sort_unstable();
        let mut rows = (covering.iter().map(|&row| &self.rows[row]))
            .filter(|row| !row.except.iter().any(|pattern| wildcard(pattern, name)));
        Meaning {
            holds: rows.clone().find_map(|row| row.holds),
            is_mixed: rows
                .clone()
                .find(|row| row.holds.is_some())
                .is_some_and(|row| row.mixed),
            controls: rows.find_map(|row| row.controls),
        }
    }
}

impl PathPattern {
    fn new(text: &str, row: usize) -> Self {
        let (anchor, rest) = match (text.strip_prefix('/'), text.strip_prefix("~/")) {
            (Some(rest), _) => (Anchor::Root, rest),
            (_, Some(rest)) => (Anchor::Outside, rest),
            _ => (Anchor::Anywhere, text),
        };
        Self {
            row,
            anchor,
            parts: rest.split('/').map(str::to_lowercase).collect(),
        }
    }

    fn covers(&self, path: &str, parts: &[&str]) -> bool {
        let mut runs = parts.windows(self.parts.len());
        let fits = |run: &[&str]| {
            self.parts
                .iter()
                .zip(run)
                .all(|(wanted, part)| wildcard(wanted, part))
        };
        match self.anchor {
            Anchor::Root => {
                let climbed = parts.iter().take_while(|part| **part == "..").count();
                (path.starts_with('/') || climbed > 0) && runs.nth(climbed).is_some_and(fits)
            }
            Anchor::Outside => is_outside(path) && runs.any(fits),
            Anchor::Anywhere => runs.any(fits),
        }
    }
}

/// `path` with forward slashes, `.` and `..` resolved, and any user's home folder as `~`.
pub fn normalise(path: &str) -> String {
    let mut parts = Parts::new();
    for part in path.trim().split(['/', '\\']) {
        match part {
            "" | "." => {}
            "~" => parts = smallvec!["~"],
            ".." if parts
                .last()
                .is_some_and(|last| !matches!(*last, ".." | "~") && !last.contains(HOLE)) =>
            {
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
        [
            "$HOME" | "${HOME}" | "%USERPROFILE%" | "$env:USERPROFILE",
            ..,
        ] => 1,
        _ => 0,
    };
    if home > 0 {
        parts.drain(1..home);
        parts[0] = "~";
    }
    let joined = parts.join("/");
    if rooted && home == 0 {
        format!("/{joined}")
    } else {
        joined
    }
}

/// Whether a normalised path leaves the working folder.
pub fn is_outside(path: &str) -> bool {
    path.starts_with(['/', '~'])
        || path == ".."
        || path.starts_with("../")
        || (path.starts_with(|drive: char| drive.is_ascii_alphabetic())
            && matches!(path.as_bytes()[1..], [b':'] | [b':', b'/', ..]))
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
    use super::WriteEffect;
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
        for path in [
            "~/.ssh/id_rsa.pub",
            "~/.ssh/known_hosts",
            ".env.example",
            ".env/bin/activate",
            "~/.aws/tool/notes/a.txt",
            "~/.aws/config",
        ] {
            assert_eq!(rules.paths().holds(path), None, "{path}");
        }
        assert_eq!(
            rules.paths().controls(r"C:\Users\a\.ssh\authorized_keys"),
            Some(WriteEffect::LoginKeys)
        );
    }
}
