//! The user's own folder of configuration, which holds the lock for everything that is installed.

use std::env;
use std::path::PathBuf;

/// `None` where the user has no home folder.
pub fn user_folder() -> Option<PathBuf> {
    let named = |variable| {
        env::var_os(variable)
            .map(PathBuf::from)
            .filter(|folder| folder.is_absolute())
    };
    let usual = || {
        if cfg!(windows) {
            named("APPDATA")
        } else {
            Some(env::home_dir()?.join(".config"))
        }
    };
    Some(named("XDG_CONFIG_HOME").or_else(usual)?.join("skillcheck"))
}

/// What stands before and after the version in a path such as `…/cache/MARKET/PLUGIN/1.0.0/skills/a`.
pub(super) fn around_version(path: &str) -> Option<(&str, &str, &str)> {
    let start = path
        .find("/plugins/cache/")
        .map(|at| at + "/plugins".len())
        .or(path.rfind("/cache/"))?
        + "/cache/".len();
    let (names, _) = path[start..].match_indices('/').nth(1)?;
    let (before, rest) = path.split_at(start + names + 1);
    let (version, after) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Some((before, version, after))
}

/// Orders `1.9.0` before `1.10.0`.
pub(super) fn version_order(version: &str) -> Vec<u64> {
    version
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|number| number.parse().ok())
        .collect()
}
