//! Replacing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use skillcheck::source::Sweeper;

use super::output::folder_of;

/// Puts `content` at `path`, with the permissions of the file that was there and, if allowed, its owner.
pub fn replace(path: &Path, content: impl Read) -> io::Result<()> {
    by_way_of(folder_of(path), path, content, false)
}

/// Gives a skill's file new content. Fails if it cannot keep its owner.
pub fn rewrite(path: &Path, content: &[u8]) -> io::Result<()> {
    // A draft that lies outside the skill cannot be left in it, but cannot be moved across file systems.
    by_way_of(&std::env::temp_dir(), path, content, true)
        .or_else(|_| by_way_of(folder_of(path), path, content, true))
}

fn by_way_of(
    folder: &Path,
    path: &Path,
    mut content: impl Read,
    needs_owner: bool,
) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok().filter(Metadata::is_file);
    let mut sweeper = None;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| {
        sweeper = Some(Sweeper::of(name));
        create(name, old.is_some())
    })?;
    io::copy(&mut content, draft.as_file_mut())?;
    if let Some(old) = old {
        if give_to_owner(draft.as_file(), &old).is_err() && needs_owner {
            return Err(io::Error::other("the file would lose its owner or group"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(unix)]
fn create(name: &Path, is_private: bool) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options()
        .write(true)
        .create_new(true)
        .mode(if is_private { 0o600 } else { 0o666 })
        .open(name)
}

#[cfg(unix)]
fn give_to_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let now = file.metadata()?;
    let changed = |was: u32, is: u32| (was != is).then_some(was);
    fchown(
        file,
        changed(old.uid(), now.uid()),
        changed(old.gid(), now.gid()),
    )
}

#[cfg(unix)]
pub fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn create(name: &Path, _is_private: bool) -> io::Result<File> {
    File::create_new(name)
}

#[cfg(not(unix))]
fn give_to_owner(_file: &File, _old: &Metadata) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn has_other_names(_file: &Metadata) -> bool {
    false
}
