//! The paper's section 1.1: the least complete grid in lexicographic order.
//!
//! Cells are filled in order, least digit first, as the paper says. On its own that gets lost at order
//! 5, where a poor start of a row shows only many cells later. So after each digit, every house drops
//! the candidates that belong to no way of matching its cells with its digits.

use super::board::Layout;
use super::rules::{Grid, Order, ones};
use crate::{Budget, Stop};

/// The least complete grid of `order`.
pub fn first(order: Order, budget: &Budget) -> Result<Grid, Stop> {
    let layout = Layout::of(order);
    let mut pending = vec![vec![order.all_digits(); order.cells()]];
    while let Some(mut options) = pending.pop() {
        budget.check()?;
        if !narrow(layout, &mut options) {
            continue;
        }
        let Some(cell) = options.iter().position(|set| !set.is_power_of_two()) else {
            let mut grid = Grid::empty(order);
            for (digit, set) in grid.cells_mut().iter_mut().zip(options) {
                *digit = set.trailing_zeros() as u8 + 1;
            }
            return Ok(grid);
        };
        let least = 1 << options[cell].trailing_zeros();
        pending.push_mut(options.clone())[cell] ^= least;
        pending.push_mut(options)[cell] = least;
    }
    unreachable!("every order has a complete grid")
}

/// Narrows every house until none changes, and says whether each still has a matching.
fn narrow(layout: &Layout, options: &mut [u32]) -> bool {
    loop {
        let mut changed = false;
        for (_, cells) in &layout.houses {
            let sets: Vec<u32> = cells.iter().map(|&cell| options[cell]).collect();
            let Some(narrowed) = matchable(&sets) else { return false };
            changed |= narrowed != sets;
            cells.iter().zip(narrowed).for_each(|(&cell, set)| options[cell] = set);
        }
        if !changed {
            return true;
        }
    }
}

/// The digits of each set that some perfect matching gives it (Régin's rule).
fn matchable(sets: &[u32]) -> Option<Vec<u32>> {
    let mut owners = vec![None; sets.len()];
    if !(0..sets.len()).all(|cell| augment(sets, cell, &mut owners, &mut 0)) {
        return None;
    }
    let owners: Vec<usize> = owners.into_iter().flatten().collect();
    // A cell can trade its digit for another if a chain of trades leads back to the one it gave up.
    let mut reach: Vec<u32> = owners.iter().map(|&cell| sets[cell]).collect();
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().filter(|set| **set >> via & 1 == 1).for_each(|set| *set |= onward);
    }
    let mut narrowed = vec![0; sets.len()];
    for (digit, &cell) in owners.iter().enumerate() {
        let tradable = ones(sets[cell]).filter(|&other| reach[other] >> digit & 1 == 1);
        narrowed[cell] = tradable.map(|other| 1 << other).sum();
    }
    Some(narrowed)
}

/// Finds `cell` a digit that is not yet `tried`, moving that digit's owner on if need be.
fn augment(sets: &[u32], cell: usize, owners: &mut [Option<usize>], tried: &mut u32) -> bool {
    while let Some(digit) = ones(sets[cell] & !*tried).next() {
        *tried |= 1 << digit;
        if owners[digit].is_none_or(|owner| augment(sets, owner, owners, tried)) {
            owners[digit] = Some(cell);
            return true;
        }
    }
    false
}
