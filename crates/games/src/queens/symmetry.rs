//! A board's rotations and reflections, and the positions that share a solution.

use puzzledb_engine::queens::{self, Position, Square, check};
use puzzledb_engine::{Budget, Rng, Turn};

use super::game::Queens;
use super::puzzle::Answer;
use crate::game::{CHECK_TIMEOUT, DisguiseKeys, Key, Symmetric, key_of, shuffled};
use crate::model::{Error, Outcome, Result, Row, Status, ValueRef};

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
            let solution = Position::parse(position.size(), solution).map_err(Error::input)?;
            Self::disguised(&solution, turn)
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

/// From a row of an id, a position's two columns, and its imported and its stored solution, of which the first
/// that is right counts. `solutions` is the budget for finding one, or `None` if the position's own key is enough.
pub(super) fn keys_of_row(row: Row, solutions: Option<&Budget>) -> Result<DisguiseKeys> {
    let [id, size, queens, imported, stored] = row.array();
    let id = id.integer()?;
    let parsed = |queens: ValueRef| Position::parse(size.integer().ok()?, queens.text().ok()?).ok();
    let Some(position) = parsed(queens) else {
        return Ok(DisguiseKeys { id, puzzle: None, solution: None });
    };
    let solved = |budget: &Budget| -> Result<_> {
        let mut known = [imported, stored].into_iter().filter_map(parsed);
        if let Some(full) = known.find(|it| check::solution(&position, it.queens()).is_ok()) {
            return Ok(Some(full));
        }
        let found = queens::first(&position, &budget.at_most(CHECK_TIMEOUT))
            .map_err(|stop| Error::from(stop).within(format!("queens {id} needs `solve` first")))?;
        Ok(found.and_then(|it| Position::new(position.size(), it.squares().collect()).ok()))
    };
    let solution = solutions.map(solved).transpose()?.flatten();
    Ok(DisguiseKeys {
        id,
        puzzle: Queens::least_key(&position),
        solution: solution.as_ref().and_then(Queens::least_key),
    })
}
