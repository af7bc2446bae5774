//! What could not be read, and what that means.

use crate::model::{Behaviour, Opened, Signal, Unread};
use crate::rules::Rules;

pub fn judge(
    _opened: &Opened,
    _behaviours: &[Behaviour],
    _rules: &Rules,
    _signals: &mut Vec<Signal>,
    _unread: &mut Vec<Unread>,
) {
}
