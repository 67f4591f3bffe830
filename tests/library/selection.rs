//! Choosing puzzles with an SQL condition, in every job that takes a selection.

use puzzledb::{
    ErrorKind, ExportOptions, PageOptions, Plan, Selection, ShardOptions, Table, VerifyOptions,
    sudoku,
};

use crate::scratch::{Scratch, plan};

fn meeting(condition: &str) -> Selection {
    let mut selection = Selection::default();
    selection.condition = Some(condition.to_owned());
    selection
}

#[test]
fn a_condition_sees_the_puzzle_its_other_columns_and_its_best_result() {
    let db = Scratch::with_boards();
    db.solve_selection(&meeting("n <= 6"), &Plan::default()).unwrap();
    db.solve_selection(&meeting("n = 6"), &plan("count", &[])).unwrap();
    for (condition, count) in [
        ("extra ->> 'parity' = 'odd'", 4),
        ("status IS NULL", 2),
        ("result_status = 'unsolvable'", 2),
        ("method = 'first'", 5),
        ("solution_count = 4 AND name = 'b6' AND set_name = 'boards' AND position = 6", 1),
        ("id IN (SELECT id + 1 FROM queens_result WHERE status = 'unsolvable') -- comment", 2),
    ] {
        let (mut selection, mut table) = (meeting(condition), Table::default());
        assert_eq!(db.count(&selection).unwrap(), count, "{condition}");
        selection.kind = Some("queens".into());
        let exported = db.export_selection(&selection, &ExportOptions::default(), &mut table);
        assert_eq!(exported.unwrap(), count, "{condition}");
    }
}

#[test]
fn every_job_keeps_to_the_condition() {
    let (db, odd) = (Scratch::with_boards(), meeting("n % 2 = 1"));
    let shards = db.shard(&odd, &ShardOptions::new(1, db.path("shards"))).unwrap();
    assert_eq!(shards[0].puzzles, 4);
    db.solve_selection(&odd, &Plan::default()).unwrap();
    assert_eq!(db.rows("SELECT id FROM queens_result"), ["1", "3", "5", "7"]);
    let large = meeting("n > 4");
    assert_eq!(db.verify(&large, &VerifyOptions::default(), |_| Ok(())).unwrap().results, 2);
    assert!(db.report(&large, &PageOptions::default()).unwrap().contains("4 puzzles in 1 set"));
    assert_eq!(db.worksheet_with(&large, &Default::default()).unwrap().matches(">id ").count(), 8);

    db.make("sudoku", 5, &[]).unwrap();
    assert_eq!(sudoku::canonicalize(&db, &meeting("id > 3"), None).unwrap().stored, 2);
}

#[test]
fn a_condition_is_one_expression_that_cannot_widen_the_selection() {
    let db = Scratch::with_boards();
    for condition in ["typo = 1", "1; DROP TABLE Cases", "n = :n", "0)) OR ((1", "(1", ""] {
        let error = db.count(&meeting(condition)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{condition}");
        assert!(error.to_string().starts_with("`condition`"), "{error}");
    }
}
