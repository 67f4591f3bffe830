//! Puzzles and answers out of the columns that they were written in.

use super::rules::Game;
use crate::model::{Result, Row, Rows, Tabular};

/// The inverse of [`Tabular::write`](crate::model::Tabular::write). Columns that were edited by hand can hold
/// anything, which is an input error.
pub trait Storable: Game {
    /// The columns of a list that goes with an answer, such as its other solutions. The first orders it.
    const LIST_COLUMNS: &'static [&'static str] = &[];

    fn puzzle(columns: Row) -> Result<Self::Puzzle>;

    fn answer(columns: Row, list: &Rows) -> Result<Self::Answer>;

    /// An answer as it is stored, which may leave out what the puzzle's own row has.
    fn write_answer(_puzzle: Option<&Self::Puzzle>, answer: &Self::Answer, row: &mut Rows) {
        answer.write(row);
    }

    fn write_list(_answer: &Self::Answer, _list: &mut Rows) {}
}
