//! What 47783c7 published in `puzzledb::engine::rockse`.

use crate::released::has;
use puzzledb::engine::rockse::{
    Cell, Fault, Grid, Jump, Path, Solution, apply_jumps, bonus_code, bonus_masks, check, dp,
    exact, exhaustive, greedy, jumps_allowed, jumps_well_formed, longest_path, weight,
};

fn call_apply_jumps(start: Cell, jumps: &[Jump]) -> Cell {
    apply_jumps(start, jumps)
}

fn call_check(grid: &Grid, path: &[Cell]) -> Result<i64, Fault> {
    check(grid, path)
}

fn call_jumps_allowed(grid: &Grid, path: &[Cell]) -> bool {
    jumps_allowed(grid, path)
}

fn call_jumps_well_formed(grid: &Grid) -> bool {
    jumps_well_formed(grid)
}

fn call_weight(grid: &Grid, path: &[Cell]) -> Option<i64> {
    weight(grid, path)
}

fn call_bonus_code(mask: &[bool]) -> Option<u64> {
    bonus_code(mask)
}

fn call_bonus_masks(count: usize) -> impl Iterator<Item = Vec<bool>> {
    bonus_masks(count)
}

fn call_dp(grid: &Grid, budget: &puzzledb::engine::Budget) -> Solution {
    dp(grid, budget)
}

fn call_exact(grid: &Grid, budget: &puzzledb::engine::Budget) -> Solution {
    exact(grid, budget)
}

fn call_exhaustive(grid: &Grid, horizon: usize, budget: &puzzledb::engine::Budget) -> Solution {
    exhaustive(grid, horizon, budget)
}

fn call_longest_path(grid: &Grid) -> usize {
    longest_path(grid)
}

fn call_greedy(grid: &Grid, horizon: usize, budget: &puzzledb::engine::Budget) -> Solution {
    greedy(grid, horizon, budget)
}

fn cell_is(it: Cell) -> (i64, i64) {
    it
}

fn fault_traits(it: Fault) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

fn grid_parse(grid: &str, jumps: &str, bonus: &str) -> Result<Grid, Fault> {
    Grid::parse(grid, jumps, bonus)
}

fn grid_new(
    rows: &[Vec<Option<i64>>],
    jumps: Vec<Jump>,
    bonus: std::collections::BTreeMap<Cell, Vec<Jump>>,
) -> Result<Grid, Fault> {
    Grid::new(rows, jumps, bonus)
}

fn grid_rows(it: &Grid) -> usize {
    Grid::rows(it)
}

fn grid_columns(it: &Grid) -> usize {
    Grid::columns(it)
}

fn grid_goal(it: &Grid) -> Cell {
    Grid::goal(it)
}

fn grid_penalty(it: &Grid, cell: Cell) -> Option<i64> {
    Grid::penalty(it, cell)
}

fn grid_jumps(it: &Grid) -> &[Jump] {
    Grid::jumps(it)
}

fn grid_bonus(it: &Grid) -> &std::collections::BTreeMap<Cell, Vec<Jump>> {
    Grid::bonus(it)
}

fn grid_traits(it: Grid) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn jump_is(it: Jump) -> (i64, i64) {
    it
}

fn path_fields(Path { cells, weight, .. }: Path) -> (Vec<Cell>, i64) {
    (cells, weight)
}

fn path_traits(it: Path) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn solution_variants(it: Solution) {
    match it {
        Solution::Optimal(a) => has::<Path>(a),
        Solution::Found(a) => has::<Path>(a),
        Solution::Stuck(a) => has::<Path>(a),
        Solution::Stopped { stop, best, lower_bound, .. } => {
            has::<(puzzledb::engine::Stop, Option<Path>, Option<i64>)>((stop, best, lower_bound))
        }
        Solution::Unsupported(a) => has::<String>(a),
        Solution::Unsolvable => {}
        _ => {}
    }
}

fn solution_traits(
    it: Solution,
) -> impl Send + Sync + Clone + std::fmt::Debug + Eq + From<puzzledb::engine::Stop> {
    it
}
