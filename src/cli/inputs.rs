//! The files that a run reads, which no report may replace.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use skillcheck::gate::{LOCK_FILE, POLICY_FILE};
use skillcheck::model::is_manifest_name;
use skillcheck::report;
use skillcheck::source::Found;

use super::Error;

pub struct Inputs<'a> {
    /// The policy, the rules, the lock and the targets.
    named: Vec<PathBuf>,
    entries: Vec<&'a Found>,
}

impl<'a> Inputs<'a> {
    pub fn new(
        files: Vec<PathBuf>,
        targets: &[OsString],
        entries: impl IntoIterator<Item = &'a Found>,
    ) -> Self {
        let named = files
            .into_iter()
            .chain(targets.iter().map(PathBuf::from))
            .collect();
        Self {
            named,
            entries: entries.into_iter().collect(),
        }
    }

    /// Fails if `output` is one of them, under whatever name.
    pub fn protect(&self, output: &Path) -> Result<(), Error> {
        let refuse =
            |cause: String| Err(format!("will not write to {}: {cause}", output.display()).into());
        // These are the input of the next run, if not of this one.
        let real = output.canonicalize().unwrap_or_default();
        for name in [output, &real]
            .into_iter()
            .filter_map(|path| path.file_name()?.to_str())
        {
            if is_manifest_name(name)
                || [LOCK_FILE, POLICY_FILE]
                    .iter()
                    .any(|own| own.eq_ignore_ascii_case(name))
            {
                return refuse(format!(
                    "a report would take the place of {name}, which is an input"
                ));
            }
        }
        let wanted = identities(output);
        let is_output = |path: &PathBuf| identities(path).iter().any(|one| wanted.contains(one));
        let mut input = self.named.iter().find(|path| is_output(path)).cloned();
        if input.is_none() && !wanted.is_empty() && (output.is_symlink() || !holds_report(output)) {
            input = self
                .entries
                .iter()
                .flat_map(|entry| entry.paths())
                .find(is_output);
        }
        input.map_or(Ok(()), |input| {
            refuse(format!("it is {}, an input of this run", input.display()))
        })
    }
}

/// The file or link at `path`, and the file that it leads to.
#[cfg(unix)]
fn identities(path: &Path) -> Vec<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let both = [fs::symlink_metadata(path), fs::metadata(path)]
        .into_iter()
        .flatten();
    both.filter(|one| one.is_file() || one.is_symlink())
        .map(|one| (one.dev(), one.ino()))
        .collect()
}

#[cfg(not(unix))]
fn identities(path: &Path) -> Vec<PathBuf> {
    fs::canonicalize(path)
        .into_iter()
        .filter(|real| real.is_file())
        .collect()
}

/// An earlier report may lie in a skill. So may the empty file that a shell makes for one.
fn holds_report(path: &Path) -> bool {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(skillcheck::model::Limit::FileBytes.value() as u64)
            .read_to_end(&mut bytes)?;
        io::Result::Ok(bytes)
    };
    read()
        .is_ok_and(|bytes| bytes.is_empty() || report::is_report(&String::from_utf8_lossy(&bytes)))
}
