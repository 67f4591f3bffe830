//! A board's rotations and reflections, and the positions that share a solution.

use super::game::Queens;
use super::puzzle::Answer;
use crate::engine::queens::{self, Position, Square, check};
use crate::engine::{Budget, Rng, Turn};
use crate::kinds::symmetric::{Key, Likeness, Symmetric, key_of, shuffled};
use crate::model::{CHECK_TIMEOUT, Error, Outcome, Result, Row, Status, ValueRef};
use crate::store::{Db, Scope};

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

    fn likenesses(db: &Db, scope: &Scope, solutions: Option<&Budget>) -> Result<Vec<Likeness>> {
        let known = match solutions {
            Some(_) => {
                "iif(json_valid(p.extra), p.extra ->> 'solution', NULL),
                (SELECT solution FROM queens_outcome WHERE id = p.id AND is_best)"
            }
            None => "NULL, NULL",
        };
        let sql = format!("SELECT p.id, p.n, p.queens, {known} FROM {} ORDER BY p.id", scope.sql());
        db.select(&sql, &scope.arguments())?.iter().map(|row| likeness(row, solutions)).collect()
    }
}

/// Of several solutions one counts: the imported one, or else the one that `solve` stores.
fn likeness(row: Row, solutions: Option<&Budget>) -> Result<Likeness> {
    let [id, size, queens, imported, stored] = row.array();
    let id = id.integer()?;
    let parsed = |queens: ValueRef| Position::parse(size.integer().ok()?, queens.text().ok()?).ok();
    let Some(position) = parsed(queens) else {
        return Ok(Likeness { id, puzzle: None, solution: None });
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
    Ok(Likeness {
        id,
        puzzle: least_key(&position),
        solution: solution.as_ref().and_then(least_key),
    })
}

fn least_key(position: &Position) -> Option<Key> {
    let turns = Turn::all();
    turns.iter().flat_map(|turn| Queens::disguised(position, turn)).map(key_of).min()
}
