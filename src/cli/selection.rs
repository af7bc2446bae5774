//! Which skills a command is about: targets, `--changed` and `--since`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches, ValueHint};
use skillcheck::rules::Rules;
use skillcheck::source::{self, Found};
use skillcheck::{Auditor, Scope};

use super::{Error, output, since};

#[derive(clap::Args)]
struct Flags {
    /// A skill, a plugin, a project, one of an agent's files, an archive or a git address [default: .]
    #[arg(value_name = "TARGET", value_hint = ValueHint::AnyPath)]
    targets: Vec<OsString>,
    /// Only the entries that own or refer to the files named after this flag: --changed FILE...
    #[arg(long)]
    changed: bool,
    /// Only the skills that differ from where this branch left the git ref
    #[arg(long, value_name = "REF", conflicts_with = "changed")]
    since: Option<String>,
}

pub struct Selection {
    pub targets: Vec<OsString>,
    changed: Option<Vec<PathBuf>>,
    since: Option<String>,
}

/// Plain arguments after `--changed` are files even with options between, as pre-commit passes them.
impl FromArgMatches for Selection {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags {
            mut targets,
            changed,
            since,
        } = Flags::from_arg_matches(matches)?;
        let changed = matches.index_of("changed").filter(|_| changed).map(|flag| {
            let before = matches
                .indices_of("targets")
                .into_iter()
                .flatten()
                .filter(|&index| index < flag)
                .count();
            targets.drain(before..).map(PathBuf::from).collect()
        });
        Ok(Self {
            targets,
            changed,
            since,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|selection| *self = selection)
    }
}

impl clap::Args for Selection {
    fn augment_args(command: clap::Command) -> clap::Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Flags::augment_args_for_update(command)
    }
}

impl Selection {
    pub fn is_partial(&self) -> bool {
        self.changed.is_some() || self.since.is_some()
    }

    pub fn targets_or_here(&self) -> Vec<OsString> {
        if self.targets.is_empty() {
            vec![".".into()]
        } else {
            self.targets.clone()
        }
    }

    pub fn find(&self, auditor: &Auditor) -> Result<Vec<Found>, Error> {
        let rules = &auditor.rules;
        let files = match (&self.changed, &self.since) {
            (Some(files), _) => refuse_files_named_like_options().map(|()| files.clone())?,
            (None, Some(reference)) => since::changed(reference, &self.targets)?,
            (None, None) => return Ok(source::find(&self.targets_or_here(), rules)?),
        };
        let mut touched = source::owning(&files, rules)?;
        // Git names a submodule or a link as one file, however many skills lie behind it.
        for file in files.iter().filter(|file| file.is_dir()) {
            touched.extend(any_in(file.as_os_str(), rules)?);
        }
        let mut wanted: BTreeSet<_> = touched.iter().filter_map(place).collect();
        let (mut others, mut candidates) = (Vec::new(), Vec::new());
        match source::find(&self.targets_or_here(), rules) {
            Err(source::Error::NoSkill(_)) => {
                for target in &self.targets {
                    candidates.extend(any_in(target, rules)?);
                }
            }
            Err(_) if self.targets.is_empty() => {}
            found => candidates = found?,
        }
        // An archive changes as a whole, and of an address there is no telling.
        let is_changed = |packed: &&Found| {
            let archive = Path::new(packed.path.split("!/").next().unwrap_or_default())
                .canonicalize()
                .ok();
            archive.is_none() || files.iter().any(|file| file.canonicalize().ok() == archive)
        };
        wanted.extend(
            candidates
                .iter()
                .filter(|found| found.folder().is_none())
                .filter(is_changed)
                .filter_map(place),
        );
        if matches!(auditor.scope, Scope::Audit) && !files.is_empty() {
            others.extend(
                candidates
                    .iter()
                    .filter(|found| place(found).is_some_and(|place| !wanted.contains(&place)))
                    .cloned(),
            );
            wanted.extend(auditor.reaching(others, &files).iter().filter_map(place));
        }
        touched.retain(|_| self.targets.is_empty());
        touched.splice(0..0, candidates);
        touched.retain(|found| place(found).is_some_and(|place| wanted.remove(&place)));
        Ok(touched)
    }
}

/// The same for all ways to one entry, even if it is a link that leads nowhere.
fn place(found: &Found) -> Option<PathBuf> {
    let Some(folder) = found.folder() else {
        return Some(PathBuf::from(&found.path));
    };
    let link = || {
        Some(
            output::folder_of(folder)
                .canonicalize()
                .ok()?
                .join(folder.file_name()?),
        )
    };
    found.real_folder().map(Path::to_owned).or_else(link)
}

/// The skills in `target`, of which a change may have left none.
fn any_in(target: &std::ffi::OsStr, rules: &Rules) -> Result<Vec<Found>, source::Error> {
    match source::find(&[target.to_owned()], rules) {
        Err(source::Error::NoSkill(_)) => Ok(Vec::new()),
        other => other,
    }
}

/// pre-commit puts no `--` before the files, so a file named `--fail-on=never` would be obeyed.
fn refuse_files_named_like_options() -> Result<(), Error> {
    let mut options = std::env::args_os()
        .take_while(|word| word != "--")
        .filter(|word| word.as_encoded_bytes().starts_with(b"-"));
    match options.find(|word| Path::new(word).symlink_metadata().is_ok()) {
        Some(word) => Err(format!(
            "`{}` is both an option and a file here; rename the file",
            word.display()
        )
        .into()),
        None => Ok(()),
    }
}
