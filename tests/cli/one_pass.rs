//! `import --solve` stores what `import` and then `solve` do, and is still all or nothing.

use std::io::Write;
use std::process::Child;

use crate::sharing::{assert_at_rest, finished};
use crate::workdir::{Workdir, interrupt, wait_until};

/// Right and wrong solutions, none, several and no solution.
const FEW: &str = "puzzle,solution
...3..1234..2...,1243431234212134
...3..1234..2...,1243431234212143
...3..1234..2...,
1234341.........,
12..........3..4,
.23.1.......4...,
";

/// More rows than an import holds in memory.
fn many() -> String {
    let rows = FEW.lines().skip(1).cycle().zip(0..5000);
    let rows = rows.map(|(row, n)| format!("{n} {},{row}\n", "x".repeat(4000)));
    format!("name,puzzle,solution\n{}", String::from_iter(rows))
}

fn stored(dir: &Workdir) -> [Vec<String>; 3] {
    [
        "SELECT id, set_name, method, options, status, detail, is_best, puzzle, solution, solution_count,
         count_is_exact, grade, given_ok, states FROM sudoku_result ORDER BY id",
        "SELECT * FROM sudoku_other_solution",
        "SELECT id FROM sudoku_outcome WHERE run_id NOT IN (SELECT id FROM run WHERE finished_at >= started_at)",
    ]
    .map(|sql| dir.sql(sql))
}

#[test]
fn one_pass_stores_what_two_do() {
    let slow = format!("puzzle\n{}", format!("{}\n", ".".repeat(81)).repeat(3));
    for (files, plan, said) in [
        ("few.csv", "", "5 solved, 1 unsolvable"),
        ("few.csv", "--method dfs", "5 solved, 1 unsolvable"),
        ("few.csv many.csv", "", "4167 solved, 833 unsolvable"),
        ("many.csv same.csv few.csv --set all", "", "4172 solved, 834 unsolvable"),
        ("few.csv slow.csv many.csv --set all", "--max-solutions 500000", "4175 solved"),
    ] {
        let [one, two] = [Workdir::new(), Workdir::new()];
        for dir in [&one, &two] {
            dir.write("few.csv", FEW).write("slow.csv", &slow);
            dir.write("many.csv", many()).write("same.csv", many());
        }
        one.run(&format!("import sudoku {files} --solve {plan}")).says(0, &[said]);
        two.ok(&format!("import sudoku {files}"));
        two.ok(&format!("solve {plan}"));
        assert!(stored(&one) == stored(&two), "{files} {plan}");
        one.ok("verify");
        assert_at_rest(&one);
    }
}

/// An import that has committed part of its input, and waits for the rest.
fn half_done(dir: &Workdir) -> Child {
    dir.write("one.csv", "n\n5\n").ok("import queens one.csv");
    let mut import = dir.spawn("import sudoku - --set many --solve");
    import.stdin.as_mut().unwrap().write_all(many().as_bytes()).unwrap();
    wait_until(|| dir.sql("SELECT count(*) FROM set_draft") == ["1"]);
    import
}

#[test]
fn an_import_that_does_not_finish_leaves_no_result_and_no_run() {
    for ending in ["a bad row", "Ctrl-C", "kill -9", "another import"] {
        let dir = Workdir::new();
        let mut import = half_done(&dir);
        for view in dir.views().iter().filter(|it| it.starts_with("sudoku") || *it == "run") {
            assert_eq!(dir.sql(&format!("SELECT count(*) FROM {view}")), ["0"], "{view}");
        }
        match ending {
            "a bad row" => import.stdin.take().unwrap().write_all(b"bad,x\n").unwrap(),
            "Ctrl-C" => interrupt(&import),
            "kill -9" => import.kill().unwrap(),
            _ => {
                dir.write("many.csv", many()).ok("import sudoku many.csv");
                drop(import.stdin.take());
            }
        }
        let (run, is_solved) = (finished(import), ending == "another import");
        assert_eq!(run.status == Some(0), is_solved, "{run:?}");
        dir.ok("solve sudoku");
        let counts = "SELECT count(*), (SELECT count(*) FROM run) FROM sudoku_outcome";
        assert_eq!(dir.sql(counts), [if is_solved { "5000,1" } else { "0,0" }], "{ending}");
        assert_eq!(dir.sql("SELECT 1 FROM sudoku_other_solution").is_empty(), !is_solved);
        dir.ok("verify");
        assert_at_rest(&dir);
    }
}
