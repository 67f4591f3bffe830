//! `--replace` and `remove`: what stays, what goes, and what is said of it.

use crate::workdir::Workdir;

const KINDS: [&str; 6] = ["rockse", "sudoku", "boggle", "queens", "halma", "variant"];

/// A folder with `all.csv`, whose puzzles of a kind are called a to e, and the lines of that file.
pub fn with_five(kind: &str) -> (Workdir, Vec<String>) {
    let dir = Workdir::new();
    let (flags, columns) = match kind {
        "rockse" => ("--size 4", "grid,jumps,bonus"),
        "sudoku" | "variant" => ("", "puzzle"),
        "boggle" => ("", "board,lexicon"),
        "queens" => ("--n 10 --placed 3", "n,queens"),
        _ => ("--size 4 --pawns 3", "size,jumps,pawns"),
    };
    dir.ok(&format!("--db source.db generate {kind} --count 5 --seed 1 {flags}"));
    let table = dir.ok(&format!("--db source.db export {kind} --columns {columns}"));
    let names = ["name", "a", "b", "c", "d", "e"];
    let lines: Vec<_> =
        names.iter().zip(table.lines()).map(|(name, row)| format!("{name},{row}\n")).collect();
    dir.write("all.csv", lines.concat());
    (dir, lines)
}

/// Writes `s.csv` with these of the five puzzles.
pub fn choose(dir: &Workdir, lines: &[String], names: &str) {
    let rows = names.bytes().map(|name| &*lines[usize::from(name - b'a') + 1]);
    dir.write("s.csv", lines[0].clone() + &String::from_iter(rows));
}

pub fn attempt(dir: &Workdir, kind: &str, set: &str, name: &str, player: &str) {
    let run = dir.run(&format!("check {kind} --set {set} {name} 'no idea' --save {player}"));
    assert_eq!(run.status, Some(1), "{run:?}");
}

fn names(dir: &Workdir, kind: &str, set: &str) -> String {
    dir.rows(&format!("export {kind} --set {set} --columns name")).concat()
}

#[test]
fn an_unchanged_puzzle_keeps_its_id_results_and_attempts() {
    for kind in KINDS {
        let (dir, lines) = with_five(kind);
        choose(&dir, &lines, "bcd");
        dir.ok(&format!("import {kind} s.csv --solve"));
        attempt(&dir, kind, "s", "c", "ann");
        let results = format!("SELECT id, name, status, seconds FROM {kind}_result ORDER BY id");
        let (solved, attempts) = (dir.sql(&results), dir.sql("SELECT * FROM attempt"));
        assert_eq!(attempts.len(), 1);

        choose(&dir, &lines, "adce");
        dir.run(&format!("import {kind} s.csv --replace"))
            .says(0, &["added 2", "kept 2", "removed 1"]);
        assert_eq!(dir.sql(&results), solved[1..], "{kind}");
        assert_eq!(dir.sql("SELECT * FROM attempt"), attempts, "{kind}");
        assert_eq!(names(&dir, kind, "s"), "adce", "{kind}");
        let places = dir.sql("SELECT id, position FROM puzzle ORDER BY id");
        assert_eq!(places, ["2,3", "3,2", "4,1", "5,4"], "{kind}");
        dir.run(&format!("import {kind} s.csv")).says(0, &["nothing added"]);
        dir.run(&format!("import {kind} s.csv --replace")).says(0, &["nothing added"]);
        dir.ok("verify");
    }
}

#[test]
fn a_puzzle_with_attempts_goes_only_on_request() {
    for kind in KINDS {
        let (dir, lines) = with_five(kind);
        choose(&dir, &lines, "abc");
        dir.ok(&format!("import {kind} s.csv"));
        attempt(&dir, kind, "s", "a", "ann");
        attempt(&dir, kind, "s", "a", "bob");
        attempt(&dir, kind, "s", "b", "bob");
        choose(&dir, &lines, "bd");
        dir.run(&format!("import {kind} s.csv --replace"))
            .says(1, &["2 attempts", "--drop-attempts"]);
        assert_eq!(names(&dir, kind, "s"), "abc");
        dir.run(&format!("import {kind} s.csv --replace --drop-attempts"))
            .says(0, &["removed 2", "2 attempts"]);
        assert_eq!(
            dir.sql("SELECT name, player FROM attempt JOIN puzzle USING (kind, id)"),
            ["b,bob"]
        );
        dir.ok("solve");
        dir.run("remove --set s").says(0, &["2 puzzles", "2 results and 1 attempt"]);
    }
}

#[test]
fn replacing_brings_new_names_and_columns_and_undoes_edits() {
    for kind in KINDS {
        let (dir, lines) = with_five(kind);
        choose(&dir, &lines, "ab");
        dir.ok(&format!("import {kind} s.csv --solve"));
        attempt(&dir, kind, "s", "a", "ann");
        dir.ok("sql --write \"UPDATE puzzle SET name = 'renamed' WHERE name = 'a'\"");
        dir.run(&format!("import {kind} s.csv --replace")).says(0, &["1 of them with a new name"]);
        assert_eq!(names(&dir, kind, "s"), "ab");

        dir.write("s.csv", format!("stars,{}3,{}", lines[0], lines[1].replacen('a', "z", 1)));
        dir.ok(&format!("import {kind} s.csv --replace"));
        assert_eq!(dir.rows(&format!("export {kind} --columns id,name,stars")), ["1,z,3"]);
        assert_eq!(
            dir.sql(
                "SELECT id, name FROM attempt JOIN puzzle USING (kind, id) WHERE verdict = 'wrong'"
            ),
            ["1,z"]
        );
        assert_eq!(dir.sql(&format!("SELECT id, name FROM {kind}_result")), ["1,z"]);
    }
}

#[test]
fn names_and_columns_that_were_given_in_sql_outlast_replacing() {
    let dir = Workdir::new();
    dir.write("s.csv", "n,stars,old\n4,1,x\n").ok("import queens s.csv");
    dir.ok(
        "sql --write \"UPDATE puzzle SET name = 'mine', extra = json_set(extra, '$.tag', 'week')\"",
    );
    for stars in [2, 3] {
        dir.write("s.csv", format!("n,stars\n4,{stars}\n")).ok("import queens s.csv --replace");
        let kept =
            format!(r#"SELECT name, extra = '{{"stars":{stars},"tag":"week"}}' FROM puzzle"#);
        assert_eq!(dir.sql(&kept), ["mine,1"]);
    }
    assert!(dir.ok("export queens").starts_with("name,n,queens,tag,stars,result_"));
    dir.run("import queens s.csv --replace").says(0, &["nothing added"]);
}

#[test]
fn a_sudoku_keeps_its_result_with_or_without_a_given_solution() {
    use crate::editing::{PAPER, SOLUTION};
    let dir = Workdir::new();
    dir.write("s.csv", format!("puzzle\n{PAPER}\n")).ok("import sudoku s.csv --solve");
    for (solution, is_right) in [(SOLUTION, "1"), (&SOLUTION.replace("127", "721"), "0"), ("", "")]
    {
        dir.write("s.csv", format!("puzzle,solution\n{PAPER},{solution}\n"))
            .ok("import sudoku s.csv --replace");
        assert_eq!(dir.sql("SELECT id, given_ok FROM sudoku_result"), [format!("1,{is_right}")]);
        dir.ok("verify");
    }
}

#[test]
fn a_table_keeps_its_indexes_and_triggers_or_is_left_as_it_was() {
    let dir = Workdir::new();
    dir.write("t.csv", "a\n9\n").ok("table import t t.csv");
    dir.ok("sql --write 'CREATE UNIQUE INDEX one ON t (a); CREATE TRIGGER two AFTER INSERT ON t BEGIN SELECT 1; END'");
    dir.write("t.csv", "a\n1\n2\n").ok("table import t t.csv --replace");
    dir.write("t.csv", "a\n1\n1\n")
        .run("table import t t.csv --replace")
        .says(1, &["`one`", "left as it was"]);
    assert_eq!(dir.sql("SELECT name FROM sqlite_schema WHERE tbl_name = 't'"), ["t", "one", "two"]);
    assert_eq!(dir.sql("SELECT a FROM t"), ["1", "2"]);
}

#[test]
fn equal_puzzles_are_told_apart_by_their_names() {
    let dir = Workdir::new();
    dir.write("s.csv", "name,n\nx,4\ny,4\nz,4\n").ok("import queens s.csv");
    dir.write("s.csv", "name,n\nnew,4\nz,4\nx,4\nother,4\n").ok("import queens s.csv --replace");
    assert_eq!(dir.rows("export queens --columns id,name"), ["2,new", "3,z", "1,x", "4,other"]);
}

#[test]
fn another_given_solution_keeps_the_attempts_and_is_checked_afresh() {
    let dir = Workdir::new();
    let file = |solution| format!("name,puzzle,solution\na,...3..4114..3...,{solution}\n");
    dir.write("s.csv", file("4123234114323241")).ok("import sudoku s.csv --solve");
    attempt(&dir, "sudoku", "s", "a", "ann");
    assert_eq!(dir.sql("SELECT given_ok FROM sudoku_result"), ["0"]);
    dir.write("s.csv", file("4123234114323214")).ok("import sudoku s.csv --replace --solve");
    assert_eq!(dir.sql("SELECT id, given_ok FROM sudoku_result"), ["1,1"]);
    assert_eq!(dir.sql("SELECT id, verdict FROM attempt"), ["1,wrong"]);
}

#[test]
fn the_papers_tables_keep_their_ids() {
    let dir = Workdir::new();
    let import = |cases: &str| {
        let ids = cases.lines().map(|row| format!("{},1,0,1\n", &row[..1]));
        dir.write("Cases.csv", format!("id_grille,i,j,penalite\n{cases}"));
        dir.write(
            "Saut.csv",
            format!("id_grille,code_saut,delta_i,delta_j\n{}", String::from_iter(ids)),
        );
        dir.run("import rockse Cases.csv Saut.csv --set exam --replace")
    };
    import("1,0,0,5\n2,0,0,6\n").says(0, &["added 2"]);
    let run = import("1,0,0,5\n2,0,0,6\n3,0,0,7\n").says(0, &["added 1", "kept 2"]);
    assert!(!run.stderr.contains("renumbered"), "{run:?}");
    assert_eq!(dir.sql("SELECT id_grille, penalite FROM Cases"), ["1,5", "2,6", "3,7"]);
}

#[test]
fn sets_made_from_sets_keep_their_attempts_and_gain_newer_results() {
    for kind in KINDS {
        let (dir, _) = with_five(kind);
        dir.ok(&format!("import {kind} all.csv"));
        let subset = format!("subset {kind} --set all --into s");
        let jobs = [&subset, "split all --into t=0.6,u=0.4", "augment all --into v --copies 1"];
        jobs.iter().for_each(|job| drop(dir.ok(job)));
        for set in ["s", "t", "u", "v"] {
            attempt(&dir, kind, set, &names(&dir, kind, set)[..1], "ann");
        }
        let (puzzles, attempts) =
            (dir.sql("SELECT * FROM puzzle"), dir.sql("SELECT * FROM attempt"));
        dir.ok("solve --set all");
        for job in &jobs {
            dir.run(job).says(0, &["nothing added"]);
            dir.ok(&format!("{job} --replace"));
        }
        assert_eq!(
            (dir.sql("SELECT * FROM puzzle"), dir.sql("SELECT * FROM attempt")),
            (puzzles, attempts)
        );
        let unsolved =
            format!("SELECT id FROM puzzle EXCEPT SELECT id FROM {kind}_result WHERE is_best");
        assert_eq!(dir.sql(&unsolved), [""; 0], "{kind}");
        dir.ok("verify");

        dir.run(&format!("{subset} --where 'position > 1' --replace")).says(1, &["1 attempt"]);
        dir.run("split all --into u=0.6,t=0.4 --replace").says(1, &["--drop-attempts"]);
        dir.ok("split all --into u=0.6,t=0.4 --replace --drop-attempts");
        assert_eq!((names(&dir, kind, "u").len(), names(&dir, kind, "t").len()), (3, 2));
    }
}

#[test]
fn a_repeat_after_its_source_was_edited_is_not_taken_for_done() {
    for job in ["subset queens --set all --into s", "augment all --into s --copies 1"] {
        for edit in ["name = 'new'", "queens = 'b1'"] {
            let dir = Workdir::new();
            dir.write("all.csv", "name,n,queens\nx,5,a1\ny,6,a2\n").ok("import queens all.csv");
            dir.ok(job);
            dir.ok(&format!("sql --write \"UPDATE queens_position SET {edit} WHERE id = 1\""));
            dir.run(job).says(1, &["different content", "--replace"]);
            dir.run(&format!("{job} --append")).says(1, &["different content"]);
            dir.ok(&format!("{job} --replace"));
            dir.ok(&job.replace("--into s", "--into fresh"));
            let rows =
                |set| dir.rows(&format!("export queens --set {set} --columns name,n,queens"));
            assert_eq!(rows("s"), rows("fresh"), "{job} after {edit}");
        }
    }
}

#[test]
fn a_replaced_set_is_cut_as_a_fresh_one_is() {
    let (dir, lines) = with_five("rockse");
    choose(&dir, &lines, "db");
    dir.ok("import rockse s.csv");
    dir.ok("import rockse all.csv --set s --replace");
    dir.ok("import rockse all.csv");
    let made = |set: &str| {
        dir.ok(&format!("split {set} --into {set}1=0.6,{set}2=0.4 --seed 3"));
        dir.ok(&format!("subset rockse --set {set} --into {set}3 --distinct --sample 3"));
        dir.ok(&format!("augment {set} --into {set}4 --copies 1"));
        [1, 2, 3, 4]
            .map(|part| dir.rows(&format!("export rockse --set {set}{part} --columns name,grid")))
    };
    assert_eq!(made("s"), made("all"));
}
