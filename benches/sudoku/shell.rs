//! `sudoku_solve` on each row of a table, in the stock sqlite3 shell, against the peers.

use std::fs::{self, File};
use std::process::Command;

use puzzledb::engine::sudoku::Grid;

use crate::peer::{Expected, Question, grids};
use crate::{Bench, Result, lines, only_solutions, timed};

impl Bench {
    /// The shell is timed from start to exit, and writes every solution to a file. A peer is held to that too, and
    /// then to its own clock if it has one.
    pub fn shell(&self, puzzles: &[Grid]) -> Result<()> {
        let load = format!(".load '{}'", self.extension.as_ref().ok_or("give --extension")?);
        let folder = tempfile::tempdir()?;
        let sqlite3 = |script: &[&str]| {
            let mut command = Command::new("sqlite3");
            command.current_dir(folder.path()).args(["-bail", "set.db"]).args(script);
            command
        };
        fs::write(folder.path().join("set.txt"), lines(puzzles))?;
        if !sqlite3(&["CREATE TABLE t (puzzle TEXT)", ".import set.txt t"]).status()?.success() {
            return Err("the import failed".into());
        }

        let (solutions, output) = (only_solutions(puzzles)?, folder.path().join("out.txt"));
        let question =
            Question { input: lines(puzzles), expected: Expected::Solutions(solutions.clone()) };
        let (mut ours, mut peers) = (f64::INFINITY, vec![[f64::INFINITY; 2]; self.peers.len()]);
        for _ in 0..self.rounds {
            let mut select = sqlite3(&[&load, "SELECT sudoku_solve(puzzle) FROM t"]);
            select.stdout(File::create(&output)?);
            ours = ours.min(timed(|| select.status()));
            if grids(&fs::read_to_string(&output)?) != solutions {
                return Err("`sudoku_solve` is wrong".into());
            }
            for (peer, best) in self.peers.iter().zip(&mut peers) {
                let (own, whole) = peer.times(&question)?;
                *best = [best[0].min(whole), best[1].min(own.unwrap_or(whole))];
            }
        }
        println!("  sqlite3  {ours:7.3} s");
        for (peer, [whole, own]) in self.peers.iter().zip(peers) {
            let (name, ratios) = (&peer.name, [whole / ours, own / ours]);
            println!(
                "  {name:8} {whole:7.3} s, and {own:.3} s by its own clock; the shell is {ratios:.2?} times as fast"
            );
        }
        Ok(())
    }
}
