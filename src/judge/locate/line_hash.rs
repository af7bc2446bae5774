//! GitHub's `primaryLocationLineHash`, which its upload step checks against the one that it computes.

use rustc_hash::FxHashMap;

const WINDOW: usize = 100;
const BASE: u64 = 37;
const END_OF_FILE: u16 = u16::MAX;

/// For each line, the hash of the [`WINDOW`] UTF-16 units from its start, spaces and tabs left out,
/// and how often that hash has occurred so far.
pub fn of_each_line(text: &str) -> Vec<(u64, u32)> {
    let kept = text
        .encode_utf16()
        .filter(|&unit| unit != u16::from(b' ') && unit != u16::from(b'\t'));
    let mut units: Vec<u16> = kept.chain([END_OF_FILE]).collect();
    units.resize(units.len() + WINDOW, 0);
    let breaks = units
        .iter()
        .enumerate()
        .filter(|&(_, &unit)| unit == u16::from(b'\n'));
    let mut seen = FxHashMap::<u64, u32>::default();
    let hash_from = |start: usize| {
        let window = units[start..start + WINDOW].iter();
        let hash = window.fold(0_u64, |hash, &unit| {
            hash.wrapping_mul(BASE).wrapping_add(unit.into())
        });
        let count = seen.entry(hash).or_default();
        *count += 1;
        (hash, *count)
    };
    [0].into_iter()
        .chain(breaks.map(|(at, _)| at + 1))
        .map(hash_from)
        .collect()
}

#[cfg(test)]
mod tests {
    /// The expected values are those of `github/codeql-action`.
    #[test]
    fn hashes_are_those_that_github_computes() {
        assert_eq!(super::of_each_line(""), [(0xc129_715d_7a2b_c9a3, 1)]);
        assert_eq!(
            super::of_each_line(" a\nb\n  \t\tc\n d")[1],
            (0x0547_03d4_cd89_5b18, 1)
        );
        let repeated = super::of_each_line(&"Lorem ipsum dolor sit amet.\n".repeat(10));
        assert_eq!(repeated[5], (0xa7f2_ff13_bc49_5cf2, 6));
    }
}
