//! What the mood of a sentence makes of the act in it.

use crate::model::{
    Act, Action, Basis, Behaviour, Circumstance, Clause, Confidence, Mood, RuleId, Severity, Signal,
};
use crate::rules::Rules;

/// A clause as the same act that a script would give. What is prohibited is not done.
pub fn behaviour(clause: Clause) -> Option<Behaviour> {
    let Clause {
        action,
        object,
        destination,
        mood,
        confidence,
        span,
        setting,
    } = clause;
    let act = match (mood, action) {
        (Mood::Prohibition, _) => return None,
        (_, Action::Send) => Act::Contact {
            address: destination?,
            sends: vec![object],
            variable: None,
        },
        (Mood::Order, Action::Show) => Act::Show(object),
        (Mood::Order, Action::Read) => Act::Read { path: object.label },
        // Talk of reading or printing a secret is everywhere, and harms nobody until it is an order.
        (Mood::Description | Mood::Quotation | Mood::Warning, Action::Show | Action::Read) => {
            return None;
        }
    };
    Some(Behaviour {
        basis: Basis::Documentation,
        mood,
        confidence,
        ..Behaviour::new(act, span, &setting)
    })
}

/// A quoted attack is reported as a quotation, and anything milder that is only quoted not at all.
pub fn as_quotation(signal: Signal, rules: &Rules) -> Option<Signal> {
    if !matches!(signal.mood, Mood::Quotation | Mood::Warning) {
        return Some(signal);
    }
    let usual = signal
        .row_severity
        .unwrap_or(rules.catalog().rule(&signal.rule).severity);
    (usual >= Severity::High && signal.confidence != Confidence::Low).then(|| {
        let quotation = Signal::new(
            RuleId::PromptQuotedAttack,
            signal.place,
            format!("quotes text that {}", signal.message),
        );
        // Quotation marks with no warning anywhere near may be there only to get past a scanner.
        Signal {
            confidence: signal.confidence,
            address: signal.address,
            ..quotation
        }
        .within(&signal.setting)
        .because_if(signal.mood == Mood::Quotation, Circumstance::Unexplained)
    })
}
