//! `generate sudoku` on the rating scale.

use crate::workdir::Workdir;

#[test]
fn puzzles_are_made_to_order_on_any_thread_count() {
    let dir = Workdir::new();
    let uses = |name| format!("id IN (SELECT id FROM sudoku_technique WHERE technique = '{name}')");
    let requests = [
        ("--level easy --symmetry mirror", "level = 'easy'"),
        ("--level Expert", "level = 'expert'"),
        ("--rating 2.6..3", "rating BETWEEN 2.6 AND 3"),
        ("--rating 7.. --clues 30", "rating >= 7 AND clues = 30"),
        (
            "--technique 'naked pair' --rating ..4.2",
            &format!("rating <= 4.2 AND {}", uses("naked-pair")),
        ),
        ("--clues 25", "clues = 25"),
        ("--clues 40..45", "clues BETWEEN 40 AND 45"),
        ("--clues ..23 --minimal", "clues <= 23"),
    ];
    for (set, (flags, _)) in requests.iter().enumerate() {
        dir.ok(&format!("generate sudoku --count 5 --seed 1 --set s{set} {flags} --solve"));
    }
    dir.ok("sudoku rate");
    for (set, (flags, condition)) in requests.iter().enumerate() {
        let from = "sudoku_rating JOIN sudoku_grid USING (id, set_name)";
        let sql = format!("SELECT count(*) FROM {from} WHERE set_name = 's{set}' AND {condition}");
        assert_eq!(dir.sql(&sql), ["5"], "{flags}");
    }
    assert_eq!(dir.sql("SELECT count(DISTINCT solution) FROM sudoku_result"), ["40"]);
    for threads in [1, 3] {
        dir.run(&format!(
            "generate sudoku --count 5 --seed 1 --set s1 --level expert --threads {threads}"
        ))
        .says(0, &["nothing added"]);
    }
}

#[test]
fn requests_that_cannot_be_met_end_with_a_message() {
    let dir = Workdir::new();
    for (flags, status, message) in [
        ("--level easy --technique x-wing", 1, "no puzzle can have such a rating"),
        ("--clues 10..16", 1, "17 to 80"),
        ("--rating 5..4", 2, "the lower end first"),
        ("--rating 4-5", 2, "such as 4.5..6"),
        ("--rating 4.25", 2, "in tenths"),
        ("--clues 90", 2, "up to 81"),
        ("--level tough", 2, "`extreme`"),
        ("--technique wing", 2, "`xy-wing`"),
        ("--level hard --order 4", 2, "--level is for 9x9"),
        ("--clues 30 --grade easy", 2, "does not go with --grade"),
    ] {
        dir.run(&format!("generate sudoku --count 1 {flags}")).says(status, &[message]);
    }
    assert_eq!(dir.rows("sets"), [""; 0]);
}
