//! Lets in the skills that pass, as a registry or an agent's loader would.
//!
//! `cargo run --example admit -- corpus`

use std::io::Write;

use skillcheck::Auditor;
use skillcheck::model::{Severity, Verdict};
use skillcheck::report::text::visible;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let target = std::env::args_os()
        .nth(1)
        .ok_or("name a skill or a folder of skills")?;
    let mut out = std::io::stdout().lock();
    for skill in Auditor::default().audit_path(target)?.skills {
        let decision = match skill.verdict {
            Verdict::Pass => "admit",
            Verdict::Review => "ask",
            Verdict::Block => "refuse",
        };
        // Paths and messages hold the skill's own text.
        writeln!(out, "{decision:6} {}", visible(&skill.path))?;
        for finding in skill
            .open_findings()
            .filter(|finding| finding.severity >= Severity::Medium)
        {
            writeln!(
                out,
                "       {}: {}",
                finding.rule,
                visible(&finding.message)
            )?;
        }
    }
    Ok(())
}
