//! `exact` beside `dp` and beside one plain sweep, on ten seeds each.
//!
//! `cargo bench --bench rockse [-- dp|12|24]`

use std::hint::black_box;
use std::time::Instant;

use puzzledb::engine::rockse::{self, Grid, Jump, Recipe, Solution};
use puzzledb::engine::{Budget, Rng};

/// The baseline: the least weight to the goal with every jump unlocked from the start.
fn plain_sweep(penalties: &[i64], size: i64, jumps: &[Jump]) -> i64 {
    let mut least = vec![i64::MAX / 2; penalties.len()];
    for i in (0..size).rev() {
        for j in (0..size).rev() {
            let mut best = if (i, j) == (size - 1, size - 1) { 0 } else { i64::MAX / 2 };
            for &(di, dj) in jumps {
                let (i, j) = (i + di, j + dj);
                if i < size && 0 <= j && j < size {
                    best = best.min(least[(i * size + j) as usize]);
                }
            }
            let index = (i * size + j) as usize;
            least[index] = best + penalties[index];
        }
    }
    least[0]
}

/// The result of `job`, and its least time in seconds over `runs` runs.
fn time<T>(runs: usize, job: impl Fn() -> T) -> (T, f64) {
    let run = |_| {
        let start = Instant::now();
        (black_box(job()), start.elapsed().as_secs_f64())
    };
    (0..runs).map(run).min_by(|a, b| a.1.total_cmp(&b.1)).expect("at least one run")
}

fn proved_weight(grid: &Grid, solution: Solution) -> i64 {
    let Solution::Optimal(path) = solution else { panic!("not proved: {solution:?}") };
    assert_eq!(rockse::check(grid, &path.cells), Ok(path.weight));
    path.weight
}

/// Prints the ratio that `measure` gives on each seed, then their range.
fn over_seeds(title: &str, recipe: &Recipe, measure: impl Fn(&Grid) -> (f64, String)) {
    println!("{title}");
    let mut ratios = Vec::new();
    for seed in 1..=10 {
        let (ratio, detail) =
            measure(&recipe.grid(&mut Rng::new(seed, 0)).expect("a valid recipe"));
        println!("  seed {seed:2}: {ratio:9.1}  {detail}");
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    let median = f64::midpoint(ratios[4], ratios[5]);
    println!("  least {:.1}, median {median:.1}, greatest {:.1}", ratios[0], ratios[9]);
}

fn against_dp(grid: &Grid) -> (f64, String) {
    let (fast, exact) = time(3, || rockse::exact(grid, &Budget::default()));
    let (slow, dp) = time(1, || rockse::dp(grid, &Budget::default()));
    assert_eq!(proved_weight(grid, fast), proved_weight(grid, slow));
    (dp / exact, format!("exact {:.2} ms, dp {dp:.2} s", exact * 1e3))
}

fn against_sweep(grid: &Grid) -> (f64, String) {
    let size = grid.rows() as i64;
    let cells = (0..size).flat_map(|i| (0..size).map(move |j| (i, j)));
    let penalties: Vec<i64> = cells.filter_map(|cell| grid.penalty(cell)).collect();
    let mut jumps = grid.jumps().to_vec();
    jumps.extend(grid.bonus().values().flatten());
    jumps.sort_unstable();
    jumps.dedup();
    let (relaxed, sweep) = time(5, || plain_sweep(black_box(&penalties), size, &jumps));
    let (solution, exact) = time(1, || rockse::exact(grid, &Budget::default()));
    let weight = proved_weight(grid, solution);
    assert!(relaxed <= weight);
    let (exact_ms, sweep_ms) = (exact * 1e3, sweep * 1e3);
    (exact / sweep, format!("exact {exact_ms:.0} ms, sweep {sweep_ms:.1} ms, weight {weight}"))
}

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let wanted = |name: &str| chosen.is_empty() || chosen.iter().any(|arg| arg == name);
    if wanted("dp") {
        over_seeds("100x100, 16 bonus cells: dp / exact", &Recipe::square(100, 16, 2), against_dp);
    }
    for (jumps, reach) in [("12", 2), ("24", 3)] {
        if wanted(jumps) {
            let title = format!("1000x1000, 64 bonus cells, {jumps} jumps: exact / one sweep");
            over_seeds(&title, &Recipe::square(1000, 64, reach), against_sweep);
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}
