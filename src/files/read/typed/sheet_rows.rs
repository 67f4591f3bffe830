//! A sheet's scattered cells, as rows of one width.

use puzzledb_games::model::{Error, Result};

use super::transcript::{Transcript, push_text};

/// How much of a sheet is held back to learn its extent.
const MAX_HELD: usize = 16 << 20;

/// What a spreadsheet has room for.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;

/// Further right than this, an empty cell is part of a painted row rather than of a board.
const MAX_EMPTY_COLUMN: u32 = 256;

/// Each row of the sheet becomes the line of the same number. An empty cell at the end of a row is still
/// a field, but the unused rows above a matrix and the unused columns to its left are no part of it.
pub(super) struct SheetRows<'a> {
    transcript: &'a mut Transcript,
    /// The row that is being filled, and its number from 0.
    row: SheetRow,
    number: u32,
    held: Vec<SheetRow>,
    /// The size of all rows so far.
    bytes: usize,
    /// The first column in use, and the one after the last.
    left: u32,
    right: u32,
}

#[derive(Default)]
struct SheetRow {
    /// Its fields from the sheet's first column on.
    text: String,
    fields: u32,
}

impl<'a> SheetRows<'a> {
    pub(super) fn new(transcript: &'a mut Transcript) -> Self {
        let (row, held) = Default::default();
        Self { transcript, row, number: 0, held, bytes: 0, left: MAX_COLUMNS, right: 0 }
    }

    pub(super) fn cell(&mut self, (row, column): (u32, u32), text: &str) -> Result<()> {
        if (row, column) < (self.number, self.row.fields)
            || row >= MAX_ROWS
            || column >= MAX_COLUMNS
        {
            return Err(Error::input("the workbook is damaged (a cell is out of place)"));
        }
        if text.is_empty() && column >= MAX_EMPTY_COLUMN {
            return Ok(());
        }
        while self.number < row {
            if self.right == 0 {
                self.transcript.row("")?
            } else {
                self.end_row()?
            }
            self.number += 1;
        }
        self.row.text.extend((self.row.fields.saturating_sub(1)..column).map(|_| ','));
        push_text(text, &mut self.row.text);
        self.row.fields = column + 1;
        (self.left, self.right) = (self.left.min(column), self.right.max(column + 1));
        Ok(())
    }

    pub(super) fn end(mut self) -> Result<()> {
        self.end_row()?;
        self.release(self.left)
    }

    fn end_row(&mut self) -> Result<()> {
        self.bytes = self.bytes.saturating_add(self.row.text.len() + size_of::<SheetRow>());
        self.held.push(std::mem::take(&mut self.row));
        // A later row could start further left, so a long sheet keeps its margin.
        if self.bytes > MAX_HELD { self.release(0) } else { Ok(()) }
    }

    fn release(&mut self, margin: u32) -> Result<()> {
        self.held.drain(..).try_for_each(|SheetRow { mut text, fields }| {
            text.extend((fields.max(1)..self.right).map(|_| ','));
            self.transcript.row(text.get(margin as usize..).unwrap_or_default())
        })
    }
}
