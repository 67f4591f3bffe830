//! What a file holds, once its container is taken off.

use std::io::Read;

use super::typed::TypedRows;
use crate::model::{Error, Result, cell_name, counted};

pub type Bytes = Box<dyn Read + Send>;
pub type Batches = Box<dyn Iterator<Item = Result<TypedRows>> + Send>;

pub enum Content {
    /// Text as it was saved, and its first few bytes.
    Text { bytes: Bytes, start: Vec<u8> },
    /// A table whose file names its columns, as Parquet does.
    Table { names: Vec<String>, rows: Batches },
    /// Every row of a sheet from its first, without the unused columns on its left.
    Sheet { extent: Extent, rows: Batches },
}

impl Content {
    pub fn text(text: &str) -> Self {
        let start = text.bytes().take(16).collect();
        Self::Text { bytes: Box::new(std::io::Cursor::new(text.to_owned())), start }
    }
}

/// A rectangle of a sheet, by its first and last rows and columns, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl Area {
    pub fn rows(&self) -> u64 {
        u64::from(self.bottom - self.top) + 1
    }

    pub fn columns(&self) -> u64 {
        u64::from(self.right - self.left) + 1
    }

    /// "A1:H9, 9 rows of 8 columns".
    pub fn describe(&self) -> String {
        let name = |row: u32, column: u32| cell_name(u64::from(row) + 1, column as usize + 1);
        let (first, last) = (name(self.top, self.left), name(self.bottom, self.right));
        let (rows, columns) = (counted(self.rows(), "row"), counted(self.columns(), "column"));
        format!("{first}:{last}, {rows} of {columns}")
    }
}

/// The part of a sheet that is in use. A sheet does not store a cell that has neither a value nor a format, so
/// a grid with an empty edge may be larger.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub area: Area,
    /// Whether some row reaches from side to side, as borders, labels and dots do and scattered marks do not.
    pub is_outlined: bool,
    /// Whether it looks like a grid with gaps: its cells are short, and some are empty.
    pub is_sparse_grid: bool,
    /// The first row, from 1, that is only a number merged across several columns, as a title may be.
    pub banner: Option<u64>,
}

impl Extent {
    /// Whether a board of scattered marks is known to be no larger: it is outlined, or it `is_full` and stands in
    /// the sheet's corner.
    pub(crate) fn bounds_board(&self, is_full: bool) -> bool {
        self.is_outlined || is_full && (self.area.top, self.area.left) == (0, 0)
    }

    /// Places a fault by the sheet's own rows and columns.
    pub(super) fn place(&self, fault: Error) -> Error {
        fault.in_sheet(self.area.left as usize)
    }

    /// The same, for a fault outside any table, which an empty edge of a grid may have caused.
    pub(super) fn place_in_grid(&self, fault: Error) -> Error {
        if fault.is_in_sheet() || !self.is_sparse_grid {
            return self.place(fault);
        }
        self.place(fault).followed_by(format!(
            "the sheet's cells span {}, so if the grid has empty edges, give its cells borders",
            self.area.describe()
        ))
    }
}
