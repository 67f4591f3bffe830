//! The loadable extension, in the stock sqlite3 shell.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::{Run, Workdir};

/// The shell's command that loads it. Cargo builds it beside the tests, which depend on it.
pub fn load() -> String {
    let name = format!("{DLL_PREFIX}puzzledb_sqlite{DLL_SUFFIX}");
    format!(".load '{}'\n", std::env::current_exe().unwrap().with_file_name(name).display())
}

/// Runs a script on a file, with the extension; `None` if the shell is not installed.
fn script(dir: &Workdir, file: &str, sql: &str) -> Option<Run> {
    dir.write("script.sql", load() + sql + ";\n");
    dir.tool("sqlite3", &["-csv", file, ".read script.sql"])
}

/// The lines of CSV, whichever fields its writer quotes.
fn lines(csv: &str) -> Vec<String> {
    csv.lines().map(|line| line.replace('"', "")).collect()
}

/// The rows of a query in puzzledb, which must be the same in the shell.
#[track_caller]
fn in_both(dir: &Workdir, sql: &str) -> Vec<String> {
    let ours = dir.pipe(sql, "sql - --format csv --raw").ok();
    let ours = lines(ours.split_once('\n').unwrap().1);
    if let Some(run) = script(dir, "puzzles.db", sql) {
        assert_eq!(lines(&run.ok()), ours, "{sql}");
    }
    ours
}

fn demo() -> Workdir {
    let dir = Workdir::new();
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let file = std::fs::read_to_string(format!("data/{kind}.csv")).unwrap();
        let few = Vec::from_iter(file.lines().take(4)).join("\n");
        dir.pipe(few, &format!("import {kind} - --set {kind}")).ok();
    }
    dir.ok("solve");
    dir
}

#[test]
fn every_function_gives_what_is_stored_in_both() {
    let dir = demo();
    dir.ok("sudoku rate --steps");
    dir.ok("solve queens --method count");
    let words = "SELECT b.id, w.word, w.points, w.path FROM boggle_board AS b, boggle_words(b.board, b.lexicon) AS w";
    let steps = "SELECT g.id, s.* FROM sudoku_grid AS g, sudoku_steps(g.puzzle) AS s";
    let path = "SELECT id, json_group_array(json_array(i, j)) FROM rockse_result, rockse_path(id) GROUP BY id";
    for (computed, stored) in [
        (
            "SELECT id, sudoku_solve(puzzle) FROM sudoku_grid",
            "SELECT id, solution FROM sudoku_result",
        ),
        ("SELECT id, sudoku_rate(puzzle) FROM sudoku_grid", "SELECT id, rating FROM sudoku_rating"),
        (steps, "SELECT * FROM sudoku_step"),
        (
            "SELECT id, boggle_score(board, lexicon) FROM boggle_board",
            "SELECT id, score FROM boggle_result",
        ),
        (words, "SELECT id, word, points, path FROM boggle_word"),
        (path, "SELECT id, path FROM rockse_result WHERE path NOT NULL"),
        (
            "SELECT id, rockse_weight(id, path) FROM rockse_result",
            "SELECT id, weight FROM rockse_result",
        ),
        (
            "SELECT id, (SELECT count(*) FROM queens_solutions(n, queens)), queens_count(n, queens) FROM queens_position",
            "SELECT id, solution_count, solution_count FROM queens_result WHERE method = 'count'",
        ),
        (
            "SELECT id, solve('variant', puzzle) ->> 'solution', puzzle_level('variant', id) FROM variant_grid",
            "SELECT id, solution, level FROM variant_result",
        ),
        (
            "SELECT id, solve('halma', json_object('size', size, 'jumps', jumps, 'pawns', pawns)) ->> 'moves' FROM halma_position",
            "SELECT id, moves FROM halma_result",
        ),
        (
            "SELECT id, check_answer('sudoku', id, solution), check_reply('sudoku', id, 'It is ' || puzzle) FROM sudoku_result",
            "SELECT id, 'correct', check_answer('sudoku', id, puzzle) FROM sudoku_result",
        ),
    ] {
        let stored = in_both(&dir, &format!("{stored} ORDER BY 1, 2"));
        assert!(!stored.is_empty(), "{computed}");
        assert_eq!(in_both(&dir, &format!("{computed} ORDER BY 1, 2")), stored, "{computed}");
    }
    let general = "SELECT k.*, puzzle_level(kind, id), puzzle_picture(kind, id) FROM puzzle_key AS k ORDER BY 1, 2";
    assert!(in_both(&dir, general).concat().matches("</svg>").count() >= 18);
    let statistics = "SELECT median(id), percentile(id, 25), round(stddev(id), 6), max(name REGEXP '^pa') FROM sudoku_grid";
    assert_eq!(in_both(&dir, statistics), ["2.0,1.5,1.0,1"]);
    let window = "SELECT median(id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM sudoku_grid";
    assert_eq!(in_both(&dir, window), ["1.0", "1.5", "2.5"]);
}

#[test]
fn a_files_own_lexicon_hides_a_built_in_one() {
    let dir = Workdir::new();
    dir.write("words.txt", "tea\nsat\n").ok("boggle lexicon import en words.txt");
    assert_eq!(in_both(&dir, "SELECT word FROM boggle_words('te/as', 'en')"), ["sat", "tea"]);
    if let Some(run) =
        script(&dir, ":memory:", "SELECT count(*) > 2 FROM boggle_words('te/as', 'en')")
    {
        assert_eq!(run.ok().trim(), "1");
    }
}

#[test]
fn tables_stream_and_stop_at_a_limit() {
    let (dir, empty) = (Workdir::with_example(), ".".repeat(81));
    for (sql, rows) in [
        (format!("SELECT * FROM sudoku_solutions('{PAPER}')"), SOLUTION),
        (format!("SELECT count(DISTINCT solution) FROM (SELECT * FROM sudoku_solutions('{empty}') LIMIT 20000)"), "20000"),
        (format!("SELECT count(*), count(DISTINCT solution) FROM sudoku_solutions('{}')", &empty[..16]), "288,288"),
        ("SELECT count(*), count(DISTINCT solution) FROM queens_solutions(9, '')".into(), "352,352"),
        ("SELECT count(DISTINCT solution) FROM (SELECT * FROM queens_solutions(30, '') LIMIT 3)".into(), "3"),
        ("SELECT length(solution) > 1e5 FROM queens_solutions(100000, '') LIMIT 1".into(), "1"),
        ("SELECT count(*) FROM queens_solutions(3, '')".into(), "0"),
        ("SELECT count(*) FROM queens_solutions WHERE _n = 6 AND _queens = '' OR _n = 5 AND _queens = ''".into(), "14"),
        ("SELECT count(*) FROM rockse_path(1) WHERE step = '1'".into(), "1"),
        ("SELECT count(*) FROM sudoku_solutions(NULL)".into(), "0"),
        ("SELECT count(*) FROM queens_solutions(4, '') WHERE solution LIKE 'b1%' OR solution = ''".into(), "1"),
        ("SELECT group_concat(weight, ' ') FROM rockse_path('ex') WHERE step IN (0, 7) OR i = 9".into(), "2 -7"),
    ] {
        assert_eq!(in_both(&dir, &sql), [rows], "{sql}");
    }
}

#[test]
fn any_kind_is_solved_and_drawn_from_its_text() {
    let dir = Workdir::with_example();
    let grid = "json_object('grid', '[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]', \
                'jumps', '[(0,1),(1,-1),(1,1)]', 'bonus', '{(1,2):[(1,0)]}')";
    for (sql, value) in [
        (format!("solve('rockse', {grid}) ->> 'weight'"), "-7"),
        (
            format!(
                "solve('rockse', {grid}, '{{\"method\":\"greedy\",\"horizon\":4}}') ->> 'weight'"
            ),
            "-6",
        ),
        ("solve('rockse', '[[1,2],[3,4]]', '{\"jumps\":[[1,1]]}') ->> 'weight'".into(), "5"),
        ("solve('queens', 8, '{\"method\":\"count\"}') ->> 'solution_count'".into(), "92"),
        ("solve('queens', 3) ->> 'status'".into(), "unsolvable"),
        (format!("draw('sudoku', '{PAPER}') LIKE '<svg %</svg>%'"), "1"),
        ("solve('queens', NULL) IS NULL".into(), "1"),
    ] {
        assert_eq!(in_both(&dir, &format!("SELECT {sql}")), [value], "{sql}");
    }
}

#[test]
fn a_fault_is_an_error_that_names_it_and_the_host_goes_on() {
    let dir = Workdir::with_example();
    for (call, fault) in [
        ("sudoku_solve('123')", "sudoku_solve(`123`): found 3 cells"),
        ("sudoku_solve(x'ff00')", "sudoku_solve(`FF00`)"),
        ("* FROM sudoku_solutions('123')", "sudoku_solutions(`123`): found 3 cells"),
        ("* FROM queens_solutions(8)", "expected queens_solutions(n, queens)"),
        ("* FROM boggle_words('abcd', 'xx')", "no lexicon `xx`"),
        ("* FROM rockse_path(9)", "no rockse puzzle"),
        ("solve('chess', '')", "not a kind"),
        ("solve('queens', 8, 'count')", "expected a JSON object"),
        ("solve('queens', 8, '{\"horizon\":2}')", "`horizon` does not apply"),
        ("draw('queens', '')", "found nothing"),
        ("median('x')", "median: found `x`"),
    ] {
        dir.pipe(format!("SELECT {call}"), "sql -").says(1, &[fault]);
        if let Some(run) =
            script(&dir, "puzzles.db", &format!("SELECT {call};\nSELECT queens_count(4, '')"))
        {
            assert_eq!(run.says(1, &[fault]).stdout.trim(), "2");
        }
    }
}

/// The paper's tables, as `.import` makes them: all text, with no key, and in no order.
const STUDENTS: &str = "
    CREATE TABLE grille (id_grille TEXT, nom TEXT);
    CREATE TABLE cases (id_grille TEXT, i TEXT, j TEXT, penalite TEXT);
    CREATE TABLE saut (id_grille TEXT, code_saut TEXT, delta_i TEXT, delta_j TEXT);
    CREATE TABLE bonus (id_grille TEXT, i TEXT, j TEXT);
    INSERT INTO grille VALUES (7, 'mine');
    INSERT INTO cases SELECT 7, r.key, c.key, c.value
    FROM json_each('[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]') AS r, json_each(r.value) AS c ORDER BY c.value;
    INSERT INTO saut VALUES (7, 'a', 0, 1), (7, 'b', 1, -1), (7, 'c', 1, 1);
    INSERT INTO bonus VALUES (7, 1, 2);\n";

#[test]
fn a_students_tables_need_no_file_of_ours() {
    let dir = Workdir::new();
    let weight = |id| format!("SELECT weight FROM rockse_path({id}) ORDER BY step DESC LIMIT 1;\n");
    let unlocking = "CREATE TABLE SautBonus AS SELECT 7 AS id_grille, 1 AS i, 2 AS j, 1 AS delta_i, 0 AS delta_j;\n";
    let Some(run) =
        script(&dir, ":memory:", &[STUDENTS, &weight("7"), unlocking, &weight("'mine'")].concat())
    else {
        return;
    };
    let plain = dir.ok("answer rockse [[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]] --jumps [(0,1),(1,-1),(1,1)] --format jsonl");
    let plain = serde_json::from_str::<serde_json::Value>(&plain).unwrap()["weight"].to_string();
    assert_ne!(plain, "-7");
    assert_eq!(lines(&run.ok()), [&*plain, "-7"]);
    for (change, fault) in [
        ("INSERT INTO cases VALUES (7, 1, 1, 100)", "the cell (1,1) twice"),
        ("DELETE FROM cases", "Cases has no row for the grid 7"),
        ("UPDATE cases SET penalite = 'x' WHERE i = 1", "Cases.penalite: found `x`"),
        (
            "SELECT puzzledb_memory(9); INSERT INTO cases VALUES (7, 4000, 4000, 1)",
            "memory ran out",
        ),
        ("DROP TABLE saut", "has no table Saut"),
        (
            "ALTER TABLE saut RENAME TO s; CREATE TEMP VIEW saut AS SELECT * FROM s WHERE rockse_weight(7, '')",
            "called by a view that it reads",
        ),
    ] {
        script(&dir, ":memory:", &format!("{STUDENTS}{change};\n{}", weight("7")))
            .unwrap()
            .says(1, &[fault]);
    }
}

#[test]
fn an_attached_file_is_never_read_as_part_of_the_main_one() {
    let dir = Workdir::with_example();
    let weight = "SELECT weight FROM rockse_path(1) ORDER BY step DESC LIMIT 1;\n";
    let students = STUDENTS.replace("(7, ", "(1, ").replace("SELECT 7", "SELECT 1");
    let attached = format!("{students}{weight}ATTACH 'puzzles.db' AS p;\n{}{weight}", load());
    let Some(run) = script(&dir, ":memory:", &attached) else { return };
    let weights = lines(&run.ok());
    assert!(weights[0] == weights[1] && weights[0] != "-7", "{weights:?}");
    for (sql, fault) in [
        ("check_answer('rockse', 1, '[]')", "must be a puzzledb file"),
        ("puzzle FROM puzzle_key", "keys need"),
    ] {
        script(&dir, ":memory:", &format!("{attached}SELECT {sql}")).unwrap().says(1, &[fault]);
    }
}

#[test]
fn a_key_that_cannot_be_worked_out_is_an_error_and_never_null() {
    let dir = demo();
    dir.ok("sql --write 'CREATE VIEW mine AS SELECT * FROM puzzle_key'");
    let delete = "DELETE FROM puzzle WHERE kind = 'sudoku' AND id NOT IN (SELECT min(id) FROM mine GROUP BY kind, puzzle)";
    dir.pipe(delete, "sql --write -").says(1, &["no view in between"]);
    if let Some(run) = script(&dir, "puzzles.db", delete) {
        run.says(1, &["no view in between"]);
    }
    assert_eq!(dir.sql("SELECT count(*) FROM sudoku_grid"), ["3"]);
}

#[test]
fn every_call_has_a_budget_that_only_a_statement_can_set() {
    let (dir, empty) = (Workdir::new(), ".".repeat(81));
    let endless =
        ["queens_count(26, '')".to_owned(), format!("count(*) FROM sudoku_solutions('{empty}')")];
    for call in &endless {
        let Some(run) =
            script(&dir, ":memory:", &format!("SELECT puzzledb_timeout(0.05);\nSELECT {call}"))
        else {
            return;
        };
        run.says(1, &["time ran out after 0.05 s"]);
        let watched = format!(
            "SELECT puzzledb_timeout(1e9);\n.progress 1000 --limit 3 --quiet\nSELECT {call}"
        );
        script(&dir, ":memory:", &watched).unwrap().says(1, &["interrupted"]);
    }
    let run = |sql: &str| script(&dir, "own.db", sql).unwrap();
    assert_eq!(lines(&run("SELECT puzzledb_timeout(), puzzledb_memory()").ok()), ["10.0,500.0"]);
    run("SELECT puzzledb_memory(1);\nSELECT * FROM queens_solutions(1000000, '')")
        .says(1, &["memory ran out"]);
    run("SELECT puzzledb_timeout(-1)").says(1, &["expected a number of seconds above 0"]);
    run("CREATE VIEW v AS SELECT puzzledb_timeout(1e9);\nSELECT * FROM v").says(1, &["unsafe use"]);
    let untrusted =
        "CREATE VIEW w AS SELECT queens_count(4, ''), count(*) FROM queens_solutions(4, '');
        PRAGMA trusted_schema = OFF; SELECT * FROM w";
    assert_eq!(lines(&run(untrusted).ok()), ["2,2"]);
}

#[test]
fn it_changes_no_file_and_may_be_loaded_twice() {
    let dir = Workdir::with_example();
    let before = std::fs::read(dir.path("puzzles.db")).unwrap();
    let sql = "SELECT puzzle IS NOT NULL FROM puzzle_key; PRAGMA query_only;";
    dir.write("script.sql", format!("PRAGMA query_only = ON;\n{}{}{sql}", load(), load()));
    if let Some(run) = dir.tool("sqlite3", &["-readonly", "puzzles.db", ".read script.sql"]) {
        assert_eq!(lines(&run.ok()), ["1", "1"]);
    }
    assert_eq!(std::fs::read(dir.path("puzzles.db")).unwrap(), before);
}
