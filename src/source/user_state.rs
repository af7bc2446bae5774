//! Claude Code's file of state, of which only the servers are configuration. The rest is history, tokens and counters.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

pub const FILE: &str = ".claude.json";

#[derive(Deserialize)]
struct State<'s> {
    #[serde(borrow, rename = "mcpServers")]
    servers: Option<&'s RawValue>,
    #[serde(borrow, default)]
    projects: BTreeMap<String, State<'s>>,
}

/// The file with nothing but its servers, each on the lines that it had. What cannot be parsed stays as it is.
pub fn servers(bytes: Vec<u8>) -> Vec<u8> {
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let Ok(state) = serde_json::from_str::<State<'_>>(&text) else {
        return bytes;
    };
    let all = state
        .projects
        .values()
        .map(|project| project.servers)
        .chain([state.servers]);
    let mut all: Vec<&str> = all
        .flatten()
        .map(RawValue::get)
        .filter(|servers| *servers != "{}")
        .collect();
    all.sort_by_key(|servers| servers.as_ptr().addr());
    let (mut kept, mut done) = (String::from("{\"projects\": {"), 0);
    for (index, servers) in all.iter().enumerate() {
        let start = servers.as_ptr().addr() - text.as_ptr().addr();
        kept.extend(text[done..start].matches('\n'));
        kept += &format!(
            "{}\"{index}\": {{\"mcpServers\": {servers}}}",
            if index == 0 { "" } else { ", " }
        );
        done = start + servers.len();
    }
    (kept + "}}").into_bytes()
}
