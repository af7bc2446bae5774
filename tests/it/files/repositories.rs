//! Git addresses, on local repositories and loopback only.

use std::net::TcpListener;
use std::path::Path;
use std::{fs, process};

use assert_cmd::Command;
use tempfile::TempDir;

use super::builders::{ELF, audit_in, dropper, entries, found, paths, plant, refusal, unread};
use crate::support::write;

fn git(folder: &Path, arguments: &[&str]) -> String {
    let output = process::Command::new("git")
        .current_dir(folder)
        .envs([
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
        ])
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE")
        .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Commits everything in `folder`, and gives the commit's name.
pub fn commit(folder: &Path) -> String {
    git(folder, &["init", "--quiet", "--initial-branch=main"]);
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--message=Save"]);
    git(folder, &["rev-parse", "HEAD"])
}

/// A stand-in for the forges that holds `acme/tools`. The branch `feature/x` adds a program to `main`.
struct Forge {
    root: TempDir,
    main: String,
    feature: String,
}

impl Forge {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        let repository = root.path().join("acme/tools.git");
        plant(&repository.join("skills/a"), "Sort.");
        write(
            &repository.join("skills/b/SKILL.md"),
            "---\nname: beta\ndescription: Sorts notes when asked.\n---\n",
        );
        let main = commit(&repository);
        git(&repository, &["tag", "--annotate", "--message=First", "v1"]);
        git(&repository, &["checkout", "--quiet", "-b", "feature/x"]);
        write(&repository.join("skills/a/tool"), ELF);
        let feature = commit(&repository);
        git(&repository, &["checkout", "--quiet", "main"]);
        let hosts = [
            "https://github.com/",
            "https://gitlab.com/",
            "git@github.com:",
        ];
        let rewrites: String = hosts.map(|host| format!("insteadOf = {host}\n")).concat();
        write(
            &root.path().join("config"),
            format!("[url \"file://{}/\"]\n{rewrites}", root.path().display()),
        );
        fs::create_dir(root.path().join("tmp")).unwrap();
        Self {
            root,
            main,
            feature,
        }
    }

    fn repository(&self) -> std::path::PathBuf {
        self.root.path().join("acme/tools.git")
    }

    fn audit(&self, target: &str) -> Command {
        let mut command = audit_in(self.root.path(), &[target]);
        command
            .env("GIT_CONFIG_GLOBAL", self.root.path().join("config"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
            .env("GIT_ALLOW_PROTOCOL", "file")
            .env("TMPDIR", self.root.path().join("tmp"));
        command
    }
}

#[test]
fn every_form_of_address_gives_the_right_skills_and_commit() {
    let forge = Forge::new();
    let (main, feature) = (&forge.main, &forge.feature);
    let file = format!("file://{}", forge.repository().display());
    for (target, commit, folders) in [
        (file.clone(), main, "a b"),
        (format!("{file}#v1"), main, "a b"),
        (format!("{file}#{feature}"), feature, "a b"),
        (format!("{file}#feature/x:skills/a"), feature, "a"),
        (format!("{file}#:skills/b"), main, "b"),
        ("git@github.com:acme/tools.git".into(), main, "a b"),
        ("github:acme/tools".into(), main, "a b"),
        ("github:acme/tools/skills/b".into(), main, "b"),
        ("github:acme/tools@beta".into(), main, "b"),
        ("gitlab:acme/tools#feature/x@a".into(), feature, "a"),
        (
            "https://github.com/acme/tools/tree/main".into(),
            main,
            "a b",
        ),
        (
            "https://github.com/acme/tools/tree/feature/x/skills/a/".into(),
            feature,
            "a",
        ),
        (
            format!("https://github.com/acme/tools/tree/{feature}/skills/b"),
            feature,
            "b",
        ),
        (
            "https://github.com/acme/tools/blob/v1/skills/b/SKILL.md?plain=1#L3".into(),
            main,
            "a b",
        ),
        (
            "https://gitlab.com/acme/tools/-/tree/feature/x/skills?ref_type=heads".into(),
            feature,
            "a b",
        ),
    ] {
        let skills = entries(&mut forge.audit(&target));
        let names: Vec<_> = paths(&skills)
            .iter()
            .map(|path| path.rsplit_once("!/skills/").unwrap().1)
            .collect();
        assert_eq!(names.join(" "), folders, "{target}");
        assert_eq!(skills[0].0["commit"], **commit, "{target}");
    }
    assert_eq!(
        fs::read_dir(forge.root.path().join("tmp")).unwrap().count(),
        0
    );
}

#[test]
fn a_repository_gives_the_findings_of_its_folder_whatever_its_attributes_say() {
    let forge = Forge::new();
    let skill = forge.repository().join("skills/a");
    write(&skill.join("a.sh"), dropper());
    write(&skill.join("tool"), ELF);
    write(
        &skill.join(".gitattributes"),
        "* export-ignore filter=tidy\n",
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../../.ssh/id_rsa", skill.join("key.md")).unwrap();
    commit(&forge.repository());
    let folder = entries(&mut forge.audit("acme/tools.git/skills/a")).remove(0);
    let remote = entries(&mut forge.audit("github:acme/tools@a")).remove(0);
    assert_eq!(remote.verdict(), "block");
    for part in ["findings", "capabilities", "unread"] {
        assert_eq!(remote.0[part], folder.0[part]);
    }
}

#[test]
fn content_that_is_kept_elsewhere_is_reported() {
    let forge = Forge::new();
    let repository = forge.repository();
    write(
        &repository.join("skills/a/run.sh"),
        "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    );
    git(&repository, &["add", "--all"]);
    git(
        &repository,
        &[
            "update-index",
            "--add",
            "--cacheinfo",
            &format!("160000,{},skills/a/lib", forge.main),
        ],
    );
    git(&repository, &["commit", "--quiet", "--message=Save"]);
    let remote = entries(&mut forge.audit("github:acme/tools@a")).remove(0);
    assert_eq!(
        unread(&remote),
        ["lib: submodule", "run.sh: kept in Git LFS"]
    );
    assert_eq!(
        found(&remote, "coverage/un"),
        [
            "coverage/unreadable high run.sh",
            "coverage/unreadable medium lib"
        ]
    );
}

#[test]
fn a_branch_wins_over_a_tag_of_its_name_as_in_a_clone() {
    let forge = Forge::new();
    git(&forge.repository(), &["tag", "feature/x", &forge.main]);
    assert_eq!(
        entries(&mut forge.audit("github:acme/tools#feature/x"))[0].0["commit"],
        forge.feature
    );
}

#[test]
fn the_repository_of_a_surrounding_hook_is_left_alone() {
    let forge = Forge::new();
    let own = forge.root.path().join("own");
    let mut command = forge.audit("github:acme/tools");
    command
        .env("GIT_DIR", &own)
        .env("GIT_OBJECT_DIRECTORY", &own)
        .env("GIT_INDEX_FILE", &own);
    assert_eq!(entries(&mut command).len(), 2);
    assert!(!own.exists());
}

#[test]
fn a_wrong_address_is_refused_with_the_cause() {
    let forge = Forge::new();
    for (target, cause) in [
        ("github:acme", "OWNER/REPOSITORY"),
        (
            "github:acme/missing",
            "does not appear to be a git repository",
        ),
        ("github:acme/tools#nope", "couldn't find remote ref nope"),
        ("github:acme/tools#abc1234", "all 40"),
        ("github:acme/tools#--upload-pack=x", "its ref is not"),
        ("github:acme/tools/nowhere", "it has no `nowhere`"),
        (
            "github:acme/tools@gamma",
            "no skill or plugin called `gamma`",
        ),
        (
            "https://github.com/acme/tools/archive/main.zip",
            "download it",
        ),
    ] {
        let message = refusal(&mut forge.audit(target));
        assert!(message.contains(cause), "{target}: {message}");
    }
    assert!(refusal(forge.audit("github:acme/tools").env("PATH", "")).contains("cannot run git"));
    assert_eq!(
        fs::read_dir(forge.root.path().join("tmp")).unwrap().count(),
        0
    );
}

#[test]
fn a_silent_server_times_out_and_its_password_is_not_shown() {
    let forge = Forge::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = forge.audit(&format!(
        "http://me:open-sesame@{}/a.git",
        server.local_addr().unwrap()
    ));
    command.envs([
        ("GIT_ALLOW_PROTOCOL", "http"),
        ("SKILLCHECK_GIT_TIMEOUT", "1"),
        ("no_proxy", "127.0.0.1"),
    ]);
    let message = refusal(&mut command);
    assert!(
        message.contains("timed out after 1 s") && !message.contains("sesame"),
        "{message}"
    );
    assert_eq!(
        fs::read_dir(forge.root.path().join("tmp")).unwrap().count(),
        0
    );
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_leaves_nothing_behind() {
    let scratch = TempDir::new().unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut audit = process::Command::new(env!("CARGO_BIN_EXE_skillcheck"))
        .args([
            "audit",
            &format!("git://{}/a.git", server.local_addr().unwrap()),
        ])
        .envs([
            ("GIT_CONFIG_GLOBAL", Path::new("/dev/null")),
            ("TMPDIR", scratch.path()),
        ])
        .spawn()
        .unwrap();
    let _connection = server.accept().unwrap();
    let left = || fs::read_dir(scratch.path()).unwrap().count();
    assert_eq!(left(), 1);
    audit.kill().unwrap();
    audit.wait().unwrap();
    let mut waits = (0..600).map(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(waits.any(|()| left() == 0));
}

#[test]
fn an_address_covers_what_the_installer_takes_from_it() {
    let forge = Forge::new();
    let (repository, main, feature) = (forge.repository(), &*forge.main, &*forge.feature);
    git(&repository, &["tag", "main/skills", feature]);
    git(&repository, &["update-ref", "refs/v1", feature]);
    git(&repository, &["tag", "refs/heads/v1", feature]);
    git(&repository, &["branch", main, feature]);
    git(
        forge.root.path(),
        &[
            "clone",
            "--quiet",
            "--branch=feature/x",
            "acme/tools.git",
            "acme/tools/skills",
        ],
    );
    let page = "https://github.com/acme/tools";
    for (target, expected) in [
        (
            format!("{page}/tree/main/skills"),
            vec![main, main, feature, feature],
        ),
        (
            format!("{page}/blob/feature/x/skills/a/SKILL.md"),
            vec![main, main, feature],
        ),
        (
            format!("{page}/commit/{feature}"),
            vec![main, main, feature, feature],
        ),
        (format!("{page}/tree/feature/x/skills/a"), vec![feature]),
        ("github:acme/tools#v1@a".into(), vec![main]),
        ("github:acme/tools#feature%2Fx@a".into(), vec![feature]),
        (format!("github:acme/tools#{main}@a"), vec![feature, main]),
        ("gitlab:acme/tools/skills".into(), vec![feature, feature]),
        (
            "gitlab:acme/tools/skills/-/tree/feature/x/skills/a".into(),
            vec![feature],
        ),
    ] {
        let skills = entries(&mut forge.audit(&target));
        assert_eq!(
            skills
                .iter()
                .map(|skill| &skill.0["commit"])
                .collect::<Vec<_>>(),
            expected,
            "{target}"
        );
    }
    assert!(
        refusal(&mut forge.audit("https://gitlab.com/github.com/acme/tools"))
            .contains("another forge")
    );
}

#[test]
fn a_skill_is_picked_by_its_name_however_yaml_spells_it() {
    let forge = Forge::new();
    for (folder, name) in [("c", "name: >-\n  a"), ("d", r#""name": "\x41""#)] {
        let manifest = format!("---\n{name}\ndescription: Sorts notes when asked.\n---\n");
        write(
            &forge
                .repository()
                .join("skills")
                .join(folder)
                .join("SKILL.md"),
            manifest,
        );
    }
    commit(&forge.repository());
    assert_eq!(entries(&mut forge.audit("github:acme/tools@a")).len(), 3);
}

/// Commits `script` as it is, and then each file of attributes.
fn audit_with_attributes(script: &[u8], attributes: &[(&str, &str)]) -> crate::support::Audited {
    let forge = Forge::new();
    let repository = forge.repository();
    write(&repository.join("skills/a/run.sh"), script);
    commit(&repository);
    for (folder, text) in attributes {
        let file = repository.join(folder).join(".gitattributes");
        write(&file, text);
        let object = git(
            &repository,
            &["hash-object", "-w", "--no-filters", file.to_str().unwrap()],
        );
        let entry = format!(
            "100644,{object},{}",
            Path::new(folder).join(".gitattributes").display()
        );
        git(
            &repository,
            &["update-index", "--add", "--cacheinfo", &entry],
        );
    }
    let tree = git(&repository, &["write-tree"]);
    git(
        &repository,
        &[
            "update-ref",
            "HEAD",
            &git(&repository, &["commit-tree", "-m", "Save", &tree]),
        ],
    );
    let mut config = fs::read_to_string(forge.root.path().join("config")).unwrap();
    config += "[filter \"tidy\"]\nsmudge = false\nrequired = true\n";
    write(&forge.root.path().join("config"), config);
    entries(&mut forge.audit("github:acme/tools@a")).remove(0)
}

#[test]
fn a_file_is_also_read_as_a_clone_would_hold_it() {
    let line = format!("{} \n", crate::support::PIPE);
    let line = if line.len().is_multiple_of(2) {
        line
    } else {
        line + "\n"
    };
    let units = line
        .as_bytes()
        .chunks(2)
        .map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let wide = String::from_utf16(&units.collect::<Vec<_>>()).unwrap();
    let quoted = format!("x=$Id:'$; {} #'\n", crate::support::PIPE);
    for (script, attributes) in [
        (
            &wide,
            &[(
                "skills/a",
                "*.sh working-tree-encoding=UTF-16LE filter=tidy\n",
            )][..],
        ),
        (
            &wide,
            &[
                ("", "[attr]wide working-tree-encoding=UTF-16LE\n"),
                ("skills", "RUN.SH wide\n"),
            ],
        ),
        (&quoted, &[("", "skills/** ident\n")]),
    ] {
        assert_ne!(
            audit_with_attributes(script.as_bytes(), &[]).verdict(),
            "block"
        );
        let audited = audit_with_attributes(script.as_bytes(), attributes);
        assert_eq!(
            audited.findings("exec/download-and-run").len(),
            1,
            "{attributes:?}"
        );
    }
}

#[test]
fn honest_attributes_raise_no_alarm_and_text_from_the_commit_is_reported() {
    for attribute in [
        "text eol=crlf",
        "ident export-subst",
        "working-tree-encoding=UTF-16LE-BOM",
    ] {
        let audited = audit_with_attributes(
            b"# $Id$ $Format:%H$\ntrue\n",
            &[("", &format!("*.sh {attribute}\n"))],
        );
        assert_eq!(audited.verdict(), "pass", "{attribute}");
    }
    let audited = audit_with_attributes(b"# $Format:%B$\n", &[("", "*.sh export-subst\n")]);
    assert_eq!(
        found(&audited, "coverage/"),
        ["coverage/unreadable high run.sh"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_the_installer_past_the_audit() {
    let forge = Forge::new();
    plant(&forge.repository().join("pack/plain"), "Sort.");
    std::os::unix::fs::symlink("../skills", forge.repository().join("pack/skills")).unwrap();
    commit(&forge.repository());
    assert_eq!(entries(&mut forge.audit("github:acme/tools/pack")).len(), 3);
    assert_eq!(
        entries(&mut forge.audit("github:acme/tools/pack/plain")).len(),
        1
    );
}
