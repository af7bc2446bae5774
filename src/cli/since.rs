//! The files that `--since` takes from git.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::trust::folder_of;

const HERE: &str = ".";

/// What has changed in the repositories that hold `targets`, or without any, under the working folder.
pub fn changed(reference: &str, targets: &[OsString]) -> Result<Vec<PathBuf>, String> {
    if targets.is_empty() {
        root_of(Path::new(HERE))?;
        return changed_under(Path::new(HERE), reference);
    }
    let ours = root_of(Path::new(HERE)).ok();
    let mut by_root = BTreeMap::new();
    for folder in targets.iter().filter_map(folder_of) {
        let own = root_of(&folder)?;
        // A submodule need not know the ref, if the repository around it does.
        let around = ours
            .clone()
            .filter(|ours| *ours != own && own.starts_with(ours));
        let mut outcomes = Vec::new();
        for root in [own].into_iter().chain(around) {
            let files = by_root
                .entry(root)
                .or_insert_with_key(|root| changed_under(root, reference));
            outcomes.push(files.as_ref().map(drop).map_err(String::clone));
        }
        outcomes.into_iter().reduce(Result::or).transpose()?;
    }
    let whole = |(root, files): (PathBuf, Result<Vec<PathBuf>, _>)| {
        files.into_iter().flatten().map(move |file| root.join(file))
    };
    Ok(by_root.into_iter().flat_map(whole).collect())
}

fn root_of(folder: &Path) -> Result<PathBuf, String> {
    let root = git(folder, &["rev-parse", "--show-toplevel"]).map_err(|cause| {
        format!(
            "--since needs a git repository at {}: {cause}",
            folder.display()
        )
    })?;
    let root = path_from(root.strip_suffix(b"\n").unwrap_or(&root));
    Ok(root.canonicalize().unwrap_or(root))
}

/// The files under `folder` that differ from the merge base, or that git does not know yet.
fn changed_under(folder: &Path, reference: &str) -> Result<Vec<PathBuf>, String> {
    let git = |arguments: &[&str]| git(folder, arguments);
    let hash = |output: Vec<u8>| String::from_utf8_lossy(&output).trim().to_owned();
    let commit = git(&[
        "rev-parse",
        "--verify",
        "--end-of-options",
        &format!("{reference}^{{commit}}"),
    ])
    .map(hash);
    let commit = commit.map_err(|_| {
        format!(
            "git knows no commit `{reference}` in {}; in a shallow clone, fetch it first",
            folder.display()
        )
    })?;
    // A shallow clone may lack the merge base. The ref itself then gives every file that differs from it.
    let base = git(&["merge-base", &commit, "HEAD"]).map_or(commit, hash);
    let flags = [
        "--name-only",
        "-z",
        "--no-renames",
        "--relative",
        "--ignore-submodules=none",
        "--no-ext-diff",
    ];
    let mut names = git(&[&["diff"], &flags[..], &[&base, "--"]].concat())?;
    names.extend(git(&["ls-files", "-z", "--others", "--exclude-standard"])?);
    Ok(names
        .split(|&byte| byte == 0)
        .filter(|name| !name.is_empty())
        .map(path_from)
        .collect())
}

#[cfg(unix)]
fn path_from(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path_from(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let mut git = Command::new("git");
    git.arg("-C")
        .arg(folder)
        .args(["-c", "core.fsmonitor="])
        .args(arguments)
        .stdin(Stdio::null());
    if folder != Path::new(HERE) {
        // In a hook these name the repository of the working folder.
        for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(variable);
        }
    }
    let output = git
        .output()
        .map_err(|cause| format!("cannot run git: {cause}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    }
}
