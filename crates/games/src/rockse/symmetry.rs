//! A grid transposed, with its jumps; and a grid with no bonus cell, played from the goal to the start.

use std::collections::BTreeSet;

use puzzledb_engine::rockse::{Cell, Grid, Jump};
use puzzledb_engine::{Rng, Turn};

use super::game::Rockse;
use super::puzzle::{Answer, Puzzle, cells};
use crate::game::{Key, Symmetric, key_of, shuffled};
use crate::model::{Error, Outcome, Result};

fn turned(grid: &Grid, (i, j): Cell, turn: Turn) -> Cell {
    let cell = turn.cell((i as usize, j as usize), (grid.rows(), grid.columns()));
    cell.map_or((i, j), |(i, j)| (i as i64, j as i64))
}

impl Symmetric for Rockse {
    type Disguise = Turn;

    fn disguises(Puzzle { grid, .. }: &Puzzle, rng: &mut Rng) -> impl Iterator<Item = Turn> {
        let mut turns = vec![Turn::NONE, Turn::TRANSPOSE];
        if grid.bonus().is_empty() && grid.penalty((0, 0)).and(grid.penalty(grid.goal())).is_some()
        {
            turns.extend([Turn::HALF, Turn::ANTITRANSPOSE]);
        }
        shuffled(turns, rng)
    }

    /// A half turn reverses each jump, and playing backwards reverses it again.
    fn disguised(Puzzle { grid, codes }: &Puzzle, &turn: &Turn) -> Result<Puzzle> {
        let jumps = |jumps: &[Jump]| jumps.iter().map(|&jump| turn.size(jump)).collect();
        let bonus = grid
            .bonus()
            .iter()
            .map(|(&cell, unlocked)| (turned(grid, cell, turn), jumps(unlocked)));
        let cells = cells(grid).map(|(cell, penalty)| (turned(grid, cell, turn), penalty));
        let grid =
            Grid::from_cells(cells, jumps(grid.jumps()), bonus.collect()).map_err(Error::input)?;
        Ok(Puzzle { grid, codes: codes.clone() })
    }

    fn carried(
        puzzle: &Puzzle,
        outcome: &Outcome<Answer>,
        &turn: &Turn,
    ) -> Result<Outcome<Answer>> {
        let mut path = outcome.answer.path.clone();
        if let Some(path) = &mut path {
            path.iter_mut().for_each(|cell| *cell = turned(&puzzle.grid, *cell, turn));
            if turn.reverses_rows() {
                path.reverse();
            }
        }
        Ok(outcome.with(Answer { path, ..outcome.answer }))
    }

    fn key(Puzzle { grid, .. }: &Puzzle) -> Key {
        let cells = cells(grid).fold(0, |key, cell| key_of((key, cell)));
        key_of((cells, BTreeSet::from_iter(grid.jumps()), grid.bonus()))
    }
}
