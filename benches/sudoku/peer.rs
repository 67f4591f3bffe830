//! Another program, run on a file.

use std::collections::HashSet;
use std::fs;
use std::process::Command;
use std::time::Instant;

use puzzledb::engine::sudoku::{self, Grid};

use crate::{Result, only_solutions};

/// A command in which `{}` stands for the input file, and `{out}` for a file that it may write.
pub struct Peer {
    pub name: String,
    words: Vec<String>,
}

/// An input for the peers, and what they must make of it.
pub struct Question {
    pub input: String,
    pub expected: Expected,
}

pub enum Expected {
    /// These grids.
    Solutions(Vec<Grid>),
    /// A disguise of each of these least forms, and the same one wherever they are the same.
    Forms(Vec<Grid>),
    /// This many puzzles, each with one solution.
    Puzzles(usize),
    /// Whether there is a model. A SAT solver exits with 10 if so, and with 20 if not.
    Satisfiable(bool),
}

impl Peer {
    /// Reads `NAME=COMMAND`.
    pub fn new(text: &str) -> Option<Self> {
        let (name, command) = text.split_once('=')?;
        let words: Vec<String> = command.split_whitespace().map(str::to_owned).collect();
        (!words.is_empty()).then(|| Self { name: name.to_owned(), words })
    }

    /// The seconds that it takes to answer, or an error if its answer is wrong. A peer that starts
    /// its output with its own time, as `12.5ms`, is taken at its word, which spares it the cost of
    /// starting and of reading the file.
    pub fn run(&self, question: &Question) -> Result<f64> {
        self.times(question).map(|(own, whole)| own.unwrap_or(whole))
    }

    /// The seconds that it reports, and those from its start to its exit.
    pub fn times(&self, question: &Question) -> Result<(Option<f64>, f64)> {
        let folder = tempfile::tempdir()?;
        let (input, out) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
        fs::write(&input, &question.input)?;
        let args = self.words[1..].iter().map(|word| {
            word.replace("{}", &input.to_string_lossy()).replace("{out}", &out.to_string_lossy())
        });
        let start = Instant::now();
        let output = Command::new(&self.words[0]).args(args).output()?;
        let elapsed = start.elapsed().as_secs_f64();

        let printed = String::from_utf8_lossy(&output.stdout);
        let written = fs::read_to_string(out).ok();
        let grids = grids(written.as_deref().unwrap_or(&printed));
        if !question.expected.is_met(output.status.code(), &grids) {
            let (name, count, status) = (&self.name, grids.len(), output.status);
            return Err(format!("{name} gave a wrong answer ({count} grids, {status})").into());
        }
        let own = printed.split_whitespace().next().and_then(|word| word.strip_suffix("ms"));
        Ok((own.and_then(|ms| ms.parse::<f64>().ok()).map(|ms| ms / 1e3), elapsed))
    }
}

impl Expected {
    pub fn is_met(&self, status: Option<i32>, grids: &[Grid]) -> bool {
        match self {
            Self::Satisfiable(has_model) => status == Some(if *has_model { 10 } else { 20 }),
            _ if status != Some(0) => false,
            Self::Solutions(solutions) => grids == solutions,
            Self::Forms(forms) => {
                let distinct = |grids: &[Grid]| HashSet::<&Grid>::from_iter(grids).len();
                grids.iter().filter_map(sudoku::canonical).eq(forms.clone())
                    && distinct(grids) == distinct(forms)
            }
            Self::Puzzles(count) => grids.len() == *count && only_solutions(grids).is_ok(),
        }
    }
}

/// The last grid on each line that has one.
pub fn grids(text: &str) -> Vec<Grid> {
    let in_line = |line: &str| line.rsplit([',', ' ']).find_map(|word| word.parse().ok());
    text.lines().filter_map(in_line).collect()
}
