//! Positions and their solutions out of their columns.

use puzzledb_engine::queens::Position;

use super::game::Queens;
use super::puzzle::Answer;
use crate::game::Storable;
use crate::model::{Error, Result, Row, Rows, ValueRef};

impl Storable for Queens {
    const LIST_COLUMNS: &'static [&'static str] = &["number", "solution", "copies"];

    fn puzzle(row: Row) -> Result<Position> {
        let [size, queens] = row.array();
        Position::parse(size.integer()?, queens.text()?).map_err(Error::input)
    }

    fn answer(row: Row, list: &Rows) -> Result<Answer> {
        let entry = |[_, solution, copies]: [ValueRef; 3]| {
            Ok((solution.to_string(), copies.optional(ValueRef::integer)?))
        };
        let [count, fundamental, solution] = row.array();
        Ok(Answer {
            count: count.optional(ValueRef::integer)?,
            fundamental: fundamental.optional(ValueRef::integer)?,
            solution: solution.optional(ValueRef::text)?.map(str::to_owned),
            list: list.iter().map(|row| entry(row.array())).collect::<Result<_>>()?,
        })
    }

    fn write_list(answer: &Answer, list: &mut Rows) {
        for (index, (solution, copies)) in answer.list.iter().enumerate() {
            list.push(index + 1).push(solution).push(*copies);
        }
    }
}
