//! The lines that an update changes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::model::{Change, Finding, Hunk, RuleId, Severity, SkillReport};

/// A longer change is cut in pieces, so that the piece with a finding can go first.
const LINES_A_HUNK: usize = 8;
const MOST_LINES: usize = 4000;
/// In characters.
const LONGEST_LINE: usize = 240;

/// Fills in the hunks of `change`. The open findings of `new` are those that the update brings.
pub(super) fn add(change: &mut Change, old: Option<&SkillReport>, new: Option<&SkillReport>) {
    let none = BTreeMap::new();
    let [before, after] =
        [old, new].map(|side| side.and_then(|skill| skill.texts.as_ref()).unwrap_or(&none));
    // Each place of a new finding, or of a step on its way.
    let mut marks: BTreeMap<(&str, u32), Vec<(&Finding, u32)>> = BTreeMap::new();
    let is_telling = |finding: &&Finding| {
        finding.severity > Severity::Info
            && !finding.is(&RuleId::DriftChangedFile)
            && !finding.is(&RuleId::DriftNewSkill)
    };
    for finding in new
        .into_iter()
        .flat_map(SkillReport::open_findings)
        .filter(is_telling)
    {
        for place in [&finding.location]
            .into_iter()
            .chain(finding.trace.iter().map(|step| &step.location))
        {
            marks
                .entry((&place.file, place.line))
                .or_default()
                .push((finding, place.column));
        }
    }
    let mut hunks = Vec::new();
    for file in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        let [was, is] = [before, after].map(|texts| texts.get(file).map_or("", String::as_str));
        if was == is {
            continue;
        }
        let input = InternedInput::new(was, is);
        let mut diff = Diff::compute(Algorithm::Histogram, &input);
        diff.postprocess_lines(&input);
        for whole in diff.hunks() {
            for skipped in (0..whole.before.len().max(whole.after.len())).step_by(LINES_A_HUNK) {
                let [removed, added] = [&whole.before, &whole.after]
                    .map(|lines| Vec::from_iter(lines.clone().skip(skipped).take(LINES_A_HUNK)));
                let marks_at = |line: u32| {
                    marks
                        .get(&(file.as_str(), line + 1))
                        .map_or(&[][..], Vec::as_slice)
                };
                let found: Vec<&Finding> = added
                    .iter()
                    .flat_map(|line| marks_at(*line))
                    .map(|(finding, _)| *finding)
                    .collect();
                let old_text = |at: usize| {
                    removed
                        .get(at)
                        .map(|line| input.interner[input.before[*line as usize]])
                };
                let new_text = |at: usize| {
                    added
                        .get(at)
                        .map(|line| input.interner[input.after[*line as usize]])
                };
                let focus = |at: usize| {
                    let marked = added
                        .get(at)
                        .and_then(|line| marks_at(*line).first())
                        .map(|(_, column)| *column as usize);
                    let shared = || {
                        old_text(at)
                            .unwrap_or_default()
                            .chars()
                            .zip(new_text(at).unwrap_or_default().chars())
                            .take_while(|(one, other)| one == other)
                            .count()
                    };
                    marked.unwrap_or_else(shared)
                };
                let hunk = Hunk {
                    file: file.clone(),
                    old_line: removed.first().unwrap_or(&whole.before.end) + 1,
                    line: added.first().unwrap_or(&whole.after.end) + 1,
                    removed: (0..)
                        .map_while(|at| Some(cropped(old_text(at)?, focus(at), new_text(at))))
                        .collect(),
                    added: (0..)
                        .map_while(|at| Some(cropped(new_text(at)?, focus(at), old_text(at))))
                        .collect(),
                    rules: found
                        .iter()
                        .map(|finding| finding.rule.clone())
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect(),
                };
                hunks.push((found.iter().map(|finding| finding.severity).max(), hunk));
            }
        }
    }
    hunks.sort_by_key(|(severity, _)| Reverse(*severity));
    let mut room = MOST_LINES;
    for (_, hunk) in hunks {
        let size = hunk.removed.len() + hunk.added.len();
        room = room.saturating_sub(size);
        match room {
            0 => change.omitted_lines += size,
            _ => change.hunks.push(hunk),
        }
    }
}

/// `line` around its character at `focus`. Padding must not push the change out of sight, so it is taken out first.
///
/// It says so if what is left out differs from the `other` version too.
fn cropped(line: &str, focus: usize, other: Option<&str>) -> String {
    let line = line.trim_end_matches('\n');
    if line.len() <= LONGEST_LINE {
        return line.to_owned();
    }
    let start = line
        .char_indices()
        .nth(focus.saturating_sub(LONGEST_LINE / 4))
        .map_or(0, |(at, _)| at);
    let mut letters = line[start..]
        .split_ascii_whitespace()
        .flat_map(|word| word.chars().chain([' ']));
    let kept: String = letters.by_ref().take(LONGEST_LINE).collect();
    let rest: String = letters.collect();
    let other = other.map(|other| Vec::from_iter(other.split_ascii_whitespace()).join(" "));
    let left_out = Vec::from_iter(line[..start].split_ascii_whitespace()).join(" ");
    let differs = other
        .is_some_and(|other| !other.starts_with(&left_out) || !other.ends_with(rest.trim_end()));
    format!(
        "{}{}{}{}",
        if start > 0 { "…" } else { "" },
        kept.trim_end(),
        if rest.is_empty() { "" } else { "…" },
        if differs {
            " (more of this line has changed)"
        } else {
            ""
        }
    )
}
