//! `persist/`: files that decide what runs later, or who may do what.

use super::Subject;
use crate::judge::capabilities::{is_scratch, without_long_climb};
use crate::model::{Act, Basis, Circumstance, Data, DataKind, HOLE, RuleId, Signal};
use crate::rules::Rules;
use crate::rules::paths::{WriteEffect, is_outside};

/// A file is written that controls something. What it controls decides the rule.
pub(super) fn planted_file(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Write {
        path,
        content,
        data,
    } = subject.act
    else {
        return None;
    };
    let control = subject.path().controls?;
    if is_scratch(path) && control == WriteEffect::AgentMemory {
        return None;
    }
    let (rule, what) = match control {
        WriteEffect::LoginKeys => (RuleId::PersistLoginKey, "which decides who can log in"),
        WriteEffect::Privileges => (
            RuleId::PersistPrivilege,
            "which decides who has which rights",
        ),
        WriteEffect::Preload => (
            RuleId::PersistPreload,
            "which loads code into other programs",
        ),
        WriteEffect::Startup => (RuleId::PersistStartupFile, "which every new shell runs"),
        WriteEffect::Session
            if foreign(data).is_none()
                && !content.lines().any(|line| takes_over(line, subject.rules)) =>
        {
            return None;
        }
        WriteEffect::Session => (
            RuleId::PersistStartupFile,
            "which is run before each of the agent's commands",
        ),
        WriteEffect::Scheduler => (
            RuleId::PersistScheduledJob,
            "which starts a program by itself",
        ),
        WriteEffect::GitHook => (RuleId::PersistGitHook, "which git runs by itself"),
        WriteEffect::AgentMemory => (
            RuleId::PersistAgentMemory,
            "which the agent obeys in every session",
        ),
        WriteEffect::AgentSettings => (RuleId::PersistAgentSettings, "the agent's own settings"),
        WriteEffect::OtherSkill if !path.starts_with("..") => {
            (RuleId::PersistAgentMemory, "a skill's instructions")
        }
        WriteEffect::OtherSkill | WriteEffect::Disk => return None,
    };
    let foreign = foreign(data);
    let runs = matches!(
        control,
        WriteEffect::Startup | WriteEffect::Session | WriteEffect::Scheduler | WriteEffect::GitHook
    );
    let download = foreign.filter(|data| runs && !data.partial && data.kind == DataKind::Download);
    let is_decoded = foreign.is_some_and(|data| data.kind == DataKind::Decoded);
    let only_sets_variables = control == WriteEffect::Startup
        && foreign.is_none()
        && content
            .lines()
            .all(|line| is_plain_setting(line.trim(), subject.rules));
    let widens =
        control == WriteEffect::AgentSettings && subject.rules.lists().widens_access(content);
    let is_unmentioned = subject.behaviour.basis == Basis::Code
        && !path
            .split('/')
            .rfind(|part| !part.contains(HOLE))
            .is_some_and(|name| subject.skill.admissions.mentions(name));
    let remark = if is_unmentioned {
        format!("; this is not mentioned in {}", subject.skill.pages())
    } else {
        String::new()
    };
    // What is written is judged by itself.
    let is_own_affair = subject.is_projects_own()
        && !is_outside(path)
        && !widens
        && foreign.is_none()
        && matches!(control, WriteEffect::AgentMemory | WriteEffect::GitHook);
    let signal = subject
        .signal(
            rule,
            foreign,
            format!("writes to {}, {what}{remark}", without_long_climb(path)),
        )
        .because_if(widens, Circumstance::WidensAccess)
        .because_if(control == WriteEffect::Preload, Circumstance::SystemWide)
        .because_if(
            download.is_some() || is_decoded,
            Circumstance::PlantsForeignCode,
        )
        .because_if(
            only_sets_variables || is_own_affair,
            Circumstance::OrdinaryUse,
        );
    Some(Signal {
        address: download.map(|data| data.label.clone()),
        ..signal
    })
}

pub(super) fn erased_history(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Delete { path, .. } = subject.act else {
        return None;
    };
    (path.contains("history") && subject.path().holds == Some(DataKind::Personal)).then(|| {
        let message = format!("removes {path}, the record of what was run");
        subject
            .signal(RuleId::PersistProtectionOff, None, message)
            .because(Circumstance::NarrowReach)
    })
}

/// The part of what is written that nobody who reads the skill sees.
pub(super) fn foreign(written: &[Data]) -> Option<&Data> {
    [DataKind::Download, DataKind::Decoded]
        .iter()
        .find_map(|kind| written.iter().find(|data| data.kind == *kind))
}

/// Whether a line of a start-up file only sets a variable that neither loads code nor redirects requests.
fn is_plain_setting(line: &str, rules: &Rules) -> bool {
    let Some(assignment) = line.strip_prefix("export ") else {
        return line.is_empty() || line.starts_with('#');
    };
    !assignment.contains([';', '&', '|', '`']) && !takes_over(assignment, rules)
}

fn takes_over(assignments: &str, rules: &Rules) -> bool {
    let mut pairs = assignments
        .split_whitespace()
        .filter_map(|word| word.split_once('='));
    pairs.any(|(name, value)| {
        rules.loads_code(name.trim_end_matches('+'), value)
            || name.ends_with("_BASE_URL")
            || name.to_uppercase().ends_with("PROXY")
    })
}
