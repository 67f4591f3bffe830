//! Another program, run on a file.

use std::process::Command;
use std::time::Instant;

use crate::Result;

/// A command in which `{}` stands for the input file.
pub struct Peer {
    pub name: String,
    words: Vec<String>,
}

impl Peer {
    /// Reads `NAME=COMMAND`.
    pub fn new(text: &str) -> Option<Self> {
        let (name, command) = text.split_once('=')?;
        let words: Vec<String> = command.split_whitespace().map(str::to_owned).collect();
        (!words.is_empty()).then(|| Self { name: name.to_owned(), words })
    }

    /// The seconds that it takes on `input`. A peer that starts its output with its own time, as
    /// `12.5ms`, is taken at its word, which spares it the cost of starting and of reading the file.
    pub fn run(&self, input: &str) -> Result<f64> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, input)?;
        let path = file.path().to_string_lossy();
        let args = self.words[1..].iter().map(|word| word.replace("{}", &path));
        let start = Instant::now();
        let output = Command::new(&self.words[0]).args(args).output()?;
        let elapsed = start.elapsed().as_secs_f64();
        // SAT solvers exit with 10 when there is a model and 20 when there is none.
        if !matches!(output.status.code(), Some(0 | 10 | 20)) {
            return Err(format!("{} ended with {}", self.name, output.status).into());
        }
        let text = String::from_utf8_lossy(&output.stdout);
        let own = text.split_whitespace().next().and_then(|word| word.strip_suffix("ms"));
        Ok(own.and_then(|ms| ms.parse::<f64>().ok()).map_or(elapsed, |ms| ms / 1e3))
    }
}
