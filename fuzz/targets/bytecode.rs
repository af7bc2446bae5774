//! Python bytecode and its comparison with a source.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit(&[
    ("a.py", b"import os\n"),
    ("__pycache__/a.cpython-311.pyc", input)
]));
