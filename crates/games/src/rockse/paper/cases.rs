//! Calls of the paper's functions, as Python, with every result that the paper allows.

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{self, Grid, lightest_runs};
use puzzledb_engine::{Budget, Rng};

use super::found::Found;
use super::optimum::write_weight;
use super::questions::{optimal_cells, possible_jumps, python, write_mask, write_masks};
use crate::model::{Result, ValueRef};
use crate::rockse::methods::{Search, backward_jump};

/// A case with more right answers than this is left out.
const MOST_TIES: usize = 50;
/// The most jumps that a search with no memory is asked to try.
const MOST_TRIED: usize = 1_000_000;

pub struct LabCase {
    pub function: &'static str,
    pub arguments: String,
    pub results: Vec<String>,
}

fn case(function: &'static str, arguments: String, result: impl ToString) -> LabCase {
    LabCase { function, arguments, results: vec![result.to_string()] }
}

/// The cases that need no grid.
pub fn general_cases() -> Vec<LabCase> {
    let mut cases = Vec::new();
    for (jumps, bonus) in
        [("[(0,1),(1,-5)]", "{}"), ("[(1,0),(0,-1)]", "{}"), ("[(0,1)]", "{(0,0):[(1,1),(-1,2)]}")]
    {
        let grid = Grid::parse("[[0]]", jumps, bonus).expect("these are grids");
        let is_well_formed = python(rockse::jumps_well_formed(&grid));
        cases.push(case("sauts_bien_formes", format!("{jumps}, {bonus}"), is_well_formed));
    }
    for mask in [&[][..], &[true, false], &[false, true], &[true, true, false, true]] {
        cases.push(case("code_bonus", write_mask(mask), ValueRef::from(rockse::bonus_code(mask))));
    }
    cases.extend((0..=3).map(|n| case("combinaisons_bonus", n.to_string(), write_masks(n))));
    cases
}

/// The cases of the grid `id`.
pub fn cases_of_grid(id: i64, grid: &Grid, rng: &mut Rng, budget: &Budget) -> Result<Vec<LabCase>> {
    let (table, rules) = (format!("T[{id}]"), format!("SAUTS[{id}], BONUS[{id}]"));
    let mut cases =
        vec![case("sauts_bien_formes", rules.clone(), python(rockse::jumps_well_formed(grid)))];
    if backward_jump(grid).is_some() {
        return Ok(cases);
    }

    // A path that wanders, since a best one would give the key away.
    let (mut path, mut held) = (vec![(0, 0)], grid.jumps().to_vec());
    for _ in 0..grid.rows() {
        let at = path[path.len() - 1];
        held.extend(grid.bonus().get(&at).into_iter().flatten());
        let mut landings =
            Vec::from_iter(held.iter().map(|&jump| rockse::apply_jumps(at, &[jump])));
        rng.shuffle(&mut landings);
        path.extend(landings.into_iter().find(|&cell| grid.penalty(cell).is_some()));
    }
    let walk = Found::new(grid, path);
    let (i, j) = rockse::apply_jumps((0, 0), &walk.jumps);
    let (cells, jumps) = (write_jumps(&walk.cells), write_jumps(&walk.jumps));
    cases.push(case("poids", format!("{table}, {cells}"), ValueRef::from(walk.weight)));
    cases.push(case("appliquer_sauts", format!("0, 0, {jumps}"), format!("({i},{j})")));
    // Each bonus's jump, from its own cell and too early.
    let leaps =
        grid.bonus().iter().filter_map(|(&cell, jumps)| Some((cell, *jumps.first()?))).take(2);
    let leaps = leaps.flat_map(|(cell, jump)| {
        [cell, (0, 0)].map(|from| vec![from, rockse::apply_jumps(from, &[jump])])
    });
    for path in
        leaps.chain([walk.cells.clone()]).filter(|path| rockse::weight(grid, path).is_some())
    {
        let arguments = format!("{rules}, {}", write_jumps(&path));
        cases.push(case("sauts_corrects", arguments, python(rockse::jumps_allowed(grid, &path))));
    }

    let ranked = Vec::from_iter(grid.bonus().values().map(|jumps| write_jumps(jumps))).join(",");
    let mask: Vec<_> = grid.bonus().keys().map(|_| rng.below(3) > 0).collect();
    let arguments = format!("SAUTS[{id}], [{ranked}], {}", write_mask(&mask));
    let possible = write_jumps(&possible_jumps(grid, &mask));
    cases.push(case("trouver_sauts_possibles", arguments, possible));

    let mut tied = |function, arguments: String, all: Vec<Found>| {
        let results =
            Vec::from_iter(std::collections::BTreeSet::from_iter(all.iter().map(Found::to_string)));
        cases.extend((all.len() <= MOST_TIES).then_some(LabCase { function, arguments, results }));
    };
    let search =
        |horizon, is_greedy| Search { grid, horizon, is_greedy, budget }.results(MOST_TIES + 1);
    let choices = possible_jumps(grid, &vec![true; mask.len()]).len();
    for horizon in (1..=3).filter(|&horizon| choices.saturating_pow(horizon as u32) <= MOST_TRIED) {
        for (function, is_greedy) in [("trouve_complet", false), ("trouve_glouton", true)] {
            tied(function, format!("{table}, {rules}, {horizon}"), search(horizon, is_greedy)?);
        }
    }
    let from = walk.cells[walk.cells.len() / 2];
    let runs = lightest_runs(grid, &[from], 2, MOST_TIES + 1, budget)?;
    if !runs.is_empty() {
        let all = runs.iter().map(|run| Found::new(grid, [&[from], &run[..]].concat())).collect();
        tied("trouve_complet_rec", format!("{table}, {rules}, 2, {}, {}", from.0, from.1), all);
    }
    let horizon = rockse::longest_path(grid).max(1);
    if horizon < 16 {
        tied("trouve_complet", format!("{table}, {rules}, {horizon}"), search(horizon, false)?);
    }
    if mask.len() <= 8 {
        let least = Found::new(grid, optimal_cells(grid, budget)?).weight;
        cases.push(case("trouve_dynamique", format!("{table}, {rules}"), write_weight(least)));
    }
    Ok(cases)
}
