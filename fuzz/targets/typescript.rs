//! The TypeScript and TSX grammars behind their guard.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(&["a.ts", "a.tsx"], input));
