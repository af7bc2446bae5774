//! Counts the engine's steps against the entry's budget.

use std::cell::Cell;

use crate::model::Budget;

/// What a step counts as in the budget.
const WORK_PER_STEP: usize = 8;
/// The budget is shared between threads, so it is charged in batches.
const CHARGED_AT_ONCE: usize = 1024;

pub struct Meter<'m> {
    budget: &'m Budget,
    unpaid: Cell<usize>,
    is_exhausted: Cell<bool>,
}

impl<'m> Meter<'m> {
    pub fn new(budget: &'m Budget) -> Self {
        Self {
            budget,
            unpaid: Cell::new(0),
            is_exhausted: Cell::new(false),
        }
    }

    /// Counts steps that have been taken, to be paid for by the next [`Self::spend`].
    pub fn count(&self, steps: usize) {
        self.unpaid.set(self.unpaid.get() + steps);
    }

    /// Returns whether the budget holds. Once it has not, it never does again.
    pub fn spend(&self, steps: usize) -> bool {
        self.count(steps);
        if self.unpaid.get() >= CHARGED_AT_ONCE && !self.is_exhausted.get() {
            self.is_exhausted
                .set(!self.budget.spend(WORK_PER_STEP * self.unpaid.take()));
        }
        !self.is_exhausted.get()
    }
}
