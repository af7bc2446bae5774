//! From facts to findings, by the rules.

mod capabilities;
mod changes;
mod coverage;
mod disclosure;
mod execution;
mod followed;
pub mod locate;
pub mod neighbours;
mod network;
mod packages;
mod private_data;
mod secrets;
pub mod spec;
mod weigh;

pub use packages::listed_requirements;
use weigh::Stretches;

use crate::model::{
    Act, Behaviour, Concealment, Data, DataKind, Facts, Format, HOLE, Judgement, Opened, Signal,
};
use crate::rules::Rules;

/// Weighs everything that is known of one entry.
pub fn judge(opened: &Opened, facts: Facts<'_>, rules: &Rules) -> Judgement {
    let mut judgement = Judgement::default();
    let Facts { mut behaviours, mut signals, forbidden, padded, followed, .. } = facts;
    let padded = Stretches::new(padded);
    for behaviour in behaviours.iter_mut().filter(|behaviour| padded.touch(&behaviour.span.into())) {
        behaviour.setting = behaviour.setting.hidden_by(Concealment::Padded);
    }
    signals.extend(opened.signals.iter().cloned());
    let case = Case { opened, rules, disclosure: std::cell::OnceCell::new() };
    for behaviour in &behaviours {
        if behaviour.setting.hidden != Some(Concealment::CarriageReturn) {
            capabilities::note(behaviour, rules, &mut judgement.capabilities);
        }
        let before = signals.len();
        case.judge(behaviour, &mut signals);
        signals.extend(case.trigger(behaviour, &signals[before..]));
    }
    coverage::judge(opened, &behaviours, rules, &mut signals, &mut judgement.unread);
    followed::judge(opened, &followed, &mut signals);
    packages::judge(&behaviours, rules, &mut signals, &mut judgement.capabilities);
    secrets::judge(opened, rules, &mut signals);
    judgement.signals = weigh::weigh(signals, forbidden, &padded, opened, rules);
    judgement
}

/// Rates signals that no circumstance bears on.
pub fn weigh_alone(signals: Vec<Signal>, opened: &Opened, rules: &Rules) -> Judgement {
    Judgement {
        signals: weigh::weigh(signals, Vec::new(), &Stretches::new(Vec::new()), opened, rules),
        ..Judgement::default()
    }
}

/// What the rules for behaviours may look at.
struct Case<'c> {
    opened: &'c Opened,
    rules: &'c Rules,
    /// What the skill says of itself, in lower case, and whether that speaks of going online.
    disclosure: std::cell::OnceCell<(String, bool)>,
}

impl Case<'_> {
    fn is_script(&self, behaviour: &Behaviour) -> bool {
        matches!(self.opened.document(behaviour.span.document).format, Format::Script(_))
    }

    fn judge(&self, behaviour: &Behaviour, signals: &mut Vec<Signal>) {
        match &behaviour.act {
            Act::Contact { address, sends } => self.contact(behaviour, address, sends, signals),
            Act::Link { url } => signals.extend(self.link(behaviour, url)),
            Act::Show(data) => signals.extend(self.show(behaviour, data)),
            Act::Read { path } => signals.extend(self.read(behaviour, path, false)),
            Act::Alias { path } => signals.extend(self.read(behaviour, path, true)),
            Act::Write { path, content, data } => signals.extend(self.write(behaviour, path, content, data)),
            Act::Delete { path, recursive } => {
                signals.extend(changes::delete(behaviour, path, *recursive, self.rules))
            }
            Act::Run { words } => signals.extend(self.run(behaviour, words)),
            _ => signals.extend(self.execution(behaviour)),
        }
    }
}

impl Behaviour {
    /// A signal at this behaviour's place, traced from `data`'s source.
    fn signal(
        &self,
        rule: impl Into<std::borrow::Cow<'static, str>>,
        data: Option<&Data>,
        message: impl Into<String>,
    ) -> Signal {
        let trace = data.iter().flat_map(|data| &data.trace).chain(&self.route).cloned().collect();
        Signal::new(rule, self.span, message).within(&self.setting).traced(trace)
    }
}

fn describe(data: &Data) -> String {
    match data.kind {
        DataKind::Environment => "the whole environment".to_owned(),
        DataKind::Key => format!("the key {}", data.label),
        DataKind::Input => "its input".to_owned(),
        _ if data.label.chars().all(|character| character == HOLE) => "a file".to_owned(),
        _ if data.partial => format!("a part of {}", data.label),
        _ => data.label.clone(),
    }
}
