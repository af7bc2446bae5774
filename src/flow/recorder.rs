//! What the engine has seen done and which limits it has met, each once.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::flow::machine::Machine;
use crate::model::{
    Act, Behaviour, Facts, Fragment, FragmentKind, Reference, RuleId, Signal, Span,
};

#[derive(Default)]
pub struct Recorder {
    seen: FxHashSet<u64>,
    behaviours: Vec<Behaviour>,
    limits: FxHashMap<&'static str, Signal>,
    printed: Vec<Fragment<'static>>,
    pub references: Vec<Reference>,
}

impl Recorder {
    pub fn report_limit(&mut self, limit: &'static str, span: Span) {
        self.limits.entry(limit).or_insert_with(|| {
            Signal::new(
                RuleId::CoverageCodeLimit,
                span,
                format!("this code {limit}, so it was not analysed in full"),
            )
        });
    }

    /// Reports that a value is put to a use for which some of its texts were left out.
    pub fn report_omitted(&mut self, omitted: bool, span: Span) {
        const MESSAGE: &str =
            "a value here can be more texts than are followed, so it was not analysed in full";
        if omitted {
            let signal =
                || Signal::new(RuleId::CoverageCodeLimit, span, MESSAGE).uncertain_if(true);
            self.limits.entry(MESSAGE).or_insert_with(signal);
        }
    }

    pub fn finish(self, facts: &mut Facts<'_>) {
        let mut limits: Vec<Signal> = self.limits.into_values().collect();
        limits.sort_by(|one, other| one.message.cmp(&other.message));
        facts.signals.extend(limits);
        facts.behaviours.extend(self.behaviours);
        facts.fragments.extend(self.printed);
        facts.references.extend(self.references);
    }
}

impl Machine<'_> {
    pub(super) fn is_new(&mut self, what: impl std::hash::Hash) -> bool {
        self.recorder.seen.insert(FxBuildHasher.hash_one((
            what,
            &self.context.setting,
            self.control.trigger().is_some(),
            self.frame.is_loose,
        )))
    }

    pub(super) fn record(&mut self, act: Act, span: Span) {
        if self.recorder.behaviours.len() >= Facts::MOST {
            self.recorder
                .report_limit("does more than 200,000 separate things", span);
        } else if self.spend(4 + (act.size() + 128 * self.frame.route.len()) / 16, span)
            && self.is_new((&act, span))
        {
            self.recorder.behaviours.push(Behaviour {
                basis: self.context.basis,
                is_loose: self.frame.is_loose,
                route: self.frame.route.clone(),
                trigger: self.control.trigger().cloned(),
                ..Behaviour::new(act, span, &self.context.setting)
            });
        }
    }

    /// Keeps prose that is printed or written for the agent, which reads it as it reads the skill's own.
    pub(super) fn record_prose(&mut self, text: &str, kind: FragmentKind, span: Span) {
        let worded = text.split_whitespace().nth(2).is_some()
            || (!text.is_ascii() && text.chars().nth(6).is_some());
        if worded && self.spend(8 + text.len() / 16, span) && self.is_new(text) {
            self.recorder.printed.push(Fragment::derived(
                text.to_owned(),
                span,
                kind,
                self.context.setting.clone(),
            ));
        }
    }
}
