//! `install/`: software that is run from its maker's own address. `packages` has the rules for package managers.

use super::Subject;
use crate::model::{Act, DataKind, RuleId, Signal};

pub(super) fn known_installer(subject: &Subject<'_>) -> Option<Signal> {
    let Act::Execute { data, .. } = subject.act else {
        return None;
    };
    (matches!(data.kind, DataKind::Download | DataKind::Member) && subject.is_installer()).then(
        || {
            let message = format!(
                "downloads and runs an installer from {}",
                subject.address().site()
            );
            subject
                .signal(RuleId::InstallKnownInstaller, Some(data), message)
                .involving(&data.label)
        },
    )
}
