//! Entries in a git repository, read from its objects.
//!
//! Nothing is checked out, so no hook, filter, submodule or attribute of the repository can act or hide a file.

mod address;
mod repository;

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use self::address::credentials;
pub(super) use self::address::{Address, is_name};
use self::repository::{Member, Repository};
use super::layout::{Shape, Tree, names_manifest};
use super::packed::{Index, Packed};
use super::{Error, Found};
use crate::container::{Budget, cause};
use crate::model::Provenance;
use crate::rules::Rules;

pub(super) fn find(address: &Address, rules: &Rules) -> Result<Vec<Found>, Error> {
    let failed = |error: io::Error| {
        let cause = cause(&error);
        let cause = credentials(&address.url).map_or(cause.clone(), |secret| cause.replace(secret, ""));
        Error::Git { target: address.show(), cause }
    };
    let repository = Repository::new().map_err(failed)?;
    let address = repository.resolve(address.clone()).map_err(failed)?;
    let commit = repository.fetch(&address).map_err(failed)?;
    let members = repository.members(&commit).map_err(failed)?;
    let index = Index::new(members.iter().map(|member| member.path.as_str()));

    let mut folder = super::tidy(Path::new(address.folder.trim_start_matches('/')));
    if !folder.as_os_str().is_empty() && !index.exists(&folder) {
        return Err(failed(io::Error::other(format!("it has no `{}`", address.folder))));
    }
    if folder.file_name().is_some_and(names_manifest) {
        folder.pop();
    }
    let mut entries = index.entries(&folder, &rules.agents().layout);
    let mut budget = Budget::for_collection();
    let contents = repository.read(&wanted(members, &entries), &mut budget).map_err(failed)?;
    let packed = Packed::new(index, contents, &budget);
    if let Some(name) = &address.skill {
        entries.retain(|(root, shape)| *shape == Shape::Skill && packed.is_called(root, name));
        if entries.is_empty() {
            return Err(failed(io::Error::other(format!("it has no skill called `{name}`"))));
        }
    }
    if entries.is_empty() {
        return Err(Error::NoSkill(format!("{} {}", address.show(), address.folder).trim_end().to_owned()));
    }
    let provenance = Provenance { commit: Some(commit), ..Provenance::default() };
    Ok(packed.into_found(entries, &address.show(), &provenance, rules))
}

/// The members that lie in some entry's folder.
fn wanted(mut members: Vec<Member>, entries: &[(PathBuf, Shape)]) -> Vec<Member> {
    let roots: FxHashSet<&Path> = entries.iter().map(|(root, _)| root.as_path()).collect();
    members.retain(|member| Path::new(&member.path).ancestors().any(|folder| roots.contains(folder)));
    members
}
