//! For each open finding, the lines of policy that set it aside and nothing else.

use std::io::{self, Write};

use super::text::visible;
use super::{Options, worst_first};
use crate::model::Report;

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    for (skill, finding) in worst_first(report, |severity| options.shows(severity)) {
        let (path, at) = (&skill.project_path, &finding.location);
        let remark = format!(
            "{}/{}:{}: {}",
            skill.path, at.file, at.line, finding.message
        );
        writeln!(out, "\n# {}\n[[suppress]]", visible(&remark))?;
        writeln!(out, "rule = {}", toml::Value::from(finding.rule.as_str()))?;
        // Any other path would be read as a pattern, or differ on the next machine.
        let is_plain = path
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "-_./".contains(letter));
        if is_plain && !path.starts_with('/') && path != "." {
            writeln!(out, "skill = \"{path}\"")?;
        }
        writeln!(
            out,
            "fingerprint = \"{}\"\nreason = \"Reviewed\"",
            finding.fingerprint
        )?;
    }
    Ok(())
}
