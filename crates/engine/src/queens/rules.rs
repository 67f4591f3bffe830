//! Squares, positions and solutions, and how they are written.

use std::fmt;
use std::str::FromStr;

/// Why a size and some squares are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A size of 0, or past [`Position::MAX_SIZE`].
    #[error("found a board of size {0}, expected 1 to {max}", max = Position::MAX_SIZE)]
    Size(usize),
    /// Text that is not a square.
    #[error("found {0:?}, expected a square such as e2")]
    NotASquare(String),
    /// A square beyond the last one.
    #[error("found {0}, which is off the board, expected a1 to {1}")]
    OffBoard(Square, Square),
    /// The same square twice.
    #[error("found {0} twice, expected each square once")]
    Repeated(Square),
}

/// A square. It parses from and prints as chess notation, with files past z going on aa, ab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The rank, from 0.
    pub rank: u32,
    /// The file, from 0.
    pub file: u32,
}

impl Square {
    /// Reads squares separated by spaces or commas, or a list such as `["a1","e2"]`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, PositionError> {
        let text = text.trim();
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let text = [('[', ']'), ('(', ')')].into_iter().find_map(inside).unwrap_or(text);
        text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
            .filter(|word| !word.is_empty())
            .map(|word| word.trim_matches(['"', '\'', '“', '”', '‘', '’']).parse())
            .collect()
    }

    /// The letters of this square's file.
    pub fn file_name(self) -> String {
        self.to_string().trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()
    }
}

impl FromStr for Square {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (letters, digits) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let file = letters.bytes().try_fold(0u32, |file, letter| {
            file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        });
        let rank = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        match (rank, file) {
            (Some(rank @ 1..), Some(file @ 1..)) => Ok(Self { rank: rank - 1, file: file - 1 }),
            _ => Err(PositionError::NotASquare(text.chars().take(24).collect())),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut letters, mut start) = ([0; 7], 7);
        let mut rest = u64::from(self.file) + 1;
        while rest > 0 {
            start -= 1;
            letters[start] = b'a' + ((rest - 1) % 26) as u8;
            rest = (rest - 1) / 26;
        }
        out.write_str(str::from_utf8(&letters[start..]).map_err(|_| fmt::Error)?)?;
        write!(out, "{}", u64::from(self.rank) + 1)
    }
}

fn write_squares(
    squares: impl Iterator<Item = Square>,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    squares.enumerate().try_for_each(|(k, square)| {
        out.write_str(if k == 0 { "" } else { " " })?;
        fmt::Display::fmt(&square, out)
    })
}

/// A board with some queens on it, which may attack each other. It prints as its queens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: u32,
    queens: Vec<Square>,
}

impl Position {
    /// The largest board.
    pub const MAX_SIZE: usize = 10_000_000;

    /// A board of `size` ranks with `queens` on it.
    pub fn new(size: usize, mut queens: Vec<Square>) -> Result<Self, PositionError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(PositionError::Size(size));
        }
        let size = size as u32;
        if let Some(&off) = queens.iter().find(|queen| queen.rank.max(queen.file) >= size) {
            return Err(PositionError::OffBoard(off, Square { rank: size - 1, file: size - 1 }));
        }
        queens.sort_unstable();
        match queens.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(PositionError::Repeated(pair[0])),
            None => Ok(Self { size, queens }),
        }
    }

    /// A board with no queens.
    pub fn empty(size: usize) -> Result<Self, PositionError> {
        Self::new(size, Vec::new())
    }

    /// A board with the queens that [`Square::parse_list`] reads.
    pub fn parse(size: usize, queens: &str) -> Result<Self, PositionError> {
        Self::new(size, Square::parse_list(queens)?)
    }

    /// The number of ranks, and of files.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The placed queens, by rank.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_squares(self.queens.iter().copied(), out)
    }
}

/// A queen on every rank. It prints as its squares, by rank.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(super) Vec<u32>);

impl Solution {
    /// Joins queens that hold each of `size` ranks once.
    pub(super) fn of(size: usize, queens: impl IntoIterator<Item = Square>) -> Self {
        let mut files = vec![0; size];
        queens.into_iter().for_each(|queen| files[queen.rank as usize] = queen.file);
        Self(files)
    }

    /// The file of the queen on each rank, from 0.
    pub fn files(&self) -> &[u32] {
        &self.0
    }

    /// The queens, by rank.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.iter().zip(0..).map(|(&file, rank)| Square { rank, file })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_squares(self.squares(), out)
    }
}
