//! A board's rotations and reflections.

use super::game::Queens;
use super::puzzle::Answer;
use crate::engine::queens::{Position, Square};
use crate::engine::{Rng, Turn};
use crate::kinds::symmetric::{Key, Symmetric, key_of, shuffled};
use crate::model::{Error, Outcome, Result, Status};

impl Symmetric for Queens {
    type Disguise = Turn;

    fn disguises(_position: &Position, rng: &mut Rng) -> impl Iterator<Item = Turn> {
        shuffled(Turn::all(), rng)
    }

    fn disguised(position: &Position, turn: &Turn) -> Result<Position> {
        let size = position.size();
        let turned = |queen: &Square| {
            let (rank, file) =
                turn.cell((queen.rank as usize, queen.file as usize), (size, size))?;
            Some(Square { rank: rank as u32, file: file as u32 })
        };
        Position::new(size, position.queens().iter().filter_map(turned).collect())
            .map_err(Error::input)
    }

    fn carried(
        position: &Position,
        outcome: &Outcome<Answer>,
        turn: &Turn,
    ) -> Result<Outcome<Answer>> {
        let answer = &outcome.answer;
        let turned = |solution: &String| {
            Self::disguised(
                &Position::parse(position.size(), solution).map_err(Error::input)?,
                turn,
            )
        };
        let mut list: Vec<_> =
            answer.list.iter().map(|(it, _)| turned(it)).collect::<Result<_>>()?;
        list.sort_by(|a, b| a.queens().cmp(b.queens()));
        let mut carried = outcome.with(Answer {
            solution: answer.solution.as_ref().map(turned).transpose()?.map(|it| it.to_string()),
            // Only an empty board has fundamental solutions, and it has no disguise.
            list: list.iter().map(|solution| (solution.to_string(), None)).collect(),
            ..*answer
        });
        // It may name the queens that attack each other.
        carried.detail.take_if(|_| outcome.status == Status::Unsolvable);
        Ok(carried)
    }

    fn key(position: &Position) -> Key {
        key_of(position)
    }
}
