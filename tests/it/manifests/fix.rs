//! `lint --fix`.

use std::fs;

use predicates::str::contains;

use crate::support::{Skill, skillcheck};

/// The exit status, and the file afterwards.
fn fix(before: impl AsRef<[u8]>) -> (i32, Vec<u8>) {
    let skill = Skill::new("").file("SKILL.md", before);
    let output = skillcheck()
        .args(["lint", "--fix"])
        .arg(skill.path())
        .output()
        .expect("it runs");
    (
        output.status.code().expect("a status"),
        fs::read(skill.path().join("SKILL.md")).expect("it is there"),
    )
}

#[test]
fn only_the_faults_change() {
    let before = "\u{feff}\n--- \n# é\nname:   'Notes_Tidy'  # kept\ndescription: Use when: \"sorting\" C:\\notes\n  by heading\n\
                  when_to_use: Posts to the #notes room\n---\nBody:  \n\ttext";
    let after = "---\n# é\nname:   'notes-tidy'  # kept\ndescription: \"Use when: \\\"sorting\\\" C:\\\\notes\n  by heading\"\n\
                 when_to_use: \"Posts to the #notes room\"\n---\nBody:  \n\ttext";
    for ending in ["\n", "\r\n", "\r"] {
        let (status, mended) = fix(before.replace('\n', ending));
        assert_eq!(
            (status, String::from_utf8(mended).unwrap()),
            (0, after.replace('\n', ending))
        );
    }
}

#[test]
fn a_missing_name_is_added_with_the_files_line_ending() {
    let (status, mended) = fix("---\r\ndescription: Sorts Markdown headings.\r\n---\r\n");
    assert_eq!(
        (status, &mended[..]),
        (
            0,
            &b"---\r\nname: notes-tidy\r\ndescription: Sorts Markdown headings.\r\n---\r\n"[..]
        )
    );
}

#[test]
fn what_needs_a_decision_is_left_and_still_fails() {
    for before in [
        &b"---\nname: notes-tidy\ndescription: Sorts headings.\nallowed-tools: [Read, Grep\n---\n"
            [..],
        b"---\nname: notes-tidy\ndescription: Counts the # of headings\n---\n",
        b"---\nname: notes-tidy\ndescription: Sorts headings.\n  license: MIT\n---\n",
        b"---\nname: other\ndescription: Sorts the caf\xe9's headings.\n---\n",
        b"---\nname: &n other\ndescription: *n\n---\n",
    ] {
        assert_eq!(
            fix(before),
            (1, before.to_vec()),
            "{}",
            String::from_utf8_lossy(before)
        );
    }
}

#[test]
fn a_dry_run_says_what_it_would_do_and_does_nothing() {
    let before = "---\nname: other\ndescription: Sorts Markdown headings.\n---\n";
    let skill = Skill::new("").file("SKILL.md", before);
    let run = skillcheck()
        .args(["lint", "--fix", "--dry-run"])
        .arg(skill.path())
        .assert();
    run.code(1).stderr(contains(
        "SKILL.md:2: would set the name to the folder's, `notes-tidy`",
    ));
    assert_eq!(
        fs::read_to_string(skill.path().join("SKILL.md")).unwrap(),
        before
    );
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_links_are_not_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let before = "---\nname: other\ndescription: Sorts Markdown headings.\n---\n";
    let skill = Skill::new("")
        .file("SKILL.md", before)
        .file("../outside.md", before)
        .file("../linked/a.md", "");
    let (own, link) = (
        skill.path().join("SKILL.md"),
        skill.parent.path().join("linked/SKILL.md"),
    );
    fs::set_permissions(&own, fs::Permissions::from_mode(0o664)).unwrap();
    symlink("../outside.md", &link).unwrap();
    skillcheck()
        .args(["lint", "--fix"])
        .arg(skill.parent.path())
        .assert()
        .stderr(contains("left as it is"));
    assert!(
        fs::read_to_string(&own)
            .unwrap()
            .contains("name: notes-tidy")
    );
    assert_eq!(
        fs::metadata(&own).unwrap().permissions().mode() & 0o777,
        0o664
    );
    assert_eq!(
        (
            link.is_symlink(),
            fs::read_to_string(&link).unwrap().as_str()
        ),
        (true, before)
    );
}

#[test]
fn a_value_that_an_alias_repeats_is_left() {
    let rest = "description: Sorts Markdown headings.\n---\n";
    for fields in [
        "name: &n other\nmetadata: {id: *n}\n",
        "metadata:\n  id: &n other\nname: *n\n",
        "name: &n other\nallowed-tools: [*n]\n",
        "name: notes-tidy\nlicense: &l see #notes\nmetadata: {l: *l}\n",
    ] {
        let text = format!("---\n{fields}{rest}");
        assert_eq!(
            String::from_utf8(fix(format!("\u{feff}{text}")).1).unwrap(),
            text
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_valid_skill_renames_nothing() {
    let skill = Skill::new("Sort.");
    let (link, file) = (
        skill.parent.path().join("alias"),
        skill.path().join("SKILL.md"),
    );
    let before = fs::read(&file).unwrap();
    std::os::unix::fs::symlink("notes-tidy", &link).unwrap();
    for target in [link.clone(), link.join("SKILL.md"), link.join(".")] {
        skillcheck()
            .args(["lint", "--fix"])
            .arg(target)
            .assert()
            .success();
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn the_owner_and_hard_links_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};
    let before = "---\nname: other\ndescription: Sorts Markdown headings.\n---\n";
    let skill = Skill::new("").file("SKILL.md", before);
    let (file, twin) = (
        skill.path().join("SKILL.md"),
        skill.parent.path().join("twin.md"),
    );
    // Only root may give a file away; for others it stays their own.
    _ = chown(&file, Some(4321), Some(4321));
    let owner = || {
        fs::metadata(&file)
            .map(|now| (now.uid(), now.gid()))
            .unwrap()
    };
    let first = owner();
    fs::hard_link(&file, &twin).unwrap();
    skillcheck()
        .args(["lint", "--fix"])
        .arg(skill.path())
        .assert()
        .code(1)
        .stderr(contains("hard link"));
    assert_eq!(fs::read_to_string(&file).unwrap(), before);
    fs::remove_file(twin).unwrap();
    skillcheck()
        .args(["lint", "--fix"])
        .arg(skill.path())
        .assert()
        .success();
    assert_eq!(owner(), first);
}

#[cfg(unix)]
#[test]
fn a_run_that_dies_while_writing_leaves_the_skill_as_it_was() {
    let before = format!(
        "---\nname: other\ndescription: Sorts headings.\n---\n{}",
        "Sort.\n".repeat(2000)
    );
    let (skill, scratch) = (
        Skill::new("").file("SKILL.md", &before),
        tempfile::TempDir::new().unwrap(),
    );
    // The system kills a process that writes past this limit.
    let mut run = std::process::Command::new("sh");
    run.args([
        "-c",
        "ulimit -c 0; ulimit -f 1; exec \"$0\" lint --fix \"$1\"",
        env!("CARGO_BIN_EXE_skillcheck"),
    ]);
    assert_eq!(
        run.arg(skill.path())
            .env("TMPDIR", scratch.path())
            .output()
            .unwrap()
            .status
            .code(),
        None
    );
    assert_eq!(fs::read_dir(skill.path()).unwrap().count(), 1);
    assert_eq!(
        fs::read_to_string(skill.path().join("SKILL.md")).unwrap(),
        before
    );
    let mut waits = (0..600).map(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(waits.any(|()| fs::read_dir(scratch.path()).unwrap().count() == 0));
}
