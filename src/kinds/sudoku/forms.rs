//! The table `sudoku_canonical`: each 9x9 puzzle's least form.

use super::game::Sudoku;
use super::puzzle::{Puzzle, push_grid};
use super::tables::FORMS;
use crate::engine::Budget;
use crate::engine::sudoku::{Grid, canonical};
use crate::kinds::derivation::Derivation;
use crate::model::{Outcome, Plan, Result, Rows, Solver, Status, ValueRef};
use crate::store::{Db, Scope};

pub(crate) struct LeastForm;

impl Solver for LeastForm {
    type Puzzle = Puzzle;
    type Answer = Option<Grid>;

    fn solve(&self, puzzle: &Puzzle, _budget: &Budget) -> Outcome<Option<Grid>> {
        match canonical(&puzzle.grid) {
            Some(form) => Outcome::new(Status::Solved, Some(form)),
            None => Outcome::unsupported("only a 9x9 grid has a least form"),
        }
    }
}

impl Derivation for LeastForm {
    type Kind = Sudoku;

    const STAGE: &'static str = "canonicalizing";

    fn pending(&self, scope: &Scope, _plan: &Plan) -> Scope {
        FORMS.lacking(scope)
    }

    /// A puzzle spoilt by hand has no form; `verify` reports it.
    fn save<'a>(
        &self,
        db: &Db,
        facts: impl Iterator<Item = (i64, &'a Outcome<Option<Grid>>)>,
        _plan: &Plan,
    ) -> Result<()> {
        let mut rows = Rows::new(2);
        for (id, outcome) in facts.filter(|(_, outcome)| outcome.answer.is_some()) {
            push_grid(rows.push(id), outcome.answer.as_ref());
        }
        // Another run may have stored the same form meanwhile.
        let sql = "INSERT OR IGNORE INTO sudoku_canonical (id, form) VALUES (?, ?)";
        rows.iter().try_for_each(|row| db.execute(sql, &row.array::<2>()).map(drop))
    }
}

/// A grid's row of the table, without its id.
pub(super) fn row_of(grid: &Grid) -> Rows {
    let mut row = Rows::new(1);
    push_grid(&mut row, canonical(grid).as_ref());
    row
}

/// The least forms of some puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Forms {
    /// How many were worked out and stored just now.
    pub stored: u64,
    /// How many of the puzzles have one.
    pub puzzles: u64,
    /// How many different forms those have.
    pub distinct: u64,
    /// How many have none, because they are not 9x9 grids.
    pub others: u64,
}

pub(crate) fn count_forms(db: &Db, scope: &Scope, stored: u64) -> Result<Forms> {
    let from = scope.sql_joining("LEFT JOIN sudoku_canonical AS c ON c.id = p.id");
    let sql = format!(
        "SELECT count(c.form), count(DISTINCT c.form), count(*) - count(c.form) FROM {from}"
    );
    let rows = db.select(&sql, &scope.arguments())?;
    let [puzzles, distinct, others] = rows.row(0).array().map(ValueRef::integer);
    Ok(Forms { stored, puzzles: puzzles?, distinct: distinct?, others: others? })
}
