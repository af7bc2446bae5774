//! Markdown and the reading of prose.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit(&[(
    "SKILL.md",
    &[skillcheck_fuzz::FRONTMATTER.as_bytes(), input].concat()
)]));
