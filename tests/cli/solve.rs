//! What a run takes on, and what it keeps.

use std::io::{BufRead, BufReader, Write};

use crate::workdir::{Run, Workdir, interrupt, wait_until};

/// Grids that take `dp` some hundredths of a second each.
pub const SLOW_SET: &str = "generate rockse --count 60 --size 24 --bonus-cells 11 --seed 1";

pub fn results(dir: &Workdir) -> usize {
    dir.sql("SELECT count(*) FROM rockse_result")[0].parse().unwrap()
}

#[test]
fn a_run_takes_only_what_has_no_result() {
    let dir = Workdir::with_example();
    dir.run("solve").says(0, &["no new results"]);
    dir.run("solve --again").says(0, &["1 solved"]);
    dir.ok("solve --method greedy");
    dir.run("solve --method greedy --horizon 2 --threads 1 --timeout 5")
        .says(0, &["no new results"]);
    assert_eq!(
        dir.sql("SELECT method, options ->> 'horizon', finished_at IS NOT NULL FROM run"),
        ["exact,,1", "exact,,1", "greedy,2,1"]
    );
    dir.run("solve --method best-guess").says(2, &["no method `best-guess`", "`dp`"]);
    dir.run("solve --horizon 3").says(2, &["--horizon needs --method"]);
    dir.run("solve rockse --id 5").says(1, &["no rockse puzzle"]);
    dir.run("solve --timeout -1").says(2, &[]);
}

#[test]
fn a_larger_budget_retries_and_a_smaller_one_loses_nothing() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 1 --size 120 --bonus-cells 40 --reach 3 --seed 3");
    let row = || {
        dir.sql("SELECT status, lower_bound < weight, is_best FROM rockse_result WHERE method = 'exact'")
    };
    dir.run("solve --timeout 0.000001").says(0, &["1 best_found"]);
    assert_eq!(row(), ["best_found,1,1"]);
    dir.ok("verify");
    dir.run("solve --timeout 0.000001").says(0, &["no new results"]);
    dir.run("solve --timeout 600").says(0, &["1 solved"]);
    dir.ok("solve --again --timeout 0.000001");
    assert_eq!(row(), ["solved,0,1"]);
    dir.run("solve").says(0, &["no new results"]);

    dir.run("solve --method dp").says(0, &["1 out_of_budget"]);
    dir.run("solve --method dp --timeout 9").says(0, &["no new results"]);
    dir.run("solve --method dp --memory 4000").says(0, &["1 out_of_budget"]);
    dir.ok("verify");
}

#[test]
fn after_ctrl_c_a_run_goes_on_where_it_stopped() {
    let dir = Workdir::new();
    dir.ok(SLOW_SET);
    let child = dir.spawn("solve --method dp --threads 1");
    // The query works while the solve runs.
    wait_until(|| results(&dir) > 0);
    interrupt(&child);
    Run::of(child).says(130, &["interrupted"]);
    let done = results(&dir);
    assert!(done < 60);
    assert_eq!(dir.files(), ["puzzles.db"]);
    dir.run("solve --method dp").says(0, &[&format!("{} solved", 60 - done)]);
    assert_eq!(dir.sql("SELECT finished_at IS NULL FROM run"), ["1", "0"]);
}

#[test]
fn a_grid_edited_during_a_run_never_gets_its_old_answer() {
    let dir = Workdir::new();
    dir.ok(SLOW_SET);
    let child = dir.spawn("solve --method dp --threads 1");
    wait_until(|| results(&dir) > 0);
    dir.ok("sql --write 'UPDATE Cases SET penalite = penalite + 100 WHERE i = 0 AND j = 0'");
    Run::of(child).says(0, &["changed during the run"]);
    dir.ok("verify");
}

#[test]
fn answer_replies_to_each_line_of_a_stream_as_it_comes() {
    let dir = Workdir::new();
    let mut child = dir.spawn("answer rockse - --jumps [(0,1)] --format jsonl");
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for weight in 1..4 {
        writeln!(child.stdin.as_mut().unwrap(), "[[0,{weight}]]").unwrap();
        assert!(replies.next().unwrap().unwrap().contains(&format!("\"weight\":{weight},")));
    }
    writeln!(child.stdin.as_mut().unwrap(), "[[x]]").unwrap();
    Run::of(child).says(1, &["standard input, line 4"]);
}

#[test]
fn a_mistyped_database_is_not_created_unnoticed() {
    let dir = Workdir::new();
    for line in [
        "solve",
        "sudoku rate",
        "verify",
        "remove --set a",
        "shard --parts 2",
        "query --file - --save q",
    ] {
        dir.pipe("SELECT 1", &format!("--db typo.db {line}")).says(1, &["no such database"]);
    }
    assert!(dir.files().is_empty());
    dir.run("--db new.db sql --write 'DELETE FROM puzzle'").says(0, &["created new.db"]);
}
