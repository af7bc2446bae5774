//! Reads one JSON string of Markdown a line, and writes its sections as the model sees them.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use skillcheck::audit::training::sections;
use skillcheck::rules::Rules;

fn main() -> Result<(), Box<dyn Error>> {
    let (rules, mut output) = (Rules::default(), BufWriter::new(stdout().lock()));
    for line in stdin().lines() {
        let markdown: String = serde_json::from_str(&line?)?;
        serde_json::to_writer(&mut output, &sections(&markdown, &rules))?;
        writeln!(output)?;
    }
    Ok(output.flush()?)
}
