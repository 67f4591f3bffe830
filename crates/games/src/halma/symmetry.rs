//! The reflection in the diagonal through the corner, which keeps distances and moves.

use puzzledb_engine::halma::{Position, Square};
use puzzledb_engine::{Rng, Turn};

use super::game::Halma;
use super::puzzle::{Answer, position_of};
use crate::game::{Key, Symmetric, key_of, shuffled};
use crate::model::{Outcome, Result};

fn turned(square: &Square, turn: Turn) -> Square {
    let (x, y) = turn.size((square.x, square.y));
    Square::new(x, y)
}

impl Symmetric for Halma {
    type Disguise = Turn;

    fn disguises(_position: &Position, rng: &mut Rng) -> impl Iterator<Item = Turn> {
        shuffled(vec![Turn::NONE, Turn::TRANSPOSE], rng)
    }

    fn disguised(position: &Position, &turn: &Turn) -> Result<Position> {
        let pawns = position.pawns().iter().map(|pawn| turned(pawn, turn));
        position_of(position.size(), position.jumps(), pawns)
    }

    fn carried(_: &Position, outcome: &Outcome<Answer>, &turn: &Turn) -> Result<Outcome<Answer>> {
        let turned = |path: &Vec<Square>| path.iter().map(|square| turned(square, turn)).collect();
        let play = outcome.answer.play.as_ref().map(|play| play.iter().map(turned).collect());
        Ok(outcome.with(Answer { play, ..outcome.answer }))
    }

    fn key(position: &Position) -> Key {
        let mut pawns = position.pawns().to_vec();
        pawns.sort_unstable();
        key_of((position.size(), position.jumps(), pawns))
    }
}
