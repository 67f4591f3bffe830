//! Editing through the views, `rename`, `remove`, `table`, and what conditions see.

use crate::workdir::Workdir;

pub const PAPER: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
pub const SOLUTION: &str =
    "127463985349875261586291437765942318834716529912538746278654193453189672691327854";

/// Runs `test` with a way to edit: once through puzzledb, and in the stock shell under two settings.
fn in_each_client(test: impl Fn(&Workdir, &dyn Fn(&str))) {
    for pragmas in
        [None, Some(""), Some("PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;")]
    {
        let dir = Workdir::with_example();
        match pragmas {
            None => test(&dir, &|sql| drop(dir.pipe(sql, "sql --write -").ok())),
            Some(_) if dir.shell("puzzles.db", "SELECT 1").is_none() => {}
            Some(pragmas) => {
                test(&dir, &|sql| drop(dir.shell("puzzles.db", &format!("{pragmas} {sql}"))))
            }
        }
    }
}

#[test]
fn a_typed_puzzle_is_listed_solved_exported_and_edited() {
    in_each_client(|dir, edit| {
        let spaced = format!("{} {}", &PAPER[..9], &PAPER[9..]);
        edit(&format!(
            "INSERT INTO sudoku_grid (name, puzzle) VALUES ('s', '{spaced}');
             INSERT INTO boggle_board (name, board, lexicon) VALUES ('b', 'PERS/LATG/SINE/TERS', 'en');
             INSERT INTO queens_position (set_name, name, n) VALUES ('mine', 'q', 6), ('mine', 'r', 3);
             INSERT INTO halma_position (name, size, jumps, pawns) VALUES ('h', 4, 'short', '[(3, 3), (2, 3)]')"
        ));
        dir.ok("solve");
        let sets: Vec<_> = dir
            .rows("sets")
            .iter()
            .map(|row| row.split(',').take(5).collect::<Vec<_>>().join(" "))
            .collect();
        let expected = [
            "manual-sudoku sudoku 1 0 1",
            "manual-boggle boggle 1 0 1",
            "mine queens 2 0 1",
            "manual-halma halma 1 0 1",
        ];
        assert_eq!(sets[1..], expected);
        assert_eq!(
            dir.rows("export sudoku --columns name,clues,result_solution"),
            [format!("s,37,{SOLUTION}")]
        );
        assert_eq!(dir.sql("SELECT x, y FROM halma_pawn"), ["3,3", "2,3"]);

        // Only a change to the puzzle itself drops its result.
        edit("UPDATE queens_position SET name = upper(name), n = max(n, 4);
              UPDATE puzzle SET extra = json_set(coalesce(extra, '{}'), '$.tag', 'x', '$.week', 3), name = name || '!'
              WHERE name IN ('Q', 'ex');
              UPDATE queens_position SET set_name = 'other' WHERE n = 6");
        let queens = dir.rows("export queens --columns name,set_name,tag,week,status");
        assert_eq!(queens, ["R,mine,,,", "Q!,other,x,3,solved"]);
        assert_eq!(dir.rows("export queens --set other --columns tag"), ["x"]);
        assert_eq!(dir.rows("export rockse --columns name,tag,weight"), ["ex!,x,-7"]);
        assert_eq!(dir.sql("SELECT nom FROM Grille"), ["ex!"]);
        dir.ok("verify");

        edit(
            "DELETE FROM sudoku_grid; DELETE FROM boggle_board; DELETE FROM halma_position; DELETE FROM puzzle",
        );
        let left = "SELECT (SELECT count(*) FROM puzzle) + (SELECT count(*) FROM Cases)
            + (SELECT count(*) FROM boggle_found) + (SELECT count(*) FROM pragma_foreign_key_check) AS n";
        assert_eq!(dir.sql(left), ["0"]);
    });
}

#[test]
fn a_malformed_puzzle_breaks_nothing() {
    let dir = Workdir::new();
    let typed = "INSERT INTO sudoku_grid (set_name, puzzle) VALUES ('sudoku', '123'), ('sudoku', 1e80), ('sudoku', x'00ff');
        INSERT INTO boggle_board (set_name, board, lexicon) VALUES ('boggle', 'abc', 'en'), ('boggle', 'abcd', 'none'), ('boggle', 7, '');
        INSERT INTO queens_position (set_name, n, queens) VALUES ('queens', 'many', ''), ('queens', 4, 'z9'), ('queens', -1, '\"');
        INSERT INTO halma_position (set_name, size, jumps, pawns)
        VALUES ('halma', 4, 'short', 'two'), ('halma', 4, 'far', '[[1,1]]'), ('halma', 'x', 'long', '[\"a\", 1, [\"b\"]]')";
    dir.pipe(typed, "sql --write -").says(0, &["changed 12 rows"]);
    dir.ok("solve");
    for kind in ["sudoku", "boggle", "queens", "halma"] {
        let reasons =
            format!("SELECT count(detail) FROM {kind}_result WHERE status = 'unsupported'");
        assert_eq!(dir.sql(&reasons), ["3"], "{kind}");
        assert_eq!(dir.rows(&format!("export {kind}")).len(), 3);
        dir.ok(&format!("export {kind} --output all.parquet"));
        dir.ok(&format!("subset {kind} --into {kind}-2 --distinct"));
        for query in dir.rows("query --list").iter().filter(|row| row.starts_with(kind)) {
            let [name, parameters] = [0, 1].map(|at| query.split(',').nth(at).unwrap());
            for id in ["1", "2", "3"] {
                let argument = |name| match name {
                    "a=" | "b=" | "set=" => format!(" {name}{kind}"),
                    "technique=" => format!(" {name}x-wing"),
                    _ => format!(" {name}{id}"),
                };
                let given: String = parameters
                    .split_whitespace()
                    .filter(|it| !it.starts_with('['))
                    .map(argument)
                    .collect();
                dir.ok(&format!("query {name}{given}"));
            }
        }
    }
    dir.views().iter().for_each(|view| drop(dir.sql(&format!("SELECT * FROM {view}"))));
    ["verify --deep", "report", "sudoku rate"].iter().for_each(|command| drop(dir.ok(command)));
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    let dir = Workdir::with_example();
    dir.pipe("4", "import queens -").ok();
    for (sql, fault) in [
        ("INSERT INTO sudoku_grid (set_name, puzzle) VALUES ('ex', '1')", "another kind"),
        (
            "INSERT INTO sudoku_grid (set_name, puzzle) VALUES ('manual', '1')",
            "kept for another kind",
        ),
        ("INSERT OR IGNORE INTO sudoku_grid (name) VALUES ('x')", "puzzle cannot be NULL"),
        ("REPLACE INTO queens_position (id, n) VALUES (1, 5)", "given its id"),
        ("UPDATE queens_position SET id = 9", "never changes"),
        ("UPDATE queens_position SET set_name = 'ex'", "another kind"),
        ("UPDATE puzzle SET position = 2", "only name and extra"),
        ("UPDATE puzzle SET extra = 'tag'", "JSON object"),
        ("UPDATE puzzle SET extra = '[1]'", "JSON object"),
    ] {
        dir.pipe(sql, "sql --write -").says(1, &[fault]);
    }
    assert_eq!(dir.sql("SELECT set_name, id FROM puzzle"), ["ex,1", "stdin,1"]);
    assert_eq!(dir.rows("sets").len(), 2);
}

#[test]
fn conditions_see_clues_results_and_ratings() {
    let dir = Workdir::new();
    dir.write(
        "a.csv",
        format!("puzzle,rating\n{PAPER},low\n{},high\n...3..4114..3...,tiny\n", ".".repeat(81)),
    );
    dir.ok("import sudoku a.csv");
    dir.run("solve sudoku --where 'clues > 0'").says(0, &["2 solved"]);
    dir.ok("sudoku rate");
    assert_eq!(
        dir.rows("export sudoku --where \"level = 'easy' AND rating < 2\" --columns id,box_side"),
        ["1,3"]
    );
    let both =
        dir.run("export sudoku --where 'id = 1' --columns 'rating,result_rating AS se,solution'");
    assert_eq!(
        both.says(0, &["`result_rating` is puzzledb's", "`result_solution AS solution`"]).stdout,
        "rating,se,solution\nlow,1.2,\n"
    );
    dir.run("export sudoku --columns puzzle,nosuch").says(1, &["`nosuch`", "clues"]);

    dir.run("remove sudoku").says(2, &["--set, --id or --where"]);
    dir.run("remove queens --set a").says(1, &["holds sudoku"]);
    dir.run("remove sudoku --where 'sudoku_count(puzzle, 2) > 1'").says(0, &["removed 1 puzzle"]);
    dir.run("remove sudoku --where 'rating IS NOT NULL'").says(0, &["removed 1 puzzle"]);
    dir.run("remove sudoku --id 1").says(1, &["no sudoku puzzle"]);
    assert_eq!(
        dir.sql(
            "SELECT id FROM sudoku_outcome UNION ALL SELECT id FROM sudoku_difficulty WHERE rating"
        ),
        ["3"]
    );
    dir.run("import sudoku a.csv").says(1, &["different content"]);

    dir.ok("rename --set a b");
    dir.run("rename --set b manual").says(1, &["kept for"]);
    dir.pipe("4", "import queens -").ok();
    dir.run("rename --set stdin b").says(1, &["already"]);
    dir.ok("remove --set b --id 3");
    assert_eq!(dir.sql("SELECT set_name FROM puzzle"), ["stdin"]);
}

#[test]
fn a_file_becomes_a_table_with_its_text_intact() {
    let dir = Workdir::new();
    dir.write(
        "t.csv",
        format!(
            "code;Score;score;p;;result_x\n007;1,5;2;{SOLUTION};x;null\n12;NA;;{PAPER};NA;no\n"
        ),
    );
    let run = dir
        .run("table import 'my \"t\"' t.csv")
        .says(0, &["2 rows: code TEXT, Score REAL, score_3 INTEGER, p TEXT"]);
    assert!(!run.stderr.contains("ignored"), "{run:?}");
    let rows = dir.sql("SELECT quote(code), quote(Score), quote(score_3), quote(column_5), result_x, sudoku_solve(p) FROM \"my \"\"t\"\"\"");
    assert_eq!(
        rows,
        [format!("'007',1.5,2,'x',null,{SOLUTION}"), format!("'12',NULL,NULL,NULL,no,{SOLUTION}")]
    );
    dir.run("table import 'my \"t\"' t.csv").says(0, &["already has"]);

    dir.pipe("{\"a\":1}\n{\"b\":\"x\",\"a\":2}\n", "table import j -").ok();
    assert_eq!(dir.sql("SELECT * FROM j"), ["1,", "2,x"]);
    dir.pipe(format!("{PAPER}\n{SOLUTION}\n"), "table import j -").says(1, &["--replace"]);
    dir.pipe(format!("{PAPER}\n{SOLUTION}\n"), "table import j - --replace")
        .says(0, &["2 rows: column_1 TEXT"]);
    dir.pipe("cat\ndog\n", "table import words - --no-header").says(0, &["2 rows"]);
    dir.pipe("a,b\n1,2\n1,2,3\n", "table import bad -").says(1, &["line 3"]);
    for ours in ["Cases", "sudoku_grid", "ATTEMPT"] {
        dir.run(&format!("table import {ours} t.csv --replace")).says(1, &["puzzledb's own"]);
        dir.run(&format!("table remove {ours}")).says(1, &["puzzledb's own"]);
    }
    dir.ok("table remove 'my \"t\"'");
    assert_eq!(dir.rows("table list"), ["j,2,column_1 TEXT", "words,2,column_1 TEXT"]);
}
