//! A grid and a path out of their columns.

use puzzledb_engine::literal::{self, Cursor};
use puzzledb_engine::rockse::Grid;

use super::game::Rockse;
use super::puzzle::{Answer, Puzzle};
use crate::game::Storable;
use crate::model::{Error, Result, Row, Rows, ValueRef};

impl Storable for Rockse {
    fn puzzle(columns: Row) -> Result<Puzzle> {
        let [grid, jumps, bonus] = columns.array();
        Ok(Grid::parse(grid.text()?, jumps.text()?, bonus.text()?).map_err(Error::input)?.into())
    }

    fn answer(columns: Row, _list: &Rows) -> Result<Answer> {
        let [weight, lower_bound, path, optimal_paths, count_is_exact] = columns.array();
        Ok(Answer {
            weight: weight.optional(ValueRef::integer)?,
            lower_bound: lower_bound.optional(ValueRef::integer)?,
            path: path.optional(|path| {
                literal::parse(path.text()?, Cursor::pairs).map_err(Error::input)
            })?,
            optimal_paths: optimal_paths.optional(ValueRef::integer)?,
            count_is_exact: count_is_exact.optional(|it| Ok(it.whole(0..=1)? == 1))?,
        })
    }
}
