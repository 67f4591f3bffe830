//! The whole `solve` command, from start to exit, against the engine alone.

use std::path::Path;
use std::process::{Command, Stdio};

use puzzledb::engine::Budget;
use puzzledb::engine::sudoku::{self, Grid, solve_batch};

use crate::{BATCH, Bench, Result, lines, timed};

pub fn puzzledb(database: &Path, args: &[&str]) -> Result<Command> {
    let program = option_env!("CARGO_BIN_EXE_puzzledb").ok_or("this needs the `cli` feature")?;
    let mut command = Command::new(program);
    command.arg("--db").arg(database).args(args).stderr(Stdio::null());
    Ok(command)
}

/// The seconds that `processes` take side by side, each on a fresh copy of `unsolved`.
pub fn solve(unsolved: &Path, processes: usize, threads: &str) -> Result<f64> {
    let mut commands = Vec::new();
    for process in 0..processes {
        let copy = unsolved.with_extension(process.to_string());
        std::fs::copy(unsolved, &copy)?;
        std::fs::File::open(&copy)?.sync_all()?;
        commands.push(puzzledb(&copy, &["solve", "--threads", threads])?);
    }
    let mut statuses = Ok(Vec::new());
    let seconds = timed(|| {
        let children: Vec<_> = commands.iter_mut().map(Command::spawn).collect();
        statuses = children.into_iter().map(|child| child?.wait()).collect();
    });
    if statuses?.iter().all(|status| status.success()) {
        Ok(seconds)
    } else {
        Err("solve failed".into())
    }
}

impl Bench {
    /// For benches/python: the seconds that the puzzles take a call at a time, in batches whose
    /// answers are dropped, and in one call; and then how many solutions they have.
    pub fn calls(&self, puzzles: &[Grid]) -> Result<()> {
        let budget = &Budget::default();
        let count =
            |answer: std::result::Result<sudoku::Answer, _>| answer.map_or(0, |it| it.count);
        let singly = || puzzles.iter().map(|it| count(sudoku::solve(it, 2, budget))).sum::<u64>();
        let batch = |batch| solve_batch(batch, 2, budget).into_iter().map(count).sum::<u64>();
        let together = || puzzles.chunks(BATCH).map(batch).sum::<u64>();
        let kept = || solve_batch(puzzles, 2, budget);
        println!("{} {} {} {}", timed(singly), timed(together), timed(kept), together());
        Ok(())
    }

    pub fn command(&self, puzzles: &[Grid]) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (file, database) = (folder.path().join("set.txt"), folder.path().join("set.db"));
        std::fs::write(&file, lines(puzzles))?;
        if !puzzledb(&database, &["import", "sudoku"])?.arg(&file).status()?.success() {
            return Err("import failed".into());
        }
        let solved = |batch| solve_batch(batch, 2, &Budget::default()).len();
        let mut best = [f64::INFINITY; 4];
        for _ in 0..self.rounds {
            let round = [
                timed(|| puzzles.chunks(BATCH).map(solved).sum::<usize>()),
                solve(&database, 1, "1")?,
                solve(&database, 1, "2")?,
                solve(&database, 2, "1")? / 2.0,
            ];
            best = std::array::from_fn(|index| best[index].min(round[index]));
        }
        let [engine, one, two, apart] = best.map(|seconds| seconds * 1e6 / puzzles.len() as f64);
        println!("  engine alone  {engine:9.3} us a puzzle");
        println!("  one thread    {one:9.3} us a puzzle, {:.2}x the engine's time", one / engine);
        println!("  two processes {apart:9.3} us a puzzle");
        println!("  two threads   {two:9.3} us a puzzle, {:.2}x their rate", apart / two);
        Ok(())
    }
}
