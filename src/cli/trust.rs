//! Which policy and lock a run obeys. A stranger's repository can ship both, so neither is picked up unasked.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use skillcheck::Auditor;
use skillcheck::gate::{self, Gate, LOCK_FILE, POLICY_FILE, Policy, Project};

use super::{Error, say};

#[derive(clap::Args)]
#[command(next_help_heading = "Policy")]
pub struct Trust {
    /// Obey this policy
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Obey the repository's own skillcheck.toml and skillcheck.lock
    #[arg(long)]
    pub trust_repo: bool,
    /// Add your own rules from this folder; may be repeated
    #[arg(long = "rules", value_name = "FOLDER")]
    rule_folders: Vec<PathBuf>,
}

fn has_own_files(project: &Project) -> bool {
    [POLICY_FILE, LOCK_FILE]
        .iter()
        .any(|name| project.root().join(name).exists())
}

/// The folder that a local target is or lies in.
pub fn folder_of(target: &OsString) -> Option<PathBuf> {
    Path::new(target)
        .canonicalize()
        .ok()?
        .ancestors()
        .find(|folder| folder.is_dir())
        .map(Path::to_owned)
}

impl Trust {
    /// An auditor with the policy and the rules asked for, and no lock yet.
    ///
    /// For what is `installed`, the user's own policy counts where no other is named, as it does for the guard.
    pub fn auditor(&self, targets: &[OsString], installed: bool) -> Result<Auditor, Error> {
        let project = self.project(targets);
        let own =
            Some(project.root().join(POLICY_FILE)).filter(|file| self.trust_repo && file.exists());
        let policy = self
            .config
            .clone()
            .or(own)
            .or(gate::user_folder()
                .map(|folder| folder.join(POLICY_FILE))
                .filter(|file| installed && file.exists()))
            .map(|file| Policy::read(&file))
            .transpose()?
            .unwrap_or_default();
        let rules = policy.rules(&self.rule_folders)?;
        Ok(Auditor {
            rules,
            gate: Gate {
                project,
                policy,
                lock: None,
                partial: false,
            },
            ..Auditor::default()
        })
    }

    /// The files that `auditor` was made from, and the repository's own whether or not they are obeyed.
    pub fn files(&self, auditor: &Auditor) -> Result<Vec<PathBuf>, Error> {
        let mut files = auditor.gate.policy.files(&self.rule_folders)?;
        files.extend([POLICY_FILE, LOCK_FILE].map(|name| auditor.gate.project.root().join(name)));
        Ok(files)
    }

    /// The project of the working folder, unless the repository to be trusted is plainly another.
    /// A checkout inside a project never counts: it may be the very skill that is being audited.
    fn project(&self, targets: &[OsString]) -> Project {
        let here = Project::default();
        let Some(folder) = targets
            .first()
            .filter(|_| self.trust_repo)
            .and_then(folder_of)
        else {
            return here;
        };
        let is_ours = folder.starts_with(here.root())
            && (has_own_files(&here) || here.root().join(".git").exists());
        Some(Project::around(&folder))
            .filter(|theirs| !is_ours && has_own_files(theirs))
            .unwrap_or(here)
    }

    /// Says which policies and locks lie about and were not obeyed.
    pub fn name_ignored(&self, targets: &[OsString], project: &Project, lock_in_use: bool) {
        let folders: BTreeSet<_> = targets.iter().filter_map(folder_of).collect();
        let within = folders
            .iter()
            .any(|folder| folder.starts_with(project.root()));
        let roots = folders
            .iter()
            .filter(|folder| !folder.starts_with(project.root()))
            .map(|folder| Project::around(folder).root().to_owned());
        let mut places: BTreeSet<_> = roots
            .chain(within.then(|| project.root().to_owned()))
            .collect();
        places.extend(folders.iter().cloned());
        places.retain(|folder| !(self.trust_repo && folder == project.root()));
        let names = [
            (POLICY_FILE, self.config.is_some()),
            (LOCK_FILE, lock_in_use),
        ];
        let files = places.iter().flat_map(|folder| {
            names
                .iter()
                .filter(|(_, given)| !given)
                .map(|(name, _)| folder.join(name))
        });
        let ignored: Vec<_> = files
            .filter(|file| file.is_file())
            .map(|file| project.name(&file))
            .collect();
        if !ignored.is_empty() {
            let how = if self.trust_repo {
                "--config or --lock"
            } else {
                "--trust-repo"
            };
            say(format!(
                "note: ignoring {}; if yours, pass {how}",
                ignored.join(" and ")
            ));
        }
    }
}
