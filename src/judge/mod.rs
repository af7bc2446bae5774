//! From facts to findings, by the rules.

pub mod coverage;
pub mod locate;
pub mod neighbours;
pub mod packages;
pub mod secrets;
pub mod spec;

use crate::model::{Facts, Judgement, Opened, Severity};
use crate::rules::Rules;

/// Weighs everything that is known of one entry.
pub fn judge(opened: &Opened, facts: Facts<'_>, rules: &Rules) -> Judgement {
    let mut judgement = Judgement::default();
    let mut signals = facts.signals;
    signals.extend(opened.signals.iter().cloned());
    coverage::judge(opened, &facts.behaviours, rules, &mut signals, &mut judgement.unread);
    packages::judge(&facts.behaviours, rules, &mut signals, &mut judgement.capabilities);
    secrets::judge(opened, rules, &mut signals);
    for signal in signals {
        let usual = rules.catalog().get(&signal.rule).map_or(Severity::High, |rule| rule.severity);
        judgement.signals.push((signal.severity.unwrap_or(usual), signal));
    }
    judgement
}
