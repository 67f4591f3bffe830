//! Changing a database with SQL, here and in other clients.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::editing::{PAPER, SOLUTION};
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
        ("INSERT OR REPLACE INTO Grille VALUES (1, 'renamed')", "1,16,3,1,1,1"),
        ("REPLACE INTO Cases VALUES (1, 1, 2, 9)", "1,16,3,1,1,0"),
        ("REPLACE INTO Cases SELECT id_grille, i, j, 0 FROM Cases", "1,16,3,1,1,0"),
        ("REPLACE INTO Bonus VALUES (1, 1, 2)", "1,16,3,1,1,1"),
        ("REPLACE INTO Saut VALUES (1, 1, 0, 2)", "1,16,3,1,1,0"),
        ("REPLACE INTO SautBonus VALUES (1, 1, 2, 1, 0)", "1,16,3,1,1,1"),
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

/// One solved puzzle of each kind, with an attempt each. The Sudoku is rated, and came with its solution.
fn with_attempts() -> Workdir {
    let dir = Workdir::with_example();
    dir.pipe("cat\nact\ntact", "boggle lexicon import tiny -").ok();
    for (kind, file) in [
        ("sudoku", &*format!("puzzle,solution\n{PAPER},{SOLUTION}")),
        ("boggle", "board,lexicon\nca/tt,tiny"),
        ("queens", "n,queens\n4,b1 d2"),
        ("halma", "size,jumps,pawns\n3,short,\"[(1,0),(2,2)]\""),
    ] {
        dir.pipe(file, &format!("import {kind} - --set {kind} --solve")).ok();
    }
    dir.ok("sudoku rate");
    dir.ok("sql --write 'ALTER TABLE Cases ADD mine; ALTER TABLE Grille ADD mine'");
    for kind in KINDS {
        dir.run(&format!("check {kind} 1 unsolvable --save ann")).says(1, &["wrong"]);
    }
    dir
}

const KINDS: [&str; 5] = ["rockse", "sudoku", "boggle", "queens", "halma"];

/// Asserts what each edit leaves, in puzzledb and in the stock shell under every setting: the kinds that
/// have no result, those whose attempt is unmarked, the number of attempts, and of ratings and imported
/// solutions.
fn assert_edits_leave(edits: &[(&str, &str)]) {
    let lacking =
        KINDS.map(|kind| format!("iif(EXISTS (SELECT 1 FROM {kind}_outcome), '', '{kind}')"));
    let left = format!(
        "SELECT {}, (SELECT group_concat(kind) FROM attempt WHERE verdict = 'unmarked' AND credit IS NULL),
         (SELECT count(*) FROM attempt), (SELECT count(*) FROM sudoku_difficulty), (SELECT count(solution) FROM sudoku_puzzle)",
        lacking.join(" || ")
    );
    let dir = with_attempts();
    let fresh = fs::read(dir.path("puzzles.db")).unwrap();
    for (sql, expected) in edits {
        let ours = dir
            .write("puzzles.db", &fresh)
            .pipe(format!("{sql}; {left}"), "sql --write - --format csv")
            .ok();
        assert_eq!(ours.lines().last().unwrap().replace('"', ""), *expected, "{sql}");
        dir.write("puzzles.db", &fresh);
        for (keys, recursive) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let script = format!(
                "PRAGMA foreign_keys = {keys}; PRAGMA recursive_triggers = {recursive}; BEGIN; {sql}; {left}"
            );
            if let Some(theirs) = dir.shell("puzzles.db", &script) {
                assert_eq!(theirs.trim().replace('|', ","), *expected, "{script}");
            }
        }
    }
}

#[test]
fn an_edit_that_changes_no_puzzle_drops_nothing() {
    let tables = ["Grille", "Cases", "Saut", "Bonus", "SautBonus"].map(str::to_owned);
    let tables = tables.into_iter().chain(KINDS[1..].iter().map(|kind| format!("{kind}_puzzle")));
    let replaced: String =
        tables.map(|it| format!("REPLACE INTO {it} SELECT * FROM {it};")).collect();
    let edits = [
        &*replaced,
        "UPDATE Cases SET penalite = penalite || ''; UPDATE Cases SET mine = 1; UPDATE Grille SET mine = 1",
        "UPDATE Saut SET delta_i = delta_i, code_saut = code_saut + 10; UPDATE Bonus SET i = i; UPDATE SautBonus SET j = j",
        "REPLACE INTO Grille (id_grille, nom) VALUES (1, 'renamed')",
        "INSERT OR IGNORE INTO Cases SELECT id_grille, i, j, 99, 0 FROM Cases",
        "INSERT INTO Cases SELECT * FROM Cases WHERE 1 ON CONFLICT DO UPDATE SET penalite = excluded.penalite",
        "UPDATE sudoku_grid SET puzzle = replace(puzzle, '.', '0')",
        "UPDATE sudoku_grid SET puzzle = substr(puzzle, 1, 9) || ' | ' || replace(substr(puzzle, 10), '.', '-')",
        "UPDATE sudoku_puzzle SET puzzle = replace(puzzle, '.', '_'), solution = solution",
        "UPDATE boggle_board SET board = upper(board), lexicon = upper(lexicon)",
        "UPDATE boggle_puzzle SET board = upper(replace(board, '/', ' '))",
        "UPDATE queens_position SET n = '4', queens = 'D2,  b1'",
        "UPDATE halma_position SET pawns = '[(1, 0), (2, 2)]', jumps = 'SHORT'",
        "UPDATE halma_puzzle SET pawns = '[[2, 2], [1, 0]]'",
        "UPDATE puzzle SET name = 'x', extra = '{\"a\":1}'; UPDATE queens_position SET set_name = 'moved'",
    ];
    assert_edits_leave(&edits.map(|sql| (sql, ",,5,1,1")));

    let dir = with_attempts();
    let counts = || dir.sql("SELECT s.edits, sum(p.edits) FROM store AS s, puzzle_set AS p");
    let before = counts();
    dir.pipe(
        replaced.clone() + edits[1] + ";" + edits[6] + "; UPDATE puzzle SET name = name",
        "sql --write -",
    )
    .ok();
    assert_eq!(counts(), before);
    dir.ok("verify");
    dir.ok("sql --write \"UPDATE puzzle SET name = 'x'\"");
    assert_eq!(dir.sql("SELECT min(edits) FROM puzzle_set"), ["1"]);
}

#[test]
fn a_real_edit_drops_results_and_leaves_attempts_unmarked() {
    let (rockse, sudoku) = ("rockse,rockse,5,1,1", "sudoku,sudoku,5,0,0");
    assert_edits_leave(&[
        ("UPDATE Cases SET penalite = penalite + 1 WHERE i = 0", rockse),
        ("REPLACE INTO Cases VALUES (1, 0, 0, 9, NULL)", rockse),
        ("REPLACE INTO Saut VALUES (1, 1, 0, 2)", rockse),
        ("UPDATE OR REPLACE Saut SET code_saut = 2 WHERE code_saut = 1", rockse),
        ("INSERT INTO SautBonus VALUES (1, 1, 2, 2, 0)", rockse),
        ("DELETE FROM Bonus", rockse),
        (
            "CREATE TEMP TABLE old AS SELECT * FROM Cases; DELETE FROM Cases; INSERT INTO Cases SELECT * FROM old",
            rockse,
        ),
        ("DELETE FROM Grille; INSERT INTO Grille (id_grille) VALUES (1)", rockse),
        ("UPDATE sudoku_grid SET puzzle = '.' || substr(puzzle, 2)", sudoku),
        ("DELETE FROM sudoku_grid", sudoku),
        (
            "UPDATE sudoku_puzzle SET puzzle = replace(puzzle, '1', '.'), solution = '1'",
            "sudoku,sudoku,5,0,1",
        ),
        ("UPDATE sudoku_puzzle SET solution = NULL", ",,5,1,0"),
        ("UPDATE boggle_board SET board = 'ac/tt'", "boggle,boggle,5,1,1"),
        ("UPDATE boggle_board SET lexicon = 'en'", "boggle,boggle,5,1,1"),
        ("UPDATE queens_position SET queens = 'b1'", "queens,queens,5,1,1"),
        ("UPDATE queens_position SET queens = 'b1 d2 b1'", "queens,queens,5,1,1"),
        (
            "REPLACE INTO queens_puzzle (id, set_id, position, n, queens) SELECT id, set_id, 1, 5, '' FROM queens_puzzle",
            "queens,queens,5,1,1",
        ),
        ("UPDATE halma_position SET pawns = '[[0,1],[2,2]]'", "halma,halma,5,1,1"),
        ("UPDATE halma_position SET pawns = 'none'", "halma,halma,5,1,1"),
        ("UPDATE halma_position SET jumps = 'long'", "halma,halma,5,1,1"),
        ("DELETE FROM puzzle WHERE kind = 'halma'", "halma,halma,5,1,1"),
    ]);
}

#[test]
fn a_changed_lexicon_leaves_its_boards_attempts_unmarked() {
    let dir = with_attempts();
    let unmarked = || dir.sql("SELECT kind, detail FROM attempt WHERE verdict = 'unmarked'");
    dir.pipe("tact\ncat\nact", "boggle lexicon import tiny -").ok();
    dir.pipe("cat", "boggle lexicon import other -").ok();
    assert!(unmarked().is_empty());
    dir.pipe("cat", "boggle lexicon import tiny -").ok();
    assert_eq!(unmarked(), ["boggle,the lexicon was changed"]);
}

#[test]
fn no_view_shows_a_puzzle_whose_set_is_not_there_yet() {
    let dir = with_attempts();
    dir.pipe("4", "import queens - --solve --method all").ok();
    dir.ok("generate variant --size 4 --count 1 --seed 1 --solve");
    dir.ok("sudoku rate --steps");
    dir.ok("subset queens --into copies");
    dir.write("class.txt", "Ann\n").ok("report --worksheet --set copies --students class.txt");
    let views = Vec::from_iter(
        dir.views().into_iter().filter(|it| !["run", "attempt", "set_recipe"].contains(&&**it)),
    );
    let is_empty = |view: &String| dir.sql(&format!("SELECT 1 FROM {view}")).is_empty();
    assert_eq!(views.iter().find(|view| is_empty(view)), None);
    dir.ok("sql --write 'PRAGMA foreign_keys = OFF; DELETE FROM puzzle_set'");
    assert_eq!(views.iter().find(|view| !is_empty(view)), None);
}

/// How much work SQLite does for some SQL after `setup`, in hundreds of steps.
fn steps(setup: &str, sql: &str) -> usize {
    let (dir, steps) = (Workdir::with_example(), Arc::new(AtomicUsize::new(0)));
    let (mut connection, counter) =
        (rusqlite::Connection::open(dir.path("puzzles.db")).unwrap(), steps.clone());
    connection.execute_batch(setup).unwrap();
    connection
        .progress_handler(100, Some(move || counter.fetch_add(1, Ordering::Relaxed) == usize::MAX))
        .unwrap();
    connection.execute_batch(sql).unwrap();
    steps.load(Ordering::Relaxed)
}

#[test]
fn edits_take_linear_time() {
    let attempts = "INSERT INTO attempt_log (kind, id, player, answer, verdict, malformed, detail)
        SELECT 'rockse', 1, 'ann', 'a', 'wrong', 0, '' FROM n";
    let cells = format!("INSERT INTO Cases SELECT 1, 9, i, 0 FROM n; {{n}} {attempts}");
    for (setup, sql) in [
        (attempts, "DELETE FROM attempt WHERE number % 2 = 0"),
        (&cells, "UPDATE Cases SET penalite = penalite + 1"),
        (
            "UPDATE puzzle SET extra = (SELECT json_group_object('c' || i, i) FROM n)",
            "UPDATE puzzle SET extra = json_set(extra, '$.new', 1)",
        ),
    ] {
        let [few, many] = [200, 800].map(|size| {
            let numbers = format!(
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {size})"
            );
            steps(&format!("{{n}} {setup}").replace("{n}", &numbers), sql)
        });
        assert!(few < many && many < 5 * few, "{sql}: {few}, then {many}");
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
