//! The cells of an xlsx workbook, which `calamine` reads.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use calamine::{Data, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible};
use puzzledb_games::model::Result;
use puzzledb_games::read::{FieldType, OwnedField};

use super::sheet::{self, Sheet, Tab, Workbook, clock, damaged, number, string, unworked};

pub(super) struct Xlsx {
    book: calamine::Xlsx<BufReader<File>>,
    /// A sheet lists its merged cells last, and parsing it twice is spared if it can have none.
    may_merge: bool,
}

impl Xlsx {
    pub(super) fn open(mut file: BufReader<File>) -> Result<Self> {
        let may_merge = mentions_merges(&mut file).unwrap_or(true);
        file.rewind()?;
        Ok(Self { book: calamine::Xlsx::new(file).map_err(damaged)?, may_merge })
    }

    fn is_filled(&mut self, name: &str) -> Result<bool> {
        let mut cells = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            if cell.formula.is_some() || value(cell.value.into()).of != FieldType::Null {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Workbook for Xlsx {
    fn tabs(&mut self) -> Result<Vec<Tab>> {
        let sheets = self.book.sheets_metadata().to_vec().into_iter();
        let tabs = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| Tab {
            // Damage matters only in the sheet that is read.
            is_filled: self.is_filled(&sheet.name).unwrap_or(true),
            is_shown: sheet.visible == SheetVisible::Visible,
            name: sheet.name,
        });
        Ok(tabs.collect())
    }

    fn read(&mut self, name: &str, sheet: &mut Sheet) -> Result<()> {
        if self.may_merge {
            let areas = self.book.merge_cells_by_sheet_name(name).map_err(damaged)?;
            areas.iter().for_each(|area| sheet.merge(area.start, area.end));
        }
        let mut cells = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                return Err(unworked(cell.pos));
            }
            sheet.cell(cell.pos, value(cell.value.into()))?;
        }
        Ok(())
    }
}

fn mentions_merges(file: &mut BufReader<File>) -> io::Result<bool> {
    const WORD: &[u8] = b"mergeCell";
    let (mut archive, mut window) = (zip::ZipArchive::new(file)?, Vec::new());
    for at in 0..archive.len() {
        let mut part = archive.by_index(at)?;
        let may_be_sheet = !part.name()?.ends_with("sharedStrings.xml");
        while may_be_sheet && part.by_ref().take(1 << 16).read_to_end(&mut window)? > 0 {
            if memchr::memmem::find(&window, WORD).is_some() {
                return Ok(true);
            }
            window.drain(..window.len().saturating_sub(WORD.len()));
        }
    }
    Ok(false)
}

fn value(data: Data) -> OwnedField {
    match data {
        Data::Float(real) => number(real),
        Data::Int(integer) => OwnedField { text: integer.to_string(), of: FieldType::Number },
        Data::String(text) => string(text),
        Data::DateTimeIso(text) => sheet::iso_date(&text),
        Data::DateTime(time) => string(date_or_time(time)),
        Data::Error(error) => sheet::error(error.to_string()),
        other => string(other.to_string()),
    }
}

fn date_or_time(time: ExcelDateTime) -> String {
    let milliseconds = (time.as_f64() * 86_400_000.0).round() as i64;
    if time.is_duration() || time.as_f64() < 1.0 {
        return clock(milliseconds);
    }
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    match milliseconds % 86_400_000 {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        rest => format!("{year:04}-{month:02}-{day:02} {}", clock(rest)),
    }
}
