//! The paper's functions on any grid, with a reason where their arguments do not fit.

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{
    self, Cell, Grid, Jump, Solution, first_forbidden_step, lightest_runs,
};
use puzzledb_engine::{Budget, literal};

use super::found::Found;
use crate::model::{Error, Result, counted, fault, quote};
use crate::rockse::methods::{Search, expect_forward};
use crate::rockse::puzzle::cells;

/// Reads cells or jumps: `[(0,0),(0,1)]`, `[[0,0],[0,1]]` or `(0,0) (0,1)`.
pub fn parse_pairs(text: &str) -> Result<Vec<(i64, i64)>> {
    literal::loose_pairs(text).map_err(Error::input)
}

/// Writes cells or jumps as the paper does.
pub fn write_pairs(pairs: &[(i64, i64)]) -> String {
    write_jumps(pairs)
}

/// Reads `1,2` or `(1,2)`.
pub fn parse_cell(text: &str) -> Result<Cell> {
    let pair = format!("({})", text.trim_matches(['(', ')', '[', ']', ' ']));
    literal::parse(&pair, literal::Cursor::pair)
        .map_err(|_| fault!("found {}, expected a cell such as 1,2", quote(text)))
}

/// Reads a mask of bonus cells: `[True, False]` or `[1, 0]`. If their number is known, the mask must have as
/// many, and may be given by its code.
pub fn parse_mask(text: &str, bonus_cells: Option<usize>) -> Result<Vec<bool>> {
    if let Some((count, code)) = bonus_cells.zip(text.parse::<u64>().ok()) {
        let is_on = |bit: usize| bit < 64 && code >> bit & 1 == 1;
        return match (count..64).any(is_on) {
            true => Err(fault!(
                "found the code {code}, and the grid has {}",
                counted(count, "bonus cell")
            )),
            false => Ok((0..count).map(is_on).collect()),
        };
    }
    let words = text
        .split(|c: char| c.is_whitespace() || "[](),".contains(c))
        .filter(|word| !word.is_empty());
    let bit = |word: &str| match &*word.to_lowercase() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(fault!("found {}, expected True or False", quote(word))),
    };
    let mask = words.map(bit).collect::<Result<Vec<_>>>()?;
    match bonus_cells.filter(|&count| count != mask.len()) {
        Some(count) => Err(fault!(
            "found a mask of {}, and the grid has {}",
            mask.len(),
            counted(count, "bonus cell")
        )),
        None => Ok(mask),
    }
}

/// Writes a mask as the paper does.
pub fn write_mask(mask: &[bool]) -> String {
    format!("[{}]", Vec::from_iter(mask.iter().copied().map(python)).join(","))
}

/// Question 12, `combinaisons_bonus`: every mask of so many bonus cells.
pub(super) fn write_masks(count: usize) -> String {
    let masks = rockse::bonus_masks(count).map(|mask| write_mask(&mask));
    format!("[{}]", Vec::from_iter(masks).join(","))
}

pub(super) fn python(is_so: bool) -> &'static str {
    if is_so { "True" } else { "False" }
}

fn expect_on_grid(grid: &Grid, path: &[Cell]) -> Result<()> {
    let Some(&(i, j)) = path.iter().find(|&&cell| grid.penalty(cell).is_none()) else {
        return Ok(());
    };
    let is_inside = (0..=grid.goal().0).contains(&i) && (0..=grid.goal().1).contains(&j);
    let place = if is_inside { "a hole" } else { "outside the grid" };
    Err(fault!("({i},{j}) is {place}"))
}

/// Question 1, `poids`: the weight of any cells of the grid, whatever jumps join them.
pub fn weight(grid: &Grid, path: &[Cell]) -> Result<i64> {
    expect_on_grid(grid, path)?;
    rockse::weight(grid, path).ok_or_else(|| Error::input("the path's weight overflows"))
}

/// Question 3, `sauts_corrects`: the first step of a path from anywhere that is not allowed, in words.
pub fn forbidden_step(grid: &Grid, path: &[Cell]) -> Result<Option<String>> {
    expect_on_grid(grid, path)?;
    Ok(first_forbidden_step(grid, path).map(|step| {
        let ((i, j), (to_i, to_j)) = (path[step - 1], path[step]);
        let (di, dj) = (to_i - i, to_j - j);
        format!("step {step}, from ({i},{j}) to ({to_i},{to_j}): the jump ({di},{dj}) is not held")
    }))
}

/// Question 5: how long a path can be.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Longest {
    /// The most jumps on a grid of this size, under any jumps that meet condition (*).
    pub bound: usize,
    /// Default jumps that reach that bound, by visiting every cell.
    pub example: Vec<Jump>,
    /// A longest path to the goal by this grid's own jumps.
    pub own: Found,
}

/// Answers question 5.
pub fn longest(grid: &Grid, budget: &Budget) -> Result<Longest> {
    expect_forward(grid)?;
    let (last_j, gains) = (grid.goal().1, cells(grid).map(|(cell, _)| (cell, -1)));
    let level = Grid::from_cells(gains, grid.jumps().to_vec(), grid.bonus().clone())
        .map_err(Error::input)?;
    let own = Found::new(grid, optimal_cells(&level, budget)?);
    Ok(Longest { bound: rockse::longest_path(grid), example: vec![(0, 1), (1, -last_j)], own })
}

/// A lightest path; empty if there is none.
pub fn optimal_cells(grid: &Grid, budget: &Budget) -> Result<Vec<Cell>> {
    match rockse::exact(grid, budget) {
        Solution::Optimal(path) => Ok(path.cells),
        Solution::Stopped { stop, .. } => Err(stop.into()),
        Solution::Unsupported(reason) => Err(Error::input(reason)),
        _ => Ok(Vec::new()),
    }
}

/// Questions 6 and 7, `trouve_complet_rec`: the lightest run of `horizon` jumps from a cell, or of fewer
/// that ends on the goal. With no horizon it must end there. It starts with the default jumps and the cell's own.
pub fn search(grid: &Grid, from: Cell, horizon: Option<usize>, budget: &Budget) -> Result<Found> {
    expect_forward(grid)?;
    expect_on_grid(grid, &[from])?;
    let runs = lightest_runs(grid, &[from], horizon.unwrap_or(usize::MAX), 1, budget)?;
    Ok(runs
        .first()
        .map_or_else(Found::default, |run| Found::new(grid, [&[from], &run[..]].concat())))
}

/// Questions 8 and 9, `trouve_glouton`. A horizon of 0 is taken as 1.
pub fn greedy(grid: &Grid, horizon: usize, budget: &Budget) -> Result<Found> {
    expect_forward(grid)?;
    Ok(Search { grid, horizon: horizon.max(1), is_greedy: true, budget }.results(1)?.remove(0))
}

/// Question 13, `trouver_sauts_possibles`: the default jumps, then those of the mask's bonus cells, which
/// are numbered in reading order.
pub fn possible_jumps(grid: &Grid, mask: &[bool]) -> Vec<Jump> {
    let unlocked =
        grid.bonus().values().zip(mask).filter(|(_, on)| **on).flat_map(|(jumps, _)| jumps);
    let mut seen = std::collections::BTreeSet::new();
    grid.jumps().iter().chain(unlocked).copied().filter(|&jump| seen.insert(jump)).collect()
}
