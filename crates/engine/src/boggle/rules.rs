//! Boards, neighbours and points.

use std::borrow::Cow;

use super::letters::Letters;

/// A (row, column) pair, from 0.
pub type Cell = (usize, usize);

/// What a word of this many letters is worth.
pub const fn points(letters: usize) -> u32 {
    match letters {
        0..=2 => 0,
        3 | 4 => 1,
        5 => 2,
        6 => 3,
        7 => 5,
        _ => 11,
    }
}

/// A rectangle of tiles. It parses from text, and prints as rows separated by `/`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::boggle::Board;
///
/// let board: Board = "QuIT [th]É.".parse()?;
/// assert_eq!(board.to_string(), "[qu]it/[th]e.");
/// assert_eq!((board.tile((1, 0)), board.tile((1, 2))), (Some("th"), None));
/// # Ok::<(), puzzledb::engine::boggle::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Row after row.
    pub(super) tiles: Vec<Tile>,
}

impl Board {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 32;

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, row after row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.tiles.len()).map(move |index| (index / columns, index % columns))
    }

    /// The letters on a cell, in lower case, or `None` if it is blocked or off the board.
    pub fn tile(&self, (row, column): Cell) -> Option<&str> {
        if row >= self.rows || column >= self.columns {
            return None;
        }
        let letters = self.tiles[row * self.columns + column].letters();
        str::from_utf8(letters).ok().filter(|letters| !letters.is_empty())
    }

    /// The letters that a cell adds to a word: its tile, except that Q reads QU if `qu`.
    pub fn reads(&self, cell: Cell, qu: bool) -> Option<&str> {
        self.tile(cell).map(|tile| if qu && tile == "q" { "qu" } else { tile })
    }

    /// The board with its accented tiles folded by `letters`.
    pub fn folded(&self, letters: &Letters) -> Cow<'_, Self> {
        self.respelt(|tile| Tile::new(&letters.fold(tile).ok()?))
    }

    /// The board with each accented tile as `respell` gives it.
    #[inline]
    pub(super) fn respelt(&self, respell: impl Fn(&str) -> Option<Tile>) -> Cow<'_, Self> {
        if self.tiles.iter().all(|tile| tile.0.is_ascii()) {
            return Cow::Borrowed(self);
        }
        let tile = |cell| self.tile(cell).and_then(&respell).unwrap_or(Tile::BLOCKED);
        Cow::Owned(Self { tiles: self.cells().map(tile).collect(), ..*self })
    }

    /// The cells around `cell` that hold a tile, row after row.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = |at: usize| at.saturating_sub(1)..=at.saturating_add(1);
        around(cell.0)
            .flat_map(move |row| around(cell.1).map(move |column| (row, column)))
            .filter(move |&other| other != cell && self.tile(other).is_some())
    }
}

/// Lower-case letters in UTF-8, padded with zeros. A blocked cell has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tile([u8; Tile::MAX_LETTERS]);

impl Tile {
    pub const MAX_LETTERS: usize = 8;
    pub const BLOCKED: Self = Self([0; 8]);
    pub const QU: Self = Self(*b"qu\0\0\0\0\0\0");

    pub const fn letter(letter: u8) -> Self {
        Self([letter, 0, 0, 0, 0, 0, 0, 0])
    }

    /// `None` unless the letters take 1 to `MAX_LETTERS` bytes.
    pub fn new(letters: &str) -> Option<Self> {
        let mut tile = Self::BLOCKED;
        tile.0.get_mut(..letters.len())?.copy_from_slice(letters.as_bytes());
        (tile != Self::BLOCKED).then_some(tile)
    }

    pub fn letters(&self) -> &[u8] {
        let padding = u64::from_le_bytes(self.0).leading_zeros() as usize / 8;
        &self.0[..Self::MAX_LETTERS - padding]
    }

    /// The tile as a lexicon reads it.
    pub fn read(self, qu: bool) -> Self {
        if qu && self == Self::letter(b'q') { Self::QU } else { self }
    }
}

/// A word of a board, with one path that spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The word, as its lexicon spells it.
    pub word: String,
    /// The cells that spell it.
    pub path: Vec<Cell>,
}

impl Found {
    /// About what a word and its path take in a list.
    pub(super) const BYTES: usize = 256;

    /// A claim that `path` spells `word`.
    pub fn new(word: impl Into<String>, path: Vec<Cell>) -> Self {
        Self { word: word.into(), path }
    }

    /// How many letters the word has.
    pub fn letters(&self) -> usize {
        self.word.chars().count()
    }

    /// What the word is worth.
    pub fn points(&self) -> u32 {
        points(self.letters())
    }
}

/// How many words a board has and what they are worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of different words.
    pub words: u32,
    /// The sum of their points.
    pub score: u32,
}

impl Totals {
    /// The totals of a list of different words.
    pub fn of(words: &[Found]) -> Self {
        Self { words: words.len() as u32, score: words.iter().map(Found::points).sum() }
    }
}
