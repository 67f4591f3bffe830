//! `verify --deep`, and results that contradict each other.

use std::io::{BufRead, BufReader};

use crate::workdir::{EXAMPLE, Run, Workdir, interrupt};

/// Every proof that is meant to end takes a tiny part of this.
const DEEP: &str = "verify --deep --timeout 600";

const EASY: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
const MEDIUM: &str =
    ".385.1..6..63...7..7....5..6.....8...8..3..2...1.....7..9....3..1...89..8..9.324.";
const HARD: &str =
    "..3..72...7.....95.4..5.7.3.87..2..1.........9..3..46.8.6.9..5.73.....2...46..8..";
const TWO_SOLUTIONS: &str =
    "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583";

/// Its shortest game has 5 moves, and algorithm C's has 7.
const HALMA: &str = "size,jumps,pawns\n4,short,\"(1,1) (2,1) (0,0) (3,1) (2,3)\"\n";

/// A database of one file's puzzles, solved once with each of `runs`.
fn solved(kind: &str, file: &str, runs: &[&str]) -> Workdir {
    let dir = Workdir::new();
    dir.pipe(file, &format!("import {kind} -")).ok();
    runs.iter().for_each(|run| drop(dir.ok(&format!("solve {run}"))));
    dir
}

fn boggle(runs: &[&str]) -> Workdir {
    let dir = Workdir::new();
    dir.write("words.txt", "ate\neast\neat\nsea\ntea\nteas\ntease\nzoo\n");
    dir.ok("boggle lexicon import tiny words.txt");
    dir.pipe("te/as\n", "import boggle - --lexicon tiny").ok();
    runs.iter().for_each(|run| drop(dir.ok(&format!("solve {run}"))));
    dir
}

fn tamper(dir: &Workdir, sql: &str) {
    dir.pipe(sql, "sql --write -").ok();
}

/// The results are sound, and after `sql` only a deep check finds the fault.
#[track_caller]
fn only_deep_finds(dir: Workdir, sql: &str, fault: &str) {
    dir.run(DEEP).says(0, &["0 faults", "0 beyond"]);
    tamper(&dir, sql);
    dir.run("verify").says(0, &["0 faults"]);
    let run = dir.run(DEEP).says(1, &["1 fault", "0 beyond"]);
    assert!(run.stdout.contains(fault), "{run:#?}");
}

/// After `sql` each result is sound on its own, and a plain check finds that they disagree.
#[track_caller]
fn plain_finds(dir: Workdir, sql: &str, fault: &str) {
    dir.ok("verify");
    tamper(&dir, sql);
    let run = dir.run("verify").says(1, &[]);
    assert!(run.stdout.contains(fault), "{run:#?}");
}

/// A condition on an outcome table.
fn by(method: &str) -> String {
    format!("method_id IN (SELECT id FROM method WHERE name = '{method}')")
}

const NO_SUDOKU: &str = "status = 'unsolvable', solution = NULL, solution_count = 0, grade = NULL";

#[test]
fn false_sudoku_claims_are_refuted() {
    let set = |change: &str| format!("UPDATE sudoku_outcome SET {change}");
    only_deep_finds(
        solved("sudoku", TWO_SOLUTIONS, &[""]),
        &set(
            "solution_count = 1, count_is_exact = 1, grade = 'hard'; DELETE FROM sudoku_other_solution",
        ),
        "it claims that the puzzle has exactly 1 solution, but the puzzle has at least 2 solutions",
    );
    // The 4x4 grids with one row given are 12.
    only_deep_finds(
        solved("sudoku", "1234............", &["--max-solutions 5"]),
        &set("count_is_exact = 1"),
        "exactly 5 solutions, but the puzzle has at least 6",
    );
    only_deep_finds(
        solved("sudoku", "1234............", &["--max-solutions 5"]),
        &set("solution_count = 13"),
        "at least 13 solutions, but the puzzle has exactly 12",
    );
    only_deep_finds(
        solved("sudoku", HARD, &[""]),
        &set(NO_SUDOKU),
        "has no solution, but the puzzle has at least 1 solution",
    );
    for (puzzle, grade, forged) in
        [(EASY, "easy", "medium"), (MEDIUM, "medium", "hard"), (HARD, "hard", "easy")]
    {
        only_deep_finds(
            solved("sudoku", puzzle, &[""]),
            &set(&format!("grade = '{forged}'")),
            &format!("the grade is {forged}, but the grade is {grade}"),
        );
    }
}

const DROP_TEAS: &str = "UPDATE boggle_found SET words = json_remove(words, '$.teas');
    UPDATE boggle_outcome SET word_count = 5, score = 5 WHERE method_id IN (SELECT method_id FROM boggle_found)";

#[test]
fn a_missing_boggle_word_is_named() {
    only_deep_finds(
        boggle(&[""]),
        DROP_TEAS,
        "exactly 5 words in `tiny`, but the board has exactly 6 words in `tiny`; the list lacks `teas`",
    );
}

#[test]
fn boggle_totals_are_confirmed_and_a_plain_check_already_recounts_them() {
    let dir = boggle(&["--method score"]);
    dir.run(DEEP).says(0, &["2 claims confirmed"]);
    tamper(&dir, "UPDATE boggle_outcome SET score = 5");
    for command in ["verify", DEEP] {
        assert!(
            dir.run(command).says(1, &["1 fault"]).stdout.contains("expected 6 words, 6 points")
        );
    }
}

const NO_PATH: &str = "status = 'unsolvable', path = NULL, weight = NULL, lower_bound = NULL";
const GREEDY: &str = "--method greedy --horizon 2";

#[test]
fn false_rockse_claims_are_refuted() {
    let set = |change: &str| format!("UPDATE rockse_outcome SET {change}");
    for (change, claim) in [
        ("status = 'solved', lower_bound = weight", "the lightest path weighs exactly -5"),
        ("lower_bound = -6", "the lightest path weighs at least -6"),
        (NO_PATH, "no path reaches the goal"),
    ] {
        let fault = format!("it claims that {claim}, but the lightest path weighs exactly -7");
        only_deep_finds(solved("rockse", EXAMPLE, &[GREEDY]), &set(change), &fault);
    }
    // The lightest path goes back for a bonus, and pays again for the cells that it repeats.
    let detour = r#"grid,jumps,bonus
"[[1,9,1,None],[1,None,None,1]]","[(1,0),(-1,0),(0,1),(1,1)]","{(1,0):[(0,2)]}"
"#;
    only_deep_finds(
        solved("rockse", detour, &[""]),
        &set("path = '[[0,0],[0,1],[0,2],[1,3]]', weight = 12, lower_bound = 12"),
        "exactly 12, but the lightest path weighs exactly 5",
    );
    // Round a cycle of negative weight, no path is the lightest.
    only_deep_finds(
        solved("rockse", "grid,jumps\n\"[[1,-9],[1,1]]\",\"[(0,1),(1,0),(0,-1)]\"\n", &[""]),
        &set("status = 'solved', path = '[[0,0],[0,1],[1,1]]', weight = -7, lower_bound = -7"),
        "exactly -7, but the lightest path weighs at most",
    );
}

const NO_QUEENS: &str = "status = 'unsolvable', solution = NULL, solution_count = 0";

#[test]
fn false_queens_claims_are_refuted() {
    // A plain check counts again up to 10 free ranks.
    for (position, change, fault) in [
        ("11,", "solution_count = 2681", "2681 solutions, but the position has exactly 2680"),
        ("11,", "solution_count = 2679", "2679 solutions, but the position has exactly 2680"),
        ("11,", "fundamental_count = 342", "but the position has exactly 341 fundamental"),
        ("13,a1", "solution_count = 5000", "5000 solutions, but the position has exactly"),
        ("13,a1", NO_QUEENS, "has no solution, but the position has at least 1 solution"),
    ] {
        let dir = solved("queens", &format!("n,queens\n{position}\n"), &["--method count"]);
        only_deep_finds(dir, &format!("UPDATE queens_outcome SET {change}"), fault);
    }
}

#[test]
fn false_halma_claims_are_refuted() {
    for (change, claim) in [
        ("status = 'solved', lower_bound = moves", "exactly 7 moves"),
        ("lower_bound = 6", "at least 6 moves"),
    ] {
        only_deep_finds(
            solved("halma", HALMA, &["--method c"]),
            &format!("UPDATE halma_outcome SET {change}"),
            &format!("the shortest game has {claim}, but the shortest game has exactly 5 moves"),
        );
    }
}

#[test]
fn results_that_contradict_each_other_fail_a_plain_check() {
    for (change, claim) in [
        ("status = 'solved', lower_bound = weight", "the lightest path weighs exactly -5"),
        ("lower_bound = -6", "the lightest path weighs at least -6"),
        (NO_PATH, "no path reaches the goal"),
    ] {
        plain_finds(
            solved("rockse", EXAMPLE, &["", GREEDY]),
            &format!("UPDATE rockse_outcome SET {change} WHERE {}", by("greedy")),
            &format!("weighs exactly -7, and `greedy horizon=2` that {claim}"),
        );
    }
    plain_finds(
        solved("rockse", EXAMPLE, &[GREEDY, "--method greedy --horizon 3"]),
        "UPDATE rockse_outcome SET status = 'solved', lower_bound = -5 WHERE weight = -5",
        "exactly -5, and `greedy horizon=3` that the lightest path weighs at most -7",
    );
    for change in ["status = 'solved', lower_bound = moves", "lower_bound = 6"] {
        plain_finds(
            solved("halma", HALMA, &["", "--method c"]),
            &format!("UPDATE halma_outcome SET {change} WHERE {}", by("c")),
            "`best` says that the shortest game has exactly 5 moves, and `c` that",
        );
    }
    for (change, fault) in [
        ("grade = 'hard'", "the grade is medium, and `dfs` that the grade is hard"),
        (NO_SUDOKU, "exactly 1 solution, and `dfs` that the puzzle has no solution"),
    ] {
        let sql = format!("UPDATE sudoku_outcome SET {change} WHERE {}", by("dfs"));
        plain_finds(solved("sudoku", MEDIUM, &["", "--method dfs"]), &sql, fault);
    }
    plain_finds(
        solved("sudoku", "1234............", &["--max-solutions 5", "--max-solutions 50"]),
        "UPDATE sudoku_outcome SET count_is_exact = 1",
        "exactly 5 solutions, and `exact max_solutions=50` that the puzzle has exactly 12",
    );
    for (change, fault) in [
        ("solution_count = 2681", "2681 solutions, and `all` that the position has exactly 2680"),
        ("fundamental_count = 342", "and `all` that the position has exactly 341 fundamental"),
    ] {
        let sql = format!("UPDATE queens_outcome SET {change} WHERE {}", by("count"));
        plain_finds(solved("queens", "11\n", &["--method count", "--method all"]), &sql, fault);
    }
    plain_finds(
        boggle(&["", "--method score"]),
        DROP_TEAS,
        "5 words in `tiny`, and `score` that the board has exactly 6 words",
    );
}

#[test]
fn totals_under_different_lexicons_do_not_contradict_each_other() {
    let dir = boggle(&["", "--lexicon en", "--lexicon fr --method score"]);
    dir.run(DEEP).says(0, &["checked 3 results: 0 faults; 6 claims confirmed, 0 beyond"]);
}

/// The provers and the solvers check each other.
#[test]
fn what_the_solvers_claim_about_random_puzzles_is_confirmed() {
    for (kind, recipe, method, claims) in [
        ("sudoku", "--count 300", "exact", 600),
        ("sudoku", "--count 30 --order 2", "bfs", 60),
        ("sudoku", "--count 2 --order 4 --grade medium", "exact", 4),
        ("boggle", "--count 30 --dice en5", "exact", 60),
        ("queens", "--count 60 --n 15 --placed 4 --random", "count", 60),
        ("halma", "--count 30 --size 4 --pawns 5", "optimal", 30),
        ("halma", "--count 20 --size 5 --pawns 4 --jumps long", "optimal", 20),
        ("rockse", "--count 60 --size 12 --bonus-cells 12 --holes 0.4", "exact", 60),
        (
            "rockse",
            "--count 4 --size 7 --bonus-cells 49 --reach 12 --jumps [(0,1),(1,0)]",
            "exact",
            4,
        ),
        ("rockse", "--count 30 --size 9 --jumps [(0,-1),(1,2)] --bonus-cells 3", "exact", 18),
    ] {
        let dir = Workdir::new();
        dir.ok(&format!("generate {kind} --seed 1 {recipe}"));
        dir.ok(&format!("solve --method {method}"));
        let claims = claims + dir.sql("SELECT id FROM rockse_result WHERE optimal_paths").len();
        dir.run(DEEP).says(0, &[&format!("0 faults; {claims} claims confirmed, 0 beyond")]);
    }
}

#[test]
fn proofs_that_there_is_no_answer_are_confirmed() {
    let sudokus = format!("11{}\n{}912345678.\n", ".".repeat(79), ".".repeat(71));
    let walled = "grid,jumps\n\"[[1,None],[None,1]]\",\"[(0,1),(1,0)]\"\n";
    let queens = "n,queens\n8,a1 h8\n8,a1 c2 e3 b4 d5\n";
    for (kind, file, claims) in
        [("sudoku", &*sudokus, 2), ("rockse", walled, 1), ("queens", queens, 2)]
    {
        let dir = solved(kind, file, &[""]);
        assert_eq!(dir.sql(&format!("SELECT DISTINCT status FROM {kind}_result")), ["unsolvable"]);
        dir.run(DEEP).says(0, &[&format!("0 faults; {claims} claim"), "0 beyond"]);
    }
}

/// A true count of 27 queens that no machine could confirm, between two small boards.
fn with_an_endless_proof() -> Workdir {
    let dir = solved("queens", "3\n27\n2\n", &[""]);
    tamper(&dir, "UPDATE queens_outcome SET solution_count = 234907967154122528 WHERE id = 2");
    dir
}

#[test]
fn a_claim_beyond_the_budget_is_neither_confirmed_nor_a_fault() {
    with_an_endless_proof().run("verify --deep --timeout 0.2").says(
        0,
        &[
            "queens 2, first: not confirmed",
            "time ran out",
            "0 faults; 4 claims confirmed, 1 beyond",
        ],
    );
    let dir = solved("halma", "size,jumps,u0,count\n15,short,1,20\n", &["--method beam --width 1"]);
    dir.run(&format!("{DEEP} --memory 1"))
        .says(0, &["memory ran out", "0 faults; 0 claims confirmed, 1 beyond"]);
    dir.run("verify --timeout 1").says(2, &["--deep"]);
}

#[test]
fn ctrl_c_stops_a_proof_and_keeps_the_faults_found() {
    let dir = with_an_endless_proof();
    dir.ok("generate rockse --count 1 --size 300 --seed 1 --solve");
    tamper(&dir, "UPDATE rockse_outcome SET is_best = 0");
    // The grid's proof needs more memory than this, and the note on it shows that the job has begun.
    let mut child = dir.spawn(&format!("{DEEP} --memory 1"));
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("memory ran out"));
    interrupt(&child);
    let run = Run::of(child);
    assert!(run.status == Some(130) && run.stdout.contains("is_best"), "{run:#?}");
}

#[test]
fn fundamental_solutions_and_lists_of_words_are_checked() {
    for (change, fault) in [
        ("copies = 4 WHERE copies = 8", "has 4 as its copies, but stands for 8 solutions"),
        ("copies = NULL WHERE copies = 2", "do not fit the counts"),
        ("copies = 8 WHERE copies IS NULL", "stands for 0 solutions"),
    ] {
        let dir = solved("queens", "5", &["--method all"]);
        plain_finds(dir, &format!("UPDATE queens_listed SET {change}"), fault);
    }
    let placed = solved("queens", "5,a1", &["--method all"]);
    plain_finds(placed, "UPDATE queens_listed SET copies = 8 WHERE number = 1", "do not fit");
    plain_finds(boggle(&[""]), "UPDATE boggle_found SET lexicon = 'fr'", "another lexicon, `fr`");
}

#[test]
fn forms_ratings_and_steps_are_worked_out_again() {
    for (change, fault) in [
        ("UPDATE sudoku_canonical SET form = replace(form, '1', '.')", "as its form"),
        ("UPDATE sudoku_difficulty SET rating = 9.9", "`9.9` as its rating, expected `1.2`"),
        ("UPDATE sudoku_difficulty SET techniques = 0", "as its techniques"),
        ("UPDATE sudoku_deduction SET placements = 'r1c1=1' WHERE step = 2", "as its placements"),
        ("DELETE FROM sudoku_deduction WHERE step > 3", "found 3 stored steps"),
    ] {
        let dir = solved("sudoku", EASY, &[]);
        dir.ok("sudoku canonicalize");
        dir.ok("sudoku rate --steps");
        only_deep_finds(dir, change, fault);
    }
}
