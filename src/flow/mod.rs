//! One engine that follows values through the shared form of every language.
//!
//! It runs each program abstractly: text is folded as far as it is known, every branch is taken,
//! and each value carries where its data came from. Nothing of the skill is ever really run.

mod frame;
mod language;
mod library;
mod machine;
mod meter;
mod recorder;
mod semantics;
mod shell;
mod state;
mod world;

use std::rc::Rc;

use machine::Machine;

use crate::model::form::Program;
use crate::model::{Budget, Facts, Fragment, Language, Opened};
use crate::rules::Rules;

/// Lowers code that only comes to light while values are followed.
pub type Lower<'l> = &'l dyn Fn(&Fragment<'_>, Language) -> Program;

/// Adds what `programs` do to `facts`, and the text that they print to its fragments.
pub fn run(
    programs: Vec<Program>,
    opened: &Opened,
    rules: &Rules,
    lower: Lower<'_>,
    budget: &Budget,
    facts: &mut Facts<'_>,
) {
    let programs: Vec<Rc<Program>> = programs.into_iter().map(Rc::new).collect();
    let meter = meter::Meter::new(budget);
    let mut machine = Machine::new(&programs, opened, rules, lower, &meter);
    for program in &programs {
        machine.start(program);
    }
    machine.call_the_uncalled();
    machine.recorder.finish(facts);
}
