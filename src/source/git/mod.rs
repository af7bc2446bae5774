//! Entries in a git repository, read from its objects.
//!
//! No tree is checked out, so no hook, filter, submodule or attribute of the repository can act or hide a file.

mod address;
mod attributes;
mod installer;
mod refs;
mod repository;

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use self::address::credentials;
pub(super) use self::address::{Address, is_name};
use self::installer::Pick;
use self::refs::Refs;
use self::repository::{Member, Repository};
use super::layout::{Extent, Tree, names_manifest};
use super::packed::{Index, Packed};
use super::{Error, Found};
use crate::container::{Budget, cause};
use crate::model::Provenance;
use crate::rules::Rules;

/// The entries that the address shows in a browser, after any others that it would install.
pub(super) fn find(address: &Address, rules: &Rules) -> Result<Vec<Found>, Error> {
    let failed = |pick: &Pick, error: io::Error| {
        let cause = cause(&error);
        let cause =
            credentials(&address.url).map_or(cause.clone(), |secret| cause.replace(secret, ""));
        Error::Git {
            target: address.show(pick),
            cause,
        }
    };
    let mut pick = address.pick.clone();
    let repository = Repository::new().map_err(|error| failed(&pick, error))?;
    let refs = match (&pick.reference, &address.browsed) {
        (None, None) => Refs::default(),
        _ => repository
            .refs(&address.url)
            .map_err(|error| failed(&pick, error))?,
    };
    if let Some((reference, folder)) = address
        .browsed
        .as_deref()
        .map(|browsed| refs.split(browsed))
    {
        (pick.reference, pick.folder) = (Some(reference.to_owned()), folder.to_owned());
    }
    let read = |pick: &Pick, fetched: &str| read(&repository, address, pick, fetched, rules);
    let fetched = refs.fetched(pick.reference.as_deref().unwrap_or("HEAD"));
    let named = read(&pick, &fetched).map_err(|error| failed(&pick, error))?;
    if named.is_empty() {
        return Err(Error::NoSkill(
            format!("{} {}", address.show(&pick), pick.folder)
                .trim_end()
                .to_owned(),
        ));
    }

    let installed = address.installed.as_ref().unwrap_or(&pick);
    let cloned = installed
        .reference
        .as_deref()
        .map_or(Some("HEAD".to_owned()), |name| refs.cloned(name));
    let Some(cloned) = cloned.filter(|cloned| (installed, cloned) != (&pick, &fetched)) else {
        return Ok(named);
    };
    let mut others = match read(installed, &cloned) {
        Err(error) if error.get_ref().is_some_and(|cause| cause.is::<Lacking>()) => Vec::new(),
        others => others.map_err(|error| failed(installed, error))?,
    };
    let place = |found: &Found| (found.provenance.commit.clone(), found.root.clone());
    let known: FxHashSet<_> = named.iter().map(place).collect();
    others.retain(|found| !known.contains(&place(found)));
    others.extend(named);
    Ok(others)
}

#[derive(Debug, thiserror::Error)]
#[error("it has no {0}")]
struct Lacking(String);

fn read(
    repository: &Repository,
    address: &Address,
    pick: &Pick,
    fetched: &str,
    rules: &Rules,
) -> io::Result<Vec<Found>> {
    let commit = repository.fetch(&address.url, fetched)?;
    let members = repository.members(&commit)?;
    let index = Index::new(members.iter().map(|member| member.path.as_str()));

    let mut folder = super::tidy(Path::new(pick.folder.trim_start_matches('/')));
    if !folder.as_os_str().is_empty() && !index.exists(&folder) {
        return Err(io::Error::other(Lacking(format!("`{}`", pick.folder))));
    }
    if folder.file_name().is_some_and(names_manifest) {
        folder.pop();
    }
    let mut entries = index.entries(&folder, &rules.agents().layout);
    let mut links = members
        .iter()
        .filter(|member| member.is_link())
        .map(|member| Path::new(&member.path));
    if links.any(|link| installer::looks_through(link, &folder)) {
        entries = index.entries(Path::new(""), &rules.agents().layout);
    }
    let has_attributes = members.iter().any(attributes::sets_attributes);
    let (members, mut budget) = (wanted(members, &entries), Budget::for_collection());
    let mut contents = repository.read(&members, &mut budget)?;
    if has_attributes && !budget.is_spent() {
        attributes::apply(repository, &commit, &members, &mut contents, &mut budget)?;
    }
    let packed = Packed::new(index, contents, &budget);
    if let Some(name) = &pick.skill {
        entries
            .retain(|(root, extent)| *extent == Extent::Skill && packed.may_be_called(root, name));
        if entries.is_empty() {
            return Err(io::Error::other(Lacking(format!("skill called `{name}`"))));
        }
    }
    // A branch can have the name of a commit, and two entries must not share a path.
    let shown = match &pick.reference {
        Some(name) if refs::is_commit(name) || name == "HEAD" => Some(fetched.to_owned()),
        other => other.clone(),
    };
    let origin = address.show(&Pick {
        reference: shown,
        ..Pick::default()
    });
    let provenance = Provenance {
        commit: Some(commit),
        ..Provenance::default()
    };
    Ok(packed.into_found(entries, &origin, &provenance, rules))
}

/// The members that lie in some entry's folder.
fn wanted(mut members: Vec<Member>, entries: &[(PathBuf, Extent)]) -> Vec<Member> {
    let roots: FxHashSet<&Path> = entries.iter().map(|(root, _)| root.as_path()).collect();
    members.retain(|member| {
        Path::new(&member.path)
            .ancestors()
            .any(|folder| roots.contains(folder))
    });
    members
}
