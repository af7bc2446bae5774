//! The branches and tags of a remote repository.

use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Refs(FxHashSet<String>);

impl Refs {
    /// From the output of `git ls-remote`.
    pub fn listed(listing: &str) -> Self {
        Self(
            listing
                .lines()
                .filter_map(|line| Some(line.split_once('\t')?.1.to_owned()))
                .collect(),
        )
    }

    /// The full name of what `git clone --branch` takes: a branch before a tag. `git fetch` has another order.
    pub fn cloned(&self, name: &str) -> Option<String> {
        ["refs/heads/", "refs/tags/"]
            .into_iter()
            .map(|kind| kind.to_owned() + name)
            .find(|full| self.0.contains(full))
    }

    /// What git has to fetch for a ref as a user wrote it.
    pub fn fetched(&self, name: &str) -> String {
        self.cloned(name)
            .filter(|_| !is_commit(name) && name != "HEAD")
            .unwrap_or_else(|| name.to_owned())
    }

    /// Splits a browser's `<ref>/<folder>`, where the ref may hold slashes too.
    pub fn split<'a>(&self, browsed: &'a str) -> (&'a str, &'a str) {
        let ends = browsed
            .match_indices('/')
            .map(|(at, _)| at)
            .chain([browsed.len()]);
        let first = browsed.split('/').next().unwrap_or(browsed);
        let is_known = |name: &&str| {
            !is_commit(first) && (self.0.contains(*name) || self.cloned(name).is_some())
        };
        let reference = ends
            .map(|end| &browsed[..end])
            .rfind(is_known)
            .unwrap_or(first);
        (
            reference,
            browsed[reference.len()..].trim_start_matches('/'),
        )
    }
}

pub(super) fn is_commit(reference: &str) -> bool {
    reference.len() == 40 && reference.bytes().all(|byte| byte.is_ascii_hexdigit())
}
