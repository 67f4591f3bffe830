//! Positions and games in the database.

use super::game::Halma;
use super::puzzle::{Answer, parse_play};
use crate::engine::halma::Position;
use crate::engine::literal;
use crate::model::{Error, Result, Row, ValueRef};
use crate::store::{Db, Tables, TypedSet};

impl Tables for Halma {
    const TYPED_SET: Option<TypedSet> =
        Some(TypedSet { name: "manual-halma", holds: "Halma positions" });

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Position> {
        let [size, jumps, pawns] = row.array();
        let jumps = jumps.text()?.parse().map_err(Error::input)?;
        let pawns = literal::loose_pairs(pawns.text()?).map_err(Error::input)?;
        Position::new(size.integer()?, jumps, pawns).map_err(Error::input)
    }

    fn load_answer(_db: &Db, _id: i64, _method_id: i64, row: Row) -> Result<Answer> {
        let [moves, lower_bound, dissatisfaction, play] = row.array();
        Ok(Answer {
            moves: moves.optional(ValueRef::integer)?,
            lower_bound: lower_bound.optional(ValueRef::integer)?,
            dissatisfaction: dissatisfaction.optional(ValueRef::integer)?,
            play: play.optional(|play| parse_play(play.text()?).map_err(Error::input))?,
        })
    }
}
