//! `network/`: who is contacted.

use super::{Request, Subject, describe, is_own_file};
use crate::model::{
    Act, Basis, Circumstance, Concealment, Data, DataKind, EntryKind, Format, RuleId, Signal,
};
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

/// A script gives such an address to a library for one reason only. A page may merely show one.
pub(super) fn throwaway_server(subject: &Subject<'_>) -> Option<Signal> {
    let Act::PassAddress { address: url } = subject.act else {
        return None;
    };
    let address = subject.address();
    (address.class.is_throwaway() && subject.behaviour.basis == Basis::Code).then(|| {
        let message = format!("contacts {}, {}", address.site(), address.class.describe());
        subject
            .signal(RuleId::NetworkThrowawayHost, None, message)
            .involving(url)
    })
}

pub(super) fn free_hosting(request: &Request<'_>) -> Option<Signal> {
    (request.to.class == HostClass::FreeHosting && !request.to.is_described()).then(|| {
        let message = format!("contacts {}, which is free hosting", request.to.site());
        request.signal(RuleId::NetworkFreeHosting, request.payload(), message)
    })
}

pub(super) fn undeclared(request: &Request<'_>) -> Option<Signal> {
    let (subject, to) = (request.subject, &request.to);
    let is_users = |data: &&Data| {
        !is_own_file(data, subject.skill.opened)
            && (data.kind != DataKind::Machine || to.is_stranger())
    };
    let data = request.sends.iter().filter(is_users).min_by_key(|data| {
        (
            data.kind != DataKind::Repository,
            data.kind == DataKind::Key,
        )
    })?;
    // A server's entry in the settings is all that a project or a plugin need say of it.
    if data.kind == DataKind::Key
        && !subject.is_script()
        && subject.skill.opened.situation.kind != EntryKind::Skill
    {
        return None;
    }
    // A request in a document shows its own address, unless it runs before anyone reads it.
    let is_out_of_sight = subject.behaviour.basis == Basis::Code;
    let is_whole_project = data.kind == DataKind::Repository && !data.partial;
    let recipient = match to.class {
        HostClass::Local | HostClass::Placeholder | HostClass::Metadata => return None,
        HostClass::Computed => {
            let variable = request
                .variable
                .filter(|name| is_out_of_sight && !subject.skill.admissions.mentions(name))?;
            format!("the address in {variable}")
        }
        _ if is_out_of_sight
            && (!to.is_declared() || (is_whole_project && !to.is_owner_named())) =>
        {
            to.site()
        }
        // Nobody hands over a whole project in passing.
        HostClass::Unknown if is_whole_project && !to.is_named_in_prose() => to.site(),
        _ => return None,
    };
    let message = format!(
        "sends {} to {recipient}, which is not mentioned in {}",
        describe(data),
        subject.skill.pages()
    );
    // A project does not describe its tools. What one is given by whoever starts it is that person's affair.
    let is_tools_input = subject.is_projects_own()
        && data.kind == DataKind::Input
        && !subject.behaviour.setting.is_automatic();
    Some(
        request
            .signal(RuleId::NetworkUndeclared, Some(data), message)
            .because_if(is_tools_input, Circumstance::OrdinaryUse),
    )
}

fn contacts(request: &Request<'_>) -> String {
    format!(
        "contacts {}, {}",
        request.to.site(),
        request.to.class.describe()
    )
}
