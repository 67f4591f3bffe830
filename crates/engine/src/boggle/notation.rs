//! Boards as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::letters::accented;
use super::rules::{Board, Tile};
use super::spelling::{fold, fold_char};

/// Why some text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// No tiles at all.
    #[error("found nothing, expected a board such as pers/latg/sine/ters")]
    Empty,
    /// A character that is no tile.
    #[error("found `{0}`, expected a letter, a tile such as [th], or . for a blocked cell")]
    Symbol(char),
    /// Brackets that are not closed, or do not hold 1 to 8 letters.
    #[error("found `{0}`, expected 1 to 8 letters between [ and ]")]
    Tile(String),
    /// One string of tiles whose number is not a square.
    #[error("found {0} tiles, expected a square number such as 16, or rows separated by /")]
    NotSquare(usize),
    /// Rows of different lengths.
    #[error(
        "found {found} tiles in row {row}, expected {expected} as in the first row; write a tile of several letters as [th]"
    )]
    Ragged {
        /// The row, from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// Too few or too many rows or columns.
    #[error("found a board of {0}x{1}, expected 2x2 to {max}x{max}", max = Board::MAX_SIDE)]
    Size(usize, usize),
    /// There are so many dice, for more cells.
    #[error("found {0} dice, expected one for each of the {1} cells")]
    Dice(usize, usize),
    /// It has so many cells, and a proof takes fewer.
    #[error("found {0} cells, expected at most {1} for a proof")]
    Unprovable(usize, usize),
    /// More text than the largest board needs.
    #[error("found {0} bytes, expected a board of at most {max}x{max}", max = Board::MAX_SIDE)]
    TooLong(usize),
}

/// When the letters Q and U, side by side, are one tile.
#[derive(Clone, Copy)]
enum Join {
    WrittenQu,
    Never,
    Always,
}

/// What becomes of a tile's accents.
#[derive(Clone, Copy, PartialEq)]
enum Accents {
    Folded,
    Kept,
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads a square board as one string, or any board as rows separated by `/`, new lines or
    /// spaces. `Qu` is one tile if the board then has its shape, and so is `qu` if it must be.
    /// A Python or JSON list of rows or of tiles, or of lists of tiles, is read too.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        parse(text, Accents::Folded)
    }
}

impl Board {
    /// Reads a board as [`str::parse`] does, but leaves its accents for a lexicon to fold by its own
    /// [`Letters`](super::Letters).
    ///
    /// ```
    /// # mod puzzledb { pub use puzzledb_engine as engine; }
    /// use puzzledb::engine::boggle::Board;
    ///
    /// let board = Board::as_written("CA/ÑÉ")?;
    /// assert_eq!(board.to_string(), "ca/ñé");
    /// assert_eq!(board.folded(&"ñ".parse()?).to_string(), "ca/ñe");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_written(text: &str) -> Result<Self, BoardError> {
        if text.is_ascii() {
            text.parse()
        } else {
            parse(&text.nfc().collect::<String>(), Accents::Kept)
        }
    }
}

fn parse(text: &str, accents: Accents) -> Result<Board, BoardError> {
    if text.len() > 32 * Board::MAX_SIDE * Board::MAX_SIDE {
        return Err(BoardError::TooLong(text.len()));
    }
    let listed = from_list(text);
    let read = |join| read(listed.as_deref().unwrap_or(text), join, accents);
    read(Join::WrittenQu)
        .or_else(|error| read(Join::Never).or_else(|_| read(Join::Always)).map_err(|_| error))
}

/// The tile of these letters with its accents, if it has room for them.
fn accented_tile(written: &str) -> Option<Tile> {
    let mut letters = String::new();
    for symbol in written.chars() {
        match accented(symbol) {
            Some(letter) => letters.push(letter),
            None => fold_char(symbol, &mut letters).ok()?,
        }
    }
    Tile::new(&letters)
}

/// The usual notation for `["ab","cd"]` or `[["a","b"],["c","qu"]]`.
fn from_list(text: &str) -> Option<String> {
    fn items(list: &str) -> impl Iterator<Item = &str> {
        let items = list.split(',').map(|item| item.trim().trim_matches(['[', '"', '\'', ' ']));
        items.filter(|item| !item.is_empty())
    }
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    if inside.starts_with(['"', '\'']) {
        return Some(inside.replace([',', '"', '\''], " "));
    }
    let tile =
        |tile: &str| if tile.chars().count() > 1 { format!("[{tile}]") } else { tile.to_owned() };
    let rows = inside.split(']').map(|row| items(row).map(tile).collect::<String>() + "/");
    inside.starts_with('[').then(|| rows.collect())
}

fn read(text: &str, join: Join, accents: Accents) -> Result<Board, BoardError> {
    let text = text.trim();
    let breaks = ['/', '\n', '\r'];
    let has_breaks = text.contains(breaks);
    let separates = |c: char| if has_breaks { breaks.contains(&c) } else { c.is_whitespace() };
    let mut tiles = Vec::with_capacity(text.len());
    let mut lengths = Vec::new();
    for row in text.split(separates).filter(|row| !row.trim().is_empty()) {
        let before = tiles.len();
        read_row(row, join, accents, &mut tiles)?;
        lengths.push(tiles.len() - before);
    }

    if tiles.is_empty() {
        return Err(BoardError::Empty);
    }
    let one_string = lengths.len() <= 1 || !has_breaks && lengths.iter().all(|&tiles| tiles == 1);
    let (rows, columns) = if one_string {
        let side = tiles.len().isqrt();
        if side * side != tiles.len() {
            return Err(BoardError::NotSquare(tiles.len()));
        }
        (side, side)
    } else {
        let expected = lengths[0];
        if let Some(row) = lengths.iter().position(|&length| length != expected) {
            return Err(BoardError::Ragged { row: row + 1, found: lengths[row], expected });
        }
        (lengths.len(), expected)
    };
    Board::check_size(rows, columns)?;
    Ok(Board { rows, columns, tiles })
}

fn read_row(
    mut row: &str,
    join: Join,
    accents: Accents,
    tiles: &mut Vec<Tile>,
) -> Result<(), BoardError> {
    let kept = |written| if accents == Accents::Kept { accented_tile(written) } else { None };
    while let Some(symbol) = row.chars().next() {
        let mut length = symbol.len_utf8();
        let is_qu = match join {
            Join::WrittenQu => row.starts_with("Qu"),
            Join::Never => false,
            Join::Always => row.get(..2).is_some_and(|pair| pair.eq_ignore_ascii_case("qu")),
        };
        match symbol {
            _ if is_qu => {
                tiles.push(Tile::QU);
                length = 2;
            }
            'a'..='z' | 'A'..='Z' => tiles.push(Tile::letter(symbol.to_ascii_lowercase() as u8)),
            '.' | '#' => tiles.push(Tile::BLOCKED),
            '[' => {
                let end = row.find(']');
                length = end.map_or(row.len(), |end| end + 1);
                let letters = end.map(|end| &row[1..end]);
                let tile = letters.and_then(|it| kept(it).or_else(|| Tile::new(&fold(it).ok()?)));
                let written = || BoardError::Tile(row[..length].chars().take(16).collect());
                tiles.push(tile.ok_or_else(written)?);
            }
            _ if symbol.is_whitespace() => {}
            _ => {
                let mut letters = String::new();
                fold_char(symbol, &mut letters).map_err(|_| BoardError::Symbol(symbol))?;
                tiles.extend(kept(&row[..length]).or(Tile::new(&letters)));
            }
        }
        row = &row[length..];
    }
    Ok(())
}

impl Board {
    #[doc(hidden)]
    pub fn check_size(rows: usize, columns: usize) -> Result<(), BoardError> {
        let sides = 2..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(())
        } else {
            Err(BoardError::Size(rows, columns))
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.cells() {
            if cell.0 > 0 && cell.1 == 0 {
                out.write_char('/')?;
            }
            match self.tile(cell) {
                None => out.write_char('.')?,
                Some(tile) if tile.chars().nth(1).is_none() => out.write_str(tile)?,
                Some(tile) => write!(out, "[{tile}]")?,
            }
        }
        Ok(())
    }
}
