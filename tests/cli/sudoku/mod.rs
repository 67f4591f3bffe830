//! Sudoku: solving, generating, duplicates and pictures.

mod explain;
mod formats;
mod generate;
mod maths;
mod rating;
mod sizes;

use crate::workdir::Workdir;

const PAPER: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
const SOLUTION: &str =
    "127463985349875261586291437765942318834716529912538746278654193453189672691327854";
const TWO: &str =
    "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583";
const HARD: &str =
    "..3..72...7.....95.4..5.7.3.87..2..1.........9..3..46.8.6.9..5.73.....2...46..8..";

/// A database with one puzzle of each sort, solved.
fn assorted() -> Workdir {
    let (dir, clash, empty) = (Workdir::new(), format!("{:.<81}", "11"), ".".repeat(81));
    let rows = format!(
        "name,puzzle\npaper,{PAPER}\nhard,{HARD}\ntwo,{TWO}\nclash,{clash}\nempty,{empty}\n"
    );
    dir.write("mix.csv", rows).ok("import sudoku mix.csv --solve");
    dir
}

#[test]
fn exact_stores_the_solution_its_uniqueness_and_the_grade() {
    let dir = assorted();
    assert_eq!(
        dir.sql("SELECT status, solution_count, count_is_exact, grade, detail FROM sudoku_result ORDER BY id"),
        ["solved,1,1,easy,", "solved,1,1,hard,", "solved,2,0,,", "unsolvable,0,1,,row 1 holds 1 twice", "solved,2,0,,"]
    );
    assert_eq!(dir.sql("SELECT solution FROM sudoku_solution WHERE id = 1"), [SOLUTION]);
    assert_eq!(dir.rows("query sudoku-grades"), ["mix,5,1,0,1,1,2,0"]);
    assert_eq!(dir.rows("query sudoku-improper").len(), 3);
    assert_eq!(dir.rows("query sudoku-clues set=mix")[..2], ["mix,0,1", "mix,2,1"]);
    assert_eq!(dir.rows("query sudoku-cells id=1")[1..3], ["1,2,1,2,,2", "1,3,1,,7,7"]);
    dir.run("verify").says(0, &["0 faults"]);
}

#[test]
fn a_higher_limit_counts_and_lists_further() {
    let dir = assorted();
    dir.ok("solve --max-solutions 50");
    let best = "SELECT solution_count, count_is_exact FROM sudoku_result WHERE is_best AND id IN (3, 5) ORDER BY id";
    assert_eq!(dir.sql(best), ["2,1", "50,0"]);
    let listed = "SELECT count(*), count(DISTINCT solution) FROM sudoku_solution GROUP BY id";
    assert_eq!(dir.sql(listed), ["1,1", "1,1", "2,2", "50,50"]);
    assert_eq!(dir.rows("sudoku solutions two").len(), 2);
    assert_eq!(dir.rows("sudoku solutions ................").len(), 288);
    dir.run("sudoku solutions empty --max-solutions 3").says(0, &["at least 3 solutions"]);
    dir.run("verify").says(0, &["0 faults"]);
}

#[test]
fn the_papers_methods_report_their_states() {
    let dir = assorted();
    for method in ["singles", "dfs", "bfs"] {
        dir.ok(&format!("solve --method {method} --memory 1"));
    }
    let of = |id| {
        dir.sql(&format!(
            "SELECT method, status, states > 1 FROM sudoku_result WHERE id = {id} ORDER BY 1"
        ))
    };
    assert_eq!(of(1), ["bfs,solved,0", "dfs,solved,0", "exact,solved,", "singles,solved,1"]);
    assert_eq!(of(2)[..2], ["bfs,solved,1", "dfs,solved,1"]);
    assert_eq!(of(5), ["bfs,out_of_budget,1", "dfs,solved,1", "exact,solved,", "singles,stuck,0"]);
    assert_eq!(dir.rows("query sudoku-methods").len(), 4);
    dir.run("verify").says(0, &["0 faults"]);
}

#[test]
fn wrong_imported_solutions_are_marked_and_listed() {
    let (dir, wrong) = (Workdir::new(), SOLUTION.replacen("74", "47", 1));
    dir.write(
        "a.csv",
        format!("quizzes,solutions\n{PAPER},{SOLUTION}\n{PAPER},{wrong}\n{PAPER},\n"),
    );
    dir.ok("import sudoku a.csv --solve");
    assert_eq!(dir.sql("SELECT id, given_ok FROM sudoku_result"), ["1,1", "2,0", "3,"]);
    dir.ok("verify");
    assert!(dir.run("verify --given").says(1, &["1 fault"]).stdout.contains("box 1 holds 4 twice"));
}

#[test]
fn verify_notices_a_spoilt_result() {
    for (change, fault) in [
        ("solution = replace(solution, '127463', '124763') WHERE id = 1", "twice"),
        ("solution_count = 1 WHERE id = 3", "a count of 1 must be exact"),
        ("solution_count = 1, count_is_exact = 1 WHERE id = 3", "more solutions are known"),
        ("grade = 'easy' WHERE id = 3", "a grade goes with"),
        ("status = 'solved' WHERE id = 4", "does not fit"),
    ] {
        let dir = assorted();
        dir.ok(&format!("sql --write \"UPDATE sudoku_outcome SET {change}\""));
        assert!(dir.run("verify").says(1, &[]).stdout.contains(fault), "{change}");
    }
}

#[test]
fn editing_a_puzzle_drops_what_was_known() {
    let dir = assorted();
    dir.ok("sudoku canonicalize");
    dir.ok(&format!("sql --write \"UPDATE sudoku_puzzle SET puzzle = '{PAPER}' WHERE id = 3\""));
    assert_eq!(dir.sql("SELECT count(*) FROM sudoku_solution WHERE id = 3"), ["0"]);
    dir.run("sudoku canonicalize").says(0, &["stored 1 least form", "4 distinct"]);
}

#[test]
fn check_and_hint_guide_a_player() {
    let dir = assorted();
    dir.ok(&format!("check sudoku paper {SOLUTION}"));
    assert!(
        dir.run(&format!("check sudoku paper {PAPER}"))
            .says(1, &[])
            .stdout
            .contains("r1c3 is blank")
    );
    assert_eq!(
        dir.rows("sudoku hint paper"),
        ["r1c3,7,naked single,\"its row, column and box hold every other digit\""]
    );
    let steps = dir.rows("sudoku hint hard --all");
    assert_eq!(steps.len(), HARD.matches('.').count());
    assert!(steps.iter().any(|step| step.contains("trial")));
    assert_eq!(dir.rows("sudoku hint clash"), [",,no solution,row 1 holds 1 twice"]);
    dir.run(&format!("sudoku hint {}", &PAPER[1..])).says(1, &["found 80 cells"]);
}

#[test]
fn generated_sets_follow_their_flags_on_any_thread_count() {
    let dir = Workdir::new();
    let [one, three] = [1, 3].map(|threads| {
        let dir = Workdir::new();
        dir.ok(&format!("generate sudoku --count 40 --seed 5 --grade medium --symmetry half-turn --threads {threads} --solve"));
        dir.sql("SELECT puzzle FROM sudoku_result WHERE grade = 'medium' ORDER BY id")
    });
    assert_eq!((one.len(), one), (40, three));
    dir.ok("generate sudoku --count 1 --order 4 --grade easy --set large --solve");
    assert_eq!(
        dir.sql("SELECT length(solution), grade FROM sudoku_result WHERE set_name = 'large'"),
        ["256,easy"]
    );
    dir.run("generate sudoku --count 1 --order 2 --grade hard").says(1, &["too rare"]);
    dir.run("generate sudoku --count 1 --symmetry round").says(2, &["half-turn"]);
}

#[test]
fn disguised_copies_are_found_within_and_between_sets() {
    let disguise = |text: &str| -> String {
        let relabel = |c: u8| char::from(if c == b'.' { c } else { b'1' + b'9' - c });
        (0..81).map(|cell| relabel(text.as_bytes()[cell % 9 * 9 + (cell / 9 + 3) % 9])).collect()
    };
    let dir = Workdir::new();
    dir.write("train.txt", [PAPER, TWO, HARD, &disguise(TWO)].join("\n"));
    dir.write("test.txt", [&disguise(HARD), SOLUTION].join("\n"));
    dir.ok("import sudoku train.txt test.txt");
    let starts = |line| {
        dir.rows(line).iter().map(|row| row[..row.len() - 82].to_owned()).collect::<Vec<_>>()
    };
    for stored in ["stored 6", "stored 0"] {
        assert_eq!(starts("query sudoku-duplicates"), ["train,2,2 4"]);
        assert_eq!(starts("query sudoku-overlap a=train b=test"), ["3,5,0"]);
        dir.run("sudoku canonicalize").says(0, &[stored, "4 distinct"]);
    }
    dir.run("query sudoku-overlap a=train b=tset").says(1, &["no set `tset`"]);
}

#[test]
fn drawings_tell_givens_from_filled_digits() {
    let dir = assorted();
    assert!(
        dir.ok("show sudoku paper")
            .contains("| 1 2 . | . 6 . | 9 . . |   | 1 2 7 | 4 6 3 | 9 8 5 |")
    );
    let digits = |flags: &str| {
        dir.ok(&format!("show sudoku paper --output a.svg {flags}"));
        ["<text", "bold"].map(|mark| dir.read("a.svg").matches(mark).count())
    };
    let clues = 81 - PAPER.matches('.').count();
    assert_eq!((digits(""), digits("--puzzle-only")), ([81, clues], [clues, clues]));
}

#[test]
fn a_count_of_one_is_always_exact() {
    let dir = Workdir::new();
    let grids = [PAPER, TWO, &".".repeat(81), &".".repeat(16)].join("\n");
    dir.pipe(grids, "import sudoku - --solve --max-solutions 1").ok();
    assert_eq!(dir.sql("SELECT id FROM sudoku_result WHERE solution_count = 1"), ["1"]);
    dir.ok("verify");
}

#[test]
fn a_solution_that_was_imported_is_stored_once_and_outlives_the_import() {
    let dir = Workdir::new();
    let solution =
        "127463985349875261586291437765942318834716529912538746278654193453189672691327854";
    let rows = format!("{PAPER},{solution}\n").repeat(4);
    dir.pipe(format!("puzzle,solution\n{rows}"), "import sudoku -").ok();
    let edit = |to: &str, id| {
        dir.ok(&format!("sql --write \"UPDATE sudoku_puzzle SET solution = {to} WHERE id = {id}\""))
    };
    edit("' ' || solution", 2);
    dir.ok("solve");
    assert_eq!(dir.sql("SELECT length(solution) FROM sudoku_outcome"), ["0", "81", "0", "0"]);
    edit("NULL", 3);
    edit("replace(solution, '1', '2')", 4);
    assert_eq!(
        dir.sql("SELECT given_ok || '.' FROM sudoku_result WHERE id <> 3"),
        ["1.", "1.", "0."]
    );
    let solutions = vec![solution; 4];
    assert_eq!(dir.sql("SELECT solution FROM sudoku_result"), solutions);
    assert_eq!(dir.sql("SELECT solution FROM sudoku_solution"), solutions);
    assert_eq!(dir.rows("export sudoku --columns result_solution"), solutions);
    dir.ok("verify");
}
