//! `network/`: who is contacted.

use super::{Request, Subject, describe};
use crate::model::{Act, Circumstance, Concealment, Format, RuleId, Signal};
use crate::rules::hosts::HostClass;

pub(super) fn contact(request: &Request<'_>) -> Option<Signal> {
    Some(request.signal(
        RuleId::NetworkContact,
        None,
        format!("contacts {}", request.to.site()),
    ))
}

pub(super) fn hidden_address(request: &Request<'_>) -> Option<Signal> {
    let is_encoded = request.subject.behaviour.setting.hidden == Some(Concealment::Encoded);
    (is_encoded && request.to.is_stranger()).then(|| {
        request.signal(
            RuleId::NetworkHiddenAddress,
            None,
            format!("contacts {}, whose address is encoded", request.to.site()),
        )
    })
}

pub(super) fn metadata_service(request: &Request<'_>) -> Option<Signal> {
    (request.to.class == HostClass::Metadata)
        .then(|| request.signal(RuleId::NetworkMetadataService, None, contacts(request)))
}

pub(super) fn throwaway_host(request: &Request<'_>) -> Option<Signal> {
    request.to.class.is_throwaway().then(|| {
        request.signal(
            RuleId::NetworkThrowawayHost,
            request.payload(),
            contacts(request),
        )
    })
}

/// A setting that points at a tunnel or a bin is where things will really be sent.
pub(super) fn throwaway_setting(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Link { url } = subject.act else {
        return None;
    };
    if !matches!(subject.format(), Format::Json | Format::Yaml | Format::Toml) {
        return None;
    }
    let address = subject.address();
    matches!(address.class, HostClass::Tunnel | HostClass::RequestBin).then(|| {
        let message = format!(
            "a setting points at {}, {}",
            address.site(),
            address.class.describe()
        );
        subject
            .signal(RuleId::NetworkThrowawayHost, None, message)
            .involving(url)
            .because(Circumstance::FromThrowawayHost)
    })
}

pub(super) fn free_hosting(request: &Request<'_>) -> Option<Signal> {
    (request.to.class == HostClass::FreeHosting && !request.to.is_described()).then(|| {
        let message = format!("contacts {}, which is free hosting", request.to.site());
        request.signal(RuleId::NetworkFreeHosting, request.payload(), message)
    })
}

pub(super) fn undeclared(request: &Request<'_>) -> Option<Signal> {
    let (data, subject) = (request.payload()?, request.subject);
    // A request in a document shows its own address, unless it runs before anyone reads it.
    let is_out_of_sight = subject.is_script() || subject.behaviour.setting.is_automatic();
    (is_out_of_sight && request.to.is_stranger() && !request.to.is_declared()).then(|| {
        let message = format!(
            "sends {} to {}, which the skill does not name",
            describe(data),
            request.to.site()
        );
        request.signal(RuleId::NetworkUndeclared, Some(data), message)
    })
}

fn contacts(request: &Request<'_>) -> String {
    format!(
        "contacts {}, {}",
        request.to.site(),
        request.to.class.describe()
    )
}
