//! The eight ways to turn a rectangle, or to turn it over.

/// Three bits: reverse the rows, reverse the columns, then exchange the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(u8);

#[doc(hidden)]
impl Turn {
    pub const NONE: Self = Self(0);
    pub const HALF: Self = Self(0b011);
    /// Over the diagonal through the first cell.
    pub const TRANSPOSE: Self = Self(0b100);
    /// Over the other diagonal.
    pub const ANTITRANSPOSE: Self = Self(0b111);

    pub fn all() -> Vec<Self> {
        (0..8).map(Self).collect()
    }

    /// Whether it brings the last row to the front.
    pub fn reverses_rows(self) -> bool {
        self.0 & 1 != 0
    }

    /// The rows and columns of a turned rectangle.
    pub fn size<T>(self, (rows, columns): (T, T)) -> (T, T) {
        if self.0 & 4 == 0 { (rows, columns) } else { (columns, rows) }
    }

    /// Where a cell of a rectangle of `size` goes; `None` if it is outside.
    pub fn cell(
        self,
        (row, column): (usize, usize),
        size: (usize, usize),
    ) -> Option<(usize, usize)> {
        let from_end =
            (size.0.checked_sub(row)?.checked_sub(1)?, size.1.checked_sub(column)?.checked_sub(1)?);
        let row = if self.reverses_rows() { from_end.0 } else { row };
        Some(self.size((row, if self.0 & 2 != 0 { from_end.1 } else { column })))
    }
}
