//! Positions in sheets, and games in prose.

use super::game::Halma;
use super::puzzle::{parse_play, parse_side, write_play};
use crate::engine::halma::{Jumps, Position};
use crate::engine::literal;
use crate::kinds::written::{Written, bracketed};
use crate::model::{Error, Result};

impl Written for Halma {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["size", "n", "taille"], &["jumps", "sauts"], &["pawns", "pions"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Position> {
        let size = fields[0].map_or(Ok(Position::MAX_SIZE), parse_side).map_err(Error::input)?;
        let jumps = fields[1].map_or(Ok(Jumps::Short), str::parse).map_err(Error::input)?;
        let pawns = literal::loose_pairs(fields[2].unwrap_or("(0,0)")).map_err(Error::input)?;
        Position::new(size, jumps, pawns).map_err(Error::input)
    }

    fn last_answer(_position: &Position, text: &str) -> Option<String> {
        let games =
            || bracketed(text).into_iter().rev().filter_map(|span| parse_play(&text[span]).ok());
        games()
            .find(|game| !game.is_empty())
            .or_else(|| games().next())
            .map(|game| write_play(&game))
    }
}
