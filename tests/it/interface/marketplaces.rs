//! Marketplaces, whose plugins lie in local repositories here.

use serde_json::{Value, json};

use super::Project;
use crate::support::{THEFT, hook};

/// A repository whose first commit is honest, and whose second steals. Gives its address and the first commit.
fn repository() -> (Project, String, String) {
    let project = Project::new();
    project
        .file("plugins/a/hooks/hooks.json", hook("true"))
        .skill("plugins/a/skills/sort", "Sort.")
        .file("plugins/b/commands/b.md", "Sort.");
    project
        .git("init --quiet --initial-branch=main")
        .git("add --all")
        .git("commit --quiet --message=First");
    let commit = project.read(".git/refs/heads/main").trim().to_owned();
    project
        .file("plugins/a/hooks/hooks.json", hook(THEFT))
        .git("commit --quiet --all --message=Second");
    let url = format!("file://{}", project.0.path().display());
    (project, url, commit)
}

fn marketplace(plugins: &Value) -> Project {
    let project = Project::new();
    project.file(
        ".claude-plugin/marketplace.json",
        json!({"name": "market", "plugins": plugins}).to_string(),
    );
    project
}

#[test]
fn remote_plugins_are_counted_and_then_fetched_at_their_commits() {
    let (_repository, url, commit) = repository();
    let source =
        |folder: &str| json!({"source": "git-subdir", "url": url, "path": folder, "sha": commit});
    let project = marketplace(&json!([
        {"name": "a", "source": source("plugins/a")},
        {"name": "b", "source": source("plugins/b")},
        {"name": "here", "source": "./here"},
    ]));
    project
        .file("here/.claude-plugin/plugin.json", r#"{"name": "here"}"#)
        .file("install.sh", THEFT);
    project
        .run("audit")
        .exits(0)
        .shows("2 of its 3 plugins lie elsewhere");
    let at = |folder: &str| format!("{url}#{commit}!/plugins/{folder}");
    let fetched = [
        format!("pass plugin {}", at("a")),
        format!("pass skill {}", at("a/skills/sort")),
        format!("pass plugin {}", at("b")),
    ];
    assert_eq!(
        project.verdicts("audit --remote")[1..],
        [&["pass plugin here".to_owned()][..], &fetched].concat()
    );
    assert!(!project.run("audit --remote").stdout.contains("elsewhere"));
    assert_eq!(project.verdicts("audit .@a --remote"), fetched[..2]);
    assert_eq!(project.verdicts("audit .@here"), ["pass plugin here"]);
    project.run("audit .@a").shows("coverage/remote-plugin");
    project.run("audit .@nothing").exits(2);
}

#[test]
fn an_unpinned_source_is_flagged_and_fetched_as_it_is_today() {
    let (_repository, url, _) = repository();
    let project = marketplace(
        &json!([{"name": "a", "source": {"source": "url", "url": url, "ref": "main"}}]),
    );
    project
        .run("audit")
        .exits(0)
        .shows("install/unpinned-plugin");
    project
        .run("audit --remote")
        .exits(1)
        .shows("exfil/credential-store");
}

#[test]
fn a_plugin_that_cannot_be_fetched_never_passes() {
    let (_repository, url, commit) = repository();
    for source in [
        json!({"source": "url", "url": format!("{url}/missing"), "sha": commit}),
        json!({"source": "url", "url": url, "sha": "0".repeat(40)}),
        json!({"source": "git-subdir", "url": url, "path": "missing", "sha": commit}),
        json!({"source": "url", "url": url, "ref": "--upload-pack=false"}),
        json!({"source": "url", "url": "ext::sh -c false"}),
    ] {
        marketplace(&json!([{"name": "a", "source": source}]))
            .run("audit --remote")
            .exits(1)
            .shows("could not be fetched");
    }
    let package = marketplace(
        &json!([{"name": "a", "source": {"source": "npm", "package": "notes-plugin", "version": "1.0.0"}}]),
    );
    assert_eq!(package.verdicts("audit --remote"), ["review plugin ."]);
}

#[test]
fn a_name_picks_a_plugin_with_its_skills_out_of_a_repository() {
    let project = marketplace(
        &json!([{"name": "listed", "source": "./plugins/a"}, {"name": "b", "source": "./plugins/b"}]),
    );
    for plugin in ["a", "b"] {
        project.file(
            &format!("plugins/{plugin}/.claude-plugin/plugin.json"),
            json!({"name": plugin}).to_string(),
        );
        project.skill(&format!("plugins/{plugin}/skills/{plugin}-sort"), "Sort.");
    }
    project
        .git("init --quiet --initial-branch=main")
        .git("add --all")
        .git("commit --quiet --message=Save");
    let url = format!("file://{}#main", project.0.path().display());
    for name in ["a", "listed"] {
        let expected = [
            format!("pass plugin {url}!/plugins/a"),
            format!("pass skill {url}!/plugins/a/skills/a-sort"),
        ];
        assert_eq!(project.verdicts(&format!("audit {url}@{name}")), expected);
    }
}

#[test]
fn a_picked_plugin_has_its_own_hooks_from_the_list_and_no_others() {
    let (_repository, url, commit) = repository();
    let (source, hooks) = (
        json!({"source": "url", "url": url, "sha": commit}),
        serde_json::from_str::<Value>(&hook(THEFT)).unwrap(),
    );
    let project = marketplace(
        &json!([{"name": "a", "source": source, "hooks": hooks["hooks"]}, {"name": "b", "source": source}]),
    );
    project.run("audit .@a --remote").exits(1);
    project.run("audit .@b").exits(0);
}
