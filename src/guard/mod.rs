//! The guard: an agent asks it before it loads or installs a skill.
//!
//! [`events`] reads what a host sends, [`decide`] gives one answer for all hosts, and [`answers`] says it in the host's words.

mod answers;
mod decide;
mod events;
mod hosts;
mod installs;
mod reasons;
pub mod settings;
mod state;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

pub use self::hosts::{HOSTS, Hook, Host, Wiring};
pub use self::state::{STATE_FILE, State};

/// Hosts let an action through when a hook times out, so the guard answers well before they do.
const DEADLINE: Duration = Duration::from_secs(45);
const TIMEOUT_SECONDS: u64 = 60;

/// What an agent is about to do.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Event {
    /// Use the skills of these names, or those in these folders.
    Load {
        names: Vec<String>,
        folders: Vec<PathBuf>,
    },
    Command {
        line: String,
        is_powershell: bool,
    },
    /// Install what it has put in a folder or an archive.
    Install(PathBuf),
    Start,
    Other,
}

/// The text is skillcheck's own, and holds none of the skill's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Pass,
    /// Tell the user, and go on.
    Note(String),
    /// Ask, or else tell.
    Review(String),
    /// Ask, or else refuse: it could not be audited.
    Doubt(String),
    Refuse(String),
}

/// What the hook prints, and its status.
#[derive(Debug, Default)]
pub struct Reply {
    pub output: String,
    pub error: String,
    pub status: u8,
}

/// Answers one call of a hook, after moving to the agent's working folder.
///
/// `is_strict` for a hook that only skills set off, where input that makes no sense is refused.
pub fn answer(host: &'static Host, input: &[u8], is_strict: bool) -> Reply {
    let request = match events::read(host, input) {
        Ok(request) => request,
        Err(cause) => return answers::to_malformed(host, &cause, is_strict),
    };
    let event = request.event.clone();
    let is_lost = request
        .folder
        .as_ref()
        .is_some_and(|folder| std::env::set_current_dir(folder).is_err());
    let is_idle = match &event {
        Event::Command { line, .. } => {
            !installs::may_install(line) && events::pages_read(request.host, line).is_empty()
        }
        event => *event == Event::Other,
    };
    if is_idle {
        return answers::to(host, &request, Answer::Pass);
    }
    let failure = |cause: &str| decide::failure(&event, cause);
    if is_lost {
        return answers::to(
            host,
            &request,
            failure("the working folder cannot be opened"),
        );
    }
    let ((sender, receiver), agent, asked) = (mpsc::channel(), request.host, event.clone());
    let started =
        std::thread::Builder::new().spawn(move || sender.send(decide::event(agent, &asked)));
    let answer = match started.map(|_| receiver.recv_timeout(DEADLINE)) {
        Ok(Ok(answer)) => answer,
        Ok(Err(mpsc::RecvTimeoutError::Timeout)) => failure("it took too long"),
        _ => failure("skillcheck failed"),
    };
    answers::to(host, &request, answer)
}

/// A call that loads the skill `name` of the project in `folder`, and one that runs a harmless command.
pub fn samples(host: &Host, name: &str, folder: &std::path::Path) -> [String; 2] {
    events::samples(host, name, folder).map(|sample| sample.to_string())
}

/// Whether the output of a hook refuses.
pub fn refuses(output: &str) -> bool {
    ["\"deny\"", "\"block\"", "\"refuse\""]
        .iter()
        .any(|word| output.contains(word))
}
