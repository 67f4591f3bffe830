//! The functions that SQL can call.

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::{Run, Workdir, interrupt};

const BEST: &str = "[[0,0],[0,1],[0,2],[1,1],[1,2],[2,2],[3,2],[3,3]]";

#[test]
fn solvers_give_the_reference_values() {
    let dir = Workdir::with_example();
    let (empty, clash) = (".".repeat(81), format!("11{}", ".".repeat(79)));
    let score = &dir.rows("answer boggle perslatgsineters --lexicon en")[0]
        .split(',')
        .nth(5)
        .unwrap()
        .to_owned();
    for (call, value) in [
        (format!("sudoku_solve('{PAPER}')"), SOLUTION),
        (format!("sudoku_solve('{clash}') IS NULL"), "1"),
        (
            format!(
                "sudoku_count('{empty}', 7), sudoku_count('{PAPER}', 7), sudoku_count('{clash}', 7)"
            ),
            "7,1,0",
        ),
        (format!("sudoku_count('{}', 1000)", ".".repeat(16)), "288"),
        (format!("ltrim(sudoku_canonical('7..4{}'), '.')", ".".repeat(77)), "1..2"),
        (format!("sudoku_rate('{PAPER}'), sudoku_rate('{empty}')"), "1.2,"),
        ("boggle_score('perslatgsineters', 'EN')".to_owned(), score),
        ("queens_count(8, ''), queens_count('8', 'a1'), queens_count(3, '')".to_owned(), "92,4,0"),
        (
            format!(
                "rockse_weight(1, '{BEST}'), rockse_weight('ex', '[[0,0],[3,3]]'), rockse_weight(1, '?')"
            ),
            "-7,,",
        ),
        (
            format!("check_answer('rockse', 1, '{BEST}'), check_answer('rockse', 'ex', '[]')"),
            "correct,wrong",
        ),
        (
            "sudoku_solve(NULL), queens_count(8, NULL), check_answer('rockse', NULL, ''), 1"
                .to_owned(),
            ",,,1",
        ),
    ] {
        assert_eq!(dir.sql(&format!("SELECT {call}")), [value], "{call}");
    }
    for (call, fault) in [
        ("sudoku_solve('123')", "sudoku_solve(`123`): found 3 cells"),
        ("sudoku_count('...3..4114..3...', 0)", "the limit: found `0`"),
        ("queens_count(4, 'e5')", "off the board"),
        ("boggle_score('abcd', 'xx')", "no lexicon `xx`"),
        ("rockse_weight(9, '[]')", "no rockse puzzle"),
        ("check_answer('chess', 1, '')", "not a kind"),
        ("'a' REGEXP '('", "regexp(`(`, `a`)"),
        ("median('x')", "median: found `x`"),
        ("percentile(1, 101)", "from 0 to 100"),
    ] {
        dir.pipe(format!("SELECT {call}"), "sql -").says(1, &[fault]);
    }
}

#[test]
fn a_function_sees_its_own_transaction() {
    let script = format!("UPDATE Cases SET penalite = 0; SELECT rockse_weight(1, '{BEST}') AS w");
    assert_eq!(Workdir::with_example().pipe(script, "sql --write - --format csv").ok(), "w\n0\n");
}

#[test]
fn statistics_and_patterns() {
    let dir = Workdir::with_example();
    let of = |calls: &str| {
        dir.sql(&format!(
            "WITH t (x) AS (VALUES (1), (NULL), (2), (10), ('3')) SELECT {calls} FROM t"
        ))
    };
    assert_eq!(
        of("median(x), percentile(x, 0), percentile(x, 75), percentile(x, 100)"),
        ["2.5,1.0,4.75,10.0"]
    );
    assert_eq!(
        of("round(stddev(x), 4), stddev(x) FILTER (WHERE x = 1), median(x) FILTER (WHERE 0)"),
        ["4.0825,,"]
    );
    assert_eq!(of("median(x) OVER (ROWS 1 PRECEDING)"), ["1.0", "1.0", "2.0", "6.0", "6.5"]);
    assert_eq!(of("coalesce(x REGEXP '^1\\d*$', 'null')"), ["1", "null", "0", "1", "0"]);
}

#[test]
fn a_timeout_or_ctrl_c_stops_a_solver() {
    let dir = Workdir::with_example();
    let endless = format!("sudoku_count('{}', 1e11)", ".".repeat(81));
    for call in [&endless, "queens_count(25, '')"] {
        dir.pipe(format!("SELECT {call}"), "sql - --timeout 0.2").says(1, &["time ran out"]);
    }
    let child = dir.spawn(&format!("remove rockse --where \"{endless} > 0\""));
    let other = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
    other.busy_timeout(std::time::Duration::ZERO).unwrap();
    crate::workdir::wait_until(|| other.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err());
    interrupt(&child);
    Run::of(child).says(130, &["interrupted"]);
    assert_eq!(dir.sql("SELECT count(*) FROM puzzle"), ["1"]);
}

#[test]
fn a_timeout_stops_slow_patterns_and_sqlites_own_functions() {
    let dir = Workdir::with_example();
    let rows =
        "FROM (WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c)";
    for sql in [
        "SELECT hex(zeroblob(2e7)) REGEXP '(0?){900}1'".to_owned(),
        format!("SELECT max(hex(zeroblob(450 + n % 2)) REGEXP '(0?){{9000}}1') {rows}"),
        format!("SELECT max(length(hex(randomblob(5e7 + n)))) {rows}"),
    ] {
        let start = std::time::Instant::now();
        dir.pipe(&sql, "sql - --timeout 0.2").says(1, &["time ran out"]);
        assert!(start.elapsed().as_secs() < 20, "{sql}");
    }
    assert_eq!(dir.sql("SELECT hex(zeroblob(5000)) || 'x' REGEXP '0x$'"), ["1"]);
}
