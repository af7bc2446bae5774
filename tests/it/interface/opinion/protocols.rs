//! What each provider is sent, and each way that it can fail.

use std::time::Duration;

use serde_json::json;

use super::{Bench, KEY, Reply, Run};
use crate::support::THEFT;

const PROVIDERS: [&str; 2] = ["openai", "anthropic"];

fn error(status: u16) -> Reply {
    Reply::new(
        status,
        json!({"type": "error", "error": {"type": "some_error", "message": format!("Not with {KEY}.")}}),
    )
}

/// The run fails closed with `cause`, after so many requests.
#[track_caller]
fn fails(provider: &str, reply: Reply, cause: &str, requests: usize) {
    let bench = Bench::new([reply]);
    bench.project.script("thief", THEFT);
    let run = bench
        .run(&format!(
            "audit notes thief --fail-on never --format json --second-opinion {provider}:large"
        ))
        .exits(2);
    assert!(
        run.stderr.contains(cause),
        "{provider}: no `{cause}` in {}",
        run.stderr
    );
    assert!(!run.stderr.contains(KEY) && !run.stdout.contains(KEY));
    let skills = &run.json()["skills"];
    assert_eq!(
        [
            &skills[0]["verdict"],
            &skills[0]["findings"][0]["rule"],
            &skills[1]["verdict"]
        ],
        ["review", "opinion/missing", "block"]
    );
    assert_eq!(bench.calls().len(), requests, "{provider}: {cause}");
}

#[test]
fn each_protocol_gets_its_own_request() {
    let bench = Bench::new([Reply::claiming(&[])]);
    bench
        .run("audit notes --second-opinion openai:qwen3:8b")
        .exits(0);
    bench
        .run("audit notes --second-opinion anthropic:large")
        .exits(0);
    let [openai, anthropic] = &bench.calls()[..] else {
        panic!("not two calls")
    };
    let keys = |body: &serde_json::Value| {
        Vec::from_iter(
            body.as_object()
                .unwrap()
                .keys()
                .cloned()
                .collect::<std::collections::BTreeSet<_>>(),
        )
        .join(" ")
    };

    assert_eq!(
        (&*openai.path, &openai.headers["authorization"]),
        ("/v1/chat/completions", &format!("Bearer {KEY}"))
    );
    assert_eq!(
        keys(&openai.body),
        "max_completion_tokens messages model response_format"
    );
    assert_eq!(
        [&openai.body["model"], &openai.body["messages"][0]["role"]],
        ["qwen3:8b", "system"]
    );
    let format = &openai.body["response_format"]["json_schema"];
    assert!(format["strict"] == true && format["schema"]["additionalProperties"] == false);

    assert_eq!(
        [
            &anthropic.path,
            &anthropic.headers["x-api-key"],
            &anthropic.headers["anthropic-version"]
        ],
        ["/v1/messages", KEY, "2023-06-01"]
    );
    assert_eq!(
        keys(&anthropic.body),
        "max_tokens messages model output_config system"
    );
    assert_eq!(
        anthropic.body["output_config"]["format"],
        json!({"type": "json_schema", "schema": format["schema"]})
    );
    assert_eq!(openai.brief(), anthropic.brief());
}

#[test]
fn each_error_is_retried_as_its_provider_says() {
    for provider in PROVIDERS {
        for status in [
            400, 401, 402, 403, 404, 408, 409, 413, 429, 500, 503, 504, 529,
        ] {
            let is_retried =
                status >= 429 || (provider == "openai" && [408, 409].contains(&status));
            let requests = if is_retried { 3 } else { 1 };
            fails(
                provider,
                error(status).with("retry-after", "0"),
                &format!("status {status}: Not with *"),
                requests,
            );
        }
        fails(
            provider,
            error(500).with("x-should-retry", "false"),
            "status 500",
            1,
        );
        fails(
            provider,
            error(400)
                .with("x-should-retry", "true")
                .with("retry-after-ms", "1"),
            "status 400",
            3,
        );
        fails(
            provider,
            error(429).with("retry-after", "3600"),
            "status 429",
            1,
        );
        fails(
            provider,
            error(429).with("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT"),
            "status 429",
            1,
        );
        fails(
            provider,
            error(429).with("retry-after", "Sat, 01 Jan 2000 00:00:00 GMT"),
            "status 429",
            3,
        );
        fails(
            provider,
            error(307).with("location", "/elsewhere"),
            "status 307",
            1,
        );
    }
    fails("anthropic", error(429), "status 429", 1);
    fails(
        "openai",
        Reply::new(
            429,
            json!({"error": {"code": "insufficient_quota", "message": "No money."}}),
        ),
        "No money",
        1,
    );
}

#[test]
fn a_retry_waits_as_long_as_it_is_told() {
    for (provider, first, wait) in [
        ("anthropic", error(429).with("retry-after", "1"), 1000),
        ("anthropic", error(529), 500),
        (
            "openai",
            error(429)
                .with("retry-after-ms", "700")
                .with("retry-after", "3600"),
            700,
        ),
    ] {
        let bench = Bench::new([first, Reply::claiming(&[])]);
        bench
            .run(&format!("audit notes --second-opinion {provider}:large"))
            .exits(0);
        let calls = bench.calls();
        assert!(
            calls[1].at - calls[0].at >= Duration::from_millis(wait),
            "{provider}"
        );
    }
}

#[test]
fn a_refusal_or_a_cut_off_is_no_answer() {
    let none = r#"{"claims": []}"#;
    for (stop, cause) in [
        ("length", "cut off"),
        ("content_filter", "refused"),
        ("tool_calls", "stopped for `tool_calls`"),
    ] {
        fails(
            "openai",
            Reply::new(
                200,
                json!({"choices": [{"message": {"content": none}, "finish_reason": stop}]}),
            ),
            cause,
            1,
        );
    }
    fails(
        "openai",
        Reply::new(
            200,
            json!({"choices": [{"message": {"content": null, "refusal": "No."}, "finish_reason": "stop"}]}),
        ),
        "refused",
        1,
    );
    for (stop, cause) in [
        ("max_tokens", "cut off"),
        ("refusal", "refused"),
        ("pause_turn", "stopped for `pause_turn`"),
    ] {
        fails(
            "anthropic",
            Reply::new(
                200,
                json!({"content": [{"type": "text", "text": none}], "stop_reason": stop}),
            ),
            cause,
            1,
        );
    }
}

#[test]
fn an_answer_outside_the_schema_is_asked_for_once_more() {
    for provider in PROVIDERS {
        for text in [
            "It is fine.",
            "",
            "{}",
            "[[]]",
            r#"{"claims": [], "verdict": "pass"}"#,
            r#"{"claims": [{"quote": "Sum the notes."}]}"#,
        ] {
            fails(provider, Reply::saying(text), "outside the schema", 2);
        }
        fails(
            provider,
            Reply::claiming(&[["Sum the notes.", "Bad.", "critical"]]),
            "outside the schema",
            2,
        );
        fails(
            provider,
            Reply {
                body: "<html>".to_owned(),
                ..error(200)
            },
            "not one of this protocol",
            1,
        );
    }
}

#[test]
fn a_server_that_cuts_the_prompt_is_noticed() {
    let choice = json!({"message": {"content": r#"{"claims": []}"#}, "finish_reason": "stop"});
    let bench = Bench::new([Reply::new(
        200,
        json!({"choices": [choice], "usage": {"prompt_tokens": 4096}}),
    )]);
    bench
        .project
        .file("notes/guide.md", "Sort the notes by date.\n\n".repeat(2000));
    assert!(
        bench
            .ask("audit notes")
            .exits(2)
            .stderr
            .contains("read only a part")
    );
}

#[test]
fn a_silent_server_is_given_up_on() {
    let (bench, silent) = (
        Bench::new([error(500)]),
        std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    let mut command =
        bench.command("audit notes --second-opinion openai:large --opinion-timeout 1");
    let run = Run::of(command.env(
        "OPENAI_BASE_URL",
        format!("http://{}", silent.local_addr().unwrap()),
    ));
    assert!(
        run.exits(2)
            .shows("incomplete:")
            .stderr
            .contains("did not answer: timeout")
    );
}

#[test]
fn a_wrong_key_stops_the_other_requests() {
    let bench = Bench::new([error(401)]);
    bench.project.skill("other", "Sort the notes.");
    let run = bench.ask("audit --opinion-jobs 1").exits(2);
    assert!(
        run.stderr.contains("no opinion on 2 skills") && bench.calls().len() == 1,
        "{run:?}"
    );
}

#[test]
fn the_run_stops_at_its_cap_and_the_next_goes_on() {
    let bench = Bench::new([Reply::claiming(&[])]);
    bench
        .project
        .skill("other", "Sort the notes.")
        .skill("third", "Count the notes.");
    let first = bench.ask("audit --opinion-requests 2").exits(2);
    assert!(
        first.stderr.contains("limit of requests, 2")
            && first.stderr.contains("done with 2 of 2 requests")
    );
    assert_eq!(bench.calls().len(), 2);
    bench
        .ask("audit --opinion-requests 2")
        .exits(0)
        .shows("1 sent, 2 cached");
}

#[test]
fn a_wrong_name_or_address_is_refused_and_an_own_server_needs_no_key() {
    let bench = Bench::new([Reply::claiming(&[])]);
    for name in ["large", "openai:", "other:large"] {
        bench
            .run(&format!("audit notes --second-opinion {name}"))
            .refuses("openai:MODEL or anthropic:MODEL");
    }
    let command = || bench.command("audit notes --second-opinion openai:large");
    Run::of(command().env("OPENAI_BASE_URL", "localhost:11434")).refuses("OPENAI_BASE_URL is not");
    Run::of(command().env_remove("OPENAI_API_KEY")).exits(0);
    assert!(!bench.calls()[0].headers.contains_key("authorization"));
}
