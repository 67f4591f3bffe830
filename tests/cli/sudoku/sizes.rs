//! Grids whose boxes are not square.

use crate::workdir::Workdir;

const SIX: &str = "3..1...52...4615...2..6.6.5.3.23..15";
const SOLVED: &str = "346152152346461523523461615234234615";

#[test]
fn a_6x6_has_boxes_of_two_rows() {
    let dir = Workdir::new();
    dir.write("six.csv", format!("puzzle\n{SIX}\n"));
    dir.ok("import sudoku six.csv --solve");
    assert_eq!(dir.sql("SELECT solution FROM sudoku_result"), [SOLVED]);
    assert_eq!(dir.sql("SELECT size || ifnull(box_side, ' none') FROM sudoku_grid"), ["6 none"]);
    assert!(dir.ok(&format!("check sudoku 1 {SOLVED}")).contains("correct"));
    // A Latin square whose boxes would be right if they had three rows.
    let turned = "123456345612561234214365436521652143";
    dir.pipe(".".repeat(36), "import sudoku - --set empty").ok();
    let marked = dir.run(&format!("check sudoku 2 {turned}"));
    assert!(marked.stdout.contains("wrong") && marked.stdout.contains("box 1"), "{marked:?}");
}

#[test]
fn every_size_goes_through_every_job() {
    for (size, clues) in [(4, 7), (6, 14), (8, 28), (10, 50), (12, 80), (16, 170)] {
        let dir = Workdir::new();
        let request = format!("--size {size} --clues {clues} --count 3 --seed 1");
        dir.ok(&format!("generate sudoku {request} --set made --solve"));
        let proper = format!(
            "SELECT count(*) FROM sudoku_result JOIN sudoku_grid AS grid USING (id)
             WHERE solution_count = 1 AND size = {size} AND grid.clues = {clues}"
        );
        assert_eq!(dir.sql(&proper), ["3"], "{size}");
        dir.ok("verify sudoku --deep");

        dir.ok("augment made --into copies --copies 1");
        assert!(dir.rows("query sudoku-overlap a=made b=copies").len() >= 3, "{size}");
        assert_eq!(dir.rows("query sudoku-cells id=1").len(), size * size);
        dir.ok("verify sudoku");

        dir.ok("export sudoku --set made --output made.csv");
        dir.ok("import sudoku made.csv --set again");
        let puzzles =
            |set| dir.sql(&format!("SELECT puzzle FROM sudoku_grid WHERE set_name = '{set}'"));
        assert_eq!(puzzles("again"), puzzles("made"));
    }
}

#[test]
fn a_size_that_has_no_boxes_is_refused() {
    let dir = Workdir::new();
    dir.run("generate sudoku --count 1 --size 7").says(2, &["`6`, `8`, `9`, `10`, `12`"]);
    dir.run("generate sudoku --count 1 --size 6 --order 2").says(2, &["different grids"]);
    dir.run("generate sudoku --count 1 --size 6 --clues 37").says(2, &["up to 36"]);
}

#[test]
fn a_reply_may_have_its_letters_in_lower_case() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --size 10 --count 1 --seed 1 --solve");
    let answer = dir.sql("SELECT lower(solution) FROM sudoku_result").concat();
    assert!(
        dir.ok(&format!("check sudoku 1 '<answer>{answer}</answer>' --extract"))
            .contains("correct")
    );
}
