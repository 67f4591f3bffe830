//! `answer` and `solve` with one solver thread, against the peers, all from start to exit.

use std::fs::{self, File};

use puzzledb::engine::sudoku::Grid;

use crate::command::{puzzledb, solve};
use crate::peer::{Expected, Question, grids};
use crate::{Bench, Result, lines, only_solutions, timed};

impl Bench {
    /// We read `puzzle,solution` rows, as Kaggle has them. The peers get the puzzles alone.
    pub fn whole(&self, puzzles: &[Grid]) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let [input, output, database] =
            ["set.csv", "out.csv", "set.db"].map(|name| folder.path().join(name));
        let solutions = only_solutions(puzzles)?;
        let rows = puzzles.iter().zip(&solutions).map(|(grid, given)| format!("{grid},{given}\n"));
        fs::write(&input, format!("puzzle,solution\n{}", String::from_iter(rows)))?;
        if !puzzledb(&database, &["import", "sudoku"])?.arg(&input).status()?.success() {
            return Err("import failed".into());
        }

        let answer = || -> Result<f64> {
            let words = ["answer", "sudoku", "-", "--threads", "1", "--format", "csv"];
            let mut command = puzzledb(&database, &words)?;
            command.stdin(File::open(&input)?).stdout(File::create(&output)?);
            let seconds = timed(|| command.status());
            let is_right = grids(&fs::read_to_string(&output)?) == solutions;
            if is_right { Ok(seconds) } else { Err("`answer` is wrong".into()) }
        };
        let expected = Expected::Solutions(solutions.clone());
        let question = Question { input: lines(puzzles), expected };
        let mut best = vec![f64::INFINITY; 2 + self.peers.len()];
        for _ in 0..self.rounds {
            let mut round = vec![answer()?, solve(&database, 1, "1")?];
            for peer in &self.peers {
                round.push(peer.times(&question)?.1);
            }
            best.iter_mut().zip(round).for_each(|(best, seconds)| *best = best.min(seconds));
        }
        let solved = ["sql", "SELECT solution FROM sudoku_result ORDER BY id", "--format", "csv"];
        let stored = puzzledb(&database.with_extension("0"), &solved)?.output()?.stdout;
        if grids(str::from_utf8(&stored)?) != solutions {
            return Err("`solve` is wrong".into());
        }

        let fastest = best[2..].iter().copied().reduce(f64::min).ok_or("name a peer")?;
        let names = ["answer", "solve"].into_iter().chain(self.peers.iter().map(|it| &*it.name));
        for (name, seconds) in names.zip(best) {
            println!("  {name:8} {seconds:7.3} s, {:.2}x the fastest peer", fastest / seconds);
        }
        Ok(())
    }
}
