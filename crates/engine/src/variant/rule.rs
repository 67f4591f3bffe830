//! A rule as data: its kind, its cells and its numbers.

use std::fmt;

use super::grid::Cell;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal,)*) => {
        /// What a [`Rule`] says. Unless a kind forbids it, a rule's cells may repeat a digit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// What players call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// No digit repeats from the bottom left to the top right.
    RisingDiagonal "rising diagonal",
    /// No digit repeats from the top left to the bottom right.
    FallingDiagonal "falling diagonal",
    /// More boxes are houses, set one cell apart and one cell in from the edge.
    Windoku "windoku",
    /// Cells in the same place of the usual boxes differ.
    DisjointGroups "disjoint groups",
    /// The cells differ.
    ExtraRegion "extra region",
    /// Cells a knight's move apart differ.
    AntiKnight "anti-knight",
    /// Cells that touch at a corner differ.
    AntiKing "anti-king",
    /// No adjacent digits are consecutive.
    NonConsecutive "non-consecutive",
    /// Adjacent digits with no white or black dot between them are neither consecutive nor in ratio 2.
    StrictKropki "strict kropki",
    /// Adjacent digits with no X or V between them add to neither 10 nor 5.
    StrictXv "strict XV",
    /// Adjacent digits with no dot of any kind between them are not consecutive.
    NegativeDifference "negative difference",
    /// Adjacent digits with no dot of any kind between them are not in the ratio of the value.
    NegativeRatio "negative ratio",

    /// The cell is odd.
    Odd "odd cell",
    /// The cell is even.
    Even "even cell",
    /// Each of the cells is greater than the adjacent cells that are not among them.
    Maximum "maximum",
    /// Each of the cells is less than the adjacent cells that are not among them.
    Minimum "minimum",
    /// The first of two adjacent cells is the greater.
    GreaterThan "greater-than sign",
    /// Two adjacent cells are consecutive.
    WhiteDot "white dot",
    /// One of two adjacent cells is twice the other.
    BlackDot "black dot",
    /// Two adjacent cells differ by the value, which is 2 or more: a white dot with a number.
    Difference "difference dot",
    /// Two adjacent cells are in the ratio of the value, which is 3 or more: a black dot with a number.
    Ratio "ratio dot",
    /// Two adjacent cells add to 10.
    X "X",
    /// Two adjacent cells add to 5.
    V "V",
    /// A 2x2 block, in reading order, holds each of the values at least as often as it is listed.
    Quadruple "quadruple",
    /// The cells are equal.
    Clone "clone",
    /// Each cell gives the column in which its row holds the number of the cell's own column.
    ColumnIndexer "column indexer",
    /// Each cell gives the row in which its column holds the number of the cell's own row.
    RowIndexer "row indexer",

    /// The cells differ, and add to the value unless that is 0. A cell listed twice is added twice.
    Cage "killer cage",
    /// The cells add to the value.
    Sum "sum",
    /// The digits rise from the first cell.
    Thermometer "thermometer",
    /// The digits never fall from the first cell.
    SlowThermometer "slow thermometer",
    /// The first cell is the sum of the others.
    Arrow "arrow",
    /// The first 2 or 3 cells, as the value says, are the decimal digits of the sum of the others.
    /// They are in reading order.
    PillArrow "pill arrow",
    /// The two ends add to the sum of the others.
    DoubleArrow "double arrow",
    /// The line reads the same from both ends.
    Palindrome "palindrome",
    /// Each inner digit is strictly between the ends.
    Between "between line",
    /// The ends differ by at least the value, and each inner digit is below both or above both.
    Lockout "lockout line",
    /// The digits are a run of consecutive ones, in any order.
    Renban "renban line",
    /// No two of the digits are equal or consecutive.
    Nabner "nabner line",
    /// Neighbours on the line differ by at least the value.
    Whisper "whisper line",
    /// Cut wherever it changes box, or region if there are no boxes, the line's pieces have one sum.
    RegionSum "region sum line",
    /// Cells equally far from the middle have one sum, which is the middle digit if there is one.
    Zipper "zipper line",
    /// Any three cells in a row are from different thirds of the digits.
    Entropic "entropic line",
    /// Any so many cells in a row as the value differ modulo the value.
    Modular "modular line",

    /// A diagonal adds to the value. See [`Rule::little_killer`].
    LittleKiller "little killer",
    /// In a row or column, from the left or top, those between 1 and the greatest digit add to the value.
    Sandwich "sandwich",
    /// In a row or column, from the clue inwards, the first X digits add to the value, X being the first.
    XSum "X-sum",
    /// In a row or column, from the clue inwards, so many digits as the value exceed all before them.
    Skyscraper "skyscraper",
}

/// One constraint of a puzzle, such as a cage or a thermometer.
///
/// [`Kind`] says what the cells and values mean. A rule of the whole grid has no cells, and most
/// kinds have one value or none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// What it says.
    pub kind: Kind,
    /// Where it is. A line's cells are in order.
    pub cells: Vec<Cell>,
    /// Its numbers.
    pub values: Vec<u16>,
}

impl Rule {
    /// A rule with no number.
    pub fn new(kind: Kind, cells: Vec<Cell>) -> Self {
        Self { kind, cells, values: Vec::new() }
    }

    /// A rule with one number.
    pub fn with_value(kind: Kind, cells: Vec<Cell>, value: u16) -> Self {
        Self { kind, cells, values: vec![value] }
    }

    /// The little killer of a diagonal that is listed from either end.
    ///
    /// Its cells are put in the order of ISS text, which goes down to the right from the first
    /// column, down to the left from the first row, and otherwise up. A lone corner is a [`Kind::Sum`].
    pub fn little_killer(mut cells: Vec<Cell>, sum: u16) -> Self {
        cells.sort_unstable();
        let [top, next, ..] = cells[..] else { return Self::with_value(Kind::Sum, cells, sum) };
        let goes_down = if next.column() > top.column() { top.column() } else { top.row() } == 0;
        if !goes_down {
            cells.reverse();
        }
        Self::with_value(Kind::LittleKiller, cells, sum)
    }

    /// Its first number, or 0.
    pub fn value(&self) -> i32 {
        self.values.first().map_or(0, |&value| value.into())
    }
}

impl fmt::Display for Rule {
    /// Enough to find it in the grid: `killer cage 17 at R1C1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.values.iter().try_for_each(|value| write!(f, " {value}"))?;
        match self.cells[..] {
            [] => Ok(()),
            [first, second] => write!(f, " at {first} and {second}"),
            [first, ..] => write!(f, " at {first}"),
        }
    }
}
