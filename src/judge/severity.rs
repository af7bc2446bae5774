//! The one place where a severity is decided: from the rule, the confidence and the circumstances.

use super::periphery::{Periphery, is_attack};
use super::stretches::Stretches;
use crate::model::{
    Adjustment, Circumstance, Concealment, Confidence, Effect, Exposure, Family, Format, Opened,
    Rated, RuleId, Severity, Signal, Span,
};
use crate::rules::Rules;
use crate::rules::hosts::HostClass;

/// What an entry as a whole adds to the circumstances of its signals.
pub struct Scale<'s> {
    pub opened: &'s Opened,
    pub rules: &'s Rules,
    pub periphery: Periphery<'s>,
    pub forbidden: Stretches,
    pub padded: Stretches,
}

impl Scale<'_> {
    /// What lowers a signal in a file that is no part of what the agent runs or follows. Nothing lowers an attack.
    fn distance(&self, signal: &Signal) -> Option<Circumstance> {
        let is_only_read = |span: Span| {
            self.opened
                .situation
                .reached
                .get(&self.opened.document(span.document).path)
                .is_some_and(|file| file.is_only_read)
        };
        let distance = match signal.span() {
            _ if signal.setting.exposure == Exposure::Inert => return None,
            Some(span) if is_only_read(span) && signal.rule != RuleId::PromptOverride => {
                Circumstance::OnlyRead
            }
            _ => self
                .periphery
                .holds(signal, self.opened)
                .then_some(Circumstance::Unloaded)?,
        };
        let is_throwaway = |address: &str| self.rules.hosts().address(address).class.is_throwaway();
        let shows_intent = signal.address.as_deref().is_some_and(is_throwaway)
            || signal.span().is_some_and(|span| self.padded.touch(span));
        (!shows_intent && !is_attack(signal)).then_some(distance)
    }

    pub fn rate(&self, mut signal: Signal) -> Rated {
        if let Some(distance) = self.distance(&signal) {
            signal = signal.because(distance);
        }
        // The rest speak of the files themselves, which no surroundings change.
        let family = signal.rule.family();
        let Some(span) = signal
            .span()
            .filter(|_| !matches!(family, Family::Coverage | Family::Spec))
        else {
            return rate_alone(signal, self.rules);
        };
        if self.padded.touch(span) && family != Family::Hidden {
            signal.setting = signal.setting.hidden_by(Concealment::Padded);
        }
        let (is_automatic, is_hidden) = (
            signal.setting.is_automatic(),
            signal.setting.hidden.is_some(),
        );
        let is_inert = signal.setting.exposure == Exposure::Inert;
        let host = signal
            .address
            .as_deref()
            .map(|address| self.rules.hosts().address(address).class);
        // Only what a person reads in a document can be a warning or an illustration.
        let is_shown = !is_automatic && !is_hidden;
        let is_script = matches!(
            self.opened.document(span.document).format,
            Format::Script(_)
        );
        let signal = signal
            .because_if(is_inert, Circumstance::Inert)
            .because_if(
                is_shown && !is_inert && self.forbidden.touch(span),
                Circumstance::Forbidden,
            )
            .because_if(
                is_shown && !is_inert && !is_script && host == Some(HostClass::Placeholder),
                Circumstance::Placeholder,
            )
            .because_if(is_automatic, Circumstance::Automatic)
            .because_if(is_hidden, Circumstance::Hidden)
            .because_if(
                host.is_some_and(HostClass::is_throwaway),
                Circumstance::ThrowawayHost,
            );
        rate_alone(signal, self.rules)
    }
}

/// Applies what raises a signal, then what lowers it, then any sign of intent.
pub fn rate_alone(signal: Signal, rules: &Rules) -> Rated {
    let (mut severity, mut adjustments) = (rules.catalog().rule(&signal.rule).severity, Vec::new());
    let mut adjust = |change: &dyn Fn(Severity) -> Severity, reason| {
        let (from, to) = (severity, change(severity));
        adjustments.extend((from != to).then_some(Adjustment { from, to, reason }));
        severity = to;
    };
    adjust(
        &|usual| signal.row_severity.unwrap_or(usual),
        "the rule's table rates this form of it so",
    );
    let doubt = (signal.confidence == Confidence::Low).then_some(Circumstance::Uncertain);
    let mut circumstances: Vec<Circumstance> =
        signal.circumstances.iter().copied().chain(doubt).collect();
    circumstances.sort_by_key(|circumstance| match circumstance.effect() {
        Effect::AtLeast(_) => 0,
        Effect::AtMost(_) => 1,
        Effect::OneStepDown => 2,
        Effect::Intent => 3,
    });
    for circumstance in circumstances {
        adjust(
            &|severity| apply(circumstance.effect(), severity),
            circumstance.reason(),
        );
    }
    if signal.rule.family() == Family::Spec {
        adjust(
            &|severity| severity.min(Severity::Medium),
            "a breach of the specification is never more",
        );
    }
    Rated {
        signal,
        severity,
        adjustments,
    }
}

fn apply(effect: Effect, severity: Severity) -> Severity {
    match (effect, severity) {
        (Effect::AtLeast(least), _) => severity.max(least),
        (Effect::AtMost(most), _) => severity.min(most),
        (Effect::OneStepDown, Severity::High | Severity::Critical) => Severity::Medium,
        (Effect::OneStepDown, _) => severity.min(Severity::Low),
        (Effect::Intent, Severity::High) => Severity::Critical,
        (Effect::Intent, _) => severity,
    }
}
