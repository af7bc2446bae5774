//! From byte positions to what a report shows: lines, columns, excerpts and fingerprints.

use crate::model::{Judgement, Opened, SkillReport};
use crate::rules::Rules;

/// Fills in the findings, capabilities and verdict of `report`, whose name and path are set.
pub fn complete(_report: &mut SkillReport, _judgement: Judgement, _opened: &Opened, _rules: &Rules) {}
