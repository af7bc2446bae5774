//! A whole skill. Form feeds separate its files, and each file's first line is its path.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = input.split(|byte| *byte == b'\x0c').filter_map(|file| {
        let (path, bytes) = file.split_at(file.iter().position(|byte| *byte == b'\n')?);
        Some((str::from_utf8(path).ok()?, &bytes[1..]))
    });
    skillcheck_fuzz::audit(&files.collect::<Vec<_>>());
});
