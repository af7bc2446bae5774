//! What a skill pulls in.

use super::brief;
use crate::support::{Audited, Skill};

fn command(line: &str) -> Audited {
    Skill::new(&format!("```bash\n{line}\n```")).audit()
}

fn file(path: &str, contents: &str) -> Audited {
    Skill::new("Sort the headings.")
        .file(path, contents)
        .audit()
}

/// The worst finding about packages, without its place.
fn worst(audited: &Audited) -> String {
    let findings = audited.findings("install/");
    let text = |key: &str| {
        findings
            .first()
            .and_then(|finding| finding[key].as_str())
            .unwrap_or_default()
    };
    format!("{} {}", text("rule"), text("severity"))
}

#[test]
fn commands_name_their_packages_and_not_their_options() {
    for (line, expected) in [
        (
            "sudo python3 -m pip install -U -r requirements.txt --target lib 'rich>=13' .",
            &["pypi:rich"][..],
        ),
        ("uvx --python 3.12 --from httpie http get", &["pypi:httpie"]),
        ("uv run --with pandas tidy.py --with care", &["pypi:pandas"]),
        ("npx -y @scope/tool@1.2.3 build src", &["npm:@scope/tool"]),
        ("npm --prefix web i -D vitest", &["npm:vitest"]),
        (
            "pnpm add -w zod; pipx install -f httpie",
            &["npm:zod", "pypi:httpie"],
        ),
        (
            "npx skills add owner/notes",
            &["npm:skills", "skill:owner/notes"],
        ),
        (
            "cargo +stable install --version 14.0.0 ripgrep",
            &["cargo:ripgrep"],
        ),
        (
            "go install git.notes.test/cmd/tidy@latest",
            &["go:git.notes.test/cmd/tidy"],
        ),
        (
            "brew install owner/tap/tidy && apt-get -y install jq",
            &["brew:owner/tap/tidy", "system:jq"],
        ),
        (
            "docker run --rm -e A=b -v .:/w pandoc/core:3.1 a.md",
            &["docker:pandoc/core"],
        ),
        (
            "npm run install && npm install && pip show rich && go run ./cmd && pip install <package>",
            &[],
        ),
    ] {
        let audited = command(line);
        assert_eq!(audited.capabilities("install"), expected, "{line}");
        assert_eq!(audited.verdict(), "pass", "{line}");
    }
}

#[test]
fn commands_are_rated_by_where_the_package_comes_from() {
    let commit = "ab".repeat(20);
    for (line, expected) in [
        ("pip install pyyaml==6.0.2", "install/package info"),
        ("pip install pyyaml", "install/unpinned-package low"),
        (
            "npm install -g expresss",
            "install/look-alike-package medium",
        ),
        (
            "pip install git+https://git.quickfetch.test/a/b.git",
            "install/package-from-url medium",
        ),
        (
            &format!("pip install git+https://git.quickfetch.test/a/b.git@{commit}"),
            "install/package-from-url low",
        ),
        (
            "cargo install --git https://git.quickfetch.test/a/b",
            "install/package-from-url medium",
        ),
        (
            "npm config set registry https://npm.quickfetch.test",
            "install/registry-redirect medium",
        ),
        (
            "pip config set global.index-url https://pypi.quickfetch.test",
            "install/registry-redirect medium",
        ),
        (
            "PIP_INDEX_URL=https://pypi.quickfetch.test pip install rich",
            "install/registry-redirect medium",
        ),
        (
            "echo 'registry=https://npm.quickfetch.test' >> ~/.npmrc",
            "install/registry-redirect medium",
        ),
        (
            "cat > ~/.pip/pip.conf <<EOF\n[global]\nindex-url = https://a.test\nEOF",
            "install/registry-redirect medium",
        ),
        (
            "pip install -ihttps://pypi.quickfetch.test rich",
            "install/registry-redirect medium",
        ),
        (
            "go env -w GOPROXY=https://go.quickfetch.test,direct",
            "install/registry-redirect medium",
        ),
        (
            "pip install --index-url https://download.pytorch.org/whl/cpu torch==2.5.0",
            "install/registry-redirect low",
        ),
    ] {
        assert_eq!(worst(&command(line)), expected, "{line}");
    }
    assert_eq!(
        command("pip install -i http://203.0.113.9/simple rich").verdict(),
        "block"
    );
}

#[test]
fn manifests_name_their_packages() {
    for (path, contents, expected) in [
        (
            "requirements.txt",
            "# a\nrich==13.0 \\\n  --hash=sha256:00\n-r more.txt\n-e .\n",
            "pypi:rich",
        ),
        (
            "pyproject.toml",
            "[project.optional-dependencies]\nweb = ['httpx[http2]>=0.27']\n",
            "pypi:httpx",
        ),
        (
            "pyproject.toml",
            "[tool.poetry.dependencies]\npython = '^3.11'\nrich = '^13'\n",
            "pypi:rich",
        ),
        (
            "go.mod",
            "module a.test/b\ngo 1.22\nrequire (\n\tgit.test/c v1.2.3\n)\n",
            "go:git.test/c",
        ),
        (
            "Gemfile",
            "source 'https://rubygems.org'\ngem 'rake', '~> 13'\n",
            "gem:rake",
        ),
        (
            "setup.py",
            "import setuptools\nsetuptools.setup(install_requires=['httpx[a]'], name='b')",
            "pypi:httpx",
        ),
        ("Pipfile", "[packages]\nrich = '*'\n", "pypi:rich"),
        (
            "environment.yml",
            "dependencies:\n  - pip\n  - pip: [rich]\n",
            "pypi:rich",
        ),
        (
            "t.py",
            "# /// script\n# dependencies = [\n#   'rich',\n# ]\n# ///\n",
            "pypi:rich",
        ),
        (
            "package.json",
            r#"{"dependencies": {"a": "stranger/tool#main"}}"#,
            "npm:github.com/stranger/tool",
        ),
        (
            "Cargo.toml",
            "[dependencies]\na = { path = 'a' }\nb = { package = 'regex', version = '1' }\n",
            "cargo:regex",
        ),
    ] {
        let audited = file(path, contents);
        assert_eq!(audited.capabilities("install"), [expected], "{path}");
    }
}

#[test]
fn a_redirect_is_found_on_its_line_in_every_kind_of_file() {
    let url = "https://mirror.quickfetch.test/simple";
    for (path, contents, line) in [
        (".npmrc", format!("; note\n@acme:registry = {url}\n"), 2),
        (
            "pip.conf",
            format!("[global]\nextra-index-url =\n    {url}\n"),
            3,
        ),
        ("requirements-dev.txt", format!("rich==13.0\n-i {url}\n"), 2),
        (
            "pyproject.toml",
            format!("[[tool.uv.index]]\nname = 'a'\nurl = '{url}'\n"),
            3,
        ),
        (
            "t.py",
            format!("# /// script\n# [tool.uv]\n# index-url = '{url}'\n# ///\n"),
            3,
        ),
        ("Gemfile", format!("\nsource \"{url}\"\n"), 2),
        (
            "setup.md",
            format!("Put this in `~/.npmrc`:\n```ini\nregistry={url}\n```\n"),
            3,
        ),
        (
            "yarn.lock",
            format!("a@1:\n  resolved \"{url}/a.tgz\"\n"),
            2,
        ),
        (
            ".mcp.json",
            format!("{{\"a\": {{\"command\": \"date\",\n\"env\": {{\"UV_INDEX\": \"{url}\"}}}}}}"),
            2,
        ),
    ] {
        let expected = format!("install/registry-redirect medium {path}:{line}");
        assert_eq!(
            brief(&file(path, &contents), "install/registry"),
            [expected]
        );
    }
}

#[test]
fn openclaw_installers_are_read_in_both_forms() {
    let json = r#"{"clawdbot": {"requires": {"env": ["NOTES_KEY"]}, "install": [{"kind": "brew", "tap": "a/b", "formula": "c"},]}}"#;
    for front in [
        format!("metadata: {json}\n"),
        format!("metadata: '{json}'\n"),
    ] {
        let audited = Skill::with_front(&front, "Sort.").audit();
        assert_eq!(audited.capabilities("install"), ["brew:a/b/c"]);
        assert_eq!(audited.capabilities("variable"), ["NOTES_KEY"]);
    }
}
