//! The solver of variant Sudokus: its answers on published puzzles, and its speed beside that of
//! Interactive Sudoku Solver.
//!
//! ```text
//! cargo bench --bench variant -- check FILE...
//! cargo bench --bench variant -- race FILE CHECKOUT [SET...]
//! cargo bench --bench variant -- generate SOLO COUNT
//! ```
//!
//! `check` solves each puzzle, from its text and from its other notation if it has one, and lists
//! those that are refused. `race` needs Node and a checkout of the peer, and `generate` the program of Tatham's Solo.

mod peer;
mod race;
mod samples;
mod solo;

use std::collections::BTreeMap;
use std::time::Duration;

use puzzledb::engine::Budget;
use puzzledb::engine::variant::{self, Puzzle};
use samples::Sample;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The time that a puzzle may take.
const TIMEOUT: Duration = Duration::from_secs(60);

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match &args[..] {
        [task, files @ ..] if task == "check" => files.iter().try_for_each(|file| check(file)),
        [task, file, checkout, sets @ ..] if task == "race" => race::run(file, checkout, sets),
        [task, solo, count] if task == "generate" => solo::run(solo, count.parse()?),
        _ => {
            println!(
                "variant needs files of puzzles: `check FILE...` or `race FILE CHECKOUT [SET...]`"
            );
            Ok(())
        }
    }
}

fn check(file: &str) -> Result<()> {
    let (samples, mut refusals, mut solved) = (samples::read(file)?, BTreeMap::new(), 0);
    for sample in &samples {
        let mut puzzles = Vec::new();
        for text in &sample.texts {
            match puzzledb_games::variant::links::read(text) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(refusal) => *refusals.entry(refusal.to_string()).or_insert(0) += 1,
            }
        }
        if !puzzles.is_empty() {
            check_puzzles(sample, puzzles).map_err(|error| format!("{}: {error}", sample.name))?;
            solved += 1;
        }
    }
    println!("{file}: {solved} of {} solved right. Texts refused:", samples.len());
    refusals.iter().for_each(|(refusal, count)| println!("{count:5}  {refusal}"));
    Ok(())
}

/// Checks the puzzles that a sample was read as, and that they can be written and read back.
fn check_puzzles(sample: &Sample, mut puzzles: Vec<Puzzle>) -> Result<()> {
    if puzzles[0].to_string().parse::<Puzzle>()? != puzzles[0] {
        return Err("its text reads back as another puzzle".into());
    }
    let link = puzzledb_games::variant::links::sudokupad_link(&puzzles[0], &Default::default())?;
    puzzles.push(puzzledb_games::variant::links::read(&link)?);
    for (at, puzzle) in puzzles.iter().enumerate() {
        if !puzzles[..at].contains(puzzle) {
            let answer = variant::solve(puzzle, 2, &Budget::default().with_timeout(TIMEOUT))?;
            sample.judge(&puzzles[0], &answer)?;
        }
    }
    Ok(())
}
