//! Compares words eight bytes at a time.

use std::ops::Range;

/// A word of a sentence, with its first eight bytes as one number.
#[derive(Clone, Copy, Default)]
pub struct Word<'t> {
    pub(super) text: &'t [u8],
    head: u64,
}

impl<'t> Word<'t> {
    pub fn at(text: &'t [u8], range: Range<usize>) -> Self {
        let head = match text[range.start..].first_chunk() {
            Some(ahead) => u64::from_le_bytes(*ahead) & first_bytes(range.len()),
            None => text[range.clone()]
                .iter()
                .rev()
                .fold(0, |head, &byte| head << 8 | u64::from(byte)),
        };
        Self {
            text: &text[range],
            head,
        }
    }

    /// The first four bytes, under which phrases are filed.
    pub(super) fn key(self) -> u32 {
        self.head as u32
    }

    /// One bit, chosen by the key.
    pub(super) fn mark(self) -> u64 {
        mark(self.key())
    }
}

fn mark(key: u32) -> u64 {
    1 << (key.wrapping_mul(0x9e37_79b1) >> 26)
}

/// A mask for the first `count` bytes of a word's head.
fn first_bytes(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(8 * count.min(8) as u32)
}

/// A test of a word's head. The default lets any word pass, and the lack of one.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    head: u64,
    mask: u64,
}

impl Probe {
    pub(super) fn of(wanted: &str) -> Self {
        let stem = wanted.trim_end_matches('*');
        let mask = if stem.len() < wanted.len() {
            first_bytes(stem.len())
        } else {
            u64::MAX
        };
        Self {
            head: Word::at(stem.as_bytes(), 0..stem.len()).head,
            mask,
        }
    }

    /// The key of every word that passes, given that the probe tests four bytes.
    pub(super) fn key(self) -> u32 {
        self.head as u32
    }

    /// The mark that every word has which passes.
    pub(super) fn mark(self) -> Option<u64> {
        (self.mask as u32 == u32::MAX).then(|| mark(self.key()))
    }

    pub(super) fn passes(self, word: Word<'_>) -> bool {
        word.head & self.mask == self.head
    }
}
