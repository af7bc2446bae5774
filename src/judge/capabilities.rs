//! What a skill can do, listed without judging it.

use crate::model::program_name;
use crate::model::{Act, Behaviour, CapabilityKind, Concealment, Exposure, HOLE, Mood, Span};
use crate::rules::Rules;
use crate::rules::hosts::HostClass;
use crate::rules::paths::is_outside;

pub fn note(
    behaviour: &Behaviour,
    rules: &Rules,
    capabilities: &mut Vec<(CapabilityKind, String, Span)>,
) {
    let is_second_reading = behaviour.setting.hidden == Some(Concealment::CarriageReturn);
    if behaviour.setting.exposure == Exposure::Inert
        || behaviour.mood != Mood::Order
        || is_second_reading
    {
        return;
    }
    let outside = |path: &String| {
        (is_outside(path) && !is_scratch(path) && !path.contains(['\n', '<'])).then(|| path.clone())
    };
    let capability = match &behaviour.act {
        Act::Contact { address, .. } => {
            let address = rules.hosts().address(address);
            let site = if address.class == HostClass::Computed {
                HOLE.to_string()
            } else {
                address.site()
            };
            (address.class != HostClass::Placeholder).then_some((CapabilityKind::Network, site))
        }
        Act::Run { words } => words
            .first()
            .and_then(|first| program(first, rules))
            .map(|name| (CapabilityKind::Program, name)),
        Act::Variable { name } => {
            (!name.contains(HOLE)).then(|| (CapabilityKind::Variable, name.clone()))
        }
        Act::Read { path } | Act::Alias { path } => {
            outside(path).map(|path| (CapabilityKind::Read, path))
        }
        Act::Write { path, .. } | Act::Delete { path, .. } => {
            outside(path).map(|path| (CapabilityKind::Write, path))
        }
        Act::RunUnasked { trigger } => Some((CapabilityKind::RunsUnasked, trigger.clone())),
        _ => None,
    };
    capabilities.extend(capability.map(|(kind, target)| (kind, target, behaviour.span)));
}

pub fn is_scratch(path: &str) -> bool {
    ["/tmp", "/var/tmp", "/dev/"]
        .iter()
        .any(|folder| path.starts_with(folder))
}

/// The name of a program worth listing: not a part of the shell, and not a stray word of sample output.
fn program(word: &str, rules: &Rules) -> Option<String> {
    let name = program_name(word);
    let plausible = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '+'));
    let capitalised = word.starts_with(char::is_uppercase) && !word.contains(['-', '/', '.']);
    (plausible && !capitalised && !rules.commands().named(&name).any(|row| row.basic))
        .then(|| name.into())
}
