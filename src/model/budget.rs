//! How much analysis one entry may have. It bounds both time and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

/// Work is counted in the cost of scanning one byte.
const BASE_WORK: usize = 128 << 20;
const WORK_PER_STORED_BYTE: usize = 48;
pub(super) const MOST_WORK: usize = 320 << 20;

const BASE_PARSE_TIME: Duration = Duration::from_secs(1);
const PARSE_TIME_PER_STORED_BYTE: Duration = Duration::from_nanos(1500);

/// Grows with the bytes that are stored, not with what archives and links make of them.
#[derive(Debug)]
pub struct Budget {
    work: AtomicI64,
    /// In nanoseconds of CPU. All shares draw on the same.
    parse_time: Arc<AtomicI64>,
}

impl Budget {
    pub fn for_stored(bytes: usize) -> Self {
        let bytes = bytes.min(16 << 20);
        let work = (BASE_WORK + WORK_PER_STORED_BYTE * bytes).min(MOST_WORK);
        let time = BASE_PARSE_TIME + PARSE_TIME_PER_STORED_BYTE * bytes as u32;
        Self {
            work: AtomicI64::new(work as i64),
            parse_time: Arc::new(AtomicI64::new(time.as_nanos() as i64)),
        }
    }

    pub fn left(&self) -> usize {
        self.work.load(Ordering::Relaxed).max(0) as usize
    }

    /// Takes `work` if that much is left.
    pub fn spend(&self, work: usize) -> bool {
        let fits = work <= self.left();
        if fits {
            self.work.fetch_sub(work as i64, Ordering::Relaxed);
        }
        fits
    }

    /// Counts time in a grammar, whose recovery from errors reports no work. Returns whether any is left.
    pub fn spend_parse_time(&self, time: Duration) -> bool {
        let time = time.as_nanos() as i64;
        self.parse_time.fetch_sub(time, Ordering::Relaxed) > time
    }

    /// Sets aside a share for each weight, so that the result does not depend on which is used first.
    pub fn split(&self, weights: &[usize]) -> Vec<Self> {
        let (left, whole) = (
            self.left() as u64,
            weights.iter().sum::<usize>().max(1) as u64,
        );
        let share = |&weight: &usize| {
            let work = (left * weight as u64 / whole) as i64;
            self.work.fetch_sub(work, Ordering::Relaxed);
            Self {
                work: AtomicI64::new(work),
                parse_time: self.parse_time.clone(),
            }
        };
        weights.iter().map(share).collect()
    }

    /// Takes back what the shares have not used.
    pub fn rejoin(&self, shares: Vec<Self>) {
        self.work.fetch_add(
            shares.iter().map(Self::left).sum::<usize>() as i64,
            Ordering::Relaxed,
        );
    }
}
