//! `skillcheck guard`.

mod files;
mod proof;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skillcheck::gate::{self, LOCK_FILE, Lock, POLICY_FILE, Policy, Project};
use skillcheck::guard::settings::{self, Standing};
use skillcheck::guard::{self, HOSTS, Host, State, Wiring};
use skillcheck::report::text::visible;

use self::files::SettingsFile;
use super::{Destination, Error, Outcome, say, status};

/// A host sends a whole file along when it reads one.
const MOST_INPUT: u64 = 128 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add the guard's hooks to your agents' settings
    Install(Choice),
    /// Take the guard's hooks out again
    Uninstall(Choice),
    /// Show which agents are guarded, and prove each hook with a harmless test
    Status(Choice),
    /// Have the guard obey a project's own skillcheck.toml and skillcheck.lock
    Trust {
        /// [default: the repository around the working folder]
        folder: Option<PathBuf>,
        /// Stop obeying them
        #[arg(long)]
        remove: bool,
    },
    /// Answer one call of an agent's, which comes as JSON on standard input
    Hook {
        #[arg(long, value_parser = host())]
        agent: &'static Host,
        /// Refuse input that cannot be read, with status 2
        #[arg(long)]
        strict: bool,
    },
}

#[derive(clap::Args)]
pub struct Choice {
    /// Only this agent; may be repeated [default: those on this machine]
    #[arg(long = "agent", value_name = "NAME", value_delimiter = ',', value_parser = host())]
    agents: Vec<&'static Host>,
    /// The settings of the repository around the working folder, in place of your own
    #[arg(long)]
    project: bool,
}

fn host() -> impl TypedValueParser<Value = &'static Host> {
    let names = HOSTS.iter().map(|host| {
        clap::builder::PossibleValue::new(host.id).aliases(match host.id {
            "gemini" => &["gemini-cli"][..],
            "claude-code" => &["claude"],
            _ => &[],
        })
    });
    PossibleValuesParser::new(names).try_map(|name| {
        HOSTS
            .iter()
            .find(|host| name.starts_with(host.id) || host.id.starts_with(&name))
            .ok_or("no such agent")
    })
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Install(choice) => change(&choice, true),
        Command::Uninstall(choice) => change(&choice, false),
        Command::Status(choice) => show(&choice),
        Command::Trust { folder, remove } => trust(folder.as_deref(), remove),
        Command::Hook { agent, strict } => {
            let mut input = Vec::new();
            // What could not be read is answered as input that makes no sense.
            drop(io::stdin().take(MOST_INPUT).read_to_end(&mut input));
            let reply = guard::answer(agent, &input, strict);
            say(&reply.error);
            io::stdout().write_all(reply.output.as_bytes())?;
            Ok(ExitCode::from(reply.status))
        }
    }
}

fn print(lines: &[String]) -> Result<(), Error> {
    Destination::open(None)?.finish(|out| {
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", visible(line)))
    })
}

fn change(choice: &Choice, installs: bool) -> Outcome {
    let is_chosen = |host: &&Host| match choice.agents.is_empty() {
        true => !installs || host.is_on_machine(),
        false => choice.agents.iter().any(|chosen| chosen.id == host.id),
    };
    let hosts: Vec<&Host> = HOSTS.iter().filter(is_chosen).collect();
    if hosts.is_empty() {
        return Err("no agent was found on this machine; name one with --agent".into());
    }
    let _turn = files::take_turn()?;
    let (mut state, mut lines, mut failures) = (State::read()?, Vec::new(), Vec::new());
    for host in hosts {
        let Some(file) = SettingsFile::of(host, choice.project) else {
            lines.extend(installs.then(|| {
                format!(
                    "{}: skipped, since it has no settings in a project",
                    host.name
                )
            }));
            continue;
        };
        let done = if installs {
            install(host, &file, &mut state)
        } else {
            uninstall(host, &file, &mut state)
        };
        match done {
            Ok(said) => lines.extend(said),
            Err(Error(cause)) => failures.push(format!(
                "{}: left {} as it is, because {cause}",
                host.name, file.shown
            )),
        }
    }
    if lines.is_empty() && failures.is_empty() {
        lines.push("The guard was not installed, so nothing was changed.".to_owned());
    }
    print(&lines)?;
    if failures.is_empty() {
        status(false)
    } else {
        Err(failures.join("\n").into())
    }
}

fn install(host: &Host, file: &SettingsFile, state: &mut State) -> Result<Vec<String>, Error> {
    let (text, program) = (file.read()?, file.program(host)?);
    let old = text.as_deref().unwrap_or_default();
    if settings::standing(host, old, &program)? == Standing::Current {
        return Ok(vec![format!(
            "{}: already guarded in {}",
            host.name, file.shown
        )]);
    }
    for folder in file
        .path
        .ancestors()
        .skip(1)
        .take_while(|folder| !folder.exists())
    {
        state.made.insert(folder.to_owned(), [String::new()].into());
    }
    let made = state.made.entry(file.path.clone()).or_default();
    made.extend(text.is_none().then(String::new));
    let new = settings::install(host, old, &program, made)?;
    files::write_state(state)?;
    file.write(Some(&new))?;
    let mut events: Vec<&str> = host.hooks.iter().map(|hook| hook.event).collect();
    events.dedup();
    let what = match host.wiring {
        Wiring::Module => "wrote the guard's plugin to".to_owned(),
        Wiring::InstallPolicy => "added an install policy to".to_owned(),
        _ => format!("added hooks for {} to", events.join(", ")),
    };
    let mut lines = vec![format!("{}: {what} {}", host.name, file.shown)];
    lines.extend(
        settings::obstacle(host, &new)
            .map(|obstacle| format!("  They will not run yet: {obstacle}.")),
    );
    lines.extend(host.next_step.map(|step| format!("  {step}.")));
    Ok(lines)
}

fn uninstall(host: &Host, file: &SettingsFile, state: &mut State) -> Result<Vec<String>, Error> {
    // A file that never had the guard's words in it need not be one that can be parsed.
    let Some(old) = file.read()?.filter(|text| text.contains("guard")) else {
        return Ok(Vec::new());
    };
    if settings::standing(host, &old, "")? == Standing::Absent {
        return Ok(Vec::new());
    }
    let new = settings::uninstall(
        host,
        &old,
        &state.made.remove(&file.path).unwrap_or_default(),
    )?;
    file.write(new.as_deref())?;
    for folder in file.path.ancestors().skip(1) {
        // One that holds anything else stays.
        if state.made.contains_key(folder) && std::fs::remove_dir(folder).is_ok() {
            state.made.remove(folder);
        }
    }
    files::write_state(state)?;
    Ok(vec![match new {
        Some(_) => format!("{}: took the guard out of {}", host.name, file.shown),
        None => format!(
            "{}: removed {}, which held only the guard",
            host.name, file.shown
        ),
    }])
}

fn show(choice: &Choice) -> Outcome {
    let (mut lines, mut failed) = (Vec::new(), false);
    for host in HOSTS.iter().filter(|host| {
        choice.agents.is_empty() || choice.agents.iter().any(|chosen| chosen.id == host.id)
    }) {
        let before = lines.len();
        let levels = [false, true]
            .into_iter()
            .filter(|in_project| *in_project || !choice.project);
        let mut files: Vec<SettingsFile> = levels
            .filter_map(|in_project| SettingsFile::of(host, in_project))
            .collect();
        files.dedup_by(|one, other| one.path == other.path);
        for file in files {
            match proof::of(host, &file) {
                Ok(false) => {}
                Ok(true) => lines.push(format!(
                    "{:<12} guarded in {}; the test skill was refused",
                    host.name, file.shown
                )),
                Err(Error(cause)) => {
                    failed = true;
                    lines.push(format!(
                        "{:<12} NOT WORKING in {}: {cause}",
                        host.name, file.shown
                    ));
                }
            }
        }
        match lines.len() == before {
            true if host.is_on_machine() => lines.push(format!(
                "{:<12} not guarded; run: skillcheck guard install --agent {}",
                host.name, host.id
            )),
            true => lines.push(format!("{:<12} not on this machine", host.name)),
            false => lines.extend(host.next_step.map(|step| format!("{:<12} {step}.", ""))),
        }
    }
    let (state, project) = (State::read(), Project::default());
    let is_trusted = state
        .as_ref()
        .is_ok_and(|state| state.trusted.contains(project.root()));
    let mut faults = Vec::from_iter(state.as_ref().err().map(ToString::to_string));
    for folder in gate::user_folder()
        .into_iter()
        .chain(is_trusted.then(|| project.root().to_owned()))
    {
        let there = |name| Some(folder.join(name)).filter(|file| file.exists());
        faults.extend(
            there(LOCK_FILE)
                .and_then(|file| Lock::read(&file).err())
                .map(|cause| cause.to_string()),
        );
        faults.extend(
            there(POLICY_FILE)
                .and_then(|file| {
                    Policy::read(&file)
                        .and_then(|policy| policy.rules(&[]))
                        .err()
                })
                .map(|cause| cause.to_string()),
        );
    }
    lines.extend(
        state
            .iter()
            .flat_map(|state| &state.trusted)
            .map(|folder| format!("trusted      {}", folder.display())),
    );
    lines.extend(
        faults
            .iter()
            .map(|fault| format!("Skills are refused until this is mended: {fault}")),
    );
    print(&lines)?;
    status(failed || !faults.is_empty())
}

fn trust(folder: Option<&Path>, removes: bool) -> Outcome {
    let folder = folder.unwrap_or(Path::new("."));
    if !folder.is_dir() && !removes {
        return Err(format!("{} is not a folder", folder.display()).into());
    }
    let _turn = files::take_turn()?;
    let (mut state, root) = (State::read()?, Project::around(folder).root().to_owned());
    let word = if removes {
        state.trusted.remove(&root);
        "does not obey"
    } else {
        state.trusted.insert(root.clone());
        "obeys"
    };
    files::write_state(&state)?;
    print(&[format!(
        "The guard {word} the {POLICY_FILE} and {LOCK_FILE} of {}.",
        root.display()
    )])?;
    status(false)
}
