//! Progress, on standard error.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::say;

/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// A bar on standard error, if that is a terminal and the run takes long enough to wonder.
pub struct Progress {
    started: Option<Instant>,
    done: u64,
    total: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: usize, wanted: bool) -> Self {
        Self {
            started: wanted.then(Instant::now),
            done: 0,
            total: total as u64,
            bar: None,
        }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if self.done < self.total
            && self
                .started
                .take_if(|started| started.elapsed() > PATIENCE)
                .is_some()
        {
            let style =
                ProgressStyle::with_template("checking {wide_bar:.cyan} {pos}/{len} skills");
            self.bar = style
                .ok()
                .map(|style| ProgressBar::new(self.total).with_style(style.progress_chars("━╸ ")));
        }
        self.bar.iter().for_each(|bar| bar.set_position(self.done));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Steps that each take a while: a bar on a terminal, and lines in a log, where a long silence looks like a hang.
pub struct Steps {
    bar: ProgressBar,
    noun: &'static str,
}

impl Steps {
    pub fn new(doing: &str, noun: &'static str) -> Self {
        let style = ProgressStyle::with_template(&format!(
            "{{msg}} {{wide_bar:.cyan}} {{pos}}/{{len}} {noun}"
        ));
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style.progress_chars("━╸ "));
        Self {
            bar: bar.with_message(doing.to_owned()),
            noun,
        }
    }

    pub fn show(&self, done: usize, all: usize) {
        self.bar.set_length(all as u64);
        self.bar.set_position(done as u64);
        if self.bar.is_hidden() && (done.is_multiple_of(10) || done == all) {
            say(format!(
                "{}: done with {done} of {all} {}",
                self.bar.message(),
                self.noun
            ));
        }
        if done == all {
            self.bar.finish_and_clear();
        }
    }
}
