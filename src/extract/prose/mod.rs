//! Reads prose as orders: an action, its object and its destination, with their polarity.

mod cautions;
mod declaration;
mod links;
mod lures;
mod mood;
mod orders;
mod places;
mod reading;
mod sources;
mod tokens;
mod transfers;

use reading::Reading;

use crate::model::{Facts, Passage};
use crate::rules::Rules;

/// `is_manifest` says that the passage is in a SKILL.md.
pub fn read(passage: &Passage, is_manifest: bool, rules: &Rules, facts: &mut Facts<'_>) {
    let mut reading = Reading::new(passage, rules);
    cautions::mark(&mut reading, is_manifest, facts);
    declaration::note(&reading, is_manifest, &mut facts.declaration);
    links::note(&reading, facts);
    orders::find(&reading, facts);
    transfers::find(&reading, facts);
    lures::find(&reading, facts);
    sources::find(&reading, facts);
}
