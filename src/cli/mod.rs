//! Arguments and exit statuses.

mod lint;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use skillcheck::Auditor;
use skillcheck::model::Threshold;

#[derive(Parser)]
enum Command {
    Audit {
        #[arg(default_value = ".")]
        targets: Vec<OsString>,
        #[arg(long, default_value = "json")]
        format: String,
        #[arg(long, default_value = "high")]
        fail_on: Threshold,
    },
}

pub fn run() -> ExitCode {
    let Command::Audit { targets, fail_on, .. } = Command::parse();
    let auditor = Auditor::default();
    match skillcheck::source::find(&targets, &auditor.rules) {
        Ok(found) => {
            let report = auditor.audit(&found);
            let json =
                serde_json::json!({"schema_version": 1, "skills": report.skills, "summary": report.summary});
            anstream::println!("{json:#}");
            ExitCode::from(u8::from(report.summary.findings.reach(fail_on)))
        }
        Err(error) => {
            anstream::eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
