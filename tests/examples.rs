//! The manual's examples in Rust. They name files in the current folder, so they have a process to themselves.

use std::error::Error;
use std::fs;

#[rustfmt::skip]
fn a_solver() -> Result<(), Box<dyn Error>> {
    use puzzledb::engine::{Budget, sudoku};

    let puzzle = "...3..4114..3...".parse()?;
    let answer = sudoku::solve(&puzzle, 2, &Budget::default())?; // counts up to 2 solutions
    assert_eq!(answer.count, 1);
    Ok(())
}

#[rustfmt::skip]
fn a_job() -> Result<(), Box<dyn Error>> {
    use puzzledb::{Database, ImportOptions, Plan, Selection, Status};

    let db = Database::open("puzzles.db")?;
    db.import("sudoku", &["puzzles.csv"], &ImportOptions::default())?;

    let mut rated = Selection::of_set("puzzles");
    rated.condition = Some("extra ->> 'rating' > 5".into());
    for run in db.solve_selection(&rated, &Plan::default())? {
        println!("{} solved", run.tally.statuses[Status::Solved]);
    }
    Ok(())
}

#[test]
fn the_manuals_examples_are_these_and_they_run() {
    let packed = |code: &str| String::from_iter(code.split_whitespace());
    let examples: Vec<_> = include_str!("../docs/library.md").split("```rust").skip(1).collect();
    assert_eq!(examples.len(), 2);
    for example in examples.iter().filter_map(|it| it.split("```").next()) {
        assert!(packed(include_str!("examples.rs")).contains(&packed(example)), "{example}");
    }

    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    fs::write(
        "puzzles.csv",
        "name,puzzle,rating\nlow,...3..4114..3...,2\nhigh,1..3..4114..3...,7\n",
    )
    .unwrap();
    a_solver().unwrap();
    a_job().unwrap();
    let solved = puzzledb::Database::open("puzzles.db")
        .unwrap()
        .sql("SELECT name FROM sudoku_result", &[])
        .unwrap();
    assert_eq!(solved.rows, [[puzzledb::Value::of("high")]]);
}
