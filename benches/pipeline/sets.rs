//! `subset`, `split` and `check --save`, beside another build that imports and solves the same Sudokus.

use std::fs;

use puzzledb::{Database, Value};

use crate::{Cost, Outcome, PUZZLEDB, ROUNDS, median, run};

/// Half the answers are right. The others have a wrong first row, and so need their credit worked out.
const ANSWERS: &str = "SELECT id, iif(id % 2, solution, '123456789' || substr(solution, 10)) AS answer FROM sudoku_result";

const JOBS: [&str; 6] = [
    "check --save",
    "subset",
    "subset --distinct",
    "split",
    "subset --distinct, with least forms to copy",
    "split, with least forms to copy",
];

pub fn compare(other: &str, rows: usize) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let puzzledb = |line: &[&str]| run(folder, &[&[PUZZLEDB], line].concat());
    let count = |table: &str| -> Outcome<()> {
        let found = Database::open(folder.join("puzzles.db"))?
            .sql(&format!("SELECT count(*) FROM {table}"), &[])?;
        assert_eq!(found.rows, [[Value::of(rows)]]);
        Ok(())
    };
    // Relabelled repeats would all be copies of each other.
    puzzledb(&["generate", "sudoku", "--count", &rows.to_string(), "--seed", "1", "--solve"])?;
    puzzledb(&[
        "export",
        "sudoku",
        "--columns",
        "puzzle,result_solution AS solution",
        "--output",
        "all.csv",
    ])?;
    puzzledb(&["sql", ANSWERS, "--output", "answers.csv"])?;

    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        fs::remove_file(folder.join("puzzles.db"))?;
        let import = run(folder, &[other, "import", "sudoku", "all.csv"])?;
        let solve = run(folder, &[other, "solve"])?;
        fs::remove_file(folder.join("puzzles.db"))?;
        puzzledb(&["import", "sudoku", "all.csv"])?;
        puzzledb(&["solve"])?;
        println!("other: import {:.2} s, solve {:.2} s", import.0, solve.0);
        // Each job starts from the same file.
        let job = |line: &[&str], fills: &str, baseline: f64| -> Outcome<(Cost, f64)> {
            fs::copy(folder.join("puzzles.db"), folder.join("before.db"))?;
            fs::File::open(folder.join("before.db"))?.sync_all()?;
            let cost = puzzledb(line)?;
            count(fills)?;
            fs::rename(folder.join("before.db"), folder.join("puzzles.db"))?;
            Ok((cost, cost.0 / baseline))
        };
        let both = import.0 + solve.0;
        let save = job(
            &["check", "sudoku", "--answers", "answers.csv", "--save", "model"],
            "attempt",
            import.0,
        )?;
        let subset = job(&["subset", "sudoku", "--into", "copy"], "puzzle_origin", both)?;
        let distinct =
            || job(&["subset", "sudoku", "--into", "copy", "--distinct"], "puzzle_origin", both);
        let split =
            || job(&["split", "all", "--into", "train=0.9,test=0.1"], "puzzle_origin", both);
        let plain = [distinct()?, split()?];
        puzzledb(&["sudoku", "canonicalize"])?;
        rounds.push([save, subset, plain[0], plain[1], distinct()?, split()?]);
    }
    for (at, name) in JOBS.iter().enumerate() {
        let jobs = || rounds.iter().map(|round| round[at]);
        let (seconds, ratio) = (
            median(jobs().map(|job| job.0.0).collect()),
            median(jobs().map(|job| job.1).collect()),
        );
        let peak = jobs().map(|job| job.0.1).fold(0.0, f64::max);
        let baseline = if at == 0 { "import" } else { "import + solve" };
        println!("{name}: {seconds:.2} s, {peak:.0} MB, {ratio:.2} of the other's {baseline}");
    }
    Ok(())
}
