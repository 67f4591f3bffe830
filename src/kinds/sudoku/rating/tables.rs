//! The tables `sudoku_difficulty` and `sudoku_deduction`.

use crate::engine::sudoku::rating::Difficulty;
use crate::model::Choice as _;
use crate::model::{Rows, ValueRef, choice};
use crate::store::{Fact, FactExport};

pub(crate) const RATINGS: Fact = Fact {
    name: "ratings",
    command: Some("sudoku rate"),
    table: "sudoku_difficulty",
    columns: &["id", "rating", "pearl", "diamond", "technique", "techniques", "unratable"],
    is_lacking: "NOT EXISTS (SELECT 1 FROM sudoku_difficulty AS d WHERE d.id = p.id)",
    export: Some(FactExport {
        columns: &["rating", "pearl", "diamond", "technique", "level"],
        query: "SELECT id, rating, pearl, diamond, technique, level FROM sudoku_rating
                WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
    }),
};

pub(crate) const STEPS: Fact = Fact {
    name: "steps",
    command: None,
    table: "sudoku_deduction",
    columns: &["id", "step", "technique", "rating", "placements", "eliminations", "reason"],
    is_lacking: "NOT EXISTS (SELECT 1 FROM sudoku_deduction AS e WHERE e.id = p.id) AND NOT EXISTS (
        SELECT 1 FROM sudoku_difficulty AS d WHERE d.id = p.id AND d.rating IS NULL)",
    export: Some(FactExport {
        columns: &["steps"],
        query: "SELECT id, json_group_array(json_object('technique', technique, 'rating', rating,
                    'placements', placements, 'eliminations', eliminations, 'reason', reason) ORDER BY step)
                FROM sudoku_deduction WHERE id BETWEEN ?1 AND ?2 GROUP BY id ORDER BY id",
    }),
};

choice! {
    pub(crate) enum Unratable {
        IllFormed = "ill-formed",
        OtherSize = "not 9x9",
        NoSolution = "no solution",
        SeveralSolutions = "several solutions",
        Complete = "already complete",
    }
}

/// Pushes the columns of [`RATINGS`] that follow `id`.
pub(super) fn push_rating(row: &mut Rows, rating: Result<Difficulty, Unratable>) {
    match rating {
        Ok(Difficulty { rating, pearl, diamond, technique, techniques }) => {
            let bits: u64 = techniques.iter().map(|technique| 1 << technique as u8).sum();
            row.extend([rating, pearl, diamond].map(|rating| f64::from(rating).into()));
            row.push(technique.name()).push(bits).push(ValueRef::Null)
        }
        Err(why) => row.extend([ValueRef::Null; 5]).push(why.name()),
    };
}
