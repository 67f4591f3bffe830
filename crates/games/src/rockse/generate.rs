//! Making grids, and drawing again until one meets what is asked of it.

use std::collections::BTreeMap;

use puzzledb_engine::rockse::{self, Grid, Jump, Recipe, Solution, greedy_paths, notation};
use puzzledb_engine::{Budget, Rng};

use super::level::{level, usual_side};
use super::puzzle::{Puzzle, cells};
use crate::game::{Generator, Level, parse_level, request_at, too_rare};
use crate::model::{Error, OPTION, Result, Syntax, bail, fault, grouped, options, parse_size};

const SIDE: usize = 10;

/// The most bonus cells of a grid, unless the user says how many.
const BONUS_CELLS: usize = 3;

/// How many cells are drawn in all before a grid is given up.
const PATIENCE: usize = 1_000_000;

/// A grid on which greedy can break ties in more ways than this is not known to defeat it.
const MOST_TIES: usize = 1000;

options! {
    pub struct GenerateOptions {
        /// Rows and columns, as 10 or 8x12
        size: Option<(usize, usize)> = Syntax::value("N", parse_size).otherwise(SIDE),
        /// Default jumps
        jumps: Vec<Jump> = Syntax::value("JUMPS", notation::parse_jumps)
            .or(notation::write_jumps(&Recipe::square(1, 0, 1).jumps)),
        /// Cells that unlock one or two jumps
        bonus_cells: Option<usize> = Syntax::number("N", 0..=1_000_000).otherwise(BONUS_CELLS),
        /// The most rows or columns an unlocked jump spans
        reach: i64 = Syntax::number("N", 1..=100).or(2),
        /// The chance that a cell is a hole, 0 to 1
        holes: f64 = Syntax::number("CHANCE", 0.0..=1.0).or(0),
        /// By how far greedy must look ahead: easy, medium, hard, expert or extreme. It brings its own size
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
        /// Only grids that have one lightest path
        unique: bool = Syntax::switch(),
        /// Only grids on which every lightest path needs a bonus jump
        bonus_matters: bool = Syntax::switch(),
        /// Only grids on which greedy misses the optimum with each horizon up to K, however it breaks ties
        greedy_fails: Option<usize> = Syntax::number("K", 1..=100),
    }
}

pub(super) fn generator(options: GenerateOptions) -> Result<Generator<Puzzle>> {
    let GenerateOptions { size, jumps, bonus_cells, reach, holes, level, .. } = options;
    let GenerateOptions { unique, bonus_matters, greedy_fails, .. } = options;
    let side = level.map_or(SIDE, usual_side);
    let (rows, columns) = size.unwrap_or((side, side));
    let bonus_cells = bonus_cells.unwrap_or(rows.saturating_mul(columns).min(BONUS_CELLS));
    if bonus_matters && bonus_cells == 0 {
        bail!(Usage, "{OPTION}bonus-matters needs at least one of {OPTION}bonus-cells");
    }
    if greedy_fails.is_some() && jumps.iter().any(|&jump| jump <= (0, 0)) {
        bail!(
            Usage,
            "{OPTION}greedy-fails needs {OPTION}jumps that meet condition (*), as greedy does"
        );
    }
    let pairs: String = jumps.iter().map(|(di, dj)| format!(" {di},{dj}")).collect();
    let demands = Demands { level, unique, bonus_matters, greedy_fails };
    let request = format!("{rows} {columns} {bonus_cells} {reach} {holes}{pairs}");
    let request = [request_at(request, level)].into_iter().chain(demands.of_exam());
    let recipe = Recipe { columns, holes, jumps, ..Recipe::square(rows, bonus_cells, reach) };
    Ok(Generator::each(Vec::from_iter(request).join(" "), move |rng, _, budget| {
        Ok((None, demands.draw(&recipe, rng, budget)?.into()))
    }))
}

#[derive(Clone, Copy)]
struct Demands {
    level: Option<Level>,
    unique: bool,
    bonus_matters: bool,
    greedy_fails: Option<usize>,
}

impl Demands {
    /// Each but the level, as its option is written.
    fn of_exam(self) -> Vec<String> {
        let switches = [(self.unique, "unique"), (self.bonus_matters, "bonus-matters")];
        let on = switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name.to_owned());
        on.chain(self.greedy_fails.map(|horizon| format!("greedy-fails {horizon}"))).collect()
    }

    /// The first grid of the recipe that meets them.
    fn draw(self, recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Grid> {
        let tries = (PATIENCE / recipe.rows.saturating_mul(recipe.columns).max(1)).max(10);
        let of_exam = self.of_exam();
        let is_exam = !of_exam.is_empty();
        for _ in 0..tries {
            let grid = recipe.grid(rng).map_err(Error::usage)?;
            // A bonus on the goal does nothing, and one on the start is only more default jumps.
            let is_idle = [(0, 0), grid.goal()].iter().any(|end| grid.bonus().contains_key(end));
            if !is_exam && self.level.is_none()
                || !(is_exam && is_idle) && self.are_met(&grid, budget)?
            {
                return Ok(grid);
            }
            budget.check()?;
        }
        let asked = of_exam.into_iter().chain(self.level.map(|level| format!("level {level}")));
        let asked = Vec::from_iter(asked.map(|option| format!("{OPTION}{option}"))).join(" ");
        Err(match self.level {
            Some(level) if !is_exam => too_rare(level, tries, "size"),
            _ => fault!(
                "{} tries gave no grid with {asked}; ask for less, or give another {OPTION}size",
                grouped(tries as u64)
            ),
        })
    }

    fn are_met(self, grid: &Grid, budget: &Budget) -> Result<bool> {
        let (solution, count) = match self.unique {
            true => rockse::exact_with_count(grid, budget),
            false => (rockse::exact(grid, budget), None),
        };
        let Solution::Optimal(best) = solution else { return Ok(false) };
        if self.unique && !count.is_some_and(|count| count.is_exact && count.number == 1)
            || self.bonus_matters && !needs_bonus(grid, best.weight, budget)
        {
            return Ok(false);
        }
        for horizon in 1..=self.greedy_fails.unwrap_or(0) {
            let paths = greedy_paths(grid, horizon, MOST_TIES, budget)?;
            let is_best = |path: &Vec<_>| rockse::check(grid, path) == Ok(best.weight);
            if paths.len() == MOST_TIES || paths.iter().any(is_best) {
                return Ok(false);
            }
        }
        Ok(self.level.is_none() || level(grid, best.weight, budget)? == self.level)
    }
}

/// Whether it is proved that no path by the default jumps weighs as little as `least`.
fn needs_bonus(grid: &Grid, least: i64, budget: &Budget) -> bool {
    let plain = Grid::from_cells(cells(grid), grid.jumps().to_vec(), BTreeMap::new());
    plain.is_ok_and(|plain| match rockse::exact(&plain, budget) {
        Solution::Optimal(path) => path.weight > least,
        solution => solution == Solution::Unsolvable,
    })
}
