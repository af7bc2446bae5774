//! An answer in each host's own words. None of them ever grants a permission.

use serde_json::{Value, json};

use super::events::Request;
use super::hosts::{Dialect, Host};
use super::{Answer, Event, Reply};

/// `wired` is the host whose settings hold the hook, and so whose form the answer takes.
pub fn to(wired: &Host, request: &Request, answer: Answer) -> Reply {
    let is_command = matches!(request.event, Event::Command { .. });
    let can_ask = !request.is_prompt
        && match request.host.dialect {
            Dialect::ClaudeCode | Dialect::Gemini | Dialect::Copilot | Dialect::OpenClaw => true,
            Dialect::Cursor => is_command && wired.dialect == Dialect::Cursor,
            Dialect::Codex | Dialect::OpenCode => false,
        };
    let output = match answer {
        Answer::Pass if wired.dialect == Dialect::OpenClaw => {
            json!({"protocolVersion": 1, "decision": "allow"})
        }
        Answer::Pass => return Reply::default(),
        Answer::Review(reason) | Answer::Doubt(reason) if can_ask => {
            stop(wired, request, "ask", &reason)
        }
        Answer::Note(text) | Answer::Review(text) => tell(wired, &text),
        Answer::Doubt(reason) | Answer::Refuse(reason) => stop(wired, request, "deny", &reason),
    };
    Reply {
        output: format!("{output}\n"),
        ..Reply::default()
    }
}

/// `decision` is `ask` or `deny`.
fn stop(host: &Host, request: &Request, decision: &str, reason: &str) -> Value {
    match (host.dialect, request.is_prompt) {
        (Dialect::ClaudeCode | Dialect::Codex | Dialect::Copilot, true) => {
            json!({"decision": "block", "reason": reason})
        }
        (Dialect::ClaudeCode | Dialect::Codex, false) => {
            json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}})
        }
        // Its dialog shows the message, and not the reason.
        (Dialect::Gemini, _) => {
            json!({"decision": decision, "reason": reason, "systemMessage": reason})
        }
        (Dialect::Cursor, true) => json!({"continue": false, "user_message": reason}),
        (Dialect::Cursor, false) => {
            json!({"permission": decision, "user_message": reason, "agent_message": reason})
        }
        (Dialect::Copilot, false) => {
            json!({"permissionDecision": decision, "permissionDecisionReason": reason})
        }
        (Dialect::OpenCode, _) => json!({"decision": "refuse", "reason": reason}),
        (Dialect::OpenClaw, _) => {
            json!({"protocolVersion": 1, "decision": if decision == "ask" { "warn" } else { "block" }, "reason": reason})
        }
    }
}

fn tell(host: &Host, text: &str) -> Value {
    match host.dialect {
        Dialect::ClaudeCode | Dialect::Codex | Dialect::Gemini => json!({"systemMessage": text}),
        Dialect::Cursor => json!({"user_message": text}),
        Dialect::Copilot => json!({"type": "progress", "message": text}),
        Dialect::OpenCode => json!({"decision": "warn", "reason": text}),
        Dialect::OpenClaw => json!({"protocolVersion": 1, "decision": "warn", "reason": text}),
    }
}

/// Nothing says which form the answer should take, but status 2 refuses in every host.
pub fn to_malformed(host: &Host, cause: &str, is_strict: bool) -> Reply {
    let reason = format!(
        "skillcheck's guard cannot read what {} sent: {cause}",
        host.name
    );
    match host.dialect {
        Dialect::OpenClaw => Reply {
            output: format!(
                "{}\n",
                json!({"protocolVersion": 1, "decision": "block", "reason": reason})
            ),
            ..Reply::default()
        },
        _ => Reply {
            error: reason,
            status: if is_strict { 2 } else { 0 },
            ..Reply::default()
        },
    }
}
