//! What a game says about its tables.

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::any::{AnyPuzzle, AnyShared};
use puzzledb_games::model::{Chart, Error, Method, Result, Row, Rows, Value, ValueRef};
use puzzledb_games::tables::{Scope, Tabled};

use crate::store::connection::store::Store;
use crate::store::records::facts::Fact;

/// A game as a database holds it, and as every job sees it. Its migration makes its two tables, and
/// the view `NAME_result`.
pub(crate) trait StoredGame: Tabled {
    fn schema(&self) -> &'static Schema;

    /// Its [`Schema::puzzle_tables`], and the table of lists.
    fn other_tables(&self) -> Vec<(&'static str, &'static str)> {
        let list = self.list_table().map(|table| (table, "id"));
        list.into_iter().chain(self.schema().puzzle_tables()).collect()
    }

    /// The puzzles of one or more of `rows` from the first, each within the budget. A row is an id and its stored columns.
    fn load_some(&self, _db: &Store, rows: &Rows, _budget: &Budget) -> Result<Fetched> {
        let puzzles = self.read_puzzles(&mut rows.iter().map(|row| row.split::<1>().1));
        let with_id = |(row, puzzle): (Row, Result<_>)| {
            Ok((row.at(0).integer()?, puzzle.map_err(Unloaded::IllFormed)))
        };
        rows.iter().zip(puzzles).map(with_id).collect()
    }

    /// Pushes all the columns of the puzzle that [`Tabled::load`] would give.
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

    /// Stores whatever a method's results will depend on and the database lacks.
    fn before_solving(&self, _db: &Store, _shared: &AnyShared, _method: &Method) -> Result<()> {
        Ok(())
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
    /// The tables behind [`Tabled::shared`], each with the columns that it reads. Shards get a copy, and
    /// results are dropped if a row changed while they were computed. Call [`Store::note_edit`] on changing one.
    pub(crate) shared_tables: Pairs,
    /// Views with at most one row for each puzzle's `id`, whose columns a condition can see.
    pub(crate) views: &'static [&'static str],
    /// What an outcome holds where the result view takes the puzzle's column of the same name instead.
    pub(crate) same_as_puzzle: ValueRef<'static>,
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
            shared_tables: &[],
            views: &[],
            same_as_puzzle: ValueRef::Null,
            bare_parameters: &[],
        }
    }

    /// The tables whose rows go when their puzzle does, and follow it into a shard, each with the column of its id.
    pub(crate) fn puzzle_tables(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let parts = self.part_tables.iter().map(|&(table, columns)| (table, columns[0]));
        parts.chain(self.facts.iter().map(|fact| (fact.table, "id")))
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
