//! What makes a game a kind of puzzle that every job works on.

use super::playable::Playable;
use super::symmetric::Symmetric;
use super::written::Written;
use crate::draw::{Drawable, Printable};
use crate::engine::{Budget, Stop};
use crate::formats::read::Readable;
use crate::model::{Chart, Game, Judge, Result, Rows};
use crate::store::{Argument, Db, Fact, Function, Scope, Tables};

/// A [`Game`] that can be read, stored, judged, disguised and drawn.
pub(crate) trait Kind:
    Game<Puzzle: Readable> + Tables + Judge + Written + Symmetric + Drawable + Printable + Playable
{
    /// What the game is, in a line.
    const ABOUT: &'static str;
    const SAMPLE: Sample;
    const MEASURE: Measure;
    /// Its own functions for SQL.
    const FUNCTIONS: &'static [Function] = &[];
    /// Parameters that any query may write without a colon, as the kind's paper does. Each is
    /// declared as in a query's opening comment.
    const BARE_PARAMETERS: &'static [&'static str] = &[];

    /// The value of a query's parameter of type `<KIND name>`, in the form that the tables use.
    /// `None` if the kind has no such type. `given` are all of the query's arguments.
    fn argument(
        _db: &Db,
        _name: &str,
        _value: &str,
        _given: &[Argument],
    ) -> Option<Result<String>> {
        None
    }

    /// The rows that a puzzle should have of one of [`Tables::FACTS`], without their ids.
    fn work_out(_fact: &Fact, _puzzle: &Self::Puzzle, _budget: &Budget) -> Result<Rows, Stop> {
        Ok(Rows::default())
    }

    /// What a caption says about a stored puzzle beside its result, such as its rating.
    fn remark(_db: &Db, _id: i64, _with_answer: bool) -> Result<Option<String>> {
        Ok(None)
    }

    /// More charts for a report.
    fn charts(_db: &Db, _scope: &Scope) -> Result<Vec<Chart>> {
        Ok(Vec::new())
    }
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

/// A kind's sample set, and what the demo does with it.
pub(crate) struct Sample {
    /// The text of the set, whose first puzzle is shown.
    pub(crate) set: &'static str,
    /// Methods to run after the default, with their options.
    pub(crate) methods: &'static [(&'static str, Pairs)],
    /// Stored queries and their arguments. `$id` is the first puzzle and `$set` the set.
    pub(crate) queries: &'static [(&'static str, Pairs)],
}
