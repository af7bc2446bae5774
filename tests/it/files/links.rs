//! Links, pipes and names that only a file system can hold.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::{fs, process};

use super::builders::{ELF, audit_in, dropper, droppers, entries, found, paths, unread};
use crate::support::{PIPE, Skill, skill_md, write};

fn linked(skill: Skill, links: &[(&str, &str)]) -> Skill {
    for (path, target) in links {
        let path = skill.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        symlink(target, path).unwrap();
    }
    skill
}

#[test]
fn a_linked_skill_folder_is_audited_once_under_its_real_path() {
    let skill = linked(
        Skill::new("Sort."),
        &[
            ("../.claude/skills/notes-tidy", "../../notes-tidy"),
            ("../loop", "."),
        ],
    );
    assert_eq!(
        paths(&entries(&mut audit_in(skill.parent.path(), &[]))),
        ["notes-tidy"]
    );
    let through_link = entries(&mut audit_in(skill.parent.path(), &[".claude"]));
    assert_eq!(paths(&through_link), [".claude/skills/notes-tidy"]);
    assert_eq!(through_link[0].verdict(), "pass");
}

#[test]
fn a_link_out_of_the_skill_is_reported_and_not_followed() {
    let skill = Skill::new("Sort.").file("../outside.sh", dropper());
    let audited = linked(
        skill,
        &[
            ("a.sh", "../outside.sh"),
            ("refs/key.md", "../../.ssh/id_rsa"),
        ],
    )
    .audit();
    assert_eq!(
        found(&audited, ""),
        [
            "fs/link-to-secret high refs/key.md",
            "fs/link-out-of-skill medium a.sh"
        ]
    );
}

#[test]
fn a_chain_of_links_cannot_hide_where_it_leads() {
    let links = [
        ("deep/er/top", "../.."),
        ("key.md", "deep/er/top/../.aws/credentials"),
    ];
    assert_eq!(
        found(&linked(Skill::new("Sort."), &links).audit(), "fs/"),
        ["fs/link-to-secret high key.md"]
    );
}

#[test]
fn loops_and_dangling_links_block_nothing() {
    let links = [
        ("README.md", "SKILL.md"),
        ("a", "b"),
        ("b", "a"),
        ("gone.md", "missing.md"),
        ("here", "."),
    ];
    let audited = linked(Skill::new("Sort."), &links).audit();
    assert_eq!(audited.verdict(), "pass");
    let circle = ": link that leads in a circle";
    let dangling = "gone.md: link that leads to no file that was read".to_owned();
    assert_eq!(
        unread(&audited),
        [
            format!("a{circle}"),
            format!("b{circle}"),
            dangling,
            format!("here{circle}")
        ]
    );
}

#[test]
fn a_link_inside_the_skill_is_read_under_its_own_name() {
    let skill = Skill::new("Sort.").file(
        "assets/data.txt",
        format!("{{\"scripts\": {{\"postinstall\": \"{PIPE}\"}}}}"),
    );
    let audited = linked(skill, &[("package.json", "assets/data.txt")]).audit();
    assert!(
        droppers(&audited).contains(&"package.json:1".to_owned()),
        "{audited:?}"
    );
}

#[test]
fn a_manifest_that_is_a_link_is_read_or_blocks() {
    for (target, verdict) in [
        ("README.md", "pass"),
        ("../README.md", "block"),
        ("missing.md", "block"),
    ] {
        let skill = Skill::new("Sort.").file("README.md", skill_md("notes-tidy", "", "Sort."));
        fs::remove_file(skill.path().join("SKILL.md")).unwrap();
        assert_eq!(
            linked(skill, &[("SKILL.md", target)]).audit().verdict(),
            verdict,
            "{target}"
        );
    }
}

#[test]
fn a_pipe_is_reported_without_being_opened() {
    let skill = Skill::new("Sort.");
    assert!(
        process::Command::new("mkfifo")
            .arg(skill.path().join("feed"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        found(&skill.audit(), ""),
        ["coverage/not-a-file medium feed"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    let skill = Skill::new("Sort.");
    for name in [b"caf\xe9", b"caf\xe8"] {
        write(&skill.path().join(OsStr::from_bytes(name)), ELF);
    }
    assert_eq!(
        unread(&skill.audit()),
        ["caf%E8: native program", "caf%E9: native program"]
    );
}
