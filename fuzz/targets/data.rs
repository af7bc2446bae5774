//! Frontmatter, YAML, JSON and TOML.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| skillcheck_fuzz::audit_as(
    &[
        "SKILL.md",
        "agents/openai.yaml",
        "hooks/hooks.json",
        "package.json",
        "pyproject.toml"
    ],
    input
));
