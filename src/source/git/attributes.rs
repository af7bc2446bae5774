//! What `.gitattributes` makes of a file on its way out of the repository. Git itself does the converting.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, Read};
use std::process::Command;

use rustc_hash::FxHashMap;

use super::repository::{Member, Repository};
use crate::container::{Budget, Contents, spell};
use crate::model::{File, Limit, ObstacleKind, file_name};

/// `$Id$` grows twelvefold, and git writes the result to disk before we can count it.
const MOST_CONVERTED: u64 = Limit::FileBytes.value() as u64;

pub(super) fn sets_attributes(member: &Member) -> bool {
    file_name(&member.path) == ".gitattributes"
}

/// Adds each file as a clone would hold it. A download gives the stored bytes, so those stay as well.
pub(super) fn apply(
    repository: &Repository,
    commit: &str,
    members: &[Member],
    contents: &mut Contents,
    budget: &mut Budget,
) -> io::Result<()> {
    let stage = Stage::new(repository, commit)?;
    let members: Vec<_> = members
        .iter()
        .filter(|member| member.is_read_as_file())
        .collect();
    let latest = contents
        .files
        .iter()
        .enumerate()
        .map(|(index, file)| (file.path.clone(), index));
    let mut latest: FxHashMap<String, usize> = latest.collect();
    let mut unread = BTreeSet::new();
    // Patterns ignore case where the file system does.
    for case in ["core.ignoreCase=false", "core.ignoreCase=true"] {
        let (mut converted, mut bytes) = (Vec::new(), 0);
        for (member, effect) in members.iter().zip(stage.effects(case, &members)?) {
            let Some(stored) = latest
                .get(&member.path)
                .map(|&index| &contents.files[index])
            else {
                continue;
            };
            if effect.on_export && takes_free_text(&stored.bytes) {
                unread.insert((
                    &member.path,
                    "git writes text of the commit into it when it makes an archive",
                ));
            }
            bytes += if effect.on_checkout { member.size } else { 0 };
            if effect.on_checkout && bytes > MOST_CONVERTED {
                unread.insert((
                    &member.path,
                    "git converts it at checkout, among too many to follow",
                ));
            } else if effect.on_checkout {
                converted.push(*member);
            }
        }
        for (member, name) in converted.iter().zip(stage.check_out(case, &converted)?) {
            let file = fs::File::open(repository.scratch("tree").join(name))?;
            let (size, index) = (file.metadata()?.len(), latest[&member.path]);
            let before = &mut contents.files[index].bytes;
            match Budget::default().read(size, file) {
                Ok(after) if after == *before => {}
                // A file with CRLF is read both ways already.
                Ok(after) if only_line_ends_differ(before, &after) => *before = after,
                Ok(bytes) if budget.charge(size).is_ok() => {
                    latest.insert(member.path.clone(), contents.files.len());
                    contents.files.push(File {
                        path: member.path.clone(),
                        bytes,
                    });
                }
                _ => contents.add(member.path.clone(), Err(ObstacleKind::TooLarge { size })),
            }
        }
    }
    for (path, cause) in unread {
        contents.add(
            path.clone(),
            Err(ObstacleKind::Unreadable {
                cause: cause.to_owned(),
            }),
        );
    }
    Ok(())
}

fn only_line_ends_differ(a: &[u8], b: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    a.iter().filter(is_kept).eq(b.iter().filter(is_kept))
}

/// Whether a `$Format:…$` asks for more than the hashes, dates and ref names that version files use.
fn takes_free_text(bytes: &[u8]) -> bool {
    const PLAIN: [&str; 11] = [
        "H",
        "h",
        "T",
        "t",
        "d",
        "D",
        "ci",
        "cI",
        "cs",
        "ct",
        "(describe",
    ];
    memchr::memmem::find_iter(bytes, "$Format:").any(|at| {
        let format = bytes[at + 1..]
            .split(|&byte| byte == b'$')
            .next()
            .unwrap_or_default();
        let mut fields = format.split(|&byte| byte == b'%').skip(1);
        fields.any(|field| {
            !PLAIN
                .iter()
                .any(|plain| field.starts_with(plain.as_bytes()))
        })
    })
}

#[derive(Default)]
struct Effect {
    on_checkout: bool,
    on_export: bool,
}

/// A commit in the scratch repository's index, from which git takes its attributes.
struct Stage<'a>(&'a Repository);

impl<'a> Stage<'a> {
    fn new(repository: &'a Repository, commit: &str) -> io::Result<Self> {
        fs::create_dir_all(repository.scratch("tree"))?;
        fs::create_dir_all(repository.scratch("git/info"))?;
        // This file outranks the repository's, so that none of the user's filters runs.
        fs::write(repository.scratch("git/info/attributes"), "* -filter\n")?;
        let stage = Self(repository);
        repository.output(stage.git("core.ignoreCase=false", &["read-tree", commit], &[])?)?;
        Ok(stage)
    }

    /// Git without the user's own conversions, and with the names of `members` as its input.
    fn git(&self, case: &str, arguments: &[&str], members: &[&Member]) -> io::Result<Command> {
        let settings = [
            case,
            "core.attributesFile=/dev/null",
            "core.autocrlf=false",
            "core.eol=lf",
            "core.fsmonitor=",
            "core.sparseCheckout=false",
        ];
        let (tree, requests) = (self.0.scratch("tree"), self.0.scratch("requests"));
        let names = members
            .iter()
            .flat_map(|member| member.name.iter().copied().chain([0]));
        fs::write(&requests, names.collect::<Vec<_>>())?;
        let mut git = self.0.git(&["--work-tree=."]);
        git.args(settings.iter().flat_map(|setting| ["-c", setting]))
            .args(arguments)
            .current_dir(tree);
        git.env("GIT_ATTR_NOSYSTEM", "1")
            .env_remove("GIT_ATTR_SOURCE")
            .stdin(fs::File::open(requests)?);
        Ok(git)
    }

    /// `git check-attr` answers with a path, an attribute and its value, each ended by NUL.
    fn effects(&self, case: &str, members: &[&Member]) -> io::Result<Vec<Effect>> {
        const ASKED: [&str; 4] = ["working-tree-encoding", "ident", "eol", "export-subst"];
        let git = self.git(
            case,
            &[&["check-attr", "--cached", "--stdin", "-z"], &ASKED[..]].concat(),
            members,
        )?;
        Repository::stream(git, |output| {
            let mut fields = output.by_ref().split(0);
            let mut effects = Vec::new();
            for _ in members {
                let mut effect = Effect::default();
                for attribute in ASKED {
                    let value = fields.nth(2).ok_or(io::ErrorKind::UnexpectedEof)??;
                    match (attribute, &value[..]) {
                        (_, b"unspecified" | b"unset") | ("eol", b"lf") => {}
                        ("export-subst", _) => effect.on_export = true,
                        _ => effect.on_checkout = true,
                    }
                }
                effects.push(effect);
            }
            Ok((effects, false))
        })
    }

    /// Has each member written under a name of git's choosing, and gives those names.
    fn check_out(&self, case: &str, members: &[&Member]) -> io::Result<Vec<String>> {
        if members.is_empty() {
            return Ok(Vec::new());
        }
        let listing = self.0.output(self.git(
            case,
            &["checkout-index", "--temp", "--stdin", "-z"],
            members,
        )?)?;
        let listing = spell(&listing);
        let names = listing
            .split('\0')
            .filter_map(|record| Some(record.split_once('\t')?.0.to_owned()));
        Some(names.collect::<Vec<_>>())
            .filter(|names| names.len() == members.len())
            .ok_or_else(|| io::Error::other("its files cannot be checked out"))
    }
}
