//! What each provider is sent, and how it answers.

use serde_json::{Value, json};

use crate::opinion::Request;

/// No model's context is smaller, so a lower count of tokens is no sign of a prompt that was cut.
const SMALLEST_CONTEXT: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    OpenAi,
    Anthropic,
}

impl Protocol {
    /// Of its environment variables.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::OpenAi => "OPENAI",
            Self::Anthropic => "ANTHROPIC",
        }
    }

    pub fn base(self) -> &'static str {
        match self {
            Self::OpenAi => "https://api.openai.com/v1",
            Self::Anthropic => "https://api.anthropic.com",
        }
    }

    pub fn path(self) -> &'static str {
        match self {
            Self::OpenAi => "chat/completions",
            Self::Anthropic => "v1/messages",
        }
    }

    pub fn headers(self, key: Option<&str>) -> Vec<(&'static str, String)> {
        match self {
            Self::OpenAi => {
                Vec::from_iter(key.map(|key| ("authorization", format!("Bearer {key}"))))
            }
            Self::Anthropic => {
                let key = key.map(|key| ("x-api-key", key.to_owned()));
                key.into_iter()
                    .chain([("anthropic-version", "2023-06-01".to_owned())])
                    .collect()
            }
        }
    }

    /// It sets no temperature, which newer models of both refuse.
    pub fn body(self, model: &str, request: &Request) -> Value {
        let schema: Value = serde_json::from_str(request.schema).unwrap_or_default();
        let user = json!({"role": "user", "content": request.brief});
        match self {
            Self::OpenAi => json!({
                "model": model,
                "messages": [{"role": "system", "content": request.instructions}, user],
                "max_completion_tokens": request.most_answer_tokens,
                "response_format": {"type": "json_schema", "json_schema": {"name": "review", "schema": schema, "strict": true}},
            }),
            Self::Anthropic => json!({
                "model": model,
                "system": request.instructions,
                "messages": [user],
                "max_tokens": request.most_answer_tokens,
                "output_config": {"format": {"type": "json_schema", "schema": schema}},
            }),
        }
    }

    /// The text of a whole answer to the whole request.
    pub fn answer(self, response: &Value, request: &Request) -> Result<String, String> {
        let (stop, text) = match self {
            Self::OpenAi => {
                let (choice, message) =
                    (&response["choices"][0], &response["choices"][0]["message"]);
                let refuses = message["refusal"]
                    .as_str()
                    .is_some_and(|refusal| !refusal.is_empty());
                let stop = if refuses {
                    Some("refusal")
                } else {
                    choice["finish_reason"].as_str()
                };
                (
                    stop,
                    message["content"].as_str().unwrap_or_default().to_owned(),
                )
            }
            Self::Anthropic => {
                let blocks = response["content"].as_array().into_iter().flatten();
                let texts = blocks
                    .filter(|block| block["type"] == "text")
                    .filter_map(|block| block["text"].as_str());
                (response["stop_reason"].as_str(), texts.collect())
            }
        };
        match stop {
            Some("stop" | "end_turn") if has_read_less(response, request) => {
                Err("the server read only a part of the request; raise its context, or lower --opinion-context".to_owned())
            }
            Some("stop" | "end_turn") => Ok(text),
            Some("refusal" | "content_filter") => Err("it refused to answer".to_owned()),
            Some("length" | "max_tokens" | "model_context_window_exceeded") => Err("its answer was cut off".to_owned()),
            Some(other) => Err(format!("it stopped for `{other}`, before the end of its answer")),
            None => Err("the server's reply is not one of this protocol".to_owned()),
        }
    }
}

/// A server may cut a long prompt without a word. A token is never more than one word.
fn has_read_less(response: &Value, request: &Request) -> bool {
    let counts = [
        "prompt_tokens",
        "input_tokens",
        "cache_read_input_tokens",
        "cache_creation_input_tokens",
    ];
    let read: u64 = counts
        .iter()
        .filter_map(|count| response["usage"][count].as_u64())
        .sum();
    let words = request
        .brief
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric));
    (SMALLEST_CONTEXT..words.count() as u64).contains(&read)
}
