//! Starting positions: the paper's, and random ones.

use super::{Jumps, Position, PositionError, Square};
use crate::Rng;

/// The sizes and pawn counts that the paper asks about.
pub const CASES: [(usize, usize); 4] = [(4, 6), (6, 10), (15, 20), (25, 10)];

const MULTIPLIER: u64 = 16_383;
const MODULUS: u64 = 59_047;

/// Term number `index` of the paper's sequence.
pub fn term(u0: u64, index: usize) -> u64 {
    (0..index).fold(u0, |u, _| u % MODULUS * MULTIPLIER % MODULUS)
}

/// The first `count` distinct squares that the sequence names, and the draws that took: π.
pub fn draws(u0: u64, size: usize, count: usize) -> Result<(Vec<Square>, usize), PositionError> {
    Position::has_room(size, count)?;
    let (mut squares, mut taken, mut u) = (Vec::new(), [false; Square::COUNT], term(u0, 1));
    let mut coordinate = || {
        u = term(u, 1);
        (u % size as u64) as u8
    };
    // A draw depends on one term, so every draw there will ever be is among the first `MODULUS`.
    for draw in 1..=MODULUS as usize {
        let square = Square::new(coordinate(), coordinate());
        if !std::mem::replace(&mut taken[square.index()], true) {
            squares.push(square);
        }
        if squares.len() == count {
            return Ok((squares, draw));
        }
    }
    Err(PositionError::Cycle { u0, found: squares.len(), count })
}

/// The paper's starting position of `count` pawns, from the sequence that begins with `u0`.
pub fn start(u0: u64, size: usize, count: usize, jumps: Jumps) -> Result<Position, PositionError> {
    place(size, jumps, &draws(u0, size, count)?.0)
}

/// A position of `count` pawns, every one equally likely.
pub fn scatter(
    rng: &mut Rng,
    size: usize,
    count: usize,
    jumps: Jumps,
) -> Result<Position, PositionError> {
    Position::has_room(size, count)?;
    let mut squares: Vec<_> = Square::all(size).collect();
    rng.shuffle(&mut squares);
    place(size, jumps, &squares[..count])
}

fn place(size: usize, jumps: Jumps, pawns: &[Square]) -> Result<Position, PositionError> {
    Position::new(size, jumps, pawns.iter().map(|pawn| (pawn.x.into(), pawn.y.into())))
}
