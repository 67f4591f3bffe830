//! The paper's mathematics.

use crate::workdir::Workdir;

#[test]
fn latin_squares_are_recognised() {
    let dir = Workdir::new();
    assert_eq!(dir.rows("sudoku latin '[[1,2,3],[2,3,1],[3,1,2]]'"), ["3,1,"]);
    assert_eq!(dir.rows("sudoku latin 12/12"), ["2,0,column 1 holds 1 twice"]);
    dir.write("t.csv", "1;2\n2;3\n");
    assert_eq!(dir.rows("sudoku latin t.csv"), ["2,0,\"row 2 holds 3, which is not from 1 to 2\""]);
    dir.pipe("1 2\n2 x\n", "sudoku latin -").says(1, &["line 2", "whole number"]);
    assert!(!dir.path("puzzles.db").exists());
}

#[test]
fn grids_are_counted_and_the_first_is_found() {
    let dir = Workdir::new();
    assert_eq!(dir.rows("sudoku count --order 2"), ["2,288"]);
    assert_eq!(dir.rows("sudoku count --order 3"), ["3,6670903752021072936960"]);
    assert_eq!(dir.rows("sudoku count --classes").len(), 44);
    dir.run("sudoku count --order 4").says(2, &["2..=3"]);
    assert_eq!(dir.rows("sudoku first --order 2"), ["2,1234341221434321"]);
}

#[test]
fn graphs_come_as_edge_lists_or_dimacs() {
    let dir = Workdir::new();
    assert!(
        dir.rows("sudoku chromatic --order 2 --at 4")[0].starts_with("16,56,288,p^16 - 56p^15 + ")
    );
    for triangle_and_point in
        ["a b\nb c\nc a\na c\nd\n", "c a small graph\np edge 4 3\ne 1 2\ne 2 3\ne 3 1\n"]
    {
        dir.write("g", triangle_and_point);
        assert_eq!(dir.rows("sudoku chromatic g --at 3"), ["4,3,18,p^4 - 3p^3 + 2p^2"]);
    }
    dir.pipe("1 2\n2 2\n", "sudoku chromatic -").says(1, &["line 2", "loop"]);
    dir.pipe("p edge 2 1\ne 1 3\n", "sudoku chromatic -").says(1, &["line 2", "from 1 to 2"]);
    dir.pipe("c a b c\n1 2\n", "sudoku chromatic -").says(1, &["line 1", "two vertices"]);
}

#[test]
fn cnf_declares_what_it_holds() {
    let cnf = Workdir::new().ok("sudoku cnf ...3..4114..3...");
    assert_eq!(cnf.lines().nth(1), Some("p cnf 64 454"));
    assert_eq!(cnf.lines().filter(|line| line.ends_with(" 0")).count(), 454);
}
