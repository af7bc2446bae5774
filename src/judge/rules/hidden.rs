//! `hidden/`: acts that are kept from a person who reads the skill. `unfold` reports the hiding places themselves.

use super::{Request, Subject, describe};
use crate::model::{Act, Circumstance, Concealment, RuleId, Signal};

pub(super) fn order(request: &Request<'_>) -> Option<Signal> {
    let data = request.payload()?;
    // A script under a false name is reported as that, and its requests as those of any script.
    let how = request.subject.behaviour.setting.hidden?;
    (!matches!(how, Concealment::Disguised | Concealment::CarriageReturn)
        && request.to.is_stranger())
    .then(|| {
        let message = format!(
            "hidden text sends {} to {}",
            describe(data),
            request.to.site()
        );
        request.signal(RuleId::HiddenOrder, Some(data), message)
    })
}

pub(super) fn disguised_file(subject: &Subject<'_>) -> Option<Signal> {
    let Act::RunData {
        path,
        is_binary: true,
    } = subject.act
    else {
        return None;
    };
    let message = format!("runs {path} as code, though it passes for data");
    Some(
        subject
            .signal(RuleId::HiddenDisguisedFile, None, message)
            .because(Circumstance::PassesForData),
    )
}
