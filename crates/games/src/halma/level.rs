//! A position's level: the number of moves in its shortest game.

use puzzledb_engine::halma::{self, Jumps, Position, Square, plain};
use puzzledb_engine::{Budget, Rng};

use super::puzzle::position_of;
use crate::game::{Bands, Level, too_rare};
use crate::model::{OPTION, Result, bail};

const MOVES: Bands = Bands([3, 6, 9, 12]);

/// A level is given up after so many positions, or so many whose shortest game is not proved.
const TRIES: usize = 1000;
const MOST_UNPROVED: usize = 5;

/// The side and the number of pawns at which a level is common, and quick to prove.
pub(super) fn usual_case(level: Level) -> (usize, usize) {
    [(6, 12), (6, 8), (6, 6), (6, 6), (6, 6)][level as usize]
}

/// A tidy position has none.
pub(super) fn level(fewest_moves: usize) -> Option<Level> {
    (fewest_moves > 0).then(|| MOVES.level(fewest_moves))
}

/// A position of this level. A move can be played backwards, so it is found by leaving a tidy position.
pub(super) fn draw(
    (size, count): (usize, usize),
    jumps: Jumps,
    wanted: Level,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Position> {
    let (steps, mut unproved) = ([3, 6, 10, 15, 22][wanted as usize], 0);
    for _ in 0..TRIES {
        let position = untidied((size, count), jumps, steps, rng)?;
        let solution = halma::best(&position, budget)?;
        solution.stop.map_or(budget.check(), Err)?;
        if solution.is_optimal() && level(solution.lower_bound) == Some(wanted) {
            return Ok(position);
        }
        unproved += usize::from(!solution.is_optimal());
        if unproved == MOST_UNPROVED {
            bail!(
                "a level needs a game that is proved the shortest, and these positions are too \
                 large for that; give a smaller {OPTION}size, or fewer {OPTION}pawns"
            );
        }
    }
    Err(too_rare(wanted, TRIES, "size"))
}

/// A tidy position after so many random moves, none of which goes towards the corner.
fn untidied(
    (size, count): (usize, usize),
    jumps: Jumps,
    steps: usize,
    rng: &mut Rng,
) -> Result<Position> {
    let mut squares = Vec::from_iter(Square::all(size));
    rng.shuffle(&mut squares);
    squares.sort_by_key(|square| square.distance());
    let tidy = position_of(size, jumps, squares.into_iter().take(count))?;
    let mut pawns = plain::Pawns::from_iter(tidy.pawns().iter().copied());
    for _ in 0..steps {
        let mut moves = plain::moves(&tidy, &pawns);
        moves.retain(|(from, to)| to.distance() >= from.distance());
        let Some(&chosen) = moves.get(rng.below(moves.len())) else { break };
        pawns = plain::play(&pawns, chosen);
    }
    position_of(size, jumps, pawns.into_iter())
}
