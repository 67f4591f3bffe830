//! Jobs that take many commits: they are still all or nothing, and what they leave is cleared away.

use std::fs;
use std::io::Write;
use std::process::Child;

use crate::sharing::{assert_at_rest, bash, finished};
use crate::workdir::{Workdir, interrupt, wait_until};

/// More rows than an import holds in memory.
const ROWS: usize = 20_000;

fn many_rows() -> String {
    let rows = (0..ROWS).map(|n| format!("{n} {},8\n", "x".repeat(1000)));
    format!("name,n\n{}", String::from_iter(rows))
}

fn count(dir: &Workdir, table: &str) -> usize {
    dir.sql(&format!("SELECT count(*) FROM {table}"))[0].parse().unwrap()
}

/// An import that has committed part of its input, and waits for the rest.
fn half_done(dir: &Workdir) -> Child {
    let mut import = dir.spawn("import queens - --set big");
    import.stdin.as_mut().unwrap().write_all(many_rows().as_bytes()).unwrap();
    wait_until(|| count(dir, "set_draft") == 1);
    import
}

#[test]
fn nothing_sees_an_import_until_it_is_whole_and_others_write_meanwhile() {
    let dir = Workdir::with_example();
    let mut import = half_done(&dir);
    assert!(count(&dir, "queens_puzzle") > 0);
    for view in dir.views().iter().filter(|view| view.starts_with("queens")) {
        assert_eq!(count(&dir, view), 0, "{view}");
    }
    assert_eq!((count(&dir, "puzzle"), dir.rows("sets").len()), (1, 1));

    dir.write("one.csv", "n\n5\n").run("import queens one.csv").says(0, &["added 1"]);
    dir.ok("sql --write 'INSERT INTO queens_position (n) VALUES (6)'");
    dir.run("solve queens").says(0, &["2 solved"]);
    assert_eq!(dir.rows("export queens --columns n"), ["5", "6"]);
    dir.run("remove queens --where 'n > 5'").says(0, &["removed 1 puzzle"]);

    import.stdin.take().unwrap().write_all(b"last,8\n").unwrap();
    finished(import).says(0, &[&format!("{} queens", ROWS + 1)]);
    let names = dir.rows("export queens --set big --columns name");
    assert!(names.iter().zip(0..ROWS).all(|(name, n)| name.starts_with(&format!("{n} "))));
    assert_eq!((names.len(), &*names[ROWS]), (ROWS + 1, "last"));
    assert_at_rest(&dir);
}

#[test]
fn an_import_that_fails_is_stopped_or_is_killed_leaves_nothing() {
    for ending in ["a bad row", "Ctrl-C", "kill -9"] {
        let dir = Workdir::with_example();
        let mut import = half_done(&dir);
        match ending {
            "a bad row" => import.stdin.take().unwrap().write_all(b"bad,x\n").unwrap(),
            "Ctrl-C" => interrupt(&import),
            _ => import.kill().unwrap(),
        }
        assert_ne!(finished(import).status, Some(0));
        assert_eq!(dir.rows("sets").len(), 1, "{ending}");
        assert_eq!(count(&dir, "queens_puzzle") > 0, ending == "kill -9");
        dir.write("one.csv", "n\n5\n").ok("import queens one.csv");
        assert_eq!(dir.sql("SELECT id FROM queens_puzzle"), ["1"], "{ending}");
        assert_eq!(count(&dir, "set_draft"), 0, "{ending}");
        assert_at_rest(&dir);
    }
}

#[test]
fn two_imports_of_one_set_at_once_store_it_once() {
    let dir = Workdir::with_example();
    let mut slow = half_done(&dir);
    dir.write("big.csv", many_rows()).run("import queens big.csv").says(0, &["added"]);
    drop(slow.stdin.take());
    finished(slow).says(0, &["nothing added"]);
    assert_eq!(count(&dir, "queens_puzzle"), ROWS);
    assert_at_rest(&dir);
}

#[test]
fn large_files_are_joined_appended_and_replaced_as_small_ones_are() {
    let dir = Workdir::new();
    dir.write("big.csv", many_rows())
        .write("same.csv", many_rows())
        .write("one.csv", "name,n\none,5\n");
    dir.run("import queens big.csv same.csv one.csv --set s")
        .says(0, &[&format!("added {}", ROWS + 1)]);
    let last = "SELECT id, position FROM puzzle WHERE name = 'one'";
    assert_eq!(dir.sql(last), [format!("{0},{0}", ROWS + 1)]);
    dir.run("import queens one.csv big.csv --set s --replace")
        .says(0, &["added 0", "in a new order"]);
    assert_eq!(dir.sql(last), [format!("{},1", ROWS + 1)]);
    dir.ok("import queens one.csv");
    bash(&dir, "puzzledb export queens --set s | puzzledb import queens - --set one --append").ok();
    assert_eq!(count(&dir, "puzzle"), 2 * ROWS + 3);
    assert_at_rest(&dir);
}

#[test]
fn a_full_disk_leaves_a_sound_file_with_what_it_had() {
    let dir = Workdir::with_example();
    dir.write("big.csv", many_rows() + &many_rows()["name,n\n".len()..]);
    // This much holds the first commit, and not the second.
    bash(&dir, "ulimit -f 24000; puzzledb import queens big.csv").says(1, &["full"]);
    fs::copy(dir.path("puzzles.db"), dir.path("copy.db")).unwrap();
    assert_eq!(dir.rows("--db copy.db sql 'PRAGMA integrity_check'"), ["ok"]);
    assert_eq!(dir.rows("--db copy.db sql 'SELECT count(*) FROM puzzle'"), ["1"]);
    assert_eq!(count(&dir, "queens_puzzle"), 0);
    assert_at_rest(&dir);
}

#[test]
fn a_large_split_and_a_large_augment_give_whole_sets() {
    let dir = Workdir::new();
    let rows = (0..40_000).map(|n| format!("{},a{}\n", 201 + n / 200, 1 + n % 200));
    dir.write("s.csv", format!("n,queens\n{}", String::from_iter(rows))).ok("import queens s.csv");
    dir.ok("subset queens --set s --into t");
    let rows = |set| dir.rows(&format!("export queens --set {set} --columns position,n,queens"));
    assert!(rows("s") == rows("t"));
    dir.ok("subset queens --set s --into few --sample 9000");
    dir.run("augment few --into u --copies 4").says(0, &["added"]);
    dir.run("augment few --into u --copies 4").says(0, &["nothing added"]);
    assert_eq!(count(&dir, "set_draft"), 0);
    assert_at_rest(&dir);
}

#[test]
fn an_interrupted_generate_keeps_its_puzzles_and_goes_on() {
    let generate = |count| format!("generate sudoku --count {count} --seed 5 --set s");
    let dir = Workdir::with_example();
    let run = dir.spawn(&generate(100_000_000));
    wait_until(|| count(&dir, "sudoku_grid") > 0);
    interrupt(&run);
    finished(run).says(130, &["of the 100000000 puzzles", "--seed 5"]);
    let made = count(&dir, "sudoku_grid");
    dir.run(&generate(made + 7)).says(0, &["added 7", &format!("kept {made}")]);
    dir.run(&generate(made + 7)).says(0, &["nothing added"]);
    dir.ok(&format!("--db whole.db {}", generate(made + 7)));
    assert!(dir.ok("export sudoku") == dir.ok("--db whole.db export sudoku"));
}

#[test]
fn several_runs_of_generate_append_to_one_set_at_once() {
    let dir = Workdir::with_example();
    let generate =
        |seed| dir.spawn(&format!("generate boggle --count 3000 --seed {seed} --set s --append"));
    for run in [1, 2, 3].map(generate) {
        finished(run).says(0, &["added 3000"]);
    }
    assert_eq!(count(&dir, "boggle_board"), 9000);
    finished(generate(2)).says(0, &["nothing added"]);
}
