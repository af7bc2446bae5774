//! HTML, SVG and notebooks.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(
    &["a.html", "a.svg", "a.ipynb"],
    input
));
