//! The Ruby grammar behind its guard.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(&["a.rb"], input));
