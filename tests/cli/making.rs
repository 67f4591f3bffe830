//! `subset`, `split` and `augment`.

use crate::workdir::Workdir;

const KINDS: [&str; 6] = ["rockse", "sudoku", "boggle", "queens", "halma", "variant"];

fn count(dir: &Workdir, set: &str) -> usize {
    dir.sql(&format!("SELECT count(*) FROM puzzle WHERE set_name = '{set}'"))[0].parse().unwrap()
}

/// Twelve solved puzzles of a kind, in the set `a`, no two alike.
fn twelve(kind: &str) -> Workdir {
    let dir = Workdir::new();
    let flags = match kind {
        "rockse" => "--size 4x5 --bonus-cells 2",
        "queens" => "--n 9 --placed 3 --method all",
        "halma" => "--size 5 --pawns 4",
        _ => "",
    };
    dir.ok(&format!("generate {kind} --count 12 --seed 3 --set a --solve {flags}"));
    dir.ok(
        "sql --write \"UPDATE puzzle SET name = 'p' || id, extra = json_object('tag', id % 2)\"",
    );
    dir
}

/// An export without the columns that say where a puzzle is.
fn content(dir: &Workdir, kind: &str, set: &str) -> serde_json::Value {
    let mut rows: serde_json::Value =
        dir.ok(&format!("export {kind} --set {set} --format json")).parse().unwrap();
    for row in rows.as_array_mut().unwrap() {
        row.as_object_mut()
            .unwrap()
            .retain(|key, _| !["result_id", "result_set_name"].contains(&&**key));
    }
    rows
}

#[test]
fn a_subset_keeps_all_that_is_known_and_records_its_origin() {
    for kind in KINDS {
        let dir = twelve(kind);
        dir.run(&format!("subset {kind} --into b")).says(0, &["added 12 puzzles"]);
        assert_eq!(content(&dir, kind, "b"), content(&dir, kind, "a"), "{kind}");
        assert_eq!(
            dir.sql("SELECT DISTINCT kind, id - origin_id FROM puzzle_origin"),
            [format!("{kind},12")]
        );
        dir.run("verify").says(0, &["24 results: 0 faults"]);
        dir.run(&format!("subset {kind} --into b")).says(0, &["nothing added"]);

        let odd = format!("subset {kind} --set a --into b --where \"extra ->> 'tag' = 1\"");
        dir.run(&odd).says(1, &["different content", "--replace"]);
        dir.run(&format!("{odd} --replace")).says(0, &["kept 6", "removed 6"]);
        dir.run(&format!("subset {kind} --set a --into a --replace")).says(1, &["from itself"]);
        dir.run(&format!("subset {kind} --into c --where 0")).says(1, &["`c` is not made"]);
        assert_eq!((count(&dir, "a"), dir.rows("sets").len()), (12, 2));
    }
}

#[test]
fn disguised_copies_carry_their_answers_and_are_seen_through() {
    for (kind, copies) in KINDS.into_iter().zip([1, 3, 3, 3, 1]) {
        let dir = twelve(kind);
        dir.ok("augment a --into b --copies 3");
        assert_eq!(count(&dir, "b"), 12 * copies, "{kind}");
        let results = 12 + 12 * copies;
        dir.run("verify --deep --timeout 60")
            .says(0, &[&format!("{results} results: 0 faults"), "0 beyond"]);
        let names = "SELECT count(*) FROM puzzle_origin JOIN puzzle USING (id) WHERE name = 'p' || origin_id";
        assert_eq!(dir.sql(names), [(12 * copies).to_string()]);
        assert_eq!(dir.rows(&format!("query {kind}-leaks a=a b=b")).len(), 12 * copies);

        // A fresh import has no stored forms, and nothing that says where it came from.
        dir.ok(&format!("export {kind} --set b --output fresh.csv"));
        dir.ok(&format!("import {kind} fresh.csv"));
        dir.run(&format!("subset {kind} --into c --distinct")).says(0, &["added 12 puzzles"]);
        assert_eq!(content(&dir, kind, "c"), content(&dir, kind, "a"));
        dir.ok(&format!("subset {kind} --into five --set a --sample 5"));
        dir.ok(&format!("subset {kind} --into rest --set fresh --exclude five"));
        // One more queens position shares its solution with those five.
        assert_eq!(count(&dir, "rest"), if kind == "queens" { 6 } else { 7 } * copies);
        dir.run(&format!("subset {kind} --into five --set fresh --distinct --append"))
            .says(0, &["added 7"]);

        dir.ok(&format!("subset {kind} --into all --set a --set fresh"));
        dir.ok("split all --into x=0.75,y=0.25");
        assert_eq!(count(&dir, "y"), 3 + 3 * copies);
        assert!(dir.rows(&format!("query {kind}-leaks a=x b=y")).is_empty());
    }
}

#[test]
fn a_grid_with_no_bonus_can_be_played_backwards() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 6 --size 3x4 --bonus-cells 0 --seed 1 --set a --solve");
    dir.ok("solve --method greedy");
    dir.run("augment a --into b --copies 5").says(0, &["added 18", "fewer disguises than 5"]);
    dir.run("verify --deep").says(0, &["0 faults"]);
    assert_eq!(
        dir.sql("SELECT DISTINCT method FROM rockse_result WHERE set_name = 'b'"),
        ["exact"]
    );
}

#[test]
fn sudokus_with_one_solution_grid_stay_together() {
    let dir = Workdir::new();
    // 28 puzzles of `same` have a solution grid of `a` under other clues. Then they are disguised.
    dir.ok("generate sudoku --count 40 --seed 1 --set a --grade easy --solve");
    let others = dir.sql("SELECT '.' || substr(solution, 2) FROM sudoku_result WHERE id <= 28");
    dir.pipe(others.join("\n"), "import sudoku - --set same").ok();
    dir.ok("generate sudoku --count 12 --seed 1 --set same --append --grade hard --solve");
    dir.ok("augment same --into b --copies 1");
    let shared = dir.sql(
        "SELECT 'solution', a.id, b.id + 40 FROM sudoku_result AS a JOIN sudoku_result AS b USING (solution)
         WHERE a.set_name = 'a' AND b.set_name = 'same' ORDER BY b.id",
    );
    assert_eq!(shared.len(), 28);
    assert_eq!(dir.rows("query sudoku-leaks a=a b=b"), shared);
    assert_eq!(dir.rows("query sudoku-leaks a=same b=b")[0], "puzzle,41,81");
    dir.run("subset sudoku --into all --set a --set b --distinct").says(0, &["added 80"]);
    dir.ok("split all --into train=80,test=20");
    assert_eq!(count(&dir, "test"), 16);
    assert!(dir.rows("query sudoku-leaks a=train b=test").is_empty());
}

#[test]
fn strata_keep_their_shares_and_ratings_are_kept() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 200 --seed 5 --set a --minimal");
    dir.run("split a --into p=0.5,q=0.5 --stratify rating").says(0, &["NULL for 200 of the 200"]);
    dir.ok("sudoku rate --set a --steps");
    let split = "split a --into train=0.7,dev=0.1,test=0.2 --stratify level";
    dir.ok(split);
    let off = "SELECT max(abs(part - 0.2 * whole)) < 2, count(*) > 2 FROM (
        SELECT sum(set_name = 'test') AS part, sum(set_name = 'a') AS whole FROM sudoku_rating GROUP BY level)";
    assert_eq!(dir.sql(off), ["1,1"]);
    assert_eq!(["train", "dev", "test"].map(|set| count(&dir, set)), [140, 20, 40]);
    assert_eq!(dir.sql("SELECT count(DISTINCT id) FROM sudoku_step"), ["400"]);

    let members = || {
        dir.sql(
            "SELECT origin_id FROM puzzle_origin JOIN puzzle USING (id) WHERE set_name = 'test'",
        )
    };
    let first = members();
    dir.run(split).says(0, &["`test` already holds"]);
    dir.run(&format!("{split} --seed 1")).says(1, &["--replace"]);
    dir.ok(&format!("{split} --seed 1 --replace"));
    assert_ne!(members(), first);

    dir.ok("augment dev --into more --copies 2");
    let same = "SELECT count(*) FROM puzzle_origin AS o, sudoku_rating AS new, sudoku_rating AS old
        WHERE new.id = o.id AND old.id = o.origin_id AND new.set_name = 'more' AND new.rating = old.rating";
    assert_eq!(dir.sql(same), ["40"]);
}

#[test]
fn a_disguised_copy_has_its_own_rating() {
    let puzzle =
        ".6..3....54.27...3..2......2...5.9...9.6.....6319..8.......4.2....5...8.....61..7";
    let dir = Workdir::new();
    dir.pipe(puzzle, "import sudoku - --set a").ok();
    dir.ok("sudoku rate");
    dir.ok("augment a --into b --copies 12");
    let ratings = "SELECT count(DISTINCT rating) > 1, sum(rating = sudoku_rate(g.puzzle))
        FROM sudoku_rating AS r JOIN sudoku_grid AS g USING (id) WHERE g.set_name = 'b'";
    assert_eq!(dir.sql(ratings), ["1,12"]);
}

#[test]
fn a_split_that_cannot_be_made_says_why_and_makes_nothing() {
    let dir = Workdir::new();
    dir.pipe("n,queens\n5,a1\n5,e5\n5,a5\n", "import queens - --set a").ok();
    dir.run("split a --into x=0.5,y=0.5").says(1, &["would be empty", "3 of the 3"]);
    dir.run("split a --into x=0.8,y=0.1").says(2, &["add up to 0.9"]);
    dir.run("split a --into x=0.5,x=0.5").says(2, &["twice"]);
    dir.run("split a --into x,y").says(2, &["train=0.9"]);
    dir.run("split a --into x=0.5,y=0.5 --stratify nosuch").says(1, &["--stratify", "nosuch"]);
    dir.pipe("6\n7\n", "import queens - --set a --append").ok();
    dir.run("split a --into x=0.6,manual=0.4").says(1, &["kept for Rockse"]);
    assert_eq!(dir.rows("sets").len(), 1);
}

#[test]
fn a_set_of_many_chunks_is_copied_whole_and_in_order() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 5000 --seed 1 --set all --solve");
    dir.ok("subset sudoku --where 'id % 7 > 0' --into most");
    let same = "SELECT count(*), min(p.position), max(p.position), sum(p.id - p.position = 5000)
        FROM puzzle AS p JOIN puzzle_origin AS o USING (kind, id)
        JOIN sudoku_result AS new ON new.id = p.id JOIN sudoku_result AS old ON old.id = o.origin_id
        WHERE (new.puzzle, new.solution, new.seconds) = (old.puzzle, old.solution, old.seconds)";
    assert_eq!(dir.sql(same), ["4286,1,4286,4286"]);
}

#[test]
fn a_large_copy_keeps_every_byte_of_a_column_of_your_own() {
    let dir = Workdir::new();
    let rows = (0..7000).map(|n| format!("{},a{}\n", 201 + n / 200, 1 + n % 200));
    dir.write("s.csv", format!("n,queens\n{}", String::from_iter(rows))).ok("import queens s.csv");
    dir.ok("sql --write 'ALTER TABLE queens_puzzle ADD COLUMN note'");
    let values = ["1.0", "'é'", "CAST(x'e974e9' AS TEXT)", "randomblob(5000000)"];
    for (at, value) in values.iter().enumerate() {
        dir.ok(&format!("sql --write \"UPDATE queens_puzzle SET note = {value} WHERE id = 3000\""));
        dir.ok(&format!("subset queens --set s --into t{at}"));
        let same = format!(
            "SELECT count(*) FROM queens_puzzle AS old JOIN queens_puzzle AS new ON new.id = old.id + {}
             WHERE (new.made_from_id, new.n, new.queens, new.note, typeof(new.note))
                IS (old.id, old.n, old.queens, old.note, typeof(old.note))",
            7000 * (at + 1)
        );
        assert_eq!(dir.sql(&same), ["7000"], "{value}");
    }
}

#[test]
fn a_wrong_imported_solution_ties_no_puzzles_together() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 2 --set a --solve");
    let solutions = dir.sql("SELECT solution FROM sudoku_result ORDER BY id");
    let wrong = format!("puzzle,solution\n.{},{}", &solutions[0][1..], solutions[1]);
    dir.pipe(wrong, "import sudoku - --set b").ok();
    for _ in ["unsolved", "solved"] {
        assert_eq!(dir.rows("query sudoku-leaks a=a b=b"), ["solution,1,3"]);
        dir.run("solve");
    }
}
