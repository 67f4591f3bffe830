//! Changing a database with SQL, here and in other clients.

use std::fs;

use crate::workdir::Workdir;

/// The number of rows in each of Rockse's tables, then of its results.
const COUNTS: &str = "SELECT (SELECT count(*) FROM Grille), (SELECT count(*) FROM Cases),
    (SELECT count(*) FROM Saut), (SELECT count(*) FROM Bonus), (SELECT count(*) FROM SautBonus),
    (SELECT count(*) FROM rockse_result)";

const CONTENT: &str = "SELECT * FROM Grille; SELECT * FROM Cases; SELECT * FROM Saut;
    SELECT * FROM Bonus; SELECT * FROM SautBonus; SELECT * FROM puzzle";

#[test]
fn an_edit_gives_the_same_tables_in_every_client() {
    let dir = Workdir::with_example();
    let fresh = fs::read(dir.path("puzzles.db")).unwrap();
    for (sql, counts) in [
        ("INSERT OR REPLACE INTO Grille VALUES (1, 'renamed')", "1,16,3,1,1,0"),
        ("REPLACE INTO Cases VALUES (1, 1, 2, 9)", "1,16,3,1,1,0"),
        ("REPLACE INTO Cases SELECT id_grille, i, j, 0 FROM Cases", "1,16,3,1,1,0"),
        ("REPLACE INTO Bonus VALUES (1, 1, 2)", "1,16,3,1,1,0"),
        ("REPLACE INTO Saut VALUES (1, 1, 0, 2)", "1,16,3,1,1,0"),
        ("REPLACE INTO SautBonus VALUES (1, 1, 2, 1, 0)", "1,16,3,1,1,0"),
        ("UPDATE OR REPLACE Cases SET j = 2 WHERE i = 1 AND j = 3", "1,15,3,1,1,0"),
        (
            "INSERT INTO Cases VALUES (1, 1, 2, 9) ON CONFLICT DO UPDATE SET penalite = 9",
            "1,16,3,1,1,0",
        ),
        ("DELETE FROM Cases WHERE i = 1 AND j = 2", "1,15,3,0,0,0"),
        ("DELETE FROM Bonus", "1,16,3,0,0,0"),
        ("INSERT OR IGNORE INTO Grille VALUES (1, 'again'); DELETE FROM Grille", "0,0,0,0,0,0"),
        ("REPLACE INTO Grille VALUES (1, 'again'); DELETE FROM Grille", "0,0,0,0,0,0"),
    ] {
        dir.write("puzzles.db", &fresh).pipe(sql, "sql --write -").ok();
        assert_eq!(dir.sql(COUNTS), [counts], "{sql}");
        let Some(ours) = dir.shell("puzzles.db", CONTENT) else { continue };
        for (keys, recursive) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let settings =
                format!("PRAGMA foreign_keys = {keys}; PRAGMA recursive_triggers = {recursive}");
            let theirs = dir
                .write("puzzles.db", &fresh)
                .shell("puzzles.db", &format!("{settings}; {sql}; {CONTENT}"));
            assert_eq!(theirs.as_ref(), Some(&ours), "{settings}; {sql}");
        }
    }
}

#[test]
fn replacing_any_kinds_puzzle_drops_its_results() {
    let dir = Workdir::new();
    dir.ok("demo");
    for kind in ["sudoku", "boggle", "queens", "halma"] {
        let replace =
            format!("REPLACE INTO {kind}_puzzle SELECT * FROM {kind}_puzzle WHERE id = 1");
        if dir.shell("puzzles.db", &replace).is_some() {
            assert_eq!(dir.sql(&format!("SELECT min(id) FROM {kind}_result")), ["2"]);
        }
    }
}

#[test]
fn an_upgrade_keeps_what_a_user_added_and_makes_replace_safe() {
    let dir = Workdir::new();
    let connection = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
    connection.execute_batch(&fs::read_to_string("tests/formats/6.sql").unwrap()).unwrap();
    connection
        .execute_batch(
            "ALTER TABLE Cases ADD note DEFAULT 'mine'; CREATE INDEX mine ON Cases (note)",
        )
        .unwrap();
    drop(connection);
    let cells = || dir.sql("SELECT count(*), min(note) FROM Cases INDEXED BY mine");
    let before = cells();
    dir.ok("sql --write 'REPLACE INTO Grille SELECT * FROM Grille'");
    assert!(cells() == before && !before[0].starts_with("0,"));
    assert_eq!(dir.sql("PRAGMA integrity_check"), ["ok"]);
}

#[test]
fn a_script_that_fails_changes_nothing() {
    let dir = Workdir::with_example();
    for script in [
        "PRAGMA foreign_keys = OFF; DELETE FROM Saut; SELECT nosuch",
        "DELETE FROM Saut; PRAGMA foreign_keys = ON; SELECT nosuch",
        "DELETE FROM Saut; VACUUM; SELECT nosuch",
        "ATTACH ':memory:' AS other; DELETE FROM Saut; DETACH other; SELECT nosuch",
        "SAVEPOINT one; DELETE FROM Saut; RELEASE one; SELECT nosuch",
        "BEGIN; DELETE FROM Saut; COMMIT; SELECT nosuch",
        "PRAGMA user_version = 3; DELETE FROM Saut; SELECT nosuch",
    ] {
        dir.pipe(script, "sql --write -").says(1, &["nosuch"]);
        assert_eq!(
            dir.sql("SELECT count(*), user_version FROM Saut, pragma_user_version"),
            ["3,0"],
            "{script}"
        );
    }
    let script = "PRAGMA foreign_keys = OFF; BEGIN; DELETE FROM Saut; ROLLBACK;
        BEGIN; INSERT INTO Cases VALUES (9, 0, 0, 0); END; VACUUM INTO :copy; SELECT 1";
    dir.pipe(script, "sql --write - copy=copy.db").says(0, &["changed 1 row"]);
    assert_eq!(dir.rows("--db copy.db sql 'SELECT count(*) FROM Cases, Saut'"), ["51"]);
}

#[test]
fn a_users_own_columns_get_in_no_jobs_way() {
    let dir = Workdir::new();
    dir.ok("demo");
    let tables = dir.sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'refinery%'");
    let added: String =
        tables.iter().map(|table| format!("ALTER TABLE {table} ADD mine DEFAULT 1;")).collect();
    dir.pipe(added, "sql --write -").ok();
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma --size 4 --pawns 3"] {
        dir.ok(&format!("generate {kind} --count 2 --seed 1"));
    }
    dir.ok("sudoku canonicalize");
    dir.pipe("SELECT 1", "query --file - --save one").ok();
    dir.ok("shard --parts 1");
    dir.ok("--db shards/puzzles-1.db solve");
    assert_eq!(dir.rows("merge shards/puzzles-1.db"), ["shards/puzzles-1.db,10,0,0,0,0"]);
    dir.ok("sql --write 'DELETE FROM Grille WHERE id_grille = 1'");
    dir.ok("verify");
}
