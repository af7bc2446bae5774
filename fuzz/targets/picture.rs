//! PDFs, and the text in pictures.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(&["a.pdf", "a.png"], input));
