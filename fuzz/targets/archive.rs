//! File types, zip, tar, gzip and the links in them.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(&["a.bin"], input));
