//! Cleaning up after a process that dies, as on Ctrl-C, when no destructor runs.

use std::path::Path;
use std::process::Child;

/// Removes a temporary file or folder if this process ends before the sweeper is dropped.
pub struct Sweeper(Option<Child>);

impl Sweeper {
    #[cfg(unix)]
    pub fn of(path: &Path) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        let mut shell = Command::new("/bin/sh");
        // The read ends when our end of the pipe closes. Its own group keeps the terminal's signal from it.
        shell
            .args(["-c", "read -r _; command -p rm -rf -- \"$0\""])
            .arg(path)
            .process_group(0);
        Self(
            shell
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok(),
        )
    }

    #[cfg(not(unix))]
    pub fn of(_path: &Path) -> Self {
        Self(None)
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            _ = shell.kill().and_then(|()| shell.wait());
        }
    }
}
