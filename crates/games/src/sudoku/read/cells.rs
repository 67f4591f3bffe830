//! Tables with a column for each of a puzzle's 81 cells, and perhaps 81 more for its solution.

use puzzledb_engine::sudoku::is_one_cell;

use super::line::{delimiter, is_comment};
use super::numbers::plain_cell;
use super::parser::Parser;
use crate::model::{Error, Result, fault_of, quote};
use crate::read::{Fields, Input, PuzzleSink, Remarks, fold_name};
use crate::sudoku::puzzle::Puzzle;

fn separator(line: &str) -> u8 {
    delimiter(line).unwrap_or(b'|')
}

/// The fields of a line that has at least 81.
fn wide(line: &str) -> Option<Fields> {
    let delimiter = separator(line);
    let is_wide = memchr::memchr_iter(delimiter, line.as_bytes()).count() >= 80;
    is_wide
        .then(|| Fields::of_line(line, delimiter))
        .filter(|fields| (81..256).contains(&fields.len()))
}

/// Whether `line` names cell columns, as `r1c1,r1c2,...` and `0,1,...,80` do.
pub(super) fn is_header(line: &str) -> bool {
    let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let is_name =
        |field: &&str| field.len() > 1 && (is_number(field) || plain_cell(field).is_none());
    wide(line).is_some_and(|fields| fields.iter().filter(is_name).count() > 40)
}

fn is_cell(text: &str) -> bool {
    is_one_cell(text) || plain_cell(text).is_some()
}

pub(super) struct CellColumns {
    delimiter: u8,
    width: usize,
    /// The fields of the puzzle's cells, then of the solution's.
    cells: Vec<usize>,
    name: Option<usize>,
    extra: Vec<(usize, String)>,
}

impl CellColumns {
    /// The layout of the rows ahead, if they have a column for each cell.
    pub(super) fn find(input: &mut Input, above: Option<&str>) -> Result<Option<Self>> {
        let Some(line) = input.peek_line(0)? else { return Ok(None) };
        let (number, delimiter) = (line.number, separator(line.text));
        let first = wide(line.text);
        if let Some(header) = above.filter(|above| is_header(above)).and_then(wide) {
            let fault = "expected the header to number 81 columns, or 162 with the solution's";
            let columns = Self::named(&header.iter().collect::<Vec<_>>(), separator(header.raw()));
            return columns.map(Some).ok_or_else(|| input.fault(number - 1, fault));
        }
        let Some(first) = first else { return Ok(None) };
        let named = usize::from(!is_cell(first.get(0)) || first.filled() % 81 == 1);
        let width = named + if first.filled() > 81 + named { 162 } else { 81 };
        let (cells, name) = ((named..width).collect(), (named == 1).then_some(0));
        Ok(Some(Self { delimiter, width, cells, name, extra: Vec::new() }))
    }

    fn named(names: &[&str], delimiter: u8) -> Option<Self> {
        let stem = |at: usize| fold_name(names[at]).replace(|c: char| c.is_ascii_digit(), "");
        let numbers = |at: usize| -> Vec<u32> {
            names[at].split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect()
        };
        let numbered =
            (0..names.len()).filter(|&at| !numbers(at).is_empty() && stem(at) != "unnamed");
        let stems: Vec<_> = numbered.map(|at| (at, stem(at))).collect();
        let is_series = |own: &String| stems.iter().filter(|(_, other)| other == own).count() >= 81;
        let mut cells: Vec<_> = stems.iter().filter(|(_, stem)| is_series(stem)).collect();
        // Numbered series are put in order, `solution` and `answer` last. Names such as A1 to I9
        // could run either way, and stay as they come.
        let is_answer = |stem: &str| ["s", "a"].iter().any(|start| stem.starts_with(start));
        cells.sort_by_cached_key(|(at, stem)| (is_answer(stem), stem.clone(), numbers(*at)));
        if cells.is_empty() {
            cells = stems.iter().collect();
        }
        let cells: Vec<usize> = cells.into_iter().map(|&(at, _)| at).collect();
        let name = names.iter().position(|name| matches!(&*fold_name(name), "name" | "nom"));
        let is_extra = |&at: &usize| {
            !cells.contains(&at)
                && name != Some(at)
                && !names[at].is_empty()
                && stem(at) != "unnamed"
        };
        let extra =
            (0..names.len()).filter(is_extra).map(|at| (at, names[at].to_owned())).collect();
        let width = names.len();
        matches!(cells.len(), 81 | 162).then_some(Self { delimiter, width, cells, name, extra })
    }

    pub(super) fn read(
        self,
        input: &mut Input,
        parser: &mut Parser,
        sink: &mut PuzzleSink<Puzzle>,
    ) -> Result<()> {
        let mut fields = Fields::new(self.delimiter);
        while fields.read(input)? {
            if fields.filled() == 0 || !input.is_typed() && is_comment(fields.raw()) {
                continue;
            }
            fields.unguard_inside();
            let name = self.name.map(|at| fields.field(at).text).filter(|name| !name.is_empty());
            let extra = self.extra.iter().map(|(at, key)| (key.as_str(), fields.field(*at)));
            let kept =
                self.puzzle(&fields, parser).and_then(|puzzle| sink.keep(name, extra, puzzle));
            if let Err(fault) = fault_of(kept)? {
                sink.refuse(fields.line(), fields.raw(), fault)?;
            }
        }
        Ok(())
    }

    fn puzzle(&self, fields: &Fields, parser: &mut Parser) -> Result<Puzzle> {
        if fields.len() < self.width || fields.filled() > self.width {
            let found = if fields.len() < self.width { fields.len() } else { fields.filled() };
            return Err(Error::input(format!("found {found} fields, expected {}", self.width)));
        }
        if self.cells.iter().all(|&at| fields.get(at).is_empty()) {
            return Err(Error::input(
                "every cell's field is empty; write an empty grid with zeros",
            ));
        }
        let mut text = String::with_capacity(self.cells.len());
        // Where dots are the blanks, `NaN` is a digit that was lost.
        let has_dots = self.cells.iter().any(|&at| fields.get(at) == ".");
        for &at in &self.cells {
            match fields.get(at).strip_suffix(".0").unwrap_or(fields.get(at)) {
                "" => text.push('.'),
                cell if cell.chars().count() == 1 => text.push_str(cell),
                cell if !has_dots
                    && let Some(plain) = plain_cell(cell).filter(|it| it.len() == 1) =>
                {
                    text.push_str(&plain);
                }
                cell => {
                    let found = quote(cell);
                    let fault =
                        Error::input(format!("found {found}, expected one digit or a blank"));
                    return Err(fault.in_column(at + 1, None));
                }
            }
        }
        let (grid, given) =
            text.split_at(text.char_indices().nth(81).map_or(text.len(), |(at, _)| at));
        let given = if given.bytes().all(|byte| byte == b'.') { "" } else { given };
        parser.puzzle(grid, given).map_err(|(_, fault)| fault)
    }
}
