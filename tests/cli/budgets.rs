//! Every method stops when its time or its memory runs out, and large grids stay affordable.

use std::collections::{BTreeMap, BTreeSet};

use crate::workdir::{Run, Workdir, wait_until};

/// The output of a command that would take many minutes if it overran its budget.
#[track_caller]
fn promptly(dir: &Workdir, line: &str) -> String {
    /// Ends the command if the test gives up on it.
    struct Running(Option<std::process::Child>);
    impl Drop for Running {
        fn drop(&mut self) {
            self.0.iter_mut().for_each(|child| drop(child.kill()));
        }
    }
    let mut running = Running(Some(dir.spawn(line)));
    wait_until(|| running.0.as_mut().unwrap().try_wait().unwrap().is_some());
    Run::of(running.0.take().unwrap()).ok()
}

/// The status and the detail of the one result by a method.
fn result(dir: &Workdir, kind: &str, method: &str) -> String {
    dir.sql(&format!("SELECT status, detail FROM {kind}_result WHERE method = '{method}'")).concat()
}

/// A grid of ones, with these default jumps.
fn grid_of_ones(rows: usize, columns: usize, jumps: impl Iterator<Item = (i64, i64)>) -> Workdir {
    let grid = vec![format!("[{}]", vec!["1"; columns].join(",")); rows].join(",");
    let jumps: Vec<_> = jumps.map(|(di, dj)| format!("({di},{dj})")).collect();
    let dir = Workdir::new();
    dir.write("grid.csv", format!("grid,jumps\n\"[{grid}]\",\"[{}]\"\n", jumps.join(",")));
    dir.ok("import rockse grid.csv");
    dir
}

#[test]
fn rockse_methods_stop_on_time_among_thousands_of_jumps() {
    let block = || (1..=200).flat_map(|di| (-150..150).map(move |dj| (di, dj)));
    for (dir, methods) in [
        (grid_of_ones(1000, 1000, block()), &["exact", "dp", "exhaustive", "greedy"][..]),
        (grid_of_ones(1, 1_000_000, (1..60_000).map(|dj| (0, dj))), &["exact", "dp"]),
        (grid_of_ones(700, 700, block().chain([(-1, 0)])), &["exact"]),
    ] {
        for method in methods {
            promptly(&dir, &format!("solve --method {method} --timeout 0.05"));
            assert_eq!(result(&dir, "rockse", method), "out_of_budget,time ran out", "{method}");
        }
    }
}

#[test]
fn a_grid_too_large_to_load_is_retried_with_more_memory() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 1 --size 500 --seed 1");
    for horizon in [1, 6] {
        dir.ok(&format!("solve --method greedy --horizon {horizon}"));
    }
    let best = || dir.sql("SELECT options, weight FROM rockse_result WHERE is_best");
    let before = best();
    dir.run("solve --memory 1").says(0, &["1 out_of_budget"]);
    assert_eq!(
        result(&dir, "rockse", "exact"),
        "out_of_budget,memory ran out in loading the puzzle"
    );
    assert_eq!(best(), before);
    dir.ok("verify");
    dir.run("solve --memory 1").says(0, &["no new results"]);
    // The grid takes 2 MB, and its solver as much again.
    dir.run("solve --memory 3").says(0, &["1 out_of_budget"]);
    assert_eq!(result(&dir, "rockse", "exact"), "out_of_budget,memory ran out");
    dir.run("solve --memory 100").says(0, &["1 solved"]);
}

#[test]
fn a_ragged_grid_of_many_pages_loads_as_it_was_imported() {
    // Rows of every length, an empty one, and a hole for a goal.
    let cell = |i: usize, j: usize| match j < i * 37 % 200 && (i + j) % 11 != 3 {
        true => (i * j % 19).to_string(),
        false => "None".to_owned(),
    };
    let row = |i| format!("[{}]", Vec::from_iter((0..199).map(|j| cell(i, j))).join(","));
    let grid = format!("\"[{}]\"", Vec::from_iter((0..450).map(row)).join(","));
    let dir = Workdir::new();
    dir.pipe(format!("grid,jumps\n{grid},\"[(0,1)]\"\n"), "import rockse -").ok();
    assert!(dir.ok("export rockse").contains(&grid));
}

#[test]
fn a_huge_queens_board_runs_out_rather_than_overrunning() {
    let dir = Workdir::new();
    for position in ["10000000 a1", "10000000"] {
        for (limit, detail) in [("--timeout 0.01", "time"), ("--memory 50", "memory")] {
            let answer = dir.rows(&format!("answer queens '{position}' {limit}"));
            assert_eq!(answer, [format!(",out_of_budget,10000000,,,,,{detail} ran out")]);
        }
    }
    for method in ["count", "all"] {
        let answer =
            dir.rows(&format!("answer queens '10000000 a1' --method {method} --timeout 0.01"));
        assert!(answer[0].starts_with(",out_of_budget,"), "{method}: {answer:?}");
    }
}

#[test]
fn a_list_of_queens_counts_against_the_memory() {
    for method in ["all", "backtrack"] {
        let answer = Workdir::new().rows(&format!("answer queens 12 --method {method} --memory 1"));
        assert_eq!(answer, [",out_of_budget,12,,,,,memory ran out"], "{method}");
    }
}

#[test]
fn a_list_of_words_counts_against_the_memory() {
    let letters = "perslatgsinetersdocanumibeatrilosenhape";
    let letter = |cell: usize| &letters[cell * cell % 1009 % letters.len()..][..1];
    let board: String = (0..32 * 32).map(letter).collect();
    for method in ["exact", "bisect"] {
        let line = format!("answer boggle {board} --lexicon en --method {method} --memory 1");
        let answer = Workdir::new().rows(&line).concat();
        assert!(
            answer.starts_with(",out_of_budget,") && answer.ends_with("memory ran out"),
            "{answer}"
        );
    }
}

#[test]
fn halma_methods_stop_on_a_crowded_board() {
    let dir = Workdir::new();
    dir.ok("generate halma --count 1 --size 64 --pawns 1500 --jumps long --seed 1");
    for method in ["best", "optimal", "beam", "a", "b", "c", "d"] {
        promptly(&dir, &format!("solve --method {method} --timeout 0.01"));
        assert_eq!(result(&dir, "halma", method), "out_of_budget,time ran out", "{method}");
    }
}

type Pair = (i64, i64);

/// The rows of `rockse-reachable`, by following every set of jumps that a path can hold.
fn reachable(dir: &Workdir, id: usize, start: Pair) -> Vec<String> {
    let pairs = |columns: &str, table: &str| -> Vec<Vec<Pair>> {
        let rows = dir.sql(&format!("SELECT {columns} FROM {table} WHERE id_grille = {id}"));
        let numbers = |row: &String| Vec::from_iter(row.split(',').map(|it| it.parse().unwrap()));
        let pair = |two: &[i64]| (two[0], two[1]);
        rows.iter().map(|row| numbers(row).chunks(2).map(pair).collect()).collect()
    };
    let cells = BTreeSet::from_iter(pairs("i, j", "Cases").concat());
    let defaults = pairs("delta_i, delta_j", "Saut").concat();
    let bonus = pairs("i, j, delta_i, delta_j", "SautBonus");
    let mut needs_bonus = BTreeMap::new();
    for bonus in [&[][..], &bonus] {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![(start, BTreeSet::new())]);
        while let Some((cell @ (i, j), mut held)) = waiting.pop() {
            held.extend(bonus.iter().filter(|row| row[0] == cell).map(|row| row[1]));
            if cells.contains(&cell) && seen.insert((cell, held.clone())) {
                needs_bonus.entry(cell).or_insert(u8::from(!bonus.is_empty()));
                let jumps = defaults.iter().chain(&held);
                waiting.extend(jumps.map(|(di, dj)| ((i + di, j + dj), held.clone())));
            }
        }
    }
    needs_bonus.iter().map(|((i, j), needs)| format!("{i},{j},{needs}")).collect()
}

#[test]
fn reachable_cells_are_those_of_a_plain_search() {
    for recipe in [
        "--bonus-cells 14 --holes 0.45",
        "--bonus-cells 12 --reach 3 --holes 0.3 --jumps [(0,2),(2,0)]",
        "--bonus-cells 6 --holes 0.4 --jumps [(0,-2),(1,1),(-2,0)]",
        "--bonus-cells 0 --holes 0.3",
    ] {
        let dir = Workdir::new();
        dir.ok(&format!("generate rockse --count 12 --size 11 --seed 1 {recipe}"));
        for id in 1..=12 {
            let (i, j) = (id as i64 % 2, id as i64 % 3);
            let rows = dir.rows(&format!("query rockse-reachable id0={id} i0={i} j0={j}"));
            assert_eq!(rows, reachable(&dir, id, (i, j)), "{recipe}, grid {id}");
        }
    }
}

#[test]
fn reachable_cells_are_found_among_many_bonus_jumps() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 1 --size 100 --bonus-cells 40 --reach 6 --holes 0.1 --seed 1");
    let sql = std::fs::read_to_string("queries/rockse-reachable.sql").unwrap();
    let sql = sql.replace(":id0", "1").replace(":i0", "0").replace(":j0", "0");
    dir.write(
        "count.sql",
        format!("SELECT max(i), max(j) FROM (\n{})", sql.trim_end().trim_end_matches(';')),
    );
    assert!(promptly(&dir, "query --file count.sql --format csv").ends_with("\n99,99\n"));
    if let Some(corner) = dir.shell("puzzles.db", ".read count.sql") {
        assert_eq!(corner, "99|99\n");
    }
}

#[test]
fn runs_without_a_verdict_are_not_counted() {
    let dir = Workdir::with_example();
    dir.pipe("1,1\n1,1\n", "import rockse - --jumps [(0,1),(1,0),(0,-1)] --set back --solve").ok();
    dir.pipe("1,1\n1,1\n", "import rockse - --jumps [(0,1),(1,0)] --set late --solve").ok();
    dir.run("solve --set late --method greedy --timeout 1e-9").says(0, &["1 out_of_budget"]);
    dir.run("solve --set back --method greedy").says(0, &["1 unsupported"]);
    dir.ok("solve --set ex --method greedy");
    assert_eq!(dir.sql("SELECT count(*) FROM rockse_result WHERE status = 'solved'"), ["3"]);
    assert_eq!(dir.rows("query rockse-greedy-gap"), ["2,1,0,0,2.0,2"]);

    dir.pipe(format!("{}\n", ".".repeat(81)), "import sudoku - --set empty").ok();
    dir.run("solve sudoku --method bfs --memory 1").says(0, &["1 out_of_budget"]);
    assert!(dir.rows("query sudoku-methods")[0].starts_with("empty,bfs,{},1,0,0,,,"));
}
