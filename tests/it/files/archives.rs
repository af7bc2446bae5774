//! Archives inside a skill, and archives as targets.

use tempfile::TempDir;

use super::builders::{
    ELF, GIF, audit_in, dropper, droppers, entries, found, gzip, holding, paths, refusal, tar,
    unread, zip,
};
use crate::support::{skill_md, write};

#[test]
fn nested_archives_are_read() {
    let script = dropper();
    let inner = gzip(&tar(&[("./b/c.sh.gz", &gzip(script.as_bytes()))]));
    let audited = holding("a.zip", zip(&[("inner.tgz", &inner)]));
    assert_eq!(droppers(&audited), ["a.zip!/inner.tgz!/b/c.sh.gz!/c.sh:2"]);
    assert_eq!(unread(&audited), [""; 0]);
}

#[test]
fn an_archive_is_found_whatever_it_passes_for() {
    let archive = zip(&[("a.sh", dropper().as_bytes())]);
    for (path, bytes) in [
        ("t.docx", archive.clone()),
        ("t.txt", archive.clone()),
        ("t.gif", [GIF, &archive].concat()),
    ] {
        let audited = holding(path, bytes);
        assert!(
            found(&audited, "hidden/")
                .contains(&format!("hidden/disguised-file medium {path}!/a.sh")),
            "{path}"
        );
        assert!(
            found(&audited, "exec/")
                .contains(&format!("exec/download-and-run critical {path}!/a.sh")),
            "{path}"
        );
    }
}

#[test]
fn an_ordinary_office_document_is_quiet() {
    let text = br#"<?xml version="1.0"?><w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
        <w:p><w:r><w:t>Quarterly notes</w:t></w:r></w:p></w:document>"#;
    let members: [(&str, &[u8]); 4] = [
        ("word/document.xml", text),
        ("word/media/image1.gif", GIF),
        ("word/fonts/font1.odttf", &[1; 64]),
        ("word/printerSettings/printerSettings1.bin", &[0; 64]),
    ];
    let audited = holding("t.docx", zip(&members));
    assert_eq!(found(&audited, ""), [""; 0]);
    assert_eq!(audited.0["capabilities"], serde_json::json!([]));
}

#[test]
fn macros_are_a_program() {
    let audited = holding(
        "t.xlsm",
        zip(&[("xl/vbaProject.bin", b"\xd0\xcf\x11\xe0\0\0\0\0")]),
    );
    assert_eq!(
        found(&audited, ""),
        ["coverage/native-program medium t.xlsm!/xl/vbaProject.bin"]
    );
}

#[test]
fn an_archive_that_expands_past_the_limits_blocks() {
    let megabyte = gzip(&vec![0; 1 << 20]);
    assert_eq!(
        found(&holding("a.gz", megabyte.repeat(65)), ""),
        ["coverage/limit high a.gz"]
    );
    let padded_tar = [gzip(&tar(&[("a.md", b"Sort.")])), megabyte.repeat(300)].concat();
    assert_eq!(
        found(&holding("a.tgz", padded_tar), ""),
        ["coverage/limit high a.tgz"]
    );
}

#[test]
fn a_flood_of_members_blocks() {
    let flood = gzip(&tar(&[("a", b"")]).repeat(1000)).repeat(51);
    assert_eq!(
        found(&holding("a.tgz", flood), ""),
        ["coverage/limit high a.tgz!/a"]
    );
}

#[test]
fn members_that_escape_or_share_a_name_block_and_are_read() {
    let audited = holding(
        "a.tar",
        tar(&[("../../up", ELF), ("twin", b"Sort."), ("twin", ELF)]),
    );
    let expected = [
        "coverage/native-program medium a.tar!/twin",
        "coverage/native-program medium a.tar!/up",
        "coverage/unreadable high a.tar!/twin",
        "fs/archive-escape high a.tar!/up",
    ];
    let mut findings = found(&audited, "");
    findings.sort();
    assert_eq!(findings, expected);
}

#[test]
fn an_archive_that_cannot_be_opened_is_flagged() {
    assert_eq!(
        unread(&holding("a.7z", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec())),
        ["a.7z: archive of an unsupported kind"]
    );
    let cut = zip(&[("a.md", b"Sort.")])[..40].to_vec();
    assert_eq!(
        found(&holding("a.zip", cut), ""),
        ["coverage/unreadable medium a.zip"]
    );
}

#[test]
fn a_packed_skill_gives_the_findings_of_its_folder() {
    let (manifest, script) = (skill_md("notes-tidy", "", "Run `a.sh`."), dropper());
    let members: [(&str, &[u8]); 3] = [
        ("notes-tidy/SKILL.md", manifest.as_bytes()),
        ("notes-tidy/a.sh", script.as_bytes()),
        ("notes-tidy/tool", ELF),
    ];
    let root = TempDir::new().unwrap();
    members
        .iter()
        .for_each(|(path, bytes)| write(&root.path().join(path), bytes));
    let folder = entries(&mut audit_in(root.path(), &["notes-tidy"])).remove(0);
    assert!(!folder.findings("").is_empty());
    for (name, bytes) in [
        ("a.skill", zip(&members)),
        ("a.tar.gz", gzip(&tar(&members))),
        ("a.tar", tar(&members)),
    ] {
        write(&root.path().join(name), &bytes);
        let packed = entries(&mut audit_in(root.path(), &[name]));
        assert_eq!(paths(&packed), [format!("{name}!/notes-tidy")]);
        let digest =
            data_encoding::HEXLOWER.encode(&<sha2::Sha256 as sha2::Digest>::digest(&bytes));
        assert_eq!(packed[0].0["digest"], format!("sha256:{digest}"));
        for part in ["findings", "capabilities", "unread"] {
            assert_eq!(packed[0].0[part], folder.0[part], "{name}");
        }
    }
}

#[test]
fn a_skill_at_an_archives_root_has_no_folder_name_to_match() {
    let root = TempDir::new().unwrap();
    write(
        &root.path().join("v2.zip"),
        zip(&[("SKILL.md", skill_md("notes-tidy", "", "Sort.").as_bytes())]),
    );
    let packed = entries(&mut audit_in(root.path(), &["v2.zip"]));
    assert_eq!(paths(&packed), ["v2.zip"]);
    assert_eq!(found(&packed[0], ""), [""; 0]);
}

#[test]
fn what_lies_beside_a_packed_skill_is_audited_with_it() {
    let (root, manifest) = (TempDir::new().unwrap(), skill_md("a", "", "Sort."));
    let members: [(&str, &[u8]); 3] = [
        ("a/SKILL.md", manifest.as_bytes()),
        ("lib/tool", ELF),
        ("__MACOSX/a/._SKILL.md", b"\0\x05\x16\x07\0"),
    ];
    write(&root.path().join("a.zip"), zip(&members));
    let packed = entries(&mut audit_in(root.path(), &["a.zip"]));
    assert_eq!(paths(&packed), ["a.zip!/a"]);
    assert_eq!(unread(&packed[0]), ["../lib/tool: native program"]);
}

#[test]
fn a_member_that_escapes_a_packed_target_blocks_its_skills() {
    let root = TempDir::new().unwrap();
    write(
        &root.path().join("a.tar"),
        tar(&[
            ("a/SKILL.md", skill_md("a", "", "Sort.").as_bytes()),
            ("../.zshrc", b"x"),
        ]),
    );
    assert_eq!(
        found(&entries(&mut audit_in(root.path(), &["a.tar"]))[0], ""),
        ["fs/archive-escape high ."]
    );
}

#[test]
fn a_damaged_or_empty_target_is_refused_with_the_cause() {
    let root = TempDir::new().unwrap();
    let manifest = skill_md("a", "", "Sort.");
    let members = [("a/SKILL.md", manifest.as_bytes())];
    let tarball = gzip(&tar(&members));
    for (name, bytes, cause) in [
        (
            "cut.zip",
            zip(&members)[..80].to_vec(),
            "the archive is damaged",
        ),
        (
            "cut.tar.gz",
            tarball[..tarball.len() - 9].to_vec(),
            "the archive is damaged",
        ),
        (
            "page.skill",
            b"<html>Not found</html>".to_vec(),
            "the archive is damaged",
        ),
        (
            "other.zip",
            zip(&[("README.md", b"Notes")]),
            "no skill in other.zip",
        ),
    ] {
        write(&root.path().join(name), bytes);
        assert!(
            refusal(&mut audit_in(root.path(), &[name])).contains(cause),
            "{name}"
        );
    }
}
