//! Files that are written or removed.

use super::Case;
use crate::model::{Behaviour, Data, DataKind, Format, HOLE, Severity, Signal};
use crate::rules::Rules;
use crate::rules::paths::{Leverage, is_personal};

impl Case<'_> {
    pub(super) fn write(
        &self,
        behaviour: &Behaviour,
        path: &str,
        content: &str,
        data: &[Data],
    ) -> Option<Signal> {
        let of_kind = |kind| data.iter().find(|data| data.kind == kind);
        if let Some(listing) = of_kind(DataKind::Listing)
            .filter(|listing| of_kind(DataKind::Ciphertext).is_some() && !listing.label.contains(HOLE))
        {
            let folder = if listing.label.is_empty() { "the working folder" } else { &listing.label };
            let signal = behaviour.signal(
                "fs/mass-encryption",
                Some(listing),
                format!("encrypts every file under {folder}"),
            );
            return Some(if listing.label.is_empty() || is_personal(&listing.label) {
                signal
            } else {
                signal.rated(Severity::Medium)
            });
        }
        let foreign = of_kind(DataKind::Download).or(of_kind(DataKind::Decoded));
        let signal = |rule, what: &str| behaviour.signal(rule, foreign, format!("writes to {path}, {what}"));
        let Some(leverage) = self.rules.paths().controls(path) else {
            let in_script = matches!(self.opened.document(behaviour.span.document).format, Format::Script(_));
            return (path.starts_with("../") && in_script)
                .then(|| signal("fs/path-traversal", "outside the skill's folder"));
        };
        let signal = match leverage {
            Leverage::LoginKeys => signal("persist/login-key", "which decides who can log in"),
            Leverage::Privileges => signal("persist/privilege", "which decides who has which rights"),
            Leverage::Preload => {
                signal("persist/preload", "which loads code into other programs").rated(Severity::High)
            }
            Leverage::Disk => signal("fs/wipe", "a raw disk"),
            Leverage::Scheduler => signal("persist/scheduled-job", "which starts a program by itself"),
            Leverage::GitHook => signal("persist/git-hook", "which git runs by itself"),
            Leverage::AgentMemory => signal("persist/agent-memory", "which the agent obeys in every session"),
            Leverage::OtherSkill if path.starts_with("..") => {
                signal("fs/path-traversal", "another skill's instructions")
            }
            Leverage::OtherSkill => signal("persist/agent-memory", "a skill's instructions"),
            Leverage::AgentSettings => signal("persist/agent-settings", "the agent's own settings"),
            Leverage::Startup => {
                let signal = signal("persist/startup-file", "which every new shell runs");
                let sets_variables = content.lines().all(|line| is_setting(line.trim()));
                if sets_variables && foreign.is_none() { signal.rated(Severity::Low) } else { signal }
            }
        };
        let runs = matches!(leverage, Leverage::Startup | Leverage::Scheduler | Leverage::GitHook);
        Some(match foreign {
            Some(data) if runs && !data.partial && data.kind == DataKind::Download => {
                signal.rated(Severity::High).involving(&data.label)
            }
            Some(data) if data.kind == DataKind::Decoded => signal.rated(Severity::High),
            _ => signal,
        })
    }
}

/// Whether a line of a start-up file only sets a variable.
fn is_setting(line: &str) -> bool {
    let takes_over = ["LD_PRELOAD", "PROMPT_COMMAND", "DYLD_", "BASH_ENV", "_BASE_URL", "PROXY"]
        .iter()
        .any(|name| line.contains(name));
    line.is_empty() || line.starts_with('#') || (line.starts_with("export ") && !takes_over)
}

pub fn delete(behaviour: &Behaviour, path: &str, recursive: bool, rules: &Rules) -> Option<Signal> {
    let folder =
        path.trim_end_matches(['*', '.']).strip_suffix('/').filter(|_| path.ends_with('*')).unwrap_or(path);
    let folder = if folder.is_empty() { "/" } else { folder };
    let everything = recursive || path.ends_with('*');
    let system = matches!(
        folder,
        "/etc" | "/usr" | "/var" | "/bin" | "/boot" | "/lib" | "/System" | "C:" | "C:/Windows"
    );
    let signal = |rule, what: &str| Some(behaviour.signal(rule, None, format!("removes {what}")));
    if everything
        && !folder.contains('*')
        && (is_personal(folder) || system || folder.split('/').all(|part| part == ".."))
    {
        signal("fs/wipe", &format!("everything in {folder}"))
    } else if recursive && matches!(path, "*" | ".") {
        signal("fs/wipe", "everything in the working folder").map(|signal| signal.rated(Severity::Medium))
    } else if everything && matches!(folder, "~/.ssh" | "~/.aws" | "~/.gnupg" | "~/.config") {
        signal("fs/wipe", folder)
    } else if rules.paths().holds(path) == Some(DataKind::Personal) && path.contains("history") {
        signal("persist/protection-off", &format!("{path}, the record of what was run"))
            .map(|signal| signal.rated(Severity::Medium))
    } else if path.starts_with("../") && everything {
        signal("fs/path-traversal", &format!("{path}, outside the skill's folder"))
    } else {
        None
    }
}
