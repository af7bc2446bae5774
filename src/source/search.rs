//! From a survey of a tree to its entries, projects among them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{self, Disk};
use super::layout::{Extent, is_agent_folder};
use super::project::{Picked, Picker, is_idle};
use super::tree::{Bounds, End};
use super::{Found, relative};
use crate::model::Limit;
use crate::rules::Rules;

/// The entries in and below a folder on disk, as far as `depth` levels down.
pub(super) fn in_folder(
    folder: &Path,
    depth: usize,
    bounds: &Arc<Bounds>,
    rules: &Rules,
) -> io::Result<Vec<Found>> {
    let survey = disk::search(folder, depth, &rules.agents().layout)?;
    let new = |root, extent| Found {
        bounds: Arc::clone(bounds),
        ..Found::on_disk(root, extent, rules)
    };
    let mut all: Vec<Found> = survey
        .entries
        .into_iter()
        .map(|(root, extent)| new(root, extent))
        .collect();
    for found in &mut all {
        // A link may lead to an entry beyond the target, which is then read, with what it holds.
        if let Some(real) = found.real_folder().filter(|real| !bounds.hold(real)) {
            found.bounds = Bounds([&bounds.0[..], &[real.to_owned()]].concat()).into();
        }
        found.provenance.situation.is_repository =
            !matches!(found.extent, Extent::Skill | Extent::Marketplace)
                && is_repository(found, folder);
    }
    add_projects(&mut all, survey.projects, new);
    if all
        .iter()
        .all(|found| found.root != folder || found.extent == Extent::Project)
    {
        all.splice(0..0, part_of_project(folder, bounds, rules));
    }
    Ok(all)
}

/// A checkout, or a download of one.
pub(super) fn is_repository(found: &Found, target: &Path) -> bool {
    let is_checkout = |folder: &Path| folder.join(".git").exists();
    found.real_folder().is_some_and(|real| {
        is_checkout(real) || (found.root == target && !real.ancestors().any(is_checkout))
    })
}

/// Gives each project the files that its `marks` lead to. A folder that is an entry already takes them in.
pub(super) fn add_projects(
    all: &mut Vec<Found>,
    marks: BTreeMap<PathBuf, Vec<PathBuf>>,
    new: impl Fn(PathBuf, Extent) -> Found,
) {
    let mut projects = Vec::new();
    for (root, marks) in marks {
        let mut project = new(root.clone(), Extent::Project);
        project.picked = project.pick(
            marks
                .iter()
                .filter_map(|mark| mark.strip_prefix(&root).ok()),
        );
        for owner in all
            .iter()
            .filter(|found| found.extent == Extent::Components && found.root.starts_with(&root))
        {
            let mut owns = owner
                .extent
                .ownership(owner.tree(), &owner.root, &owner.layout);
            let mut is_owned = |file: PathBuf| file.starts_with(&owner.root) && owns(&file);
            project.picked.retain(|name, _| !is_owned(root.join(name)));
        }
        match all.iter_mut().find(|found| found.root == root) {
            Some(components) => components.picked = project.picked,
            None => projects.extend((!project.picked.is_empty()).then_some(project)),
        }
    }
    all.splice(0..0, projects);
}

impl Found {
    fn pick<'m>(&self, marks: impl Iterator<Item = &'m Path>) -> Picked {
        let Some(root) = self.real_root() else {
            return Picked::new();
        };
        let marks: Vec<&Path> = marks.collect();
        let mut picked = Picker::new(self.tree(), &self.bounds, root)
            .project(marks.iter().copied(), &self.layout);
        // On disk, the skills behind such a link are entries of their own.
        for skills in marks
            .iter()
            .map(|mark| mark.join("skills"))
            .filter(|_| self.packed.is_some())
        {
            let is_link = self.tree().link_target(&root.join(&skills)).is_some();
            if is_link && self.bounds.follow(self.tree(), root, &skills, false) == End::Outside {
                picked.insert(disk::show(&skills), End::Outside);
            }
        }
        picked.retain(|name, end| {
            let read = || {
                if let End::File(real) = end {
                    self.small_file(real, Limit::FileBytes.value())
                } else {
                    None
                }
            };
            !is_idle(name, read, &self.layout)
        });
        picked
    }

    /// Makes it the part of its project that `mark`, from its folder, leads to within its bounds.
    pub(super) fn with_part(mut self, mark: &Path) -> Option<Self> {
        self.picked = self.pick([mark].into_iter());
        self.provenance.situation.is_partial = true;
        (!self.picked.is_empty()).then_some(self)
    }
}

/// The project's files that `target` is or holds, if it is one of them or lies in an agent's folder.
pub(super) fn part_of_project(target: &Path, bounds: &Arc<Bounds>, rules: &Rules) -> Option<Found> {
    let layout = &rules.agents().layout;
    let whole = std::path::absolute(disk::or_here(target)).ok()?;
    let is_mark = |path: &&Path| {
        path.file_name()
            .is_some_and(|name| is_agent_folder(name, layout) && path.is_dir())
    };
    let named = Some(&*whole).filter(|file| {
        file.is_file()
            && file
                .file_name()
                .is_some_and(|name| layout.starts_project_path(name))
    });
    whole
        .ancestors()
        .filter(is_mark)
        .chain(named)
        .find_map(|mark| {
            let height = whole.strip_prefix(mark).ok()?.iter().count() + 1;
            let is_written = target
                .iter()
                .rev()
                .take(height)
                .filter(|part| *part != "..")
                .count()
                == height;
            let root = match target.ancestors().nth(height).filter(|_| is_written) {
                Some(root) => root.to_owned(),
                None => relative(&std::env::current_dir().ok()?, mark.parent()?),
            };
            let mut found = Found::on_disk(root, Extent::Project, rules);
            // The target may be a link, which has to lie within the bounds as well as what it leads to.
            let written = found
                .real_folder()?
                .join(whole.strip_prefix(mark.parent()?).ok()?);
            found.bounds = Bounds([&bounds.0[..], &[written]].concat()).into();
            found.with_part(Path::new(mark.file_name()?))
        })
}

/// The files of an agent's own folder.
pub(super) fn in_home(
    folder: &Path,
    patterns: impl Iterator<Item = String>,
    bounds: &Bounds,
) -> Picked {
    let mut picker = Picker::new(&Disk, bounds, folder);
    patterns.for_each(|pattern| picker.matching(folder, Path::new(""), &pattern));
    picker.picked
}
