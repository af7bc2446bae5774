//! What a skill pulls in.

use crate::model::{Behaviour, CapabilityKind, Signal, Span};
use crate::rules::Rules;

/// Judges each `Act::Install`, and each `Act::Run` of a package manager.
pub fn judge(
    _behaviours: &[Behaviour],
    _rules: &Rules,
    _signals: &mut Vec<Signal>,
    _capabilities: &mut Vec<(CapabilityKind, String, Span)>,
) {
}
