//! Depth-first search below a grid that singles do not finish.

use super::cells::{CORNERS, Cells, gather};
use super::deduce::{choose, settle};
use crate::simd::Table;
use crate::sudoku::lanes::{self, CLOCK_PERIOD, PATIENCE, chosen_cell, is_solvable};
use crate::sudoku::rules::Grid;
use crate::sudoku::tally::Tally;
use crate::{Budget, Stop};

#[inline(always)]
pub fn search<V: Table>(
    root: Cells<V>,
    limit: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(Grid),
) -> Tally {
    let mut tally = Tally::default();
    // The branches not yet taken, the next last.
    let mut pending = Vec::with_capacity(16);
    pending.push(root);
    let (mut guesses, mut fruitless) = (0u32, 0);
    while tally.count < limit
        && tally.stop.is_none()
        && let Some(mut cells) = pending.pop()
    {
        if !settle(&mut cells) {
            continue;
        }
        let Some(cell) = chosen_cell(choose(&cells)) else {
            visit(lanes::grid(&gather(&cells)));
            (tally.count, fruitless) = (tally.count + 1, 0);
            continue;
        };
        branch(&cells, cell, &mut pending);
        (guesses, fruitless) = (guesses.wrapping_add(1), fruitless + 1);
        if fruitless == PATIENCE {
            (tally.stop, fruitless) = (prune(&mut pending, budget).err(), 0);
        }
        if guesses.is_multiple_of(CLOCK_PERIOD) {
            tally.stop = tally.stop.or(budget.check().err());
        }
    }
    tally
}

/// Adds two branches: one without the least candidate of `cell`, then one with it.
#[inline(always)]
fn branch<V: Table>(cells: &Cells<V>, cell: usize, pending: &mut Vec<Cells<V>>) {
    let (row, column) = (cell / 9 % 3, cell % 3);
    let other_boxes = V::load(&CORNERS).xor(V::splat((cell - 9 * row - column) as u16));
    let table = &mut pending.push_mut(*cells)[row][column];
    let (all, rest) = (*table, table.but_lowest());
    *table = other_boxes.if_zero(rest, all);
    pending.push_mut(*cells)[row][column] = other_boxes.if_zero(all.without(rest), all);
}

/// Drops branches that have no solution until the next one has.
#[inline(always)]
fn prune<V: Table>(pending: &mut Vec<Cells<V>>, budget: &Budget) -> Result<(), Stop> {
    while let Some(cells) = pending.last()
        && !is_solvable(&gather(cells), budget)?
    {
        pending.pop();
    }
    Ok(())
}
