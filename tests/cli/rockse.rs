//! Rockse, as a user drives it.

use crate::workdir::{EXAMPLE, Workdir};

const BEST: &str = "[[0,0],[0,1],[0,2],[1,1],[1,2],[2,2],[3,2],[3,3]]";

#[test]
fn every_method_gives_the_papers_values() {
    let dir = Workdir::with_example();
    dir.ok("solve --method dp");
    dir.ok("solve --method exhaustive");
    dir.ok("solve --method exhaustive --horizon 2");
    for horizon in 1..=9 {
        dir.ok(&format!("solve rockse --method greedy --horizon {horizon}"));
    }
    assert_eq!(
        dir.sql("SELECT method, weight, lower_bound FROM rockse_result WHERE is_best"),
        ["exact,-7,-7"]
    );
    assert_eq!(
        dir.sql("SELECT DISTINCT path FROM rockse_result WHERE status = 'solved'"),
        [format!("\"{BEST}\"")]
    );
    assert_eq!(
        dir.sql("SELECT status FROM rockse_result WHERE method = 'exhaustive' ORDER BY run_id"),
        ["solved", "stuck"]
    );
    let gaps: Vec<_> = dir
        .rows("query rockse-greedy-gap")
        .iter()
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect();
    assert_eq!(gaps, ["2", "2", "0", "1", "0", "0", "2", "2", "0"]);
    dir.run("verify").says(0, &["checked 13 results: 0 faults"]);
}

#[test]
fn the_stored_queries_answer_the_papers_questions() {
    let dir = Workdir::with_example();
    assert!(
        dir.ok("query rockse-cells id0=1 --format csv")
            .starts_with("i,j,penalite\n0,0,2\n0,1,-4\n")
    );
    assert_eq!(
        dir.ok("query rockse-successors id0=1 i0=0 j0=0 --format csv"),
        "i_dest,j_dest,code_saut\n0,1,1\n1,1,3\n"
    );
    assert_eq!(
        dir.ok("query rockse-best-successor id0=1 i0=0 j0=1 --format csv"),
        "i_dest,j_dest,code_saut,cout_local\n0,2,1,-10\n"
    );
    // (2,0) and (1,1) cost the same from (1,0) once (2,1) is made as light, and the first code wins.
    dir.ok("sql --write 'UPDATE Cases SET penalite = -2 WHERE (i, j) = (2, 1)'");
    assert_eq!(dir.rows("query rockse-best-successor id0=1 i0=1 j0=0"), ["1,1,1,-1"]);

    let dir = Workdir::with_example();
    assert_eq!(
        dir.rows("query rockse-successors-unlocked id0=1 i0=2 j0=3"),
        ["3,2,-3,2,,", "3,3,7,,1,2"]
    );
    assert_eq!(dir.rows("query rockse-path id0=1").last().unwrap(), "7,3,3,0,1,7,-7");
    assert_eq!(dir.rows("query rockse-bonuses-used id0=1"), ["4,1,2,1,0,2"]);
    assert_eq!(dir.rows("query rockse-summary"), ["ex,1,16,1,1,0,-7,-7.0,-7"]);
    assert!(dir.rows("query rockse-ill-formed").is_empty());
}

#[test]
fn reachable_cells_respect_what_each_path_holds() {
    let dir = Workdir::new();
    // The bonus at (1,0) cannot help a path through (0,1), so (0,3) stays out of reach.
    dir.write("m.csv", "1,1,,1\n1,,1,\n")
        .ok("import rockse m.csv --jumps [(0,1),(1,0)] --bonus {(1,0):[(0,2)]}");
    assert_eq!(dir.rows("query rockse-reachable id0=1"), ["0,0,0", "0,1,0", "1,0,0", "1,2,1"]);
    assert_eq!(dir.rows("query rockse-ill-formed"), ["1,,\"the goal (1,3) is a hole\""]);
}

#[test]
fn a_bare_matrix_is_solved_two_ways_and_four_ways() {
    let dir = Workdir::new();
    dir.write("maze.txt", "1 9 1 1 1\n1 9 1 9 1\n1 1 1 9 1\n");
    dir.run("import rockse maze.txt").says(1, &["maze.txt, line 1", "--jumps"]);
    dir.ok("import rockse maze.txt --jumps '[(0,1),(1,0)]' --set two");
    dir.ok("import rockse maze.txt --jumps '[(0,1),(1,0),(0,-1),(-1,0)]' --set four");
    dir.pipe("1,-9\n1,1\n", "import rockse - --jumps '[(0,1),(1,0),(0,-1)]' --set cycle").ok();
    dir.ok("solve");
    assert_eq!(
        dir.sql("SELECT status, weight FROM rockse_result ORDER BY id"),
        ["solved,15", "solved,11", "unsupported,"]
    );
    assert!(dir.sql("SELECT detail FROM rockse_result WHERE id = 3")[0].contains("cycle"));
}

fn write_tables(dir: &Workdir) {
    dir.write("g.csv", "id_grille,nom\n7,seven\n1,one\n");
    dir.write("c.csv", "ID_GRILLE;i;j;pénalité\n1;0;0;5\n7;0;0;1\n7;0;1;2\n7;1;0;9\n7;1;2;3\n");
    dir.write("s.csv", "id_grille,code_saut,delta_i,delta_j\n7,droite,0,1\n7,bas,1,0\n");
    dir.write("b.csv", "id_grille,i,j\n7,0,1\n");
    dir.write("sb.csv", "id_grille,i,j,delta_i,delta_j\n7,0,1,1,1\n");
}

#[test]
fn the_papers_tables_import_in_any_order_and_keep_free_ids() {
    let dir = Workdir::with_example();
    write_tables(&dir);
    dir.run("import rockse sb.csv c.csv b.csv g.csv s.csv --solve").says(0, &["1 id taken"]);
    assert_eq!(
        dir.sql("SELECT id, name, weight FROM rockse_result WHERE set_name = 'g'"),
        ["2,one,5", "7,seven,6"]
    );
    assert_eq!(dir.sql("SELECT code_saut FROM Saut WHERE id_grille = 7"), ["bas", "droite"]);
    dir.run("import rockse g.csv s.csv c.csv sb.csv b.csv").says(0, &["nothing added"]);

    dir.ok("remove --set g");
    dir.ok("import rockse g.csv s.csv c.csv sb.csv b.csv");
    assert_eq!(dir.sql("SELECT id_grille FROM Grille"), ["1", "8", "9"]);
}

#[test]
fn a_fault_in_the_tables_names_its_file_and_spoils_its_grid() {
    let dir = Workdir::new();
    write_tables(&dir);
    dir.run("import rockse g.csv s.csv").says(1, &["Cases(id_grille"]);
    dir.write("b.csv", "id_grille,i,j\n7,5,5\n");
    dir.run("import rockse g.csv s.csv c.csv b.csv")
        .says(1, &["b.csv, line 2", "(5,5) is outside"]);
    dir.write("s.csv", "id_grille,code_saut,delta_i,delta_j\n7,1,0,1\n7,2,0,0\n");
    dir.run("import rockse g.csv s.csv c.csv").says(1, &["s.csv, line 3", "(0,0)"]);
    dir.ok("import rockse g.csv s.csv c.csv --skip-bad");
    assert_eq!(dir.sql("SELECT nom FROM Grille"), ["one"]);
}

#[test]
fn bad_grids_get_an_error_with_their_place() {
    let dir = Workdir::new();
    for (row, words) in [
        (r#""[[1,2],[3]]","[(0,1)]","#, ["column 2 (grid)", "row 1 has 1 cells, expected 2"]),
        (
            r#""[[1,2.5]]","[(0,1)]","#,
            ["column 2 (grid)", "cell (0,1): found `2.5`, expected a whole number"],
        ),
        (r#""[[9223372036854775807,1]]","[(0,1)]","#, ["column 2 (grid)", "could overflow"]),
        (r#""[[1,2]]","[(0,0)]","#, ["column 3 (jumps)", "the jump (0,0)"]),
        (
            r#""[[1,2]]","[(0,1)]","{(4,4):[(1,0)]}""#,
            ["column 4 (bonus)", "(4,4) is outside the grid"],
        ),
    ] {
        dir.write("bad.csv", format!("{EXAMPLE}bad,{row}\n"));
        dir.run("import rockse bad.csv").says(1, &["bad.csv, line 3"]).says(1, &words);
    }
    dir.pipe("1,2\n3\n", "import rockse - --jumps [(0,1)]").says(1, &["line 2", "ragged"]);
    dir.pipe("1,2\n3,x\n", "import rockse - --jumps [(0,1)]").says(1, &["line 2, column 2", "`x`"]);
    dir.pipe("a,b,c\n1,2\n3,4\n", "import rockse - --jumps [(0,1)]")
        .says(0, &["line 1 is taken as a title"]);
    assert_eq!(dir.rows("sets").len(), 1);
}

#[test]
fn a_grid_typed_into_the_shell_solves_and_solves_anew() {
    let dir = Workdir::with_example();
    let typed = "INSERT INTO Grille (nom) VALUES ('typed');
        INSERT INTO Cases VALUES (2,0,0,1), (2,0,1,2), (2,1,0,5), (2,1,1,3);
        INSERT INTO Saut VALUES (2,'right',0,1), (2,'down',1,0);";
    if dir.shell("puzzles.db", typed).is_none() {
        return;
    }
    let result = || dir.sql("SELECT set_name, status, weight FROM rockse_result WHERE id = 2");
    dir.ok("solve");
    assert_eq!(result(), ["manual,solved,6"]);
    dir.shell("puzzles.db", "UPDATE Cases SET penalite = -5 WHERE (id_grille, i, j) = (2, 1, 0)");
    assert!(result().is_empty());
    dir.run("solve").says(0, &["1 solved"]);
    assert_eq!(result(), ["manual,solved,-1"]);

    dir.shell("puzzles.db", "INSERT OR REPLACE INTO Cases VALUES (2, 0, 0, 'oops')");
    dir.ok("solve");
    assert_eq!(result(), ["manual,unsupported,"]);
    assert_eq!(dir.rows("query rockse-ill-formed").len(), 1);
    dir.ok("verify");

    // The shell has foreign keys off, yet a new grid neither reuses the id nor inherits the cells.
    dir.shell(
        "puzzles.db",
        "DELETE FROM Grille WHERE id_grille = 2; INSERT INTO Grille (nom) VALUES ('next')",
    );
    assert_eq!(
        dir.sql("SELECT max(id_grille), (SELECT count(*) FROM Cases) FROM Grille"),
        ["3,16"]
    );
}

#[test]
fn check_names_the_first_fault() {
    let dir = Workdir::with_example();
    assert_eq!(
        dir.rows(&format!("check rockse ex {BEST}")),
        ["1,correct,\"weight -7, which is optimal\""]
    );
    assert_eq!(
        dir.rows("check rockse 1 '(0,0) (1,1) (2,2) (3,3)'"),
        ["1,legal,weight 4; the optimum is -7"]
    );
    for (path, fault) in [
        ("[(0,0),(1,0),(9,9)]", "the jump (1,0) is not unlocked yet"),
        ("[(0,0),(1,-1)]", "(1,-1) is outside the grid"),
        ("[(0,0),(0,1)]", "ends at (0,1), expected (3,3)"),
        ("[(1,1)]", "starts at (1,1)"),
        ("nonsense", "expected a list"),
        ("unsolvable", "has an answer"),
    ] {
        let run = dir.run(&format!("check rockse 1 {path}")).says(1, &["wrong"]);
        assert!(run.stdout.contains(fault), "{run:?}");
    }
    dir.write("class.csv", format!("student;id;answer\nA;1;{BEST}\nB;ex;[[0,0]]\nC;9;[]\n"));
    let marks =
        dir.run("check rockse --answers class.csv --format csv").says(1, &["2 of 3"]).stdout;
    assert!(
        marks.starts_with("line,student,id,verdict,detail,credit\n2,A,1,correct,")
            && marks.contains("\n4,C,9,unmarked,no rockse")
    );
}

#[test]
fn verify_finds_tampered_results() {
    for (change, fault) in [
        ("weight = -8, lower_bound = -8", "the path weighs -7"),
        ("path = '[[0,0],[3,3]]'", "not a jump of this grid"),
        ("path = 'x'", "expected a list"),
        ("lower_bound = -9", "lower bound"),
        ("status = 'unsolvable'", "there is a path"),
        ("is_best = 0", "is_best"),
    ] {
        let dir = Workdir::with_example();
        dir.ok(&format!("sql --write \"UPDATE rockse_outcome SET {change}\""));
        let run = dir.run("verify").says(1, &["1 fault"]);
        assert!(run.stdout.contains(fault), "{run:?}");
    }
}

#[test]
fn show_and_answer() {
    let dir = Workdir::with_example();
    assert!(dir.ok("show rockse ex").contains("  1   1  [-2] [ 2]*  3\n"));
    assert!(!dir.ok("show rockse 1 --puzzle-only").contains("[-2]"));
    dir.run("show rockse 1 --method dp").says(1, &["no result by `dp`"]);

    let dir = Workdir::new();
    assert_eq!(
        dir.rows("answer rockse [[2,-4],[1,7]] --jumps [(0,1),(1,0)]"),
        [",solved,5,5,\"[[0,0],[0,1],[1,1]]\",1,1,"]
    );
    assert!(
        dir.pipe(EXAMPLE, "answer rockse - --method greedy --horizon 4 --format jsonl")
            .ok()
            .contains(r#""weight":-6"#)
    );
    assert!(dir.files().is_empty());
}
