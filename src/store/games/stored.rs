//! What a game says about its tables.

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::any::{AnyGame, AnyOutcome, AnyPuzzle, AnyShared};
use puzzledb_games::game::DisguiseKeys;
use puzzledb_games::model::{Chart, Error, Method, Outcome, Result, Row, Rows, Value, fault_of};

use crate::store::connection::columns::also;
use crate::store::connection::store::{Function, Store};
use crate::store::records::facts::Fact;
use crate::store::records::scope::Scope;

/// A game as a database holds it, and as every job sees it. Its migration makes the tables `NAME_puzzle` and
/// `NAME_outcome`, which end in the columns of its puzzle and of its answer, and the view `NAME_result`.
pub(crate) trait StoredGame: AnyGame {
    fn schema(&self) -> &'static Schema;

    /// The columns of `NAME_puzzle` that hold the puzzle.
    fn stored_columns(&self) -> &'static [&'static str] {
        self.about().puzzle_columns
    }

    /// The puzzle with this id, whose row has those columns.
    fn load(&self, _db: &Store, _id: i64, columns: Row) -> Result<AnyPuzzle> {
        self.read_puzzle(columns)
    }

    /// The puzzles of one or more of `rows` from the first, each within the budget. A row is an id and those columns.
    fn load_some(&self, _db: &Store, rows: &Rows, _budget: &Budget) -> Result<Fetched> {
        let puzzles = self.read_puzzles(&mut rows.iter().map(|row| row.split::<1>().1));
        let with_id = |(row, puzzle): (Row, Result<_>)| {
            Ok((row.at(0).integer()?, puzzle.map_err(Unloaded::IllFormed)))
        };
        rows.iter().zip(puzzles).map(with_id).collect()
    }

    /// Pushes all the columns of the puzzle that [`Self::load`] would give.
    fn write_stored(&self, _db: &Store, _id: i64, columns: Row, out: &mut Rows) -> Result<()> {
        out.extend(columns.values());
        Ok(())
    }

    /// Stores what those columns lack of a new puzzle. It gives the id that it chose, if it needed one.
    fn insert(&self, _db: &Store, _new: NewPuzzle) -> Result<Option<i64>> {
        Ok(None)
    }

    /// Called before the puzzles that the query `ids` selects are removed.
    fn retire(&self, _db: &Store, _ids: &str) -> Result<()> {
        Ok(())
    }

    fn load_answer(
        &self,
        _db: &Store,
        head: Outcome<()>,
        columns: Row,
        list: &Rows,
    ) -> Result<AnyOutcome> {
        self.read_answer(head, columns, list)
    }

    /// What the database gives solvers and judges beside the puzzles.
    fn shared(&self, _db: &Store) -> Result<AnyShared> {
        Ok(self.built_in())
    }

    /// Stores whatever a method's results will depend on and the database lacks.
    fn before_solving(&self, _db: &Store, _shared: &AnyShared, _method: &Method) -> Result<()> {
        Ok(())
    }

    /// The keys of each puzzle of a short scope, in order. `solutions` is the budget for finding a solution
    /// that is not stored, or `None` if the puzzles' own keys are enough.
    fn disguise_keys(
        &self,
        db: &Store,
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

    /// The value of a query's parameter of type `<KIND name>`, in the form that the tables use. `None` if the
    /// game has no such type. `given` are all of the query's arguments.
    fn argument(
        &self,
        _db: &Store,
        _name: &str,
        _value: &str,
        _given: &[(String, Value)],
    ) -> Option<Result<String>> {
        None
    }

    /// What a caption says about a puzzle beside its result, such as its rating.
    fn remark(&self, _db: &Store, _id: i64, _with_answer: bool) -> Result<Option<String>> {
        Ok(None)
    }

    /// A sentence on each work of others that the tasks of these puzzles draw on, with its licence.
    fn licences(&self, _db: &Store, _scope: &Scope) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// More charts for a report.
    fn charts(&self, _db: &Store, _scope: &Scope) -> Result<Vec<Chart>> {
        Ok(Vec::new())
    }
}

/// A game's tables beside `NAME_puzzle` and `NAME_outcome`, and what goes with them.
pub(crate) struct Schema {
    /// The set that its triggers put hand-typed puzzles in, which no other game may take.
    pub(crate) typed_set: TypedSet,
    /// The view that they are typed in. Each column comes with the SQL for what is stored, which reads `NEW`.
    pub(crate) typed_view: Option<(&'static str, Pairs)>,
    /// The triggers that only it has. They tell the view `puzzle_edit` when an update really changes a puzzle.
    pub(crate) triggers: &'static str,
    pub(crate) measure: Measure,
    pub(crate) sample: Sample,
    /// Tables with parts of a puzzle, each with its columns, that of the id first. Users read them directly, so
    /// no draft can have rows there. The first has one row for each puzzle, and only the game's own triggers.
    pub(crate) part_tables: &'static [(&'static str, &'static [&'static str])],
    /// The most puzzles to hold or copy at once.
    pub(crate) at_once: usize,
    /// What jobs work out from a puzzle alone. A shard brings them home in this order.
    pub(crate) facts: &'static [Fact],
    /// The table of the list that goes with an answer, keyed by `id` and `method_id`.
    pub(crate) list_table: Option<&'static str>,
    /// The tables behind [`StoredGame::shared`], each with the columns that it reads. Shards get a copy, and
    /// results are dropped if a row changed while they were computed. Call [`Store::note_edit`] on changing one.
    pub(crate) shared_tables: Pairs,
    /// Views with at most one row for each puzzle's `id`, whose columns a condition can see.
    pub(crate) views: &'static [&'static str],
    /// Its functions for SQL that read the database.
    pub(crate) functions: &'static [Function],
    /// Parameters that any query may write without a colon, as its paper does. Each is declared as in a
    /// query's opening comment.
    pub(crate) bare_parameters: &'static [&'static str],
}

impl Schema {
    /// That of a game with no other table.
    pub(crate) const fn plain(
        typed_set: TypedSet,
        triggers: &'static str,
        measure: Measure,
        sample: Sample,
    ) -> Self {
        Self {
            typed_set,
            typed_view: None,
            triggers,
            measure,
            sample,
            part_tables: &[],
            at_once: 4096,
            facts: &[],
            list_table: None,
            shared_tables: &[],
            views: &[],
            functions: &[],
            bare_parameters: &[],
        }
    }

    /// The tables whose rows go when their puzzle does, and follow it into a shard, each with the column of its id.
    pub(crate) fn puzzle_tables(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let parts = self.part_tables.iter().map(|&(table, columns)| (table, columns[0]));
        parts.chain(self.facts.iter().map(|fact| (fact.table, "id")))
    }

    /// Those, and the table of lists.
    pub(crate) fn other_tables(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.list_table.map(|table| (table, "id")).into_iter().chain(self.puzzle_tables())
    }

    pub(crate) fn allows_drafts(&self) -> bool {
        self.part_tables.is_empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedSet {
    pub(crate) name: &'static str,
    /// What it holds, in words.
    pub(crate) holds: &'static str,
}

/// The column of an answer that a report charts.
pub(crate) enum Measure {
    Number(&'static str),
    Words {
        column: &'static str,
        /// What it can hold, in order.
        words: &'static [&'static str],
        /// A label and a condition for each sort of result that has none of them.
        others: Pairs,
    },
}

/// Names and values, as in `horizon`, `2`.
pub(crate) type Pairs = &'static [(&'static str, &'static str)];

/// A game's sample set, and what the demo does with it.
pub(crate) struct Sample {
    /// The text of the set, whose first puzzle is shown.
    pub(crate) set: &'static str,
    /// Methods to run after the default, with their options.
    pub(crate) methods: &'static [(&'static str, Pairs)],
    /// Stored queries and their arguments. `$id` is the first puzzle and `$set` the set.
    pub(crate) queries: &'static [(&'static str, Pairs)],
}

/// A puzzle that is about to be stored.
pub(crate) struct NewPuzzle<'a> {
    /// The id that its file gave it, if that keeps its set in order.
    pub(crate) wanted_id: Option<i64>,
    /// The least id that is above all that there have been.
    pub(crate) next_id: i64,
    /// Its name, its other columns and its own.
    pub(crate) row: Row<'a>,
    /// The puzzle of that row, if it has been read already.
    pub(crate) puzzle: Option<&'a AnyPuzzle>,
}

/// Puzzles in order of id, each with its id.
pub(crate) type Fetched<P = AnyPuzzle> = Vec<(i64, Result<P, Unloaded>)>;

/// Why a puzzle was not fetched.
pub(crate) enum Unloaded {
    /// Tables edited by hand can hold anything.
    IllFormed(Error),
    /// Merely loading it went over the budget.
    Stopped(Stop),
}
