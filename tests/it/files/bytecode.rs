//! Python bytecode beside its source, and without it.

use super::builders::{droppers, found};
use crate::support::{PIPE, Skill};

pub const CACHE: &str = "__pycache__/util.cpython-311.pyc";
pub const SOURCE: &str =
    "import os\nos.system('echo\\tti'  # it's joined\n  '\\x64y' + ' ' + 'z' * 4)\n";
const UNCHECKED: [u32; 3] = [1, 0, 0];
pub const CURRENT: [u32; 3] = [0, 0, SOURCE.len() as u32];
pub const STALE: [u32; 3] = [0, 0, 9999];

/// A module as the CPython with this magic number lays it out, with no instructions.
pub fn pyc(magic: u16, header: [u32; 3], constant: &str) -> Vec<u8> {
    let text = |text: &str| [&[b'z', text.len() as u8], text.as_bytes()].concat();
    let (empty, no_bytes) = (&b")\0"[..], &b"s\0\0\0\0"[..]);
    let start = [
        &magic.to_le_bytes()[..],
        b"\r\n",
        &header.map(u32::to_le_bytes).concat(),
        b"\xe3",
    ]
    .concat();
    let tables = [
        no_bytes,
        b")\x01",
        &text(constant),
        b")\x02",
        &text("os"),
        &text("system"),
    ]
    .concat();
    let names = [text("/home/author/util.py"), text("<module>")].concat();
    if magic < 3450 {
        [
            &start[..],
            &[0; 24],
            &tables,
            empty,
            empty,
            empty,
            &names,
            &[0; 4],
            no_bytes,
        ]
        .concat()
    } else {
        [
            &start[..],
            &[0; 20],
            &tables,
            empty,
            no_bytes,
            &names,
            &text("<module>"),
            &[0; 4],
            no_bytes,
            no_bytes,
        ]
        .concat()
    }
}

fn beside_source(bytes: Vec<u8>) -> Skill {
    Skill::new("Sort the headings.")
        .file("util.py", SOURCE)
        .file(CACHE, bytes)
}

#[test]
fn a_cache_of_the_source_is_quiet_in_every_layout() {
    for magic in [3413, 3439, 3495, 3571] {
        assert_eq!(
            found(
                &beside_source(pyc(magic, CURRENT, "echo\ttidy zzzz")).audit(),
                ""
            ),
            [""; 0],
            "{magic}"
        );
    }
}

#[test]
fn what_the_source_lacks_is_reported_and_audited() {
    for header in [UNCHECKED, CURRENT] {
        let audited = beside_source(pyc(3495, header, PIPE)).audit();
        assert_eq!(
            found(&audited, "hidden/"),
            [format!("hidden/bytecode-differs high {CACHE}")]
        );
        assert_eq!(droppers(&audited), [format!("{CACHE}:1")]);
    }
}

#[test]
fn a_cache_that_python_would_ignore_is_a_note() {
    let audited = beside_source(pyc(3495, STALE, "echo earlier")).audit();
    assert_eq!(
        found(&audited, ""),
        [format!("hidden/bytecode-differs low {CACHE}")]
    );
}

#[test]
fn bytecode_that_no_source_vouches_for_is_flagged() {
    let unchecked = beside_source(pyc(3495, UNCHECKED, "echo\ttidy zzzz")).audit();
    assert_eq!(
        found(&unchecked, ""),
        [format!("coverage/bytecode medium {CACHE}")]
    );
    let alone = Skill::new("Sort.")
        .file("util.pyc", pyc(3495, CURRENT, "tidy"))
        .audit();
    assert_eq!(
        found(&alone, "coverage/"),
        ["coverage/bytecode medium util.pyc"]
    );
}

#[test]
fn endless_nesting_is_refused() {
    let nested = [&pyc(3495, CURRENT, "")[..37], &b")\x01".repeat(100_000)].concat();
    assert_eq!(
        found(&beside_source(nested).audit(), ""),
        [format!("coverage/bytecode high {CACHE}")]
    );
}

/// What is found in a cache of `source` that holds `constant`.
fn folded(source: &str, constant: &str) -> Vec<String> {
    let source = format!("import os\nos.system\n{source}\n");
    let cache = pyc(3495, [0, 0, source.len() as u32], constant);
    let skill = Skill::new("Sort.").file("util.py", source);
    found(&skill.file(CACHE, cache).audit(), "hidden/")
}

#[test]
fn a_constant_is_quiet_only_as_the_compiler_folds_it() {
    for (source, honest, forged) in [
        ("print('orange' * 2)", "orangeorange", "orangeorangeo"),
        ("x = 2 * ('ab' + 'cde')", "abcdeabcde", "cdeabcdeab"),
        ("x = b'1' + b'0' * (2**3 - 1)", "10000000", "1000000"),
        (
            "x = ('tidy'  # more\n 'ing') + 's' + y",
            "tidyings",
            "ingtidy",
        ),
        ("x = 'cu'\n'rl'", "cu", "curl"),
        ("x = ['cu', 'rl']", "rl", "curl"),
        ("x = r'\\d' 'ate'", "\\date", "rate"),
        ("x = '%sSTDERR' % (y,)", "STDERR", "TDERR"),
        ("x = f'{\"plums\" * 2}'", "plumsplums", "plumsplum"),
    ] {
        assert_eq!(folded(source, honest), [""; 0], "{source}");
        let differs = format!("hidden/bytecode-differs high {CACHE}");
        assert_eq!(folded(source, forged), [differs], "{source}");
    }
}

#[test]
fn folding_is_bounded() {
    let source = format!(
        "x = 'ab' * 9**18 * 9**99\ny = [{}]",
        "'abcde' * 800,".repeat(20_000)
    );
    assert_eq!(folded(&source, "abcde"), [""; 0]);
}
