//! What a game says about its tables.

use super::db::Db;
use crate::engine::{Budget, Stop};
use crate::model::{Game, Result, Row, Tabular};

/// How a game is stored. Its migration makes the tables `NAME_puzzle` and `NAME_outcome`, which end
/// in the columns of its puzzle and of its answer, and the view `NAME_result`.
pub(crate) trait Tables: Game {
    /// Whether its puzzles are in tables of its own, through [`Self::insert`], rather than in
    /// columns of `NAME_puzzle`.
    const HAS_OWN_TABLES: bool = false;
    /// More tables about a puzzle, each with the column that holds its id. Their rows go when the
    /// puzzle does, and follow it into a shard.
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] = &[];
    /// Those of them that a job fills from the puzzle alone. A shard can be cut for one, and brings
    /// them all home, in this order.
    const FACTS: &'static [Fact] = &[];
    /// More tables about an outcome, keyed by `id` and `method_id`, filled by [`Self::save_lists`].
    const ANSWER_TABLES: &'static [&'static str] = &[];
    /// The tables behind [`Self::shared`], each with the columns that it reads. Shards get a copy, and
    /// results are dropped if a row changed while they were computed. Call [`Db::note_edit`] on
    /// changing one.
    const SHARED_TABLES: &'static [(&'static str, &'static str)] = &[];
    /// Views with at most one row for each puzzle's `id`, whose columns a condition can see.
    const VIEWS: &'static [&'static str] = &[];
    /// The set that its triggers put hand-typed puzzles in, which no other kind may take.
    const TYPED_SET: Option<TypedSet> = None;

    /// The puzzle with this id, whose row has the [`stored_columns`].
    fn load(db: &Db, id: i64, row: Row) -> Result<Self::Puzzle>;

    /// The puzzle that wrote these [`Tabular::COLUMNS`], which no table holds yet.
    fn from_columns(db: &Db, columns: Row) -> Result<Self::Puzzle> {
        Self::load(db, 0, columns)
    }

    /// The same as [`Self::load`], or what ran out, for kinds whose puzzles can take long or much memory to load.
    fn load_within(
        db: &Db,
        id: i64,
        row: Row,
        _budget: &Budget,
    ) -> Result<Result<Self::Puzzle, Stop>> {
        Self::load(db, id, row).map(Ok)
    }

    /// The answer whose row has the answer's columns, with its lists.
    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Self::Answer>;

    /// Fills the [`Self::ANSWER_TABLES`].
    fn save_lists(_db: &Db, _id: i64, _method_id: i64, _answer: &Self::Answer) -> Result<()> {
        Ok(())
    }

    /// Stores a puzzle in the kind's own tables, and gives the id that it chose.
    fn insert(_db: &Db, id: NewId, _name: Option<&str>, _puzzle: &Self::Puzzle) -> Result<i64> {
        Ok(id.next)
    }

    /// Called before the puzzles that the query `ids` selects are removed.
    fn retire(_db: &Db, _ids: &str) -> Result<()> {
        Ok(())
    }

    /// What the database gives solvers and judges beside the puzzles.
    fn shared(_db: &Db) -> Result<Self::Shared> {
        Ok(Self::Shared::default())
    }

    /// Stores whatever the solver's results will depend on and the database lacks.
    fn before_solving(_db: &Db, _solver: &Self::Solver) -> Result<()> {
        Ok(())
    }
}

/// The columns of `NAME_puzzle` that hold the puzzle.
pub(crate) const fn stored_columns<K: Tables>() -> &'static [&'static str] {
    if K::HAS_OWN_TABLES { &[] } else { K::Puzzle::COLUMNS }
}

/// How one fact is stored. Its table is keyed by the puzzle's `id`.
pub(crate) struct Fact {
    /// What a user calls it, in the plural.
    pub(crate) name: &'static str,
    /// The command that works it out, if a condition can see it.
    pub(crate) command: Option<&'static str>,
    pub(crate) table: &'static str,
    /// All the table's columns, `id` first.
    pub(crate) columns: &'static [&'static str],
    /// The condition under which the puzzle `p` has yet to get it.
    pub(crate) is_lacking: &'static str,
    pub(crate) export: Option<FactExport>,
}

/// What an export says of a fact.
pub(crate) struct FactExport {
    pub(crate) columns: &'static [&'static str],
    /// `id` and those columns, for the ids from `?1` to `?2` that have the fact, in order.
    pub(crate) query: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedSet {
    pub(crate) name: &'static str,
    /// What it holds, in words.
    pub(crate) holds: &'static str,
}

/// The ids that a new puzzle may take.
#[derive(Clone, Copy)]
pub(crate) struct NewId {
    /// The one that its file gave it, if that keeps its set in order.
    pub(crate) wanted: Option<i64>,
    /// The least that is above all that there have been.
    pub(crate) next: i64,
}
