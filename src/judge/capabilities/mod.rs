//! What a skill can do, listed without judging it.

mod hosts;
mod paths;
mod programs;

pub use self::paths::{is_scratch, without_long_climb};
use crate::model::{Act, Behaviour, CapabilityKind, Concealment, Exposure, Mood, Opened, Use};
use crate::rules::Rules;

pub fn list(behaviours: &[Behaviour], opened: &Opened, rules: &Rules) -> Vec<Use> {
    let (mut uses, mut files) = (Vec::new(), Vec::new());
    for behaviour in behaviours
        .iter()
        .filter(|behaviour| takes_effect(behaviour))
    {
        let as_use = |kind, target| Use::new(kind, target, behaviour);
        match &behaviour.act {
            Act::Contact { address, .. } | Act::PassAddress { address } => {
                uses.extend(hosts::uses(address, behaviour, opened, rules))
            }
            // Only of the network must a guess never be left out.
            _ if behaviour.is_loose => {}
            Act::Run { words } => uses.extend(
                programs::name(words, behaviour, opened, rules)
                    .map(|name| as_use(CapabilityKind::Program, name)),
            ),
            Act::Variable { name } if is_identifier(name) => {
                uses.push(as_use(CapabilityKind::Variable, name.clone()))
            }
            Act::Read { path } | Act::Alias { path } if paths::is_worth_listing(path) => {
                files.push(as_use(CapabilityKind::Read, path.clone()))
            }
            Act::Write { path, .. } | Act::Delete { path, .. } if paths::is_worth_listing(path) => {
                files.push(as_use(CapabilityKind::Write, path.clone()))
            }
            Act::RunUnasked { trigger, command } => uses.push(Use {
                command: command.clone(),
                ..as_use(CapabilityKind::RunsUnasked, trigger.clone())
            }),
            _ => {}
        }
    }
    uses.extend(paths::as_patterns(files, rules));
    uses
}

fn takes_effect(behaviour: &Behaviour) -> bool {
    let is_second_reading = behaviour.setting.hidden == Some(Concealment::CarriageReturn);
    behaviour.setting.exposure != Exposure::Inert
        && behaviour.mood == Mood::Order
        && !is_second_reading
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty()
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
