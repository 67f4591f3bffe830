//! Databases that releases have written, which every later release must open whole.
//!
//! `tests/formats/N.sql` is a dump in format N, and `N.txt` what its views showed. Neither is ever
//! edited: a new format adds a pair.

use std::fs;

use crate::walkthrough;
use crate::workdir::Workdir;

pub fn restored(format: &str) -> Workdir {
    let dir = Workdir::new();
    edit_as_it_is(&dir, &fs::read_to_string(format!("tests/formats/{format}.sql")).unwrap());
    dir
}

/// Runs SQL on the database without upgrading it.
pub fn edit_as_it_is(dir: &Workdir, sql: &str) {
    let connection = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
    connection.execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}")).unwrap();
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
    // A request with no options keeps its puzzles, and a set its fingerprint.
    for kind in ["sudoku", "boggle"] {
        dir.run(&format!("generate {kind} --count 2 --seed 1")).says(0, &["nothing added"]);
    }
    let held = || ["rockse", "queens", "halma"].map(|kind| dir.ok(&format!("export {kind}")));
    let before = held();
    for kind in ["rockse --size 3", "queens --n 6 --placed 2", "halma --size 4"] {
        dir.run(&format!("generate {kind} --count 2 --seed 1"))
            .says(1, &["left as it was", "other puzzles from the same options and seed"]);
    }
    assert_eq!(held(), before);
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
    edit_as_it_is(&dir, own);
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

#[test]
fn format_20_shows_what_it_showed() {
    let dir = unchanged("20");
    dir.ok("verify --deep");
    assert_eq!(dir.rows("query mine"), ["7"]);
    let db = puzzledb::Database::open(dir.path("puzzles.db")).unwrap();
    let [game] = &db.games_in_progress().unwrap()[..] else { panic!("one game is in progress") };
    assert_eq!((&*game.player, &game.moves[..]), ("Zoé", &["b1".to_owned()][..]));
    assert_eq!(db.replay(game, None).unwrap().refusal, None);
}

#[test]
fn format_20_goes_on_working() {
    let dir = restored("20");
    dir.write("pawns.csv", "name,size,jumps,pawns\ntwo,4,short,\"[(3,3),(2,3)]\"\n");
    for repeated in [
        "import halma pawns.csv",
        "generate sudoku --count 1 --seed 1 --size 6 --set six",
        "generate rockse --count 2 --size 3 --bonus-cells 1 --seed 1 --set exam",
        "generate variant --rules killer --size 4 --count 2 --seed 1 --set killers",
        "subset sudoku --into all --set small --set rated --distinct",
        "split all --into train=0.6,test=0.4 --seed 1",
        "augment positions --into turned --copies 2 --seed 1",
    ] {
        dir.run(repeated).says(0, &["nothing added"]);
    }
    dir.run("check queens 1 a1 --save Zoé").says(1, &["wrong"]);
    assert_eq!(dir.sql("SELECT count(*) FROM attempt WHERE kind = 'queens'"), ["1"]);
    dir.run("boggle best --size 2x3 --lexicon tiny --set halfway --prove")
        .says(0, &["no 2x3 board has more points"]);
    dir.ok("solve");
    assert!(dir.rows("sets").iter().all(|row| row.split(',').nth(3) == Some("0")));
    dir.ok("verify");
    dir.ok("report");
}

#[test]
fn a_users_sql_means_after_an_upgrade_what_it_meant() {
    let dir = restored("6");
    edit_as_it_is(
        &dir,
        r#"CREATE TABLE set_step (attempt); INSERT INTO set_step VALUES (7);
        CREATE VIEW attempt AS SELECT attempt, "seven" AS word FROM set_step;
        CREATE VIEW second AS SELECT attempt.attempt, word, queens_count(4, '') AS n FROM "attempt";
        CREATE TRIGGER adds INSTEAD OF INSERT ON attempt BEGIN INSERT INTO set_step VALUES (NEW.attempt); END;
        CREATE VIEW broken AS SELECT attempt FROM attempt, gone;
        CREATE TABLE seen (what); CREATE INDEX attempt_log_run ON set_step (attempt);
        CREATE TABLE unsound (a REFERENCES seen (what));
        CREATE TRIGGER sees AFTER UPDATE ON queens_puzzle BEGIN INSERT INTO seen VALUES ("update"); END;
        CREATE TRIGGER deletes INSTEAD OF DELETE ON halma_pawn BEGIN INSERT INTO seen VALUES ('delete'); END;
        ALTER TABLE boggle_lexicon ADD Letters DEFAULT 'mine';
        CREATE VIEW lettered AS SELECT letters AS own FROM boggle_lexicon;
        INSERT INTO saved_query VALUES ('saved', 'SELECT attempt FROM attempt WHERE attempt > :least')"#,
    );
    dir.run("sets")
        .says(0, &["view is now `my_attempt`", "column of `boggle_lexicon` is now `my_Letters`"]);
    let edits = "PRAGMA foreign_keys = OFF; INSERT INTO my_attempt (attempt) VALUES (8); CREATE TABLE gone AS SELECT 1;
        UPDATE queens_position SET name = 'x' WHERE id = 1; DELETE FROM halma_pawn WHERE id = 1 AND number = 1";
    dir.pipe(edits, "sql --write -").ok();
    assert_eq!(dir.sql("SELECT * FROM second"), ["7,seven,2", "8,seven,2"]);
    assert_eq!(dir.sql("SELECT * FROM broken"), ["7", "8"]);
    assert_eq!(dir.sql("SELECT * FROM seen"), ["update", "delete"]);
    assert_eq!(dir.sql("SELECT DISTINCT own FROM lettered"), ["mine"]);
    assert_eq!(dir.rows("query saved least=7"), ["8"]);
    assert_eq!(dir.sql("PRAGMA integrity_check"), ["ok"]);
    dir.ok("verify");
}

#[test]
fn a_user_keeps_what_has_the_name_of_a_generated_object() {
    let dir = restored("10");
    edit_as_it_is(
        &dir,
        "CREATE TABLE seen (id); CREATE VIEW puzzle_edit AS SELECT id FROM seen;
        CREATE TRIGGER queens_puzzle_label AFTER UPDATE ON queens_puzzle BEGIN INSERT INTO seen VALUES (NEW.id); END",
    );
    dir.run("sets")
        .says(0, &["view is now `my_puzzle_edit`", "trigger is now `my_queens_puzzle_label`"]);
    dir.ok("sql --write \"UPDATE queens_position SET name = 'x' WHERE id = 1\"");
    assert_eq!(dir.sql("SELECT id FROM my_puzzle_edit"), ["1"]);
}

#[test]
fn a_new_file_records_its_migrations_as_releases_did() {
    let record = "SELECT sql FROM sqlite_schema WHERE name = 'refinery_schema_history' UNION ALL
        SELECT json_array(version, name, checksum, typeof(checksum), applied_on GLOB '2???-??-??T??:??:??*Z')
        FROM refinery_schema_history WHERE version <= 20";
    for format in ["10", "20"] {
        assert_eq!(Workdir::with_example().sql(record), restored(format).sql(record));
    }
}

#[test]
fn a_restored_dump_opens_whole() {
    for dir in [restored("10"), restored("20"), Workdir::with_example()] {
        let Some(dump) = dir.shell("puzzles.db", ".dump") else { return };
        let all = "SELECT * FROM puzzle; SELECT * FROM rockse_result; SELECT * FROM attempt; PRAGMA application_id";
        dir.write("dump.sql", dump).shell("restored.db", ".read dump.sql");
        assert_eq!(dir.pipe(all, "--db restored.db sql -").ok(), dir.pipe(all, "sql -").ok());
        dir.ok("--db restored.db sql --write 'UPDATE Cases SET penalite = penalite + 1'");
        assert!(dir.rows("--db restored.db sql 'SELECT id FROM rockse_result'").is_empty());
    }
}
