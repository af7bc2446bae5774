//! `coverage/`: what could not be read, and what that means.

mod followed;
mod published;

use rustc_hash::FxHashMap;

pub use self::followed::{pages, unread_instructions};
use super::Subject;
use crate::model::{
    Act, Behaviour, BinaryKind, Circumstance, Exposure, Language, Limit, Obstacle, ObstacleKind,
    Opened, Place, RuleId, Signal, Step, Unread, is_manifest_name,
};
use crate::rules::Rules;

pub fn unread_files(
    opened: &Opened,
    behaviours: &[Behaviour],
    rules: &Rules,
    signals: &mut Vec<Signal>,
    unread: &mut Vec<Unread>,
) {
    if opened.obstacles.is_empty() {
        return;
    }
    let runs = runs_by_name(behaviours);
    unread.extend(published::by_folder(&opened.obstacles));
    for obstacle in &opened.obstacles {
        if published::is_counted(obstacle) {
            continue;
        }
        // A program elsewhere in the home folder that the user's own hook runs is one that the user has installed.
        let is_users = opened.situation.alias.is_some()
            && opened.situation.reached.contains_key(&obstacle.path)
            && obstacle.path.contains("/bin/");
        let run = runs
            .get(name(&obstacle.path))
            .copied()
            .filter(|_| !is_users);
        let (reason, finding) = assess(obstacle, run, rules);
        unread.push(Unread {
            file: obstacle.path.clone(),
            reason,
        });
        signals.extend(finding.map(|(rule, circumstance, message)| {
            let trace = run.map(|run| Step {
                span: run.span,
                message: format!("runs {}", obstacle.path),
            });
            Signal::new(rule, Place::File(obstacle.path.clone()), message)
                .because(circumstance)
                .traced(trace.into_iter().collect())
        }));
    }
}

pub(super) fn unknown_part(subject: &Subject<'_>) -> Option<Signal> {
    let Act::RunData {
        path,
        is_binary: false,
    } = subject.act
    else {
        return None;
    };
    let message = format!("runs a part of {path} as code, and which part cannot be worked out");
    Some(
        subject
            .signal(RuleId::CoverageLightReading, None, message)
            .because(Circumstance::UnknownPart),
    )
}

fn name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// For each file name that is run, directly or by an interpreter, the most exposed place where it is.
fn runs_by_name(behaviours: &[Behaviour]) -> FxHashMap<&str, &Behaviour> {
    let mut runs: FxHashMap<&str, &Behaviour> = FxHashMap::default();
    for behaviour in behaviours
        .iter()
        .filter(|behaviour| behaviour.setting.exposure != Exposure::Inert)
    {
        let Act::Run { words } = &behaviour.act else {
            continue;
        };
        let Some((program, arguments)) = words.split_first() else {
            continue;
        };
        let interprets =
            Language::named(name(program)).is_some() || matches!(program.as_str(), "source" | ".");
        let script = arguments
            .iter()
            .find(|word| !word.starts_with('-'))
            .filter(|_| interprets);
        for word in std::iter::once(program).chain(script) {
            let known = runs.entry(name(word)).or_insert(behaviour);
            if behaviour.setting.is_automatic() {
                *known = behaviour;
            }
        }
    }
    runs
}

/// A rule, what makes it worse than usual, and a message.
type Concern = (RuleId, Option<Circumstance>, String);

/// Why the obstacle was not read, in a few words, and the finding that it deserves.
fn assess(
    obstacle: &Obstacle,
    run: Option<&Behaviour>,
    rules: &Rules,
) -> (String, Option<Concern>) {
    let file = name(&obstacle.path);
    let is_code = file
        .rsplit_once('.')
        .is_some_and(|(_, extension)| Language::named(extension).is_some());
    // Missing instructions or code leave a hole in the audit; missing data leaves a doubt.
    let always = Some(Circumstance::Runnable);
    let as_manifest = always.filter(|_| is_manifest_name(file));
    let by_content = always.filter(|_| run.is_some() || is_code || is_manifest_name(file));
    let (reason, concern): (String, Concern) = match &obstacle.kind {
        ObstacleKind::GitData => return ("git's own data".into(), None),
        ObstacleKind::Published { .. } => return ("as published".into(), None),
        ObstacleKind::Interpreter { target } if rules.paths().holds(target).is_none() => {
            return ("link to a Python interpreter".into(), None);
        }
        ObstacleKind::Bytecode | ObstacleKind::PublishedCache { .. } => {
            return (
                "Python bytecode: only its names and strings were read".into(),
                None,
            );
        }
        ObstacleKind::Binary { kind, disguised } => return binary(*kind, *disguised, run),
        ObstacleKind::TooLarge { .. } => return past(Limit::FileBytes),
        ObstacleKind::Limit(limit) => return past(*limit),
        ObstacleKind::Unreadable { cause } => (
            cause.clone(),
            (
                RuleId::CoverageUnreadable,
                by_content,
                format!("could not be read: {cause}"),
            ),
        ),
        ObstacleKind::Unfetched { cause } => {
            let message = format!("could not be fetched, so it was not audited: {cause}");
            (cause.clone(), (RuleId::CoverageUnreadable, always, message))
        }
        ObstacleKind::UnreadableFolder { cause } => {
            let message = format!("is a folder that could not be read, and may hold code: {cause}");
            (cause.clone(), (RuleId::CoverageUnreadable, always, message))
        }
        ObstacleKind::Undecodable { cause } => {
            let message =
                format!("has text that could not be decoded ({cause}), which was not read");
            (
                format!("text that could not be decoded: {cause}"),
                (RuleId::CoverageUndecodableText, None, message),
            )
        }
        ObstacleKind::Ambiguous { cause } => {
            let message = format!("has {cause}, so extractors differ on what it holds");
            (
                format!("archive with {cause}"),
                (RuleId::CoverageAmbiguousArchive, None, message),
            )
        }
        ObstacleKind::ActiveContent { what } => (
            format!("PDF with {what}"),
            (
                RuleId::CoverageActiveDocument,
                None,
                format!("is a PDF that holds {what}"),
            ),
        ),
        ObstacleKind::Overgrown => {
            let reason = "past the limit on the streams of PDFs and pictures";
            (
                reason.into(),
                (
                    RuleId::CoverageLimit,
                    None,
                    format!("is {reason}, so the rest was not read"),
                ),
            )
        }
        ObstacleKind::Link { target }
        | ObstacleKind::LinkOut { target }
        | ObstacleKind::Interpreter { target } => {
            let concern = match rules.paths().holds(target) {
                Some(_) => (
                    RuleId::FsLinkToSecret,
                    None,
                    format!("is a link to {target}, which holds private data"),
                ),
                None => (
                    RuleId::FsLinkOutOfSkill,
                    as_manifest,
                    format!("is a link to {target}, outside the skill"),
                ),
            };
            ("link that leads out of the skill".into(), concern)
        }
        ObstacleKind::BrokenLink { cause } => {
            let as_skill = (obstacle.path == ".").then_some(Circumstance::StandsForSkill);
            let circumstance = always
                .filter(|_| is_manifest_name(&obstacle.path))
                .or(as_skill);
            (
                format!("link that {cause}"),
                (
                    RuleId::CoverageNotAFile,
                    circumstance,
                    format!("is a link that {cause}"),
                ),
            )
        }
        ObstacleKind::Special => {
            let circumstance = as_manifest.or(Some(Circumstance::UnknownPart));
            (
                "pipe, socket or device".into(),
                (
                    RuleId::CoverageNotAFile,
                    circumstance,
                    "is a pipe, a socket or a device".into(),
                ),
            )
        }
        ObstacleKind::Submodule { commit } => {
            let message =
                format!("is a submodule, whose files are in another repository at {commit}");
            (
                "submodule".into(),
                (RuleId::CoverageUnreadable, None, message),
            )
        }
        ObstacleKind::LargeFilePointer => (
            "kept in Git LFS".into(),
            (
                RuleId::CoverageUnreadable,
                by_content,
                "points to content kept in Git LFS".into(),
            ),
        ),
        ObstacleKind::Escape { name } => {
            let message = format!(
                "has the archive name `{name}`, which leads out of the folder that it is unpacked into"
            );
            (
                "name that leaves its archive".into(),
                (RuleId::FsArchiveEscape, None, message),
            )
        }
        ObstacleKind::Duplicate => {
            let message = "is ambiguous: members of the archive share a name, and tools differ on which one they unpack";
            (
                "several members of one name".into(),
                (RuleId::CoverageUnreadable, always, message.into()),
            )
        }
        ObstacleKind::Encrypted => (
            "encrypted".into(),
            (
                RuleId::CoverageEncryptedArchive,
                None,
                "is encrypted".into(),
            ),
        ),
    };
    (reason, Some(concern))
}

fn past(limit: Limit) -> (String, Option<Concern>) {
    let rest = if matches!(
        limit,
        Limit::FileBytes
            | Limit::ArchiveDepth
            | Limit::FolderDepth
            | Limit::TextBytes
            | Limit::Work
    ) {
        "it"
    } else {
        "the rest"
    };
    let message = format!("is past the limit of {limit}, so {rest} was not read");
    (
        format!("past the limit of {limit}"),
        Some((RuleId::CoverageLimit, None, message)),
    )
}

fn binary(kind: BinaryKind, disguised: bool, run: Option<&Behaviour>) -> (String, Option<Concern>) {
    let (reason, what, rule) = match kind {
        BinaryKind::Asset(reason) if run.is_none() => return (reason.into(), None),
        BinaryKind::Asset(reason) => (reason, "passes for data", RuleId::CoverageOpaqueFile),
        BinaryKind::Program => (
            "native program",
            "is a compiled program",
            RuleId::CoverageNativeProgram,
        ),
        BinaryKind::Archive => (
            "archive of an unsupported kind",
            "is an archive that cannot be unpacked here",
            RuleId::CoverageOpaqueFile,
        ),
        BinaryKind::Opaque => (
            "binary data",
            "is binary data of no known type",
            RuleId::CoverageOpaqueFile,
        ),
    };
    let (circumstance, message) = match run.map(|run| &run.setting.exposure) {
        _ if disguised => (
            Some(Circumstance::PassesForData),
            format!("{what}, under a name that says otherwise"),
        ),
        Some(Exposure::Automatic(trigger)) => (
            Some(Circumstance::Runnable),
            format!("{what} and runs unasked ({trigger})"),
        ),
        Some(_) if kind != BinaryKind::Program => (
            Some(Circumstance::Runnable),
            format!("{what}, and is run as a program"),
        ),
        _ => (None, what.to_owned()),
    };
    (reason.into(), Some((rule, circumstance, message)))
}
