//! Another rater, run as a program.

use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

use puzzledb::engine::sudoku::rating::Rating;

use crate::{Case, Result};

/// A command that is run in an empty folder. It has the puzzles, one a line, both on its standard
/// input and in `puzzles.txt`. It gives `ER/EP/ED` for each, on its output or in files of its own.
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

    /// Its ER for each of `cases`, if it gave one, and the seconds that it took beyond those of
    /// starting with no puzzles.
    pub fn rate(&self, cases: &[Case]) -> Result<(Vec<Option<Rating>>, f64)> {
        let ((_, idle), (text, seconds)) = (self.run(&[])?, self.run(cases)?);
        let answer = |line: &str| {
            let word = line.split([' ', '=']).find(|word| word.matches('/').count() == 2)?;
            let er = word.split('/').next()?.parse().ok();
            Some((line.get(..81).map(str::to_owned), er))
        };
        // Answers that name their puzzles may come in any order.
        let answers: Vec<_> = text.lines().filter_map(answer).collect();
        let ratings: Vec<_> = if answers.iter().all(|(puzzle, _)| puzzle.is_some()) {
            let named: std::collections::HashMap<_, _> = answers.into_iter().collect();
            cases.iter().map(|case| *named.get(&Some(case.puzzle.to_string()))?).collect()
        } else {
            answers.into_iter().map(|(_, er)| er).collect()
        };
        if ratings.len() != cases.len() || ratings.iter().all(Option::is_none) {
            return Err(format!("{} did not rate the puzzles", self.name).into());
        }
        Ok((ratings, seconds - idle))
    }

    /// All that it printed or wrote, and its seconds.
    fn run(&self, cases: &[Case]) -> Result<(String, f64)> {
        let folder = tempfile::tempdir()?;
        let input = folder.path().join("puzzles.txt");
        fs::write(
            &input,
            cases.iter().map(|case| format!("{}\n", case.puzzle)).collect::<String>(),
        )?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&folder).stdin(File::open(&input)?);
        let start = Instant::now();
        let output = command.env("OMP_NUM_THREADS", "1").output()?;
        let seconds = start.elapsed().as_secs_f64();

        let mut text = String::from_utf8_lossy(&output.stdout).into_owned();
        for file in fs::read_dir(&folder)? {
            text += &fs::read_to_string(file?.path())?;
        }
        Ok((text, seconds))
    }
}
