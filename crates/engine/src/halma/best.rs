//! Beams to find a short game, then the search from both ends to prove it.

use super::beam::shorten;
use super::bound::tree;
use super::optimal::prove;
use super::record::Record;
use super::{Board, Position, Solution};
use crate::{Budget, Stop};

/// What the last beam may spend, in units of [`beam_cost`], and the widest it gets.
const BEAM_EFFORT: u64 = 1_000_000_000;
const WIDEST: usize = 200_000;

/// What a proof may spend, in moves looked at: on any position, on one whose game is close to its
/// bound, and on one whose whole space is small.
const GLANCE: u64 = 200_000;
const CLOSE_EFFORT: u64 = 40_000_000;
const SMALL_EFFORT: u64 = 200_000_000;

/// A short game for a fixed amount of work, so that it is the same on every machine; proved the
/// shortest if that work is enough. It is never longer than algorithm C's, and it is an error only
/// if the budget ends before C does.
pub fn best(position: &Position, budget: &Budget) -> Result<Solution, Stop> {
    let mut record = Record::new(position, budget)?;
    let stop = improve(position, &mut record, budget).and_then(|()| {
        let is_close = record.moves.len() <= record.lower_bound + 8 && !is_small(position);
        if is_close { prove(position, &mut record, CLOSE_EFFORT, budget) } else { Ok(()) }
    });
    Ok(record.into_solution(position, stop.err()))
}

/// A shortest game, whatever the work. If the budget ends first, the shortest found and a lower bound.
pub fn optimal(position: &Position, budget: &Budget) -> Result<Solution, Stop> {
    let mut record = Record::new(position, budget)?;
    let stop = improve(position, &mut record, budget)
        .and_then(|()| prove(position, &mut record, u64::MAX, budget));
    Ok(record.into_solution(position, stop.err()))
}

/// Takes turns at beams and proofs, the cheap ones first. Each does nothing once the record is proved.
fn improve(position: &Position, record: &mut Record, budget: &Budget) -> Result<(), Stop> {
    let cost_of_a_move = beam_cost(position);
    let beam = |record: &mut Record, effort: u64, widest: usize| {
        let cost = cost_of_a_move * record.moves.len() as u64;
        // Even a beam of width 1 saves much over algorithm C, so it may overspend.
        if record.is_proved() || cost > 4 * effort {
            return Ok(());
        }
        shorten(position, record, ((effort / cost) as usize).clamp(1, widest), budget)
    };
    tree::raise(position, &mut record.lower_bound, budget)?;
    beam(record, BEAM_EFFORT / 8, 200)?;
    prove(position, record, GLANCE, budget)?;
    if is_small(position) {
        beam(record, BEAM_EFFORT / 8, 2000)?;
        prove(position, record, SMALL_EFFORT, budget)?;
    }
    beam(record, BEAM_EFFORT, WIDEST)
}

/// The work of a beam of width 1 for each move that it plays. It ranks every child against every
/// pawn, and long jumps on a crowded board make many children.
fn beam_cost(position: &Position) -> u64 {
    let (mut board, count) = (Board::new(position), position.pawns().len() as u64);
    let children: usize = position.pawns().iter().map(|&pawn| board.reach(pawn).len()).sum();
    count.max(children as u64 / 16 + count / 2) * (count + 32)
}

/// Whether these pawns have under a billion positions on this board, so that a proof tends to cost
/// less than a wide beam.
fn is_small(position: &Position) -> bool {
    let (squares, count) = (position.size().pow(2) as u64, position.pawns().len() as u64);
    let one_more = |ways: u64, placed: u64| {
        Some(ways * (squares - placed) / (placed + 1)).filter(|&ways| ways < 1_000_000_000)
    };
    (0..count.min(squares - count)).try_fold(1, one_more).is_some()
}
