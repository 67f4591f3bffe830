//! Puzzles and their solutions out of their columns.

use super::game::Variant;
use super::puzzle::{Answer, Puzzle};
use crate::game::{Storable, parse_level};
use crate::model::{Error, Result, Row, Rows, ValueRef, bail};

impl Storable for Variant {
    /// The view `variant_grid` reads a puzzle's size and rules from its text, so no other notation will do.
    fn puzzle(row: Row) -> Result<Puzzle> {
        let text = row.at(0).text()?;
        let puzzle: Puzzle = text.parse().map_err(Error::input)?;
        if !text.starts_with('.') || !text.contains('~') && text != puzzle.to_string() {
            bail!(
                "it is not ISS text, such as `.Cage~3~R1C1~R1C2`; `import` reads the other notations"
            );
        }
        Ok(puzzle)
    }

    fn answer(row: Row, _list: &Rows) -> Result<Answer> {
        let [solution, count, count_is_exact, level] = row.array();
        Ok(Answer {
            solution: solution.optional(|it| it.text()?.parse().map_err(Error::input))?,
            count: count.optional(ValueRef::integer)?,
            count_is_exact: count_is_exact.optional(|it| Ok(it.integer::<i64>()? != 0))?,
            level: level.optional(|it| parse_level(it.text()?).map_err(Error::input))?,
        })
    }
}
