//! Positions, and their lists of solutions, in the database.

use super::game::Queens;
use super::puzzle::Answer;
use crate::engine::queens::Position;
use crate::model::{Error, Result, Row, Rows, ValueRef};
use crate::store::{Db, Tables, TypedSet};

impl Tables for Queens {
    const TYPED_SET: Option<TypedSet> =
        Some(TypedSet { name: "manual-queens", holds: "queens positions" });
    const ANSWER_TABLES: &'static [&'static str] = &["queens_listed"];

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Position> {
        let [size, queens] = row.array();
        Position::parse(size.integer()?, queens.text()?).map_err(Error::input)
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let sql = "SELECT solution, copies FROM queens_listed WHERE id = ? AND method_id = ? ORDER BY number";
        let listed = db.select(sql, &[id.into(), method_id.into()])?;
        let entry = |[solution, copies]: [ValueRef; 2]| {
            Ok((solution.to_string(), copies.optional(ValueRef::integer)?))
        };
        let [count, fundamental, solution] = row.array();
        Ok(Answer {
            count: count.optional(ValueRef::integer)?,
            fundamental: fundamental.optional(ValueRef::integer)?,
            solution: solution.optional(ValueRef::text)?.map(str::to_owned),
            list: listed.iter().map(|row| entry(row.array())).collect::<Result<_>>()?,
        })
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        let columns = ["id", "method_id", "number", "solution", "copies"];
        let mut rows = Rows::new(columns.len());
        for (index, (solution, copies)) in answer.list.iter().enumerate() {
            rows.push(id).push(method_id).push(index + 1).push(solution).push(*copies);
            if rows.is_full() || index + 1 == answer.list.len() {
                db.insert("queens_listed", &columns, &rows)?;
                rows.clear();
            }
        }
        Ok(())
    }
}
