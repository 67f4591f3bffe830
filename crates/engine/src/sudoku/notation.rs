//! Grids as text.

use std::fmt;
use std::str::FromStr;

use super::rules::{Grid, Order};

/// The symbols that stand for a grid's digits, in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, then `A` for 10; or numbers from 1. `0` is a blank. Grids are displayed this way.
    Digits,
    /// `0` for 1 up to `9` for 10, then `A` for 11; or numbers from 0. `0` is not a blank.
    Hex,
    /// `A` for 1, `B` for 2 and so on. `0` is a blank.
    Letters,
}

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// No order has this many cells.
    #[error("found {0} cells, expected 81 (or 16, 36, 64, 100, 144, 256 or 625)")]
    Length(usize),
    /// A cell is neither a blank nor one of the grid's digits.
    #[error("found {found:?} in cell {}, expected {expected} or a blank (. _ * - ?)", cell + 1)]
    #[non_exhaustive]
    Symbol {
        /// The cell, from 0.
        cell: usize,
        /// What it holds.
        found: String,
        /// The range of symbols allowed.
        expected: String,
    },
    /// The symbols fit more than one [`Alphabet`].
    #[error("the symbols fit more than one alphabet")]
    Ambiguous,
    /// A spreadsheet took the grid for a number and rounded it.
    #[error(
        "found {0}: a spreadsheet took the grid for a number and its digits are lost; go back to \
         the original file, or open it with this column formatted as text"
    )]
    Rounded(String),
    /// A spreadsheet took the grid for a number and dropped the zeros it began with.
    #[error(
        "found {0} digits, expected 81: the puzzle seems to have lost its leading zeros, as happens \
         when a spreadsheet takes it for a number; go back to the original file, or put them back"
    )]
    LostZeros(usize),
}

/// Whether `symbol` is a blank in every alphabet.
pub fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '*' | '-' | '?' | '\u{2212}' | '\u{b7}')
}

/// Whether `symbol` may stand between cells.
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, ',' | ';' | '|' | '/' | '!' | ':' | '+' | '"' | '\'')
        || matches!(symbol, '[' | ']' | '{' | '}' | '(' | ')' | '│' | '┃' | '║')
}

/// Whether `line` is drawn between bands or around the grid, as `---+---+---` is. A row of blanks
/// written as dashes looks the same, so only the number of cells can tell them apart.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '\u{2212}' | '\u{2500}'..='\u{257f}');
    let is_long =
        line.contains("--") || line.contains(['=', '─', '━', '═']) || line.contains("- -");
    is_long && line.chars().all(|c| is_stroke(c) || is_separator(c) || matches!(c, '*' | '.'))
}

impl Grid {
    /// Reads a grid written as one symbol a cell or as separated numbers. Spaces, line ends, commas,
    /// bars, brackets and frames may stand between cells. Without an `alphabet` the symbols must
    /// settle it, which is what [`str::parse`] asks.
    ///
    /// ```
    /// # mod puzzledb { pub use puzzledb_engine as engine; }
    /// use puzzledb::engine::sudoku::{Alphabet, Grid};
    ///
    /// let letters = Grid::parse("...C/..DA/AD../C...", Some(Alphabet::Letters))?;
    /// assert_eq!(letters, "[[0,0,0,3],[0,0,4,1],[1,4,0,0],[3,0,0,0]]".parse()?);
    /// # Ok::<(), puzzledb::engine::sudoku::ParseError>(())
    /// ```
    pub fn parse(text: &str, alphabet: Option<Alphabet>) -> Result<Self, ParseError> {
        Self::parse_telling(text, alphabet).map(|(grid, _)| grid)
    }

    /// The same, with the alphabet that was used.
    #[inline]
    #[doc(hidden)]
    pub fn parse_telling(
        text: &str,
        alphabet: Option<Alphabet>,
    ) -> Result<(Self, Alphabet), ParseError> {
        match Self::parse_classic(text, alphabet) {
            Some(grid) => Ok((grid, Alphabet::Digits)),
            None => Self::parse_any(text, alphabet),
        }
    }

    /// The usual 81 digits and dots. The loop has no branch, so it compiles to vector code.
    #[inline]
    #[doc(hidden)]
    pub fn parse_classic(text: &str, alphabet: Option<Alphabet>) -> Option<Self> {
        let text: &[u8; 81] = text.as_bytes().try_into().ok()?;
        let mut cells = [0; 81];
        let mut greatest = 0;
        for (cell, &byte) in cells.iter_mut().zip(text) {
            *cell = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            greatest = greatest.max(*cell);
        }
        let is_in_digits = matches!(alphabet, None | Some(Alphabet::Digits));
        (is_in_digits && greatest <= 9).then(|| Self::classic(cells))
    }

    fn parse_any(text: &str, alphabet: Option<Alphabet>) -> Result<(Self, Alphabet), ParseError> {
        let text = text.trim();
        if is_rounded(text) {
            return Err(ParseError::Rounded(text.to_owned()));
        }
        let cells = split(text)?;
        let order = Order::with_cells(cells.len()).ok_or(ParseError::Length(cells.len()))?;
        let alphabet = alphabet.map_or_else(|| Alphabet::detect(&cells, order), Ok)?;
        let mut grid = Self::empty(order);
        for (cell, (digit, found)) in grid.cells_mut().iter_mut().zip(cells).enumerate() {
            let value = alphabet.digit(found).filter(|&value| usize::from(value) <= order.side());
            let fault = || ParseError::Symbol {
                cell,
                found: found.chars().take(20).collect(),
                expected: alphabet.range(order),
            };
            *digit = value.ok_or_else(|| lost_zeros(text).unwrap_or_else(fault))?;
        }
        Ok((grid, alphabet))
    }

    /// Appends the grid as it is displayed.
    #[doc(hidden)]
    pub fn write_to(&self, text: &mut String) {
        /// Aligned text is validated a word at a time.
        #[repr(align(16))]
        struct Symbols([u8; 96]);

        let Some(cells) = self.as_classic() else {
            return text.extend(self.cells().iter().map(|&digit| char::from(symbol(digit))));
        };
        // A whole array at a time compiles to vector code.
        let mut symbols = Symbols([0; 96]);
        for (slot, &digit) in symbols.0.iter_mut().zip(cells) {
            *slot = if digit == 0 { b'.' } else { b'0' + digit };
        }
        text.push_str(&str::from_utf8(&symbols.0).expect("symbols are ASCII")[..81]);
    }
}

/// The symbol that `digit` is displayed as.
pub fn symbol(digit: u8) -> u8 {
    match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => b'A' - 10 + digit,
    }
}

/// Whether `text` is a number such as `4.3E+78`.
fn is_rounded(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    text.len() < 32
        && mantissa.replace(',', ".").parse::<f64>().is_ok()
        && exponent.parse::<u8>().is_ok()
}

/// What stands between the separators of `line`. A list's `None` or `null` is a blank.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| if matches!(word, "None" | "null") { "." } else { word })
}

/// Whether `word` is short enough to be one cell, as `7`, `12` and `7.0` are.
pub fn is_one_cell(word: &str) -> bool {
    word.strip_suffix(".0").unwrap_or(word).chars().nth(2).is_none()
}

/// Cuts `text` into a grid's worth of cells. Lines of dashes may be rules or rows of blanks: the reading
/// with a line for each row wins, and else one with square boxes.
fn split(text: &str) -> Result<Vec<&str>, ParseError> {
    let (mut found, mut readings) = (0, Vec::new());
    for skip_rules in [false, true] {
        let lines = text.split(['\n', '\r']).filter(|line| !(skip_rules && is_rule(line)));

        let words = lines.clone().flat_map(words);
        // One more than the largest grid is enough to refuse the text.
        let mut cells: Vec<&str> = words.clone().take(626).collect();
        let are_short = cells.iter().all(|word| is_one_cell(word));

        if are_short && (cells.len() > 81 || Order::with_cells(cells.len()).is_some()) {
            found = words.count();
        } else {
            let symbols = words.flat_map(|word| word.split_inclusive(|_| true));
            (found, cells) = (symbols.clone().count(), symbols.take(626).collect());
        }
        if let Some(order) = Order::with_cells(found) {
            let is_row = |line: &str| {
                let [numbers, symbols] =
                    [self::words(line).count(), self::words(line).flat_map(str::chars).count()];
                numbers == 0 || numbers == order.side() || symbols == order.side()
            };
            readings.push((!lines.clone().all(is_row), !order.is_square(), cells));
        }
    }
    if let Some((.., cells)) =
        readings.into_iter().min_by_key(|&(uneven, oblong, _)| (uneven, oblong))
    {
        return Ok(cells);
    }
    Err(lost_zeros(text).unwrap_or(ParseError::Length(found)))
}

/// The fault of a number that is a little short of being a 9x9 grid.
fn lost_zeros(text: &str) -> Option<ParseError> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    (is_number && text.contains('0') && (54..81).contains(&text.len()))
        .then_some(ParseError::LostZeros(text.len()))
}

impl Alphabet {
    /// The digit that `cell` stands for, or 0 for a blank.
    fn digit(self, cell: &str) -> Option<u8> {
        if cell.chars().all(is_blank) {
            return Some(0);
        }
        let value = match cell.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                let index = letter.to_ascii_uppercase() - b'A';
                if self == Self::Letters {
                    return Some(index + 1);
                }
                index + 10
            }
            _ => cell.strip_suffix(".0").unwrap_or(cell).parse().ok()?,
        };
        match self {
            Self::Digits => Some(value),
            Self::Hex => value.checked_add(1),
            Self::Letters => (value == 0).then_some(0),
        }
    }

    fn range(self, order: Order) -> String {
        let side = order.side() as u8;
        match self {
            Self::Digits => format!("1 to {}, 0", char::from(symbol(side))),
            Self::Hex => format!("0 to {}", char::from(symbol(side - 1))),
            Self::Letters => format!("A to {}, 0", char::from(b'A' + side - 1)),
        }
    }

    /// The one alphabet that `cells` can be in.
    fn detect(cells: &[&str], order: Order) -> Result<Self, ParseError> {
        if order.side() <= 9 {
            return Ok(Self::Digits);
        }
        let side = order.side() as u8;
        let blanks = cells.iter().filter(|cell| cell.chars().all(is_blank)).count();
        let values = || cells.iter().filter_map(|cell| Self::Digits.digit(cell));
        let zeros = values().filter(|&value| value == 0).count() - blanks;
        let greatest = values().max().unwrap_or(0);
        let has_letters = cells.iter().any(|cell| cell.starts_with(char::is_alphabetic));
        let has_numerals = values().any(|value| (1..=9).contains(&value));
        if has_letters && !has_numerals {
            return if greatest > side { Ok(Self::Letters) } else { Err(ParseError::Ambiguous) };
        }
        // As a digit, 0 appears at most once a row.
        if greatest >= side || greatest == 0 || zeros > order.side() {
            Ok(Self::Digits)
        } else if zeros > 0 {
            Ok(Self::Hex)
        } else {
            Err(ParseError::Ambiguous)
        }
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        f.pad(&text)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
