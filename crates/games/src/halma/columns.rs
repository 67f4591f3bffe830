//! Positions and games out of their columns.

use puzzledb_engine::halma::Position;
use puzzledb_engine::literal;

use super::game::Halma;
use super::puzzle::{Answer, parse_play};
use crate::game::Storable;
use crate::model::{Error, Result, Row, Rows, ValueRef};

impl Storable for Halma {
    fn puzzle(row: Row) -> Result<Position> {
        let [size, jumps, pawns] = row.array();
        let jumps = jumps.text()?.parse().map_err(Error::input)?;
        let pawns = literal::loose_pairs(pawns.text()?).map_err(Error::input)?;
        Position::new(size.integer()?, jumps, pawns).map_err(Error::input)
    }

    fn answer(row: Row, _list: &Rows) -> Result<Answer> {
        let [moves, lower_bound, dissatisfaction, play] = row.array();
        Ok(Answer {
            moves: moves.optional(ValueRef::integer)?,
            lower_bound: lower_bound.optional(ValueRef::integer)?,
            dissatisfaction: dissatisfaction.optional(ValueRef::integer)?,
            play: play.optional(|play| parse_play(play.text()?).map_err(Error::input))?,
        })
    }
}
