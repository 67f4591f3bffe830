//! The cells of one sheet of an xlsx or ods workbook.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read, Seek};

use calamine::{Data, DataRef, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xlsx};
use puzzledb_games::model::{Error, OPTION, Result, one_of, quote};

use super::sheet_rows::SheetRows;
use super::transcript::{Transcript, column_letters, open_apart};

/// A sheet as CSV: the one of this name or number, or else the only one that holds anything.
pub(crate) fn read_workbook(file: File, sheet: Option<&str>) -> Result<impl Read + Send + use<>> {
    let sheet = sheet.map(str::to_owned);
    let (name, mut book) = open_apart(move || {
        let mut book = Book::open(BufReader::new(file))?;
        Ok((book.choose(sheet.as_deref())?, book))
    })?;
    Transcript::spawn(move |transcript| {
        let mut rows = SheetRows::new(transcript);
        let read = book.cells(&name, &mut |place, text| rows.cell(place, &text).map(|()| true));
        rows.end().and(read)
    })
}

fn damaged(error: impl Display) -> Error {
    Error::input(format!("the workbook is cut short or damaged ({error})"))
}

enum Book {
    Xlsx(Box<Xlsx<BufReader<File>>>),
    Ods(Box<Ods<BufReader<File>>>),
}

/// Takes a cell's row and column, from 0, and its text. Says whether to go on.
type Visit<'a> = &'a mut dyn FnMut((u32, u32), String) -> Result<bool>;

impl Book {
    fn open(mut file: BufReader<File>) -> Result<Self> {
        let archive = zip::ZipArchive::new(&mut file).map_err(|error| {
            Error::input(format!("this workbook or zip archive is cut short or damaged ({error})"))
        })?;
        let has = |name: &str| archive.index_for_name(name).is_some();
        let (is_ods, is_xlsx) = (has("content.xml"), has("[Content_Types].xml"));
        if has("xl/workbook.bin") {
            return Err(Error::input("this is an xlsb workbook; save it as xlsx"));
        }
        if has("word/document.xml") || !is_ods && !is_xlsx {
            return Err(Error::input(
                "this is a zip archive but no xlsx or ods workbook; unpack it, or save its table as CSV",
            ));
        }
        file.rewind()?;
        Ok(match is_xlsx {
            true => Self::Xlsx(Box::new(Xlsx::new(file).map_err(damaged)?)),
            false => Self::Ods(Box::new(Ods::new(file).map_err(damaged)?)),
        })
    }

    fn choose(&mut self, wanted: Option<&str>) -> Result<String> {
        let mut sheets = match self {
            Self::Xlsx(book) => book.sheets_metadata().to_vec(),
            Self::Ods(book) => book.sheets_metadata().to_vec(),
        };
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let names: Vec<_> = sheets.iter().map(|sheet| &*sheet.name).collect();
        let shown = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        let mut shown = shown.map(|sheet| &*sheet.name);
        if let Some(wanted) = wanted {
            let named = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
            let numbered = || shown.nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            return named.copied().or_else(numbered).map(str::to_owned).ok_or_else(|| {
                Error::input(format!(
                    "there is no sheet {}, expected {}",
                    quote(wanted),
                    one_of(&names)
                ))
            });
        }
        let mut filled = Vec::new();
        for name in shown {
            self.cells(name, &mut |_, text| {
                filled.extend((!text.is_empty()).then_some(name));
                Ok(text.is_empty())
            })?;
        }
        match filled[..] {
            [] => Err(Error::input("the workbook has nothing in any sheet that it shows")),
            [only] => Ok(only.to_owned()),
            _ => Err(Error::input(format!(
                "the workbook has {} sheets; give {OPTION}sheet with {}",
                filled.len(),
                one_of(&filled)
            ))),
        }
    }

    /// Visits the cells that are in use, be it only for a border, row by row.
    fn cells(&mut self, sheet: &str, visit: Visit) -> Result<()> {
        // A program that writes a formula seldom works it out, and its cell must not pass for empty.
        let unworked = |(row, column): (u32, u32)| {
            Error::input(format!(
                "the cell {}{} has a formula but no value; open the workbook in a spreadsheet and save it",
                column_letters(column),
                u64::from(row) + 1
            ))
        };
        match self {
            Self::Xlsx(book) => {
                let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                    if cell.formula.is_some() && cell.value == DataRef::Empty {
                        return Err(unworked(cell.pos));
                    }
                    if !visit(cell.pos, shown(cell.value.into()))? {
                        break;
                    }
                }
            }
            Self::Ods(book) => {
                let range = book.worksheet_range(sheet).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    if !visit((top + row as u32, left + column as u32), shown(value.clone()))? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// A cell's value as text.
fn shown(value: Data) -> String {
    match value {
        Data::String(text) | Data::DurationIso(text) => text,
        Data::DateTimeIso(text) => text.trim_end_matches("T00:00:00").replace('T', " "),
        // A spreadsheet keeps 15 digits. Those after them would be made up, and must not pass for cells.
        Data::Float(real) if real.abs() >= 1e15 => format!("{real:E}").replace('E', "E+"),
        Data::DateTime(time) => date_or_time(time),
        other => other.to_string(),
    }
}

fn date_or_time(time: ExcelDateTime) -> String {
    let milliseconds = (time.as_f64().abs() * 86_400_000.0).round() as u64;
    let clock = |milliseconds: u64| {
        let (seconds, rest) = (milliseconds / 1000, milliseconds % 1000);
        let fraction = if rest > 0 { format!(".{rest:03}") } else { String::new() };
        format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    };
    if time.is_duration() || time.as_f64() < 1.0 {
        return format!("{}{}", if time.as_f64() < 0.0 { "-" } else { "" }, clock(milliseconds));
    }
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    match milliseconds % 86_400_000 {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        rest => format!("{year:04}-{month:02}-{day:02} {}", clock(rest)),
    }
}
