//! Beams to find a short game, then the search from both ends to prove it.

use super::beam::shorten;
use super::game::Record;
use super::optimal::prove;
use super::{Position, Solution};
use crate::engine::{Budget, Stop};

/// What the wide beam may spend, in units of [`beam_cost`].
const BEAM_EFFORT: usize = 1_000_000_000;
const NARROW: usize = 200;
const WIDEST: usize = 200_000;

/// What a proof may spend, in moves looked at: at first, and again if it has a hope.
const GLANCE: u64 = 200_000;
const PROOF_EFFORT: u64 = 200_000_000;

/// A short game for a fixed amount of work, so that it is the same on every machine; proved the
/// shortest if that work is enough. It is never longer than algorithm C's, and it is an error only
/// if the budget ends before C does.
pub fn best(position: &Position, budget: &Budget) -> Result<Solution, Stop> {
    solve(position, PROOF_EFFORT, budget)
}

/// A shortest game, whatever the work. If the budget ends first, the shortest found and a lower bound.
pub fn optimal(position: &Position, budget: &Budget) -> Result<Solution, Stop> {
    solve(position, u64::MAX, budget)
}

fn solve(position: &Position, effort: u64, budget: &Budget) -> Result<Solution, Stop> {
    let mut record = Record::new(position, budget)?;
    let stop = improve(position, &mut record, effort, budget).err();
    Ok(record.into_solution(position, stop))
}

fn improve(
    position: &Position,
    record: &mut Record,
    effort: u64,
    budget: &Budget,
) -> Result<(), Stop> {
    let beam = |record: &mut Record, effort: usize, widest: usize| match (effort
        / beam_cost(position, record.moves.len()))
    .min(widest)
    {
        0 => Ok(()),
        _ if record.is_proved() => Ok(()),
        width => shorten(position, record, width, budget),
    };
    beam(record, BEAM_EFFORT / 4, NARROW)?;
    prove(position, record, GLANCE, budget)?;
    // Where the whole space is small, a proof costs less than the wide beam.
    let is_small = positions(position) < 1 << 30;
    if is_small {
        beam(record, BEAM_EFFORT / 4, 10 * NARROW)?;
        prove(position, record, PROOF_EFFORT, budget)?;
    }
    beam(record, BEAM_EFFORT, WIDEST)?;
    let is_close = record.moves.len() <= record.lower_bound + 8;
    if effort > PROOF_EFFORT || (is_close && !is_small) {
        prove(position, record, effort, budget)?;
    }
    Ok(())
}

/// The work of a beam of width 1 that plays this many moves.
fn beam_cost(position: &Position, moves: usize) -> usize {
    let count = position.pawns().len();
    moves.max(1) * count * (count + 32)
}

/// How many positions there are with these pawns on this board, saturating.
fn positions(position: &Position) -> u64 {
    let (squares, count) = (position.size().pow(2) as u64, position.pawns().len() as u64);
    (0..count.min(squares - count))
        .try_fold(1u64, |ways, placed| Some(ways.checked_mul(squares - placed)? / (placed + 1)))
        .unwrap_or(u64::MAX)
}
