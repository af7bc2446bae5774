//! The files that the guard's commands change.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use skillcheck::gate::{self, Project};
use skillcheck::guard::{Host, STATE_FILE, State, Wiring};
use skillcheck::report::json;

use crate::cli::Error;
use crate::cli::output::folder_of;
use crate::cli::replace::replace;

pub struct SettingsFile {
    pub path: PathBuf,
    pub shown: String,
    /// The project that it lies in, unless it is the user's own.
    project: Option<PathBuf>,
}

impl SettingsFile {
    pub fn of(host: &Host, in_project: bool) -> Option<Self> {
        let project = in_project.then(|| Project::default().root().to_owned());
        let path = match &project {
            Some(root) => root.join(host.project_file?),
            None => host.user_file()?,
        };
        let in_home = std::env::home_dir()
            .and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
        Some(Self {
            shown: in_home.unwrap_or(path.clone()).display().to_string(),
            path,
            project,
        })
    }

    /// People link their settings to a repository of their own. A stranger's project could link its to anywhere.
    fn real(&self) -> Result<PathBuf, Error> {
        let (there, real) = self
            .path
            .ancestors()
            .find_map(|path| Some((path, path.canonicalize().ok()?)))
            .ok_or("its folder cannot be read")?;
        let rest = self.path.strip_prefix(there)?;
        let real = if rest.as_os_str().is_empty() {
            real
        } else {
            real.join(rest)
        };
        match &self.project {
            _ if self.path.is_symlink() && !self.path.exists() => {
                Err("it is a link that leads nowhere".into())
            }
            Some(root) if !real.starts_with(root) => Err("a link leads out of the project".into()),
            _ => Ok(real),
        }
    }

    pub fn read(&self) -> Result<Option<String>, Error> {
        match self.real()? {
            real if !real.exists() => Ok(None),
            real if !real.is_file() => Err("it is not a plain file".into()),
            real => Ok(Some(
                String::from_utf8(fs::read(real)?).map_err(|_| "it is not UTF-8")?,
            )),
        }
    }

    /// Without a text, removes it.
    pub fn write(&self, text: Option<&str>) -> Result<(), Error> {
        let real = self.real()?;
        if real
            .metadata()
            .is_ok_and(|metadata| metadata.permissions().readonly())
        {
            return Err("it is read-only".into());
        }
        match text {
            Some(text) => fs::create_dir_all(folder_of(&real))
                .and_then(|()| replace(&real, text.as_bytes()))?,
            None => fs::remove_file(real)?,
        }
        Ok(())
    }

    /// How its hooks name this program: by the path that an upgrade keeps, and in a file that a team shares, by its bare name.
    pub fn program(&self, host: &Host) -> Result<String, Error> {
        let real = std::env::current_exe()?.canonicalize()?;
        let folders = std::env::var_os("PATH")
            .map(|path| Vec::from_iter(std::env::split_paths(&path)))
            .unwrap_or_default();
        let mut named = folders
            .iter()
            .filter(|folder| folder.is_absolute())
            .map(|folder| folder.join(format!("skillcheck{}", std::env::consts::EXE_SUFFIX)));
        let path = match named
            .find(|path| path.is_file())
            .filter(|path| path.canonicalize().is_ok_and(|path| path == real))
        {
            // OpenClaw refuses a link.
            _ if host.wiring == Wiring::InstallPolicy => real,
            Some(_) if self.project.is_some() => "skillcheck".into(),
            Some(path) => path,
            None => real,
        };
        Ok(path
            .into_os_string()
            .into_string()
            .map_err(|_| "the path of skillcheck is not UTF-8")?)
    }
}

fn user_folder() -> Result<PathBuf, Error> {
    let folder = gate::user_folder().ok_or("there is no home folder")?;
    fs::create_dir_all(&folder)
        .map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
    Ok(folder)
}

/// Two changes at once would each drop the other's. Windows cannot lock a folder.
pub fn take_turn() -> Result<io::Result<File>, Error> {
    Ok(File::open(user_folder()?).inspect(|folder| drop(folder.lock())))
}

pub fn write_state(state: &State) -> Result<(), Error> {
    let mut text = Vec::new();
    json::write_pretty(state, &mut text)?;
    Ok(replace(&user_folder()?.join(STATE_FILE), &text[..])?)
}
