use proptest::prelude::*;

use super::frontmatter::read;
use crate::model::{Format, Lapse, Node, NodeValue, Tree};

fn parse(text: &str, format: Format) -> Tree {
    super::parse(text, 0..text.len(), format)
}

#[test]
fn the_three_formats_give_one_tree_with_places() {
    for (text, format) in [
        ("é: 1\na:\n  b: [x, \"y z\"]\n", Format::Yaml),
        (
            "{\"é\": 1, /* note */ a: {\"b\": [\"x\", \"y z\",]}}",
            Format::Json,
        ),
        ("'é' = 1\n[a]\nb = ['x', \"y z\"]\n", Format::Toml),
    ] {
        let tree = parse(text, format);
        assert!(tree.fault.is_none(), "{text}");
        let items = tree.roots[0].select_items("a.b");
        assert_eq!(items[1].text(), Some("y z"));
        assert_eq!(&text[items[1].range.clone()], "\"y z\"");
    }
}

#[test]
fn aliases_and_merges_are_followed() {
    let tree = parse(
        "base: &b {command: run}\nhook:\n  <<: *b\n  type: command\n",
        Format::Yaml,
    );
    assert_eq!(tree.roots[0].select("hook.command")[0].text(), Some("run"));
}

#[test]
fn what_follows_a_limit_or_a_bad_string_is_still_read() {
    let laughs: String = (1..30)
        .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1))
        .collect();
    let nest = format!("{}{}", "[".repeat(50_000), "]".repeat(50_000));
    for (text, format, past_limit) in [
        (
            format!("a0: &a0 [x]\n{laughs}last: seen\n"),
            Format::Yaml,
            true,
        ),
        (
            format!("{{\"deep\": {nest}, \"last\": \"seen\"}}"),
            Format::Json,
            true,
        ),
        (
            r#"{"half": "\ud800 \" ", "last": "seen"}"#.to_owned(),
            Format::Json,
            false,
        ),
    ] {
        let tree = parse(&text, format);
        assert_eq!(tree.fault.map(|fault| fault.past_limit), Some(past_limit));
        assert_eq!(tree.roots[0].text_of("last"), Some("seen"));
    }
}

#[test]
fn bad_values_are_read_as_if_quoted() {
    let text = "---\nname: a\ndescription: Use when: é\n  or so\nx: &c run\nhooks:\n  one: *c\n  two: echo a: b\n---\nBody";
    let front = read(text);
    assert_eq!(front.text("description"), Some("Use when: é or so"));
    let hooks: Vec<_> = front
        .root
        .select("hooks.*")
        .into_iter()
        .filter_map(Node::text)
        .collect();
    assert_eq!(hooks, ["run", "echo a: b"]);
    assert!(matches!(
        front.lapses[..],
        [Lapse::Unquoted(_), Lapse::Unquoted(_)]
    ));
    assert_eq!(&text[front.body_start..], "Body");
}

#[test]
fn a_field_beyond_repair_costs_no_other() {
    let front = read("---\nname: a\nmetadata:\n  a: 1\n b: [\n\tc\ndescription: Tidies.\n---\n");
    assert_eq!(
        (front.text("name"), front.text("description")),
        (Some("a"), Some("Tidies."))
    );
    assert!(matches!(front.lapses[..], [Lapse::Broken(_)]));
}

fn places_are_in(text: &str, node: &Node) -> bool {
    text.get(node.range.clone()).is_some()
        && match &node.value {
            NodeValue::List(items) => items.iter().all(|item| places_are_in(text, item)),
            _ => node
                .pairs()
                .iter()
                .all(|(key, value)| places_are_in(text, key) && places_are_in(text, value)),
        }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_place_lies_on_characters_of_the_text(
        text in r#"(a|é|中|: | |\n|\n  |- |\[|\]|\{|\}|,|"|'|\\|&a |\*a|#|\||>|=|\t|\x01|\?|!|/\*){0,24}"#
    ) {
        for format in [Format::Json, Format::Yaml, Format::Toml] {
            let tree = parse(&text, format);
            prop_assert!(tree.roots.iter().all(|root| places_are_in(&text, root)));
            prop_assert!(tree.fault.is_none_or(|fault| text.get(fault.range).is_some()));
        }
        let text = format!("---\n{text}\n---\n");
        prop_assert!(places_are_in(&text, &read(&text).root));
    }
}
