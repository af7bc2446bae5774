//! Keeps one finding for each place and reason, as the catalog's `covered-by` and `once-per` say.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stretches::Stretches;
use crate::model::{Circumstance, Concealment, Family, HOLE, Rated, RuleId, Severity, Span};
use crate::rules::catalog::OncePer;
use crate::rules::{Rules, wildcard};

pub fn once_each(mut all: Vec<Rated>, rules: &Rules) -> Vec<Rated> {
    all.sort_by_cached_key(|one| {
        (
            Reverse(one.severity),
            Reverse(one.signal.trace.len()),
            one.signal.place.clone(),
        )
    });
    drop_second_readings(&mut all);
    drop_covered(&mut all, rules);
    drop_unresolved(&mut all);
    drop_repeats(&mut all, rules);
    all
}

fn stretches_of<'r>(some: impl Iterator<Item = &'r Rated>) -> Stretches {
    Stretches::new(some.flat_map(|one| one.signal.spans()).collect())
}

/// A file that is merely saved with CRLF gives the findings of its twin, so the Unix reading counts only for new harm.
fn drop_second_readings(all: &mut Vec<Rated>) {
    let is_second = |one: &Rated| one.signal.setting.hidden == Some(Concealment::CarriageReturn);
    if !all.iter().any(is_second) {
        return;
    }
    // A warning or a placeholder lowers only the first reading, since the second counts as hidden.
    let is_excused = |one: &Rated| {
        one.signal
            .circumstances
            .iter()
            .any(|it| matches!(it, Circumstance::Forbidden | Circumstance::Placeholder))
    };
    let first = |least| {
        stretches_of(
            all.iter()
                .filter(|one| !is_second(one) && (one.severity >= least || is_excused(one))),
        )
    };
    let (medium, high) = (first(Severity::Medium), first(Severity::High));
    all.retain(|one| {
        let is_new = |first: &Stretches| one.signal.span().is_some_and(|span| !first.touch(span));
        !is_second(one)
            || match one.severity {
                Severity::Info | Severity::Low => false,
                Severity::Medium => is_new(&medium),
                Severity::High | Severity::Critical => is_new(&high),
            }
    });
}

/// A finding never covers a worse one, and only covers at all from medium up.
fn drop_covered(all: &mut Vec<Rated>, rules: &Rules) {
    let mut covers = FxHashMap::<(&RuleId, Severity), Stretches>::default();
    let mut is_covered = all
        .iter()
        .map(|one| {
            let (rule, least) = (&one.signal.rule, one.severity.max(Severity::Medium));
            let patterns = &rules.catalog().rule(rule).covered_by;
            let Some(span) = one.signal.span().filter(|_| !patterns.is_empty()) else {
                return false;
            };
            let covering = || {
                let others = all
                    .iter()
                    .take_while(|other| other.severity >= least)
                    // The model's guess never stands in for a rule's finding.
                    .filter(|other| {
                        ![rule, &RuleId::PromptLikelyHarm].contains(&&other.signal.rule)
                    });
                stretches_of(others.filter(|other| {
                    patterns
                        .iter()
                        .any(|pattern| wildcard(pattern, other.signal.rule.as_str()))
                }))
            };
            covers
                .entry((rule, least))
                .or_insert_with(covering)
                .touch(span)
        })
        .collect::<Vec<_>>()
        .into_iter();
    all.retain(|_| is_covered.next() == Some(false));
}

/// One download can be read twice, with its address and without. Only the first says anything.
fn drop_unresolved(all: &mut Vec<Rated>) {
    let is_download = |one: &Rated| {
        matches!(
            one.signal.rule,
            RuleId::ExecDownloadAndRun | RuleId::InstallKnownInstaller
        )
    };
    let is_resolved = |one: &Rated| {
        one.signal
            .address
            .as_deref()
            .is_some_and(|address| !address.starts_with(HOLE))
    };
    let resolved = all
        .iter()
        .filter(|one| is_download(one) && is_resolved(one) && one.signal.trace.len() == 1);
    // The source must be the same: a known installer on the line excuses no other download.
    let resolved = Stretches::new(resolved.map(|one| one.signal.trace[0].span).collect());
    all.retain(|one| {
        !is_download(one)
            || is_resolved(one)
            || !one
                .signal
                .trace
                .first()
                .is_some_and(|source| resolved.touch(source.span))
    });
}

/// `all` is sorted worst first.
fn drop_repeats(all: &mut Vec<Rated>, rules: &Rules) {
    let mut taken: FxHashMap<_, Vec<Span>> = FxHashMap::default();
    let (mut listed, mut sources) = (FxHashSet::default(), FxHashSet::default());
    all.retain(
        |Rated {
             signal, severity, ..
         }| {
            let Some(span) = signal.span() else {
                return true;
            };
            if *severity == Severity::Info && signal.rule.family() != Family::Spec {
                return listed.insert((signal.rule.clone(), signal.message.clone()));
            }
            let once_per = rules.catalog().rule(&signal.rule).once_per;
            if let (OncePer::Source, Some(source)) = (once_per, signal.trace.first())
                && !sources.insert((signal.rule.clone(), source.span, signal.address.clone()))
            {
                return false;
            }
            let message = if once_per == OncePer::Place {
                String::new()
            } else {
                signal.message.clone()
            };
            // Places are compared within a page of the file, which keeps this linear.
            let same = taken
                .entry((
                    signal.rule.clone(),
                    message,
                    span.document,
                    span.start >> 12,
                ))
                .or_default();
            let is_new = !same
                .iter()
                .any(|other| other.overlaps(span) || *other == span);
            same.extend(is_new.then_some(span));
            is_new
        },
    );
}
