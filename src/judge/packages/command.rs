//! What a package manager's command line asks for.

use crate::model::tool_name;
use crate::rules::options::{Style, abbreviates, options_in};
use crate::rules::packages::{Ecosystem, Manager, Packages, Verb};

pub struct Request<'a> {
    pub ecosystem: &'a Ecosystem,
    pub requirements: Vec<String>,
    pub registries: Vec<&'a str>,
    /// Files of requirements.
    pub lists: Vec<&'a str>,
    /// What a runner such as `npx` starts, which may be another manager.
    pub starts: &'a [String],
}

/// What a command asks for, and what each manager that it starts does: `npx skills add …` is two.
pub fn requests<'a>(
    words: &'a [String],
    packages: &'a Packages,
) -> impl Iterator<Item = Request<'a>> {
    std::iter::successors(read(words, packages), |request| {
        read(request.starts, packages)
    })
}

fn read<'a>(words: &'a [String], packages: &'a Packages) -> Option<Request<'a>> {
    let (mut program, mut arguments) = words
        .split_first()
        .map(|(first, rest)| (tool_name(first), rest))?;
    if let ("python" | "py", [option, module, rest @ ..]) = (program.as_str(), arguments)
        && option == "-m"
    {
        (program, arguments) = (tool_name(module), rest);
    }
    if !packages.is_manager(&program) {
        return None;
    }
    let managers = packages
        .all()
        .iter()
        .flat_map(|one| one.managers.iter().map(move |manager| (one, manager)));
    managers.into_iter().find_map(|(ecosystem, manager)| {
        let (verb, own) = manager.commands().find_map(|(verb, command)| {
            let mut wanted = command.split(' ');
            (wanted.next() == Some(program.as_str()))
                .then(|| Some((verb, find_words(wanted, arguments, manager)?)))?
        })?;
        Some(parse(arguments, &own, verb, ecosystem, manager))
    })
}

fn takes_value(manager: &Manager, option: &str) -> bool {
    let Manager {
        valued,
        adding,
        listing,
        naming,
        version,
        registry,
        ..
    } = manager;
    [valued, adding, listing, naming, version, registry]
        .into_iter()
        .flatten()
        .any(|known| known == option)
}

/// Where the words of a subcommand stand, with only options between them.
fn find_words<'w>(
    wanted: impl Iterator<Item = &'w str>,
    words: &[String],
    manager: &Manager,
) -> Option<Vec<usize>> {
    let mut at = 0;
    let find = |wanted: &str| loop {
        let word = words.get(at)?;
        at += 1;
        if word == wanted {
            return Some(at - 1);
        }
        word.starts_with(['-', '+'])
            .then(|| at += usize::from(takes_value(manager, word)))?;
    };
    wanted.map(find).collect()
}

fn parse<'a>(
    words: &'a [String],
    own: &[usize],
    verb: Verb,
    ecosystem: &'a Ecosystem,
    manager: &Manager,
) -> Request<'a> {
    let mut request = Request {
        ecosystem,
        requirements: Vec::new(),
        registries: Vec::new(),
        lists: Vec::new(),
        starts: &[],
    };
    let (mut plain, mut named, mut version) = (Vec::new(), Vec::new(), None);
    let mut rest = words.iter().enumerate().filter(|(at, _)| !own.contains(at));
    while let Some((at, word)) = rest.next() {
        if !word.starts_with(['-', '+']) {
            plain.push(word.as_str());
            if matches!(verb, Verb::Run | Verb::Prepare) {
                request.starts = &words[at..];
                break;
            }
            continue;
        }
        let Some(spelt) = options_in(word, Style::Mixed, |name| takes_value(manager, name)).pop()
        else {
            continue;
        };
        let (option, attached) = (spelt.name.as_str(), spelt.value_at.map(|at| &word[at..]));
        // pip takes any start of an option's name for the option.
        let value = attached
            .or(words.get(at + 1).map(String::as_str))
            .unwrap_or_default();
        let completes = |known: &&String| abbreviates(option, known);
        let registry = manager
            .registry
            .iter()
            .find(completes)
            .filter(|_| value.contains("://"));
        let completed = registry.or(manager
            .listing
            .iter()
            .find(completes)
            .filter(|_| !takes_value(manager, option)));
        let option = completed.map_or(option, String::as_str);
        let next = || {
            takes_value(manager, option).then(|| rest.next().map(|(_, value)| value.as_str()))?
        };
        let Some(value) = attached.or_else(next) else {
            continue;
        };
        let is = |list: &[String]| list.iter().any(|known| known == option);
        if is(&manager.registry) || ecosystem.names_registry(option) {
            request.registries.push(value);
        } else if is(&manager.adding) || is(&manager.listing) && value.contains("://") {
            request.requirements.push(value.to_owned());
        } else if is(&manager.listing) {
            request.lists.push(value);
        } else if is(&manager.naming) {
            named.push(value);
        } else if is(&manager.version) {
            version = Some(value);
        }
    }
    match (verb, &plain[..]) {
        (Verb::Install | Verb::Run, _) => {
            let versioned = |name: &str| match version {
                Some(version) => format!(
                    "{name}{}{version}",
                    if name.contains("://") { '#' } else { '@' }
                ),
                None => name.to_owned(),
            };
            request.requirements.extend(
                if named.is_empty() { plain } else { named }
                    .into_iter()
                    .map(versioned),
            );
        }
        (Verb::Configure, [key, value, ..]) if ecosystem.names_registry(key) => {
            request.registries.push(value)
        }
        (Verb::Configure, settings) => {
            let pairs = settings
                .iter()
                .filter_map(|setting| setting.split_once('='));
            request.registries.extend(
                pairs
                    .filter(|(key, _)| ecosystem.names_registry(key))
                    .map(|(_, value)| value),
            );
        }
        (Verb::AddRegistry, addresses) => request.registries.extend(addresses),
        (Verb::Prepare, _) => {}
    }
    request
}
