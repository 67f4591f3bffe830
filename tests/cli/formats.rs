//! Databases that releases have written, which every later release must open whole.
//!
//! `tests/formats/N.sql` is a dump in format N, and `N.txt` what its views showed. Neither is ever
//! edited: a new format adds a pair.

use std::fs;

use crate::walkthrough;
use crate::workdir::Workdir;

fn restored(format: &str) -> Workdir {
    let dir = Workdir::new();
    let dump = fs::read_to_string(format!("tests/formats/{format}.sql")).unwrap();
    rusqlite::Connection::open(dir.path("puzzles.db")).unwrap().execute_batch(&dump).unwrap();
    dir
}

/// The database of a format, whose views must still show what they did.
fn unchanged(format: &str) -> Workdir {
    let shown = fs::read_to_string(format!("tests/formats/{format}.txt")).unwrap();
    let dir = restored(format);
    for section in shown.split("$ ").skip(1) {
        let (query, rows) = section.split_once('\n').unwrap();
        assert_eq!(dir.pipe(query, "sql - --format csv").ok(), rows, "{query}");
    }
    dir
}

#[test]
fn format_6_shows_what_it_showed() {
    let dir = unchanged("6");
    let kinds = dir.sql("SELECT DISTINCT kind FROM puzzle");
    let statuses = kinds.iter().map(|kind| format!("SELECT status FROM {kind}_result"));
    assert_eq!((kinds.len(), dir.sql(&statuses.collect::<Vec<_>>().join(" UNION ")).len()), (5, 6));
    dir.ok("verify");
    assert_eq!(dir.rows("query mine"), ["7"]);
}

#[test]
fn format_6_goes_on_working() {
    let dir = restored("6");
    for kind in ["rockse --size 3", "sudoku", "boggle", "queens --n 6 --placed 2", "halma --size 4"]
    {
        // Both the generators and the fingerprints of sets must stay as they were.
        dir.run(&format!("generate {kind} --count 2 --seed 1")).says(0, &["nothing added"]);
    }
    dir.run("solve rockse --set given").says(0, &["no new results"]);
    dir.ok("solve");
    assert!(dir.rows("sets").iter().all(|row| row.split(',').nth(3) == Some("0")));
    dir.ok("verify");
    dir.ok("report");
}

#[test]
fn format_6_takes_every_newer_job_and_keeps_a_users_own_names() {
    let dir = restored("6");
    let own = "CREATE TABLE Attempt (x); INSERT INTO Attempt VALUES (7); CREATE VIEW sudoku_rating AS SELECT x FROM Attempt";
    rusqlite::Connection::open(dir.path("puzzles.db")).unwrap().execute_batch(own).unwrap();
    dir.run("sets")
        .says(0, &["your table is now `my_Attempt`", "your view is now `my_sudoku_rating`"]);
    assert_eq!(
        dir.sql("SELECT x FROM my_attempt UNION ALL SELECT x FROM my_sudoku_rating"),
        ["7", "7"]
    );
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma"] {
        dir.ok(&format!("subset {kind} --into all-{kind} --distinct"));
        dir.ok(&format!("augment all-{kind} --into more-{kind} --copies 2"));
    }
    dir.ok(
        "sql --write \"UPDATE puzzle SET name = 'x'; INSERT INTO queens_position (n) VALUES (5)\"",
    );
    assert!(walkthrough::follow(&dir, "datasets").len() >= 6);
    dir.ok("verify");
}

#[test]
fn format_10_shows_what_it_showed() {
    let dir = unchanged("10");
    dir.ok("verify");
    assert_eq!(dir.rows("query mine"), ["7"]);
    assert_eq!(dir.ok("boggle lexicon export es"), "caña\ntaco\n");
}

#[test]
fn format_10_goes_on_working() {
    let dir = restored("10");
    for repeated in [
        "generate sudoku --count 2 --seed 1 --level hard --set rated",
        "subset sudoku --into all --set rated --set manual-sudoku --distinct",
        "split all --into train=0.6,test=0.4",
        "augment manual-queens --into turned --copies 2",
    ] {
        dir.run(repeated).says(0, &["nothing added"]);
    }
    dir.run("check queens 1 a1 --save ann").says(1, &["wrong"]);
    assert_eq!(dir.sql("SELECT count(*) FROM attempt WHERE kind = 'queens'"), ["1"]);
    dir.ok("solve");
    assert!(dir.rows("sets").iter().all(|row| row.split(',').nth(3) == Some("0")));
    dir.ok("verify");
    dir.ok("report");
}
