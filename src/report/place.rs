//! A finding's place, as a path that a person or a CI system can open.

use super::phrases::provenance;
use super::text;
use crate::model::{Location, SkillReport};

/// The path of `file`, which lies in the skill at `folder`.
pub fn join(skill: &SkillReport, folder: &str, file: &str) -> String {
    let is_archive = skill.provenance.digest.is_some() && !folder.contains("!/");
    match (folder, file) {
        (_, ".") => folder.to_owned(),
        ("." | "", _) => file.to_owned(),
        _ if is_archive => format!("{folder}!/{file}"),
        _ => format!("{}/{file}", folder.trim_end_matches('/')),
    }
}

/// A place as a CI system can show it: in a file of the repository.
pub struct OnDisk {
    pub path: String,
    /// The place inside `path`, if that is an archive.
    pub member: Option<String>,
    pub start: (u32, u32),
    pub end: (u32, u32),
}

impl OnDisk {
    pub fn of(skill: &SkillReport, location: &Location) -> Self {
        // A CI system shows nothing on a folder.
        let manifest = || {
            skill
                .fields
                .values()
                .next()
                .map(|field| field.file.as_str())
        };
        let stand_in = || {
            manifest()
                .or_else(|| skill.files.keys().next().map(String::as_str))
                .unwrap_or(".")
        };
        let path = join(
            skill,
            &skill.project_path,
            if location.file == "." {
                stand_in()
            } else {
                &location.file
            },
        );
        let Location {
            line,
            column,
            end_line,
            end_column,
            ..
        } = *location;
        let is_plain_file =
            skill.provenance.digest.is_none() && skill.files.contains_key(&location.file);
        match path.split_once("!/").filter(|_| !is_plain_file) {
            Some((archive, member)) => Self {
                path: archive.to_owned(),
                member: Some(format!("{member}:{line}")),
                start: (1, 1),
                end: (1, 1),
            },
            None => Self {
                path,
                member: None,
                start: (line, column),
                end: (end_line, end_column),
            },
        }
    }

    /// `message`, with what the path cannot say.
    pub fn explain(&self, skill: &SkillReport, message: &str) -> String {
        let member = self.member.iter().map(|member| format!("in {member}"));
        let notes: Vec<_> = member.chain(provenance(skill)).collect();
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", notes.join("; "))
        };
        text::visible(&format!("{message}{notes}")).into_owned()
    }
}
