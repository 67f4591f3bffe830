//! Our rater, run as a user runs it: whole commands on a database, with one worker thread.

use std::fs;
use std::process::Command;
use std::time::Instant;

use puzzledb::engine::sudoku::rating::{Level, Rating};

use crate::{Case, Result};

/// A new database.
pub struct Database(tempfile::TempDir);

impl Database {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    /// What a command prints, and its seconds from start to exit.
    fn run(&self, args: &[&str]) -> Result<(String, f64)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzledb"));
        command.args(args).current_dir(&self.0).env_remove("PUZZLEDB");
        let start = Instant::now();
        let output = command.output()?;
        let seconds = start.elapsed().as_secs_f64();
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok((String::from_utf8(output.stdout)?, seconds))
    }

    pub fn import(&self, cases: &[Case]) -> Result<()> {
        let lines: String = cases.iter().map(|case| format!("{}\n", case.puzzle)).collect();
        fs::write(self.0.path().join("puzzles.txt"), lines)?;
        self.run(&["import", "sudoku", "puzzles.txt"]).map(drop)
    }

    /// Makes symmetric puzzles of a level, and gives the seconds that it took.
    pub fn generate(&self, level: Level, count: usize) -> Result<f64> {
        let line = format!(
            "generate sudoku --level {level} --count {count} --symmetry half-turn --seed 1 --threads 1"
        );
        Ok(self.run(&Vec::from_iter(line.split(' ')))?.1)
    }

    /// The ER, EP and ED that `sudoku rate` stores for its `count` puzzles, and the seconds that it took.
    pub fn rate(&self, count: usize) -> Result<(Vec<[Rating; 3]>, f64)> {
        let (_, seconds) = self.run(&["sudoku", "rate", "--threads", "1"])?;
        let sql = "SELECT rating, pearl, diamond FROM sudoku_rating ORDER BY id";
        let (rows, _) = self.run(&["sql", sql, "--format", "csv"])?;
        let fields = rows.lines().skip(1).flat_map(|row| row.split(','));
        let ratings = fields.map(str::parse).collect::<std::result::Result<Vec<Rating>, _>>()?;
        if ratings.len() != 3 * count {
            return Err("some puzzles got no rating".into());
        }
        Ok((ratings.as_chunks().0.to_vec(), seconds))
    }
}
