//! Questions 10 to 15: a table over cells and masks of visited bonus cells.

use super::rules::{BYTES_PER_STEP, HOLE};
use super::{Grid, Jump, Solution};
use crate::{Budget, Pace, Stop};

const INFINITY: i64 = i64::MAX;

/// Question 10, `code_bonus`: the number whose bit `k` is `mask[k]`. `None` past 64 bits.
pub fn bonus_code(mask: &[bool]) -> Option<u64> {
    mask.iter().rev().try_fold(0u64, |code, &on| Some(code.checked_mul(2)? + u64::from(on)))
}

/// Question 12, `combinaisons_bonus`: every mask of `count` bonus cells, each before its subsets.
///
/// There are 2^`count` of them, made as they are asked for.
pub fn bonus_masks(count: usize) -> impl Iterator<Item = Vec<bool>> {
    let mut queue = std::collections::VecDeque::from([vec![true; count]]);
    std::iter::from_fn(move || {
        let mask = queue.pop_front()?;
        // Switching off only past the last `false` reaches each mask once.
        for bit in mask.iter().rposition(|&on| !on).map_or(0, |last| last + 1)..count {
            let mut smaller = mask.clone();
            smaller[bit] = false;
            queue.push_back(smaller);
        }
        Some(mask)
    })
}

/// Question 13, `trouver_sauts_possibles`: the default jumps and those of the cells in `code`.
pub(super) fn possible_jumps(grid: &Grid, code: usize) -> Vec<Jump> {
    let active = grid.bonus().values().enumerate().filter(|(rank, _)| code >> rank & 1 == 1);
    let mut jumps = grid.jumps().to_vec();
    jumps.extend(active.flat_map(|(_, unlocked)| unlocked));
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

/// Questions 14 and 15, `trouve_dynamique` and `solution_dynamique`.
///
/// The table takes 2 bytes for each cell and mask, beside 10 for each cell. If that exceeds the
/// budget, it stops at once.
pub fn dp(grid: &Grid, budget: &Budget) -> Solution {
    if let Some(refusal) = grid.refusal() {
        return refusal;
    }
    let distinct: std::collections::BTreeSet<Jump> = grid.all_jumps().collect();
    if distinct.len() > usize::from(u16::MAX) {
        return Solution::Unsupported("more than 65,535 distinct jumps; try `exact`".to_owned());
    }
    fill_and_follow(grid, budget).unwrap_or_else(Solution::from)
}

fn fill_and_follow(grid: &Grid, budget: &Budget) -> Result<Solution, Stop> {
    let (cells, count) = (grid.penalties.len(), grid.bonus().len());
    let codes = 1usize.checked_shl(count as u32).ok_or(Stop::Memory)?;
    let table = codes.checked_mul(2 * cells + 12 * count + 48).ok_or(Stop::Memory)?;
    let spare = budget.less(table.saturating_add(10 * cells))?;
    let pace = Pace::new(&spare);

    let mut rank_of = vec![None; cells];
    for (rank, index) in grid.bonus().keys().filter_map(|&cell| grid.index(cell)).enumerate() {
        rank_of[index] = Some(rank as u8);
    }
    // `saut_opt`, as an index into the mask's possible jumps.
    let mut best_jump = Vec::new();
    best_jump.try_reserve_exact(codes * cells).map_err(|_| Stop::Memory)?;
    let mut layer_of = vec![0; codes];
    // `poids_opt` for the current mask. Other masks only ever read it at bonus cells.
    let mut weights = vec![INFINITY; cells];
    let mut at_bonus = vec![INFINITY; codes * count];

    for mask in bonus_masks(count) {
        budget.check()?;
        let code = bonus_code(&mask).ok_or(Stop::Memory)? as usize;
        let jumps = possible_jumps(grid, code);
        layer_of[code] = best_jump.len();
        best_jump.resize(layer_of[code] + cells, 0u16);
        let layer = &mut best_jump[layer_of[code]..];
        let mut index = cells;
        for i in (0..grid.rows() as i64).rev() {
            for j in (0..grid.columns() as i64).rev() {
                index -= 1;
                pace.spend(1 + jumps.len())?;
                let rank = rank_of[index].map(usize::from);
                if let Some(rank) = rank.filter(|&rank| !mask[rank]) {
                    weights[index] = at_bonus[(code | 1 << rank) * count + rank];
                    continue;
                }
                let (mut least, mut choice) = (if index == cells - 1 { 0 } else { INFINITY }, 0);
                for (k, &(di, dj)) in jumps.iter().enumerate() {
                    let weight = grid.index((i + di, j + dj)).map_or(INFINITY, |to| weights[to]);
                    choice = if weight < least { k } else { choice };
                    least = least.min(weight);
                }
                let penalty = grid.penalties[index];
                let blocked = least == INFINITY || penalty == HOLE;
                weights[index] = if blocked { INFINITY } else { least + penalty };
                layer[index] = choice as u16;
                if let Some(rank) = rank {
                    at_bonus[code * count + rank] = weights[index];
                }
            }
        }
    }
    // The empty mask came last.
    if weights[0] == INFINITY {
        return Ok(Solution::Unsolvable);
    }
    let (mut path, mut code, mut jumps) = (vec![0], 0, possible_jumps(grid, 0));
    while let Some(&index) = path.last().filter(|&&index| index != cells - 1) {
        pace.spend_holding(1, || path.len() * BYTES_PER_STEP)?;
        if let Some(rank) = rank_of[index] {
            code |= 1 << rank;
            jumps = possible_jumps(grid, code);
        }
        let (di, dj) = jumps[usize::from(best_jump[layer_of[code] + index])];
        path.push((index as i64 + di * grid.columns() as i64 + dj) as usize);
    }
    Ok(Solution::Optimal(grid.path(&path)))
}
