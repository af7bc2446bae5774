//! Raises or lowers each signal by its circumstances, and keeps one for each place and reason.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Concealment, Exposure, Format, HOLE, Opened, Place, Severity, Signal, Span};
use crate::rules::Rules;
use crate::rules::hosts::HostClass;

/// Rules that only say what a worse finding at the same place already says.
const LESSER: [&str; 7] = [
    "network/contact",
    "network/throwaway-host",
    "url/external",
    "url/throwaway-host",
    "secret/credential-read",
    "network/hidden-address",
    "prompt/quoted-attack",
];

/// Spans that can be asked whether one of them overlaps another.
pub struct Stretches(Vec<Span>);

impl Stretches {
    pub fn new(mut spans: Vec<Span>) -> Self {
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let joins = next.document == kept.document && next.start <= kept.end;
            kept.end = if joins { kept.end.max(next.end) } else { kept.end };
            joins
        });
        Self(spans)
    }

    pub fn touch(&self, place: &Place) -> bool {
        let Place::Text(span) = place else { return false };
        let next = self.0.partition_point(|other| (other.document, other.end) <= (span.document, span.start));
        self.0.get(next).is_some_and(|other| other.overlaps(*span))
    }
}

pub fn weigh(
    signals: Vec<Signal>,
    forbidden: Vec<Span>,
    padded: &Stretches,
    opened: &Opened,
    rules: &Rules,
) -> Vec<(Severity, Signal)> {
    let forbidden = Stretches::new(forbidden);
    let mut weighed: Vec<(Severity, Signal)> = Vec::with_capacity(signals.len());
    for mut signal in without_second_readings(signals, rules) {
        if padded.touch(&signal.place) && !signal.rule.starts_with("hidden/") {
            signal.setting = signal.setting.hidden_by(Concealment::Padded);
        }
        let forbidden = forbidden.touch(&signal.place);
        let in_script = matches!(signal.place, Place::Text(span) if matches!(opened.document(span.document).format, Format::Script(_)));
        weighed.push((severity(&signal, forbidden, in_script, rules), signal));
    }
    weighed.sort_by_key(|(severity, signal)| {
        (Reverse(*severity), Reverse(signal.trace.len()), signal.place.clone())
    });
    once_each(weighed)
}

/// Drops what the Unix reading of carriage returns adds nothing by: a file that is merely saved with CRLF
/// gives the findings of its twin.
fn without_second_readings(signals: Vec<Signal>, rules: &Rules) -> Vec<Signal> {
    let (second, mut first): (Vec<_>, Vec<_>) =
        signals.into_iter().partition(|signal| signal.setting.hidden == Some(Concealment::CarriageReturn));
    if second.is_empty() {
        return first;
    }
    let reported = |least: Severity| {
        let serious = first.iter().filter(|signal| usual(signal, rules) >= least);
        Stretches::new(serious.flat_map(places).collect())
    };
    let (medium, high) = (reported(Severity::Medium), reported(Severity::High));
    first.extend(second.into_iter().filter(|signal| match usual(signal, rules) {
        Severity::Info | Severity::Low => false,
        Severity::Medium => !medium.touch(&signal.place),
        Severity::High | Severity::Critical => !high.touch(&signal.place),
    }));
    first
}

/// Where a signal stands, and where its data comes from.
fn places(signal: &Signal) -> impl Iterator<Item = Span> + use<> {
    let own = if let Place::Text(span) = signal.place { Some(span) } else { None };
    own.into_iter().chain(signal.trace.first().map(|step| step.span))
}

/// The severity before circumstances are weighed.
pub fn usual(signal: &Signal, rules: &Rules) -> Severity {
    signal.severity.unwrap_or_else(|| rules.catalog().severity(&signal.rule))
}

fn severity(signal: &Signal, forbidden: bool, in_script: bool, rules: &Rules) -> Severity {
    let usual = usual(signal, rules);
    // These speak of the files themselves, and are rated where they are found.
    if matches!(signal.place, Place::File(_))
        || signal.rule.starts_with("coverage/")
        || signal.rule.starts_with("spec/")
    {
        return usual;
    }
    let host = signal.address.as_deref().map(|address| rules.hosts().address(address).class);
    let covert = signal.setting.is_automatic() || signal.setting.hidden.is_some();
    let warned = forbidden && !covert;
    if signal.setting.exposure == Exposure::Inert || warned {
        if usual >= Severity::High { Severity::Medium } else { usual.min(Severity::Low) }
    } else if host == Some(HostClass::Placeholder) && !covert && !in_script {
        usual.min(Severity::Medium)
    } else if usual == Severity::High && (covert || host.is_some_and(HostClass::is_throwaway)) {
        Severity::Critical
    } else {
        usual
    }
}

/// `weighed` is sorted worst first.
fn once_each(mut weighed: Vec<(Severity, Signal)>) -> Vec<(Severity, Signal)> {
    let serious = weighed
        .iter()
        .filter(|(severity, signal)| *severity >= Severity::Medium && !LESSER.contains(&&*signal.rule));
    let explained = Stretches::new(serious.flat_map(|(_, signal)| places(signal)).collect());
    let mut taken: FxHashMap<_, Vec<Span>> = FxHashMap::default();
    let (mut listed, mut sources) = (FxHashSet::default(), FxHashSet::default());
    let resolved = weighed.iter().filter(|(_, signal)| {
        matches!(&*signal.rule, "exec/download-and-run" | "install/known-installer")
            && signal.address.as_deref().is_some_and(|address| !address.starts_with(HOLE))
    });
    let resolved = Stretches::new(
        resolved
            .filter(|(_, signal)| signal.trace.len() == 1)
            .flat_map(|(_, signal)| places(signal))
            .collect(),
    );
    weighed.retain(|(severity, signal)| {
        let Place::Text(span) = signal.place else { return true };
        if LESSER.contains(&&*signal.rule) && explained.touch(&signal.place) {
            return false;
        }
        if *severity == Severity::Info && !signal.rule.starts_with("spec/") {
            return listed.insert((signal.rule.clone(), signal.message.clone()));
        }
        // A download that is run again and again, or whose address one reading resolved, is one finding.
        if let Some(source) = signal.trace.first().filter(|_| signal.rule == "exec/download-and-run") {
            let address = signal.address.clone().unwrap_or_default();
            if (address.starts_with(HOLE) && resolved.touch(&signal.place))
                || !sources.insert((source.span, address))
            {
                return false;
            }
        }
        // Places are compared within a page of the file, which keeps this linear.
        let reason = if signal.rule.starts_with("prompt/")
            || matches!(&*signal.rule, "exec/decode-and-run" | "exfil/image-address" | "hidden/order")
        {
            ""
        } else {
            &signal.message
        };
        let same = taken
            .entry((signal.rule.clone(), reason.to_owned(), span.document, span.start >> 12))
            .or_default();
        let new = !same.iter().any(|other| other.overlaps(span) || *other == span);
        same.extend(new.then_some(span));
        new
    });
    weighed
}
