//! A sheet's scattered cells, as rows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Display;

use puzzledb_games::model::{Error, Result, bail, cell_name, fault};
use puzzledb_games::read::{Area, Extent, Field, FieldType, MAX_RECORD, OwnedField, too_long};

use rustc_hash::FxHashSet;

use super::super::decoding::Outlet;

/// How much of a sheet is held back to learn its extent.
const MAX_HELD: usize = 16 << 20;

/// What a spreadsheet has room for.
pub(super) const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;

/// Further right than this, or further below the last value, a blank cell is part of a painted row or column
/// rather than of a board.
pub(super) const MAX_BLANKS: u32 = 256;

/// What the formats have in common.
pub(super) trait Workbook {
    fn tabs(&mut self) -> Result<Vec<Tab>>;

    /// Gives `sheet` the cells that are in use, be it only for a border, row by row.
    fn read(&mut self, name: &str, sheet: &mut Sheet) -> Result<()>;
}

/// A sheet, before it is chosen.
pub(super) struct Tab {
    pub(super) name: String,
    pub(super) is_shown: bool,
    pub(super) is_filled: bool,
}

pub(super) fn damaged(error: impl Display) -> Error {
    fault!("the workbook is cut short or damaged ({error})")
}

/// A program that writes a formula seldom works it out, and its cell must not pass for empty.
pub(super) fn unworked(place: Place) -> Error {
    fault!(
        "the cell {} has a formula but no value; open the workbook in a spreadsheet and save it",
        name(place)
    )
}

pub(super) fn number(real: f64) -> OwnedField {
    // A spreadsheet keeps 15 digits. Those after them would be made up, and must not pass for cells.
    let text = match real.abs() >= 1e15 {
        true => format!("{real:E}").replace('E', "E+"),
        false => real.to_string(),
    };
    OwnedField { text, of: if real.is_finite() { FieldType::Number } else { FieldType::Text } }
}

/// A sheet cannot tell empty text from no value.
pub(super) fn string(text: String) -> OwnedField {
    OwnedField { of: if text.is_empty() { FieldType::Null } else { FieldType::Text }, text }
}

pub(super) fn iso_date(text: &str) -> OwnedField {
    string(text.trim_end_matches("T00:00:00").replace('T', " "))
}

/// A time of day or a duration, as `01:30:00`.
pub(super) fn clock(milliseconds: i64) -> String {
    let (seconds, rest) = (milliseconds.unsigned_abs() / 1000, milliseconds.unsigned_abs() % 1000);
    let sign = if milliseconds < 0 { "-" } else { "" };
    let fraction = if rest > 0 { format!(".{rest:03}") } else { String::new() };
    format!("{sign}{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A formula's error as it is shown, but for the one that stands for a missing value.
pub(super) fn error(shown: String) -> OwnedField {
    string(if shown == "#N/A" { String::new() } else { shown })
}

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

fn name((row, column): Place) -> String {
    cell_name(u64::from(row) + 1, column as usize + 1)
}

struct Cell {
    row: u32,
    column: u32,
    value: OwnedField,
}

impl Cell {
    fn is_filled(&self) -> bool {
        self.value.of != FieldType::Null
    }
}

/// Each row of the sheet becomes the row of the same number.
pub(super) struct Sheet<'a> {
    out: &'a mut Outlet<Extent>,
    held: Vec<Cell>,
    /// The size of the cells that are held, and of those in the last row.
    bytes: usize,
    row_bytes: usize,
    last: Option<Place>,
    last_filled_row: u32,
    /// The first column in use, once rows are being sent.
    margin: Option<u32>,
    rows_sent: u32,
    /// Which columns have had a value of their own.
    is_used: Vec<bool>,
    /// The first and last cells of the merged areas that are still to come, the topmost first.
    merges: BinaryHeap<Reverse<(Place, Place)>>,
    /// The merged areas that reach the next row, with their values.
    merged: Vec<(Area, OwnedField)>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(out: &'a mut Outlet<Extent>) -> Self {
        Self {
            out,
            held: Vec::new(),
            bytes: 0,
            row_bytes: 0,
            last: None,
            last_filled_row: 0,
            margin: None,
            rows_sent: 0,
            is_used: vec![false; MAX_COLUMNS as usize],
            merges: BinaryHeap::new(),
            merged: Vec::new(),
        }
    }

    /// Takes a merged area, at the latest with its first cell.
    pub(super) fn merge(&mut self, first: Place, last: Place) {
        self.merges.push(Reverse((first, last)));
    }

    pub(super) fn cell(&mut self, place @ (row, column): Place, value: OwnedField) -> Result<()> {
        let cell = Cell { row, column, value };
        if !cell.is_filled() && (column >= MAX_BLANKS || row > self.last_filled_row + MAX_BLANKS) {
            return Ok(());
        }
        if Some(place) <= self.last || row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(damaged(format!("the cell {} is out of place", name(place))));
        }
        if self.last.replace(place).is_none_or(|(above, _)| above < row) {
            self.row_bytes = 0;
            if self.bytes > MAX_HELD {
                self.release(false)?;
            }
        }
        self.row_bytes += cell.value.text.len();
        if self.row_bytes > MAX_RECORD {
            bail!("row {} is {}", row + 1, too_long(MAX_RECORD));
        }
        if cell.is_filled() {
            (self.last_filled_row, self.is_used[column as usize]) = (row, true);
        }
        self.bytes += cell.value.text.len() + size_of::<Cell>();
        self.held.push(cell);
        Ok(())
    }

    pub(super) fn end(mut self) -> Result<()> {
        self.release(true)
    }

    fn release(&mut self, is_whole: bool) -> Result<()> {
        let held = std::mem::take(&mut self.held);
        self.bytes = 0;
        if self.margin.is_none() {
            refuse_stray_cell(&held)?;
            let mut extent = Extent { banner: self.banner(&held), ..extent(&held) };
            if !is_whole {
                // A later row could start further left, so a long sheet keeps its margin.
                (extent.area.left, extent.is_sparse_grid) = (0, false);
            }
            self.margin = Some(extent.area.left);
            self.out.begin(extent);
        }
        for cells in held.chunk_by(|a, b| a.row == b.row) {
            while self.rows_sent < cells[0].row {
                self.send(&[])?;
            }
            self.send(cells)?;
        }
        Ok(())
    }

    /// The first of these rows, from 1, that is only a number merged across several columns.
    fn banner(&self, cells: &[Cell]) -> Option<u64> {
        let wide = self.merges.iter().filter(|Reverse((first, last))| first.1 < last.1);
        let wide = FxHashSet::from_iter(wide.map(|merge| merge.0.0));
        cells.chunk_by(|a, b| a.row == b.row).find_map(|row| {
            let mut filled = row.iter().filter(|cell| cell.is_filled());
            let only = filled
                .next()
                .filter(|it| it.value.of == FieldType::Number && filled.next().is_none())?;
            wide.contains(&(only.row, only.column)).then_some(u64::from(only.row) + 1)
        })
    }

    /// Sends the next row. A merged area's value stands in each of its cells whose row and column hold something
    /// else, so a level beside several puzzles is that of each, and a title across the table stays one cell.
    fn send(&mut self, cells: &[Cell]) -> Result<()> {
        let (row, margin) = (self.rows_sent, self.margin.unwrap_or(0));
        let width = cells.last().map_or(0, |last| last.column + 1 - margin);
        let mut fields = vec![Field::NULL; width as usize];
        for cell in cells {
            fields[(cell.column - margin) as usize] = cell.value.as_field();
        }
        self.merged.retain(|(area, _)| row <= area.bottom);
        while let Some(&Reverse(((top, left), (bottom, right)))) = self.merges.peek()
            && top <= row
        {
            self.merges.pop();
            let is_apart = |(it, _): &(Area, _)| it.right < left || right < it.left;
            if let Ok(at) = cells.binary_search_by_key(&left, |cell| cell.column)
                && left <= right
                && self.merged.iter().all(is_apart)
            {
                let area = Area { top, left, bottom, right: right.min(MAX_COLUMNS - 1) };
                self.merged.push((area, cells[at].value.clone()));
            }
        }
        for (area, value) in &self.merged {
            let columns = area.left..=area.right;
            if cells.iter().any(|cell| cell.is_filled() && !columns.contains(&cell.column)) {
                for column in columns.filter(|&column| self.is_used[column as usize]) {
                    let at = (column - margin) as usize;
                    fields.resize(fields.len().max(at + 1), Field::NULL);
                    fields[at] = value.as_field();
                }
            }
        }
        if fields.iter().map(|field| field.text.len()).sum::<usize>() > MAX_RECORD {
            bail!("row {} is {}", row + 1, too_long(MAX_RECORD));
        }
        fields.into_iter().for_each(|field| self.out.rows.push(field));
        self.rows_sent += 1;
        self.out.end_row()
    }
}

/// The smallest rectangle around some cells, which are in order.
fn around<'a>(cells: impl Iterator<Item = &'a Cell>) -> Area {
    let areas =
        cells.map(|it| Area { top: it.row, left: it.column, bottom: it.row, right: it.column });
    let join = |all: Area, next: Area| Area {
        left: all.left.min(next.left),
        right: all.right.max(next.right),
        bottom: next.bottom,
        ..all
    };
    areas.reduce(join).unwrap_or_default()
}

fn extent(cells: &[Cell]) -> Extent {
    let area = around(cells.iter());
    // The first square of a chequered row may have no colour.
    let is_across = |row: &[Cell]| matches!(row, [first, .., last] if first.column <= area.left + 1 && last.column == area.right);
    let filled = cells.iter().filter(|cell| cell.is_filled());
    let (short, filled) =
        (filled.clone().filter(|cell| cell.value.text.len() <= 3).count(), filled.count());
    Extent {
        area,
        banner: None,
        is_outlined: cells.chunk_by(|a, b| a.row == b.row).any(is_across),
        is_sparse_grid: area.columns() > 2
            && 10 * short >= 9 * filled
            && (cells.len() as u64) < area.rows() * area.columns(),
    }
}

/// Fails if the values are so far apart that no table or grid could be meant.
fn refuse_stray_cell(cells: &[Cell]) -> Result<()> {
    let filled = || cells.iter().filter(|cell| cell.is_filled());
    let area = around(filled());
    let size = area.rows() * area.columns();
    let reach =
        |it: &&Cell| u64::from(it.row - area.top + 1) * u64::from(it.column - area.left + 1);
    match filled().max_by_key(reach) {
        Some(far) if size > MAX_ROWS.into() && size / 1000 > filled().count() as u64 => {
            Err(fault!(
                "the sheet's cells span {}, with almost nothing in between; clear any stray cell, such as {}",
                area.describe(),
                name((far.row, far.column))
            ))
        }
        _ => Ok(()),
    }
}
