//! `shell`, with piped input.

use crate::workdir::Workdir;

#[test]
fn statements_span_lines_and_commands_do_their_jobs() {
    let dir = Workdir::with_example();
    let script = "-- A comment.\n.format csv\nSELECT 'a;\n.b' AS x,\n  2 AS y; SELECT 3 AS z;\nSELECT nosuch;\n\
        .query rockse-bonuses-used id0=ex\n.nosuch\nDELETE FROM Saut;\n.show rockse ex\n.views\nSELECT 'last' AS w";
    let run = dir
        .pipe(script, "shell")
        .says(1, &["line 6", "nosuch", ".help", "`shell --write`", "3 statements failed"]);
    assert!(
        run.stdout.starts_with("x,y\n\"a;\n.b\",2\nz\n3\n") && run.stdout.ends_with("w\nlast\n"),
        "{run:?}"
    );
    for part in
        ["\n4,1,2,1,0,2\n", &dir.ok("show rockse 1"), "\nCases(id_grille, i, j, penalite)\n"]
    {
        assert!(run.stdout.contains(part), "{part} in {run:?}");
    }
    assert!(!run.stdout.contains("sudoku_outcome"));
    dir.pipe(".timeout 0.1\nSELECT queens_count(25, '');\nSELECT queens_count(8, '');", "shell")
        .says(1, &["time ran out", "1 statement failed"]);
    assert_eq!(dir.pipe(".quit\nSELECT 1;", "shell").ok(), "");
}

#[test]
fn a_transaction_lasts_across_statements_and_a_fault_stops_the_edits() {
    let dir = Workdir::with_example();
    let insert = |n: u32| format!("INSERT INTO queens_position (n) VALUES ({n});\n");
    let script = format!(
        "CREATE TEMP TABLE t AS SELECT 1;\n{}BEGIN;\n{}ROLLBACK;\nSELECT * FROM t;\n",
        insert(4),
        insert(5)
    );
    dir.pipe(script, "shell --write").says(0, &["changed 1 row"]);
    dir.pipe(format!("BEGIN;\n{}", insert(6)), "shell --write").says(1, &["never committed"]);
    dir.pipe(format!("BEGIN;\n{}SELECT nosuch;\nCOMMIT;\n", insert(7)), "shell --write")
        .says(1, &["the rest was not run"]);
    assert_eq!(dir.sql("SELECT n FROM queens_position"), ["4"]);
}
