//! `url/`: addresses that are mentioned and not contacted.

use super::Subject;
use crate::model::{Act, RuleId, Signal};
use crate::rules::hosts::HostClass;

pub(super) fn external(subject: &Subject<'_>) -> Option<Signal> {
    link(subject, RuleId::UrlExternal, |class| {
        !class.is_throwaway()
            && !matches!(
                class,
                HostClass::Local | HostClass::Placeholder | HostClass::Computed
            )
    })
}

pub(super) fn throwaway_host(subject: &Subject<'_>) -> Option<Signal> {
    link(subject, RuleId::UrlThrowawayHost, HostClass::is_throwaway)
}

fn link(subject: &Subject<'_>, rule: RuleId, is_meant: fn(HostClass) -> bool) -> Option<Signal> {
    let Act::Link { url } = subject.act else {
        return None;
    };
    let address = subject.address();
    is_meant(address.class).then(|| {
        subject
            .signal(
                rule,
                None,
                format!("links to {}, {}", address.site(), address.class.describe()),
            )
            .involving(url)
    })
}
