//! `lint --fix`.

use std::fs;

use predicates::str::contains;

use crate::support::{Skill, skillcheck};

/// The exit status, and the file afterwards.
fn fix(before: impl AsRef<[u8]>) -> (i32, Vec<u8>) {
    let skill = Skill::new("").file("SKILL.md", before);
    let output = skillcheck().args(["lint", "--fix"]).arg(skill.path()).output().expect("it runs");
    (output.status.code().expect("a status"), fs::read(skill.path().join("SKILL.md")).expect("it is there"))
}

#[test]
fn only_the_faults_change() {
    let before = "\u{feff}\n--- \n# é\nname:   'Notes_Tidy'  # kept\ndescription: Use when: \"sorting\" C:\\notes\n  by heading\n\
                  when_to_use: Posts to the #notes room\n---\nBody:  \n\ttext";
    let after = "---\n# é\nname:   'notes-tidy'  # kept\ndescription: \"Use when: \\\"sorting\\\" C:\\\\notes\n  by heading\"\n\
                 when_to_use: \"Posts to the #notes room\"\n---\nBody:  \n\ttext";
    for ending in ["\n", "\r\n", "\r"] {
        let (status, mended) = fix(before.replace('\n', ending));
        assert_eq!((status, String::from_utf8(mended).unwrap()), (0, after.replace('\n', ending)));
    }
}

#[test]
fn a_missing_name_is_added_with_the_files_line_ending() {
    let (status, mended) = fix("---\r\ndescription: Sorts Markdown headings.\r\n---\r\n");
    assert_eq!(
        (status, &mended[..]),
        (0, &b"---\r\nname: notes-tidy\r\ndescription: Sorts Markdown headings.\r\n---\r\n"[..])
    );
}

#[test]
fn what_needs_a_decision_is_left_and_still_fails() {
    for before in [
        &b"---\nname: notes-tidy\ndescription: Sorts headings.\nallowed-tools: [Read, Grep\n---\n"[..],
        b"---\nname: notes-tidy\ndescription: Counts the # of headings\n---\n",
        b"---\nname: notes-tidy\ndescription: Sorts headings.\n  license: MIT\n---\n",
        b"---\nname: other\ndescription: Sorts the caf\xe9's headings.\n---\n",
        b"---\nname: &n other\ndescription: *n\n---\n",
    ] {
        assert_eq!(fix(before), (1, before.to_vec()), "{}", String::from_utf8_lossy(before));
    }
}

#[test]
fn a_dry_run_says_what_it_would_do_and_does_nothing() {
    let before = "---\nname: other\ndescription: Sorts Markdown headings.\n---\n";
    let skill = Skill::new("").file("SKILL.md", before);
    let run = skillcheck().args(["lint", "--fix", "--dry-run"]).arg(skill.path()).assert();
    run.code(1).stderr(contains("SKILL.md:2: would set the name to the folder's, `notes-tidy`"));
    assert_eq!(fs::read_to_string(skill.path().join("SKILL.md")).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_links_are_not_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let before = "---\nname: other\ndescription: Sorts Markdown headings.\n---\n";
    let skill =
        Skill::new("").file("SKILL.md", before).file("../outside.md", before).file("../linked/a.md", "");
    let (own, link) = (skill.path().join("SKILL.md"), skill.parent.path().join("linked/SKILL.md"));
    fs::set_permissions(&own, fs::Permissions::from_mode(0o664)).unwrap();
    symlink("../outside.md", &link).unwrap();
    skillcheck().args(["lint", "--fix"]).arg(skill.parent.path()).assert().stderr(contains("left as it is"));
    assert!(fs::read_to_string(&own).unwrap().contains("name: notes-tidy"));
    assert_eq!(fs::metadata(&own).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!((link.is_symlink(), fs::read_to_string(&link).unwrap().as_str()), (true, before));
}
