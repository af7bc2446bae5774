//! Symbolic links, resolved among an entry's own files and never on disk.

use rustc_hash::FxHashMap;

use super::environment::{self, Published};
use crate::container::{Budget, Contents};
use crate::model::{File, Obstacle, ObstacleKind, is_manifest_name};

/// No system follows a longer chain.
const MOST_HOPS: usize = 64;
/// Bytes of paths that are handled for one link.
const MOST_WORK: usize = 32 << 10;

enum Destination {
    Inside(String),
    Outside(String),
    Loop,
}

/// Replaces each link by what an installer would put there, or by what is wrong with it.
///
/// A link gives its target a second name, and the name decides how a file is read and whether it runs unasked.
pub(super) fn resolve(contents: &mut Contents, published: &Published, budget: &mut Budget) {
    let is_link = |obstacle: &mut Obstacle| matches!(obstacle.kind, ObstacleKind::Link { .. });
    let links: Vec<Obstacle> = contents.obstacles.extract_if(.., is_link).collect();
    let targets: Vec<(&str, &str)> = (links.iter())
        .filter_map(|link| match &link.kind {
            ObstacleKind::Link { target } => Some((link.path.as_str(), target.as_str())),
            _ => None,
        })
        .collect();
    let by_path: FxHashMap<&str, &str> = targets.iter().copied().collect();
    let mut found = Contents::default();
    for (path, target) in targets {
        match follow(path, target, &by_path) {
            // Published files and their caches are the same under either name. The rest is copied as usual.
            Destination::Inside(target) if environment::is_library_alias(path, &target) => {
                let is_other = |file: &&File| {
                    !published.has(&file.path) && !published.has_source_of(&file.path)
                };
                let files = at_or_below(&target, &contents.files).filter(is_other);
                copy_each(path, &target, files, budget, &mut found);
            }
            Destination::Inside(target) => copy(path, &target, &contents.files, budget, &mut found),
            Destination::Outside(target) if environment::is_interpreter(path, &target) => {
                found.add(path.to_owned(), Err(ObstacleKind::Interpreter { target }))
            }
            Destination::Outside(target) => {
                found.add(path.to_owned(), Err(ObstacleKind::LinkOut { target }))
            }
            Destination::Loop => found.add(path.to_owned(), Err(IN_A_CIRCLE)),
        }
    }
    contents.files.append(&mut found.files);
    contents.obstacles.append(&mut found.obstacles);
    contents.sort();
}

const IN_A_CIRCLE: ObstacleKind = ObstacleKind::BrokenLink {
    cause: "leads in a circle",
};

/// Goes part by part as the system does, since `..` after a link to a folder climbs from where that leads.
fn follow<'a>(path: &'a str, target: &'a str, links: &FxHashMap<&str, &'a str>) -> Destination {
    let mut here = path
        .rsplit_once('/')
        .map_or("", |(folder, _)| folder)
        .to_owned();
    let mut pending: Vec<&str> = Vec::new();
    let mut next_target = Some(target);
    let (mut hops, mut work) = (0, 0);
    let outside = |start: &str, pending: &[&str]| {
        Destination::Outside(
            pending
                .iter()
                .rev()
                .fold(start.to_owned(), |path, part| path + "/" + part),
        )
    };
    loop {
        hops += usize::from(next_target.is_some());
        work += here.len() + next_target.map_or(1, str::len);
        if hops > MOST_HOPS {
            return Destination::Loop;
        }
        // Where it leads is unknown, so it counts as leading out.
        if work > MOST_WORK {
            return outside(&target[..target.floor_char_boundary(MOST_WORK)], &[]);
        }
        if let Some(target) = next_target.take() {
            if target.starts_with(['/', '\\', '~']) || target.get(1..2) == Some(":") {
                return outside(target, &pending);
            }
            pending.extend(
                target
                    .rsplit(['/', '\\'])
                    .filter(|part| !matches!(*part, "" | ".")),
            );
        }
        match pending.pop() {
            None if here.split('/').any(|part| part == ".git") => {
                return Destination::Outside(here);
            }
            None => return Destination::Inside(here),
            Some("..") if here.is_empty() => return outside("..", &pending),
            Some("..") => here.truncate(here.rfind('/').unwrap_or(0)),
            Some(part) => {
                let folder = here.len();
                here.extend([if here.is_empty() { "" } else { "/" }, part]);
                next_target = links.get(here.as_str()).copied();
                if next_target.is_some() {
                    here.truncate(folder);
                }
            }
        }
    }
}

fn copy(link: &str, target: &str, sorted: &[File], budget: &mut Budget, into: &mut Contents) {
    let folder = format!("{target}/");
    if target.is_empty() || link.starts_with(&folder) {
        return into.add(link.to_owned(), Err(IN_A_CIRCLE));
    }
    let mut files = at_or_below(target, sorted).peekable();
    if files.peek().is_none() {
        return into.add(
            link.to_owned(),
            Err(ObstacleKind::BrokenLink {
                cause: "leads to no file that was read",
            }),
        );
    }
    // README.md as another name for SKILL.md changes nothing, and would double every finding.
    if !is_manifest_name(link)
        && [link, target]
            .iter()
            .all(|name| name.ends_with(".md") && !name.contains('/'))
    {
        return;
    }
    copy_each(link, target, files, budget, into);
}

fn at_or_below<'a>(target: &'a str, sorted: &'a [File]) -> impl Iterator<Item = &'a File> {
    let folder = format!("{target}/");
    let from = |start: &str| &sorted[sorted.partition_point(|file| file.path.as_str() < start)..];
    let same = (from(target).iter()).take_while(move |file| file.path == target);
    same.chain((from(&folder).iter()).take_while(move |file| file.path.starts_with(&folder)))
}

fn copy_each<'a>(
    link: &str,
    target: &str,
    files: impl Iterator<Item = &'a File>,
    budget: &mut Budget,
    into: &mut Contents,
) {
    for file in files {
        if budget.is_spent() {
            return;
        }
        let content = budget
            .charge(file.bytes.len() as u64)
            .map(|()| file.bytes.clone());
        into.add(format!("{link}{}", &file.path[target.len()..]), content);
    }
}
