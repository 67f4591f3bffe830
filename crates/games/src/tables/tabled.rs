//! How a game is read from its tables.

use puzzledb_engine::Budget;

use super::connection::{Tables, also};
use super::scope::Scope;
use crate::any::{AnyGame, AnyOutcome, AnyPuzzle, AnyShared};
use crate::game::DisguiseKeys;
use crate::model::{Outcome, Result, Row, Rows, fault_of};

/// A game that has the tables `NAME_puzzle` and `NAME_outcome`, which end in the columns of its puzzle and
/// of its answer.
pub trait Tabled: AnyGame {
    /// The columns of `NAME_puzzle` that hold the puzzle.
    fn stored_columns(&self) -> &'static [&'static str] {
        self.about().puzzle_columns
    }

    /// SQL for the columns that [`Self::load_answer`] takes, from a row `o` of `NAME_outcome`.
    fn answer_sql(&self) -> String {
        self.about().answer_columns.join(", ")
    }

    /// The table of the list that goes with an answer, keyed by `id` and `method_id`.
    fn list_table(&self) -> Option<&'static str> {
        None
    }

    /// The names and queries of views that call its functions. The schema has each with no such call, and
    /// a connection that has the functions stands a temporary one before it.
    fn working_views(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The puzzle with this id, whose row has those columns.
    fn load(&self, _db: &dyn Tables, _id: i64, columns: Row) -> Result<AnyPuzzle> {
        self.read_puzzle(columns)
    }

    fn load_answer(
        &self,
        _db: &dyn Tables,
        head: Outcome<()>,
        columns: Row,
        list: &Rows,
    ) -> Result<AnyOutcome> {
        self.read_answer(head, columns, list)
    }

    /// What the database gives solvers and judges beside the puzzles.
    fn shared(&self, _db: &dyn Tables) -> Result<AnyShared> {
        Ok(self.built_in())
    }

    /// [`Self::shared`], kept from one call of a function to the next while nothing is edited.
    fn kept_shared(&self, db: &dyn Tables) -> Result<AnyShared> {
        let edits = if db.is_ours()? { Some(db.edits()?) } else { None };
        db.kept().get_or_make(self.name(), edits, || self.shared(db))
    }

    /// The keys of each puzzle of a short scope, in order. `solutions` is the budget for finding a solution
    /// that is not stored, or `None` if the puzzles' own keys are enough.
    fn disguise_keys(
        &self,
        db: &dyn Tables,
        scope: &Scope,
        _solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        let keys = |row: Row| {
            let ([id], columns) = row.split();
            let (id, puzzle) = (id.integer()?, fault_of(self.load(db, id.integer()?, columns))?);
            let puzzle = puzzle.ok().and_then(|it| self.least_key(&it));
            Ok(DisguiseKeys { id, puzzle, solution: None })
        };
        let columns = also("p", self.stored_columns());
        let sql = format!("SELECT p.id{columns} FROM {} ORDER BY p.id", scope.sql());
        db.select(&sql, &scope.arguments())?.iter().map(keys).collect()
    }
}
