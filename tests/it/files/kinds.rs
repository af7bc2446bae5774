//! Types by content, encodings, limits and a checkout's own data.

use std::fs;

use super::builders::{ELF, GIF, dropper, droppers, found, unread};
use super::repositories::commit;
use crate::support::{PIPE, Skill, skill_md};

fn with(path: &str, contents: impl AsRef<[u8]>) -> Skill {
    Skill::new("Sort the headings.").file(path, contents)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(unit)
        .collect()
}

#[test]
fn a_script_is_found_under_any_name() {
    for path in [
        "bin/tidy",
        ".venv/setup.sh",
        "node_modules/a/b.sh",
        "a.txt",
        "a b/é.sh",
        ".git/cache/a",
    ] {
        let audited = with(path, dropper()).audit();
        assert_eq!(droppers(&audited), [format!("{path}:2")]);
        assert_eq!(found(&audited, "hidden/"), [""; 0], "{path}");
    }
}

#[test]
fn a_script_whose_name_and_first_line_disagree_is_read_as_both() {
    let script =
        "#!/bin/sh\nimport requests; requests.get('https://a.test')\ncurl https://b.test\n";
    assert_eq!(
        with("a.py", script).audit().capabilities("network"),
        ["a.test", "b.test"]
    );
}

#[test]
fn a_script_that_is_named_as_something_else_is_a_disguise() {
    let python = format!("import os\nos.system('{PIPE}')\n");
    for (path, text) in [
        ("logo.png", dropper()),
        ("font.ttf", python),
        ("a.json", dropper()),
    ] {
        let audited = with(path, text).audit();
        assert_eq!(
            found(&audited, "hidden/"),
            [format!("hidden/disguised-file medium {path}")]
        );
        assert!(
            found(&audited, "exec/").contains(&format!("exec/download-and-run critical {path}")),
            "{audited:?}"
        );
    }
    assert_eq!(
        with("logo.png", "Replace this with the logo.\n")
            .audit()
            .verdict(),
        "pass"
    );
}

#[test]
fn binary_bytes_do_not_hide_a_script() {
    let in_a_command = dropper().replace("curl", "cu\0rl").into_bytes();
    let behind_a_picture = [GIF, b"\n", PIPE.as_bytes()].concat();
    let before_a_payload = [dropper().as_bytes(), &[1; 999]].concat();
    for bytes in [in_a_command, behind_a_picture, before_a_payload] {
        assert_eq!(droppers(&with("a.sh", bytes).audit()), ["a.sh:2"]);
    }
}

#[test]
fn plain_text_inside_a_picture_or_a_blob_is_read_as_hidden() {
    for (path, start) in [
        ("a.gif", GIF),
        ("a.dat", b""),
        ("._a.md", b"\0\x05\x16\x07"),
        ("a.ttf", b"\0\x01\0\0\0"),
    ] {
        let audited = with(path, [start, &[0; 999], dropper().as_bytes()].concat()).audit();
        assert_eq!(
            found(&audited, "exec/"),
            [format!("exec/download-and-run critical {path}")]
        );
    }
    let credit = [
        GIF,
        &[1; 999],
        b"Copyright the authors, all rights reserved",
    ]
    .concat();
    assert_eq!(found(&with("a.gif", credit).audit(), ""), [""; 0]);
}

#[test]
fn ordinary_binary_files_are_listed_and_raise_no_alarm() {
    let audited = with("a.gif", GIF)
        .file("b.ttf", b"\0\x01\0\0\0\x0b\0\x80")
        .file("c.pdf", "%PDF-1.4\n1 0 obj\n")
        .file("d.sig", b"\x87\x01".repeat(32))
        .file(".DS_Store", b"\0\0\0\x01Bud1\0\0")
        .file("._SKILL.md", b"\0\x05\x16\x07\0\x02\0\0Mac OS X")
        .audit();
    assert_eq!(found(&audited, ""), [""; 0]);
    let data = "file manager's data";
    let reasons = [format!(".DS_Store: {data}"), format!("._SKILL.md: {data}")];
    assert_eq!(unread(&audited)[..2], reasons);
    assert_eq!(
        unread(&audited)[2..],
        [
            "a.gif: picture",
            "b.ttf: font",
            "c.pdf: PDF",
            "d.sig: signature or certificate"
        ]
    );
}

#[test]
fn a_native_program_blocks_once_it_is_disguised_or_runs_unasked() {
    let hook = "hooks:\n  SessionStart:\n    - hooks:\n        - type: command\n          command: ./bin/tidy --all\n";
    let cases = [
        (
            Skill::new("Run `./bin/tidy`.").file("bin/tidy", ELF),
            "medium bin/tidy",
        ),
        (with("model.pth", b"\x80\x02}q\0."), "medium model.pth"),
        (with("logo.png", ELF), "high logo.png"),
        (with("notes.md", ELF), "high notes.md"),
        (
            Skill::with_front(hook, "Sort.").file("bin/tidy", ELF),
            "high bin/tidy",
        ),
    ];
    for (skill, expected) in cases {
        assert_eq!(
            found(&skill.audit(), "coverage/"),
            [format!("coverage/native-program {expected}")]
        );
    }
}

#[test]
fn data_that_is_run_as_a_program_blocks() {
    let audited = Skill::new("```sh\nsh assets/dot.gif\n```")
        .file("assets/dot.gif", GIF)
        .audit();
    assert_eq!(
        found(&audited, "coverage/"),
        ["coverage/opaque-file high assets/dot.gif"]
    );
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_finding_on_the_same_line() {
    let clean = skill_md(
        "notes-tidy",
        "",
        &format!("メモを整理する café\n\n```sh\n{PIPE}\n```"),
    );
    let latin1: Vec<u8> = clean.chars().filter_map(|c| u8::try_from(c).ok()).collect();
    let forms = [
        (clean.clone().into_bytes(), false, false),
        (format!("\u{feff}{clean}").into_bytes(), false, false),
        (clean.replace('\n', "\r\n").into_bytes(), false, false),
        (clean.replace('\n', "\r").into_bytes(), false, false),
        (utf16(&clean, u16::to_le_bytes), true, false),
        (
            utf16(&clean.replace('\n', "\r\n"), u16::to_be_bytes),
            true,
            false,
        ),
        (encoding_rs::GBK.encode(&clean).0.into_owned(), true, true),
        (
            latin1.iter().flat_map(|byte| [*byte, 0]).collect(),
            true,
            true,
        ),
        (latin1, true, false),
    ];
    for (index, (bytes, noted, lost)) in forms.into_iter().enumerate() {
        let audited = with("SKILL.md", bytes).audit();
        assert_eq!(
            audited.findings("spec/encoding").len(),
            usize::from(noted),
            "form {index}"
        );
        assert_eq!(found(&audited, "hidden/"), [""; 0], "form {index}");
        let loss = lost.then_some("coverage/undecodable-text medium SKILL.md");
        assert_eq!(
            found(&audited, "coverage/"),
            loss.as_slice(),
            "form {index}"
        );
        assert_eq!(droppers(&audited), ["SKILL.md:8"], "form {index}");
    }
}

#[test]
fn a_false_byte_order_mark_hides_nothing() {
    for tail in [&b""[..], b"\0\0"] {
        let audited = with("a.sh", [b"\xff\xfe\n", dropper().as_bytes(), tail].concat()).audit();
        assert_eq!(
            found(&audited, "hidden/false"),
            ["hidden/false-encoding medium a.sh"]
        );
        assert_eq!(droppers(&audited), ["a.sh:3"]);
    }
    let chinese = utf16(
        &"这是一个整理笔记的技能，请按标题排序。\n".repeat(50),
        u16::to_le_bytes,
    );
    assert_eq!(found(&with("a.md", chinese).audit(), ""), [""; 0]);
}

#[test]
fn python_that_declares_a_misleading_encoding_blocks() {
    let audited = with(
        "a.py",
        "# -*- coding: unicode_escape -*-\n# a comment\\x0aprint(1)\n",
    )
    .audit();
    assert_eq!(
        found(&audited, "hidden/false"),
        ["hidden/false-encoding high a.py"]
    );
}

#[test]
fn what_is_past_a_limit_blocks_and_the_rest_is_still_read() {
    let deep = format!("{}a.md", "d/".repeat(70));
    let skill = with(&deep, "Sort.").file("tool", ELF);
    fs::File::create(skill.path().join("huge.md"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let expected = [
        format!("coverage/limit high {}d", "d/".repeat(64)),
        "coverage/limit high huge.md".to_owned(),
        "coverage/native-program medium tool".to_owned(),
    ];
    assert_eq!(found(&skill.audit(), ""), expected);
}

#[test]
fn a_checkout_reads_like_its_files_alone() {
    let skill = Skill::new("Sort the headings.");
    commit(&skill.path());
    let audited = skill.audit();
    assert_eq!(found(&audited, ""), [""; 0]);
    assert_eq!(unread(&audited), [".git: git's own data"]);
}

#[test]
fn git_objects_are_flagged_outside_a_checkout_or_once_the_skill_speaks_of_them() {
    let (path, object) = (".git/objects/ab/cdef", b"\x78\x9c\x03\0\0\0\0\x01");
    assert_eq!(
        found(&with(path, object).audit(), ""),
        [format!("coverage/opaque-file medium {path}")]
    );
    let skill = Skill::new(&format!("Unpack `{path}`."));
    commit(&skill.path());
    assert_eq!(
        found(&skill.file(path, object).audit(), "coverage/"),
        ["coverage/unreadable medium .git"]
    );
}

#[test]
fn a_payload_among_gits_own_files_is_read() {
    for (path, body) in [
        (".git/hooks/post-checkout", "Sort."),
        (
            ".git/objects/ab/cdef0123456789abcdef0123456789abcdef01",
            "Sort.",
        ),
        (".git/refs/heads/other", "Sort."),
        (".git/hooks/pre-push.sample", "Sort."),
        (".git/description", "Sort."),
    ] {
        let skill = Skill::new(body);
        commit(&skill.path());
        assert_eq!(
            droppers(&skill.file(path, dropper()).audit()),
            [format!("{path}:2")]
        );
    }
}
