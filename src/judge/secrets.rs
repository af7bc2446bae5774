//! Keys written into a skill.

use crate::model::{Opened, Signal};
use crate::rules::Rules;

pub fn judge(_opened: &Opened, _rules: &Rules, _signals: &mut Vec<Signal>) {}
