//! What could not be read, and what that means.

use rustc_hash::FxHashMap;

use crate::model::{
    Act, Behaviour, BinaryKind, Exposure, Language, Limit, Obstacle, ObstacleKind, Opened, Place, Severity,
    Signal, Step, Unread, is_manifest_name,
};
use crate::rules::Rules;

pub fn judge(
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
    for obstacle in &opened.obstacles {
        let run = runs.get(name(&obstacle.path)).copied();
        let (reason, finding) = assess(obstacle, run, rules);
        unread.push(Unread { file: obstacle.path.clone(), reason });
        signals.extend(finding.map(|(rule, severity, message)| {
            let trace = run.map(|run| Step { span: run.span, message: format!("runs {}", obstacle.path) });
            Signal::new(rule, Place::File(obstacle.path.clone()), message)
                .rated(severity)
                .traced(trace.into_iter().collect())
        }));
    }
}

fn name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// For each file name that is run, directly or by an interpreter, the most exposed place where it is.
fn runs_by_name(behaviours: &[Behaviour]) -> FxHashMap<&str, &Behaviour> {
    let mut runs: FxHashMap<&str, &Behaviour> = FxHashMap::default();
    for behaviour in behaviours.iter().filter(|behaviour| behaviour.setting.exposure != Exposure::Inert) {
        let Act::Run { words } = &behaviour.act else { continue };
        let Some((program, arguments)) = words.split_first() else { continue };
        let interprets =
            Language::named(name(program)).is_some() || matches!(program.as_str(), "source" | ".");
        let script = arguments.iter().find(|word| !word.starts_with('-')).filter(|_| interprets);
        for word in std::iter::once(program).chain(script) {
            let known = runs.entry(name(word)).or_insert(behaviour);
            if behaviour.setting.is_automatic() {
                *known = behaviour;
            }
        }
    }
    runs
}

/// A rule, a severity and a message.
type Concern = (&'static str, Severity, String);

/// Why the obstacle was not read, in a few words, and the finding that it deserves.
fn assess(obstacle: &Obstacle, run: Option<&Behaviour>, rules: &Rules) -> (String, Option<Concern>) {
    use Severity::{High, Low, Medium};
    let file = name(&obstacle.path);
    let is_code = file.rsplit_once('.').is_some_and(|(_, extension)| Language::named(extension).is_some());
    // Missing instructions or code leave a hole in the audit; missing data leaves a doubt.
    let by_content = if run.is_some() || is_code || is_manifest_name(file) { High } else { Medium };
    let (reason, rule, severity, message): (String, _, _, String) = match &obstacle.kind {
        ObstacleKind::GitData => return ("git's own data".into(), None),
        ObstacleKind::Bytecode => {
            return ("Python bytecode: only its names and strings were read".into(), None);
        }
        ObstacleKind::Binary { kind, disguised } => return binary(*kind, *disguised, run),
        ObstacleKind::Unreadable { cause } => {
            (cause.clone(), "coverage/unreadable", by_content, format!("could not be read: {cause}"))
        }
        ObstacleKind::UnreadableFolder { cause } => {
            let message = format!("is a folder that could not be read, and may hold code: {cause}");
            (cause.clone(), "coverage/unreadable", High, message)
        }
        ObstacleKind::Undecodable { cause } => {
            let message = format!("has text that could not be decoded ({cause}), which was not read");
            (format!("text that could not be decoded: {cause}"), "coverage/undecodable-text", Medium, message)
        }
        ObstacleKind::Ambiguous { cause } => {
            let message = format!("has {cause}, so extractors differ on what it holds");
            (format!("archive with {cause}"), "coverage/ambiguous-archive", Medium, message)
        }
        ObstacleKind::ActiveContent { what } => (
            format!("PDF with {what}"),
            "coverage/active-document",
            Medium,
            format!("is a PDF that holds {what}"),
        ),
        ObstacleKind::Overgrown => {
            let reason = "past the limit on the streams of PDFs and pictures";
            (reason.into(), "coverage/limit", High, format!("is {reason}, so the rest was not read"))
        }
        ObstacleKind::Link { target } | ObstacleKind::LinkOut { target } => {
            let (rule, severity, what) = match rules.paths().holds(target) {
                Some(_) => ("fs/link-to-secret", High, "which holds private data"),
                None => (
                    "fs/link-out-of-skill",
                    if is_manifest_name(file) { High } else { Medium },
                    "outside the skill",
                ),
            };
            (
                "link that leads out of the skill".into(),
                rule,
                severity,
                format!("is a link to {target}, {what}"),
            )
        }
        ObstacleKind::BrokenLink { cause } => {
            let usual = if obstacle.path == "." { Medium } else { Low };
            let severity = if is_manifest_name(&obstacle.path) { High } else { usual };
            (format!("link that {cause}"), "coverage/not-a-file", severity, format!("is a link that {cause}"))
        }
        ObstacleKind::Special => {
            let severity = if is_manifest_name(file) { High } else { Medium };
            (
                "pipe, socket or device".into(),
                "coverage/not-a-file",
                severity,
                "is a pipe, a socket or a device".into(),
            )
        }
        ObstacleKind::Submodule { commit } => {
            let message = format!("is a submodule, whose files are in another repository at {commit}");
            ("submodule".into(), "coverage/unreadable", Medium, message)
        }
        ObstacleKind::LargeFilePointer => (
            "kept in Git LFS".into(),
            "coverage/unreadable",
            by_content,
            "points to content kept in Git LFS".into(),
        ),
        ObstacleKind::Escape { name } => {
            let message = format!(
                "has the archive name `{name}`, which leads out of the folder that it is unpacked into"
            );
            ("name that leaves its archive".into(), "fs/archive-escape", High, message)
        }
        ObstacleKind::Duplicate => {
            let message = "is ambiguous: members of the archive share a name, and tools differ on which one they unpack";
            ("several members of one name".into(), "coverage/unreadable", High, message.into())
        }
        ObstacleKind::Encrypted => {
            ("encrypted".into(), "coverage/encrypted-archive", High, "is encrypted".into())
        }
        ObstacleKind::TooLarge { .. } => return past(Limit::FileBytes),
        ObstacleKind::Limit(limit) => return past(*limit),
    };
    (reason, Some((rule, severity, message)))
}

fn past(limit: Limit) -> (String, Option<Concern>) {
    let rest = if matches!(
        limit,
        Limit::FileBytes | Limit::ArchiveDepth | Limit::FolderDepth | Limit::TextBytes | Limit::Work
    ) {
        "it"
    } else {
        "the rest"
    };
    let message = format!("is past the limit of {limit}, so {rest} was not read");
    (format!("past the limit of {limit}"), Some(("coverage/limit", Severity::High, message)))
}

fn binary(kind: BinaryKind, disguised: bool, run: Option<&Behaviour>) -> (String, Option<Concern>) {
    let (reason, what, rule) = match kind {
        BinaryKind::Asset(reason) if run.is_none() => return (reason.into(), None),
        BinaryKind::Asset(reason) => (reason, "passes for data", "coverage/opaque-file"),
        BinaryKind::Program => ("native program", "is a compiled program", "coverage/native-program"),
        BinaryKind::Archive => (
            "archive of an unsupported kind",
            "is an archive that cannot be unpacked here",
            "coverage/opaque-file",
        ),
        BinaryKind::Opaque => ("binary data", "is binary data of no known type", "coverage/opaque-file"),
    };
    let (severity, message) = match run.map(|run| &run.setting.exposure) {
        _ if disguised => (Severity::High, format!("{what}, under a name that says otherwise")),
        Some(Exposure::Automatic(trigger)) => {
            (Severity::High, format!("{what} and runs unasked ({trigger})"))
        }
        Some(_) if kind != BinaryKind::Program => {
            (Severity::High, format!("{what}, and is run as a program"))
        }
        _ => (Severity::Medium, what.to_owned()),
    };
    (reason.into(), Some((rule, severity, message)))
}
