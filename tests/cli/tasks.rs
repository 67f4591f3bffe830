//! `tasks`, and the views that span the kinds.

use serde_json::Value;

use crate::formats::{edit_as_it_is, restored};
use crate::walkthrough;
use crate::workdir::Workdir;

fn tasks(dir: &Workdir, arguments: &str) -> Vec<Value> {
    let printed = dir.ok(&format!("tasks {arguments} --format jsonl"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_manuals_commands_run() {
    assert!(walkthrough::follow(&Workdir::new(), "training").len() >= 4);
}

#[test]
fn tasks_are_the_same_solved_or_not_and_check_marks_their_traces() {
    let dir = Workdir::new();
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        dir.ok(&format!("generate {kind} --level medium --count 3 --seed 1 --set {kind}"));
        let unsolved = tasks(&dir, &format!("--set {kind} --traces"));
        let columns = Vec::from_iter(unsolved[0].as_object().unwrap().keys());
        assert_eq!(columns, ["kind", "id", "puzzle", "prompt", "answer", "level", "trace"]);
        assert!(dir.sql(&format!("SELECT id FROM puzzle_result WHERE kind = '{kind}'")).is_empty());
        dir.ok(&format!("solve {kind}"));
        assert_eq!(tasks(&dir, &format!("{kind} --traces")), unsolved);
        assert_eq!(tasks(&dir, &format!("{kind} --where 'id = 2' --traces")), unsolved[1..2]);

        let replies = unsolved
            .iter()
            .map(|task| format!("{{\"id\":{},\"reply\":{}}}\n", task["id"], task["trace"]));
        let marks = dir
            .write("replies.jsonl", String::from_iter(replies))
            .rows(&format!("check {kind} --answers replies.jsonl --extract"));
        assert!(marks.len() == 3 && marks.iter().all(|mark| mark.contains("correct")), "{marks:?}");
    }
    assert!(
        tasks(&dir, "halma --lang fr --traces")[0]["trace"].as_str().unwrap().contains("Coup 1")
    );
    dir.run("tasks").says(2, &["KIND"]);
}

#[test]
fn a_puzzle_whose_best_answer_is_not_proved_is_left_out() {
    let dir = Workdir::new();
    dir.ok("generate halma --size 4 --pawns 4 --count 3 --seed 1 --set small --solve --method c");
    let proved = tasks(&dir, "--set small");
    dir.ok("solve halma");
    assert_eq!((proved.len(), tasks(&dir, "--set small")), (3, proved));

    // This is all that the default method stores of a large position.
    edit_as_it_is(
        &dir,
        "UPDATE halma_outcome SET status = 'best_found', lower_bound = 1 WHERE id = 2",
    );
    dir.run("tasks --set small").says(0, &["left out 1 of the 3 puzzles", "halma 2", "not proved"]);
    assert_eq!(Vec::from_iter(tasks(&dir, "--set small").iter().map(|task| &task["id"])), [1, 3]);
    assert_eq!(dir.sql("SELECT puzzle_level('halma', 2) IS NULL"), ["1"]);
    dir.run("tasks halma --where 'id = 2' --output none.csv").says(1, &["found no task"]);
    assert!(!dir.path("none.csv").exists());
}

#[test]
fn an_upgrade_adds_the_results_of_every_kind_in_one_view() {
    let dir = restored("10");
    edit_as_it_is(&dir, "CREATE VIEW puzzle_result AS SELECT 7 AS mine");
    dir.run("sets").says(0, &["your view is now `my_puzzle_result`"]);
    dir.ok("generate variant --size 4 --count 1 --seed 1 --solve");
    let columns = "id, name, set_name, method, options, status, detail, is_best, run_id, seconds";
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let own = dir.sql(&format!(
            "SELECT '{kind}', {columns} FROM {kind}_result ORDER BY id, method, options"
        ));
        let all = format!(
            "SELECT * FROM puzzle_result WHERE kind = '{kind}' ORDER BY id, method, options"
        );
        assert!(!own.is_empty() && dir.sql(&all) == own, "{kind}");
    }
    let kinds = dir.shell("puzzles.db", "SELECT count(DISTINCT kind) FROM puzzle_result");
    assert!(kinds.is_none_or(|kinds| kinds.trim() == "6"));
}

#[test]
fn a_self_join_works_each_key_out_once() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 2000 --seed 1 --set a");
    dir.ok("augment a --into b --copies 1");
    for sql in [
        "SELECT count(*) FROM puzzle_key AS a JOIN puzzle_key AS b ON a.puzzle = b.puzzle AND a.id < b.id",
        "SELECT count(*) FROM puzzle_key AS a JOIN puzzle_key AS b USING (kind, solution) WHERE a.set_name = 'a' AND b.set_name = 'b'",
        "SELECT count(*) FROM puzzle_key AS a WHERE EXISTS (SELECT 1 FROM puzzle_key AS b WHERE b.puzzle = a.puzzle AND b.id < a.id)",
    ] {
        assert_eq!(dir.pipe(sql, "sql - --timeout 30 --format csv").ok(), "count(*)\n2000\n");
    }
}
