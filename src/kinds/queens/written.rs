//! Positions in sheets, and solutions in prose.

use super::game::Queens;
use crate::engine::literal::integer;
use crate::engine::queens::{Position, Square};
use crate::kinds::written::Written;
use crate::model::{Error, Result};

impl Written for Queens {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["n", "size", "taille"], &["queens", "reines", "dames", "placed"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Position> {
        let size = fields[0].map(integer).transpose().map_err(Error::input)?;
        let size = size.map_or(Position::MAX_SIZE, |size| size.max(0) as usize);
        Position::parse(size, fields[1].unwrap_or_default()).map_err(Error::input)
    }

    fn last_answer(position: &Position, text: &str) -> Option<String> {
        let words = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !["", "and", "et"].contains(word));
        let squares: Vec<Option<Square>> = words.map(|word| word.parse().ok()).collect();
        let lists =
            squares.split(Option::is_none).map(|list| list.iter().flatten().copied().collect());
        let lists: Vec<Vec<Square>> = lists.collect();
        let adds = |list: &&Vec<Square>| {
            list.iter().any(|it| position.queens().binary_search(it).is_err())
        };
        let whole = lists.iter().rfind(|list| list.len() == position.size());
        let list = whole.or_else(|| lists.iter().filter(adds).rfind(|list| list.len() > 1))?;
        Some(list.iter().map(Square::to_string).collect::<Vec<_>>().join(" "))
    }
}
