//! Tables with a column for each of a puzzle's 81 cells, and perhaps 81 more for its solution.

use puzzledb_engine::sudoku::is_one_cell;

use super::parser::Parser;
use super::text::{delimiter, is_comment, plain_cell, skip_to_data};
use crate::model::{Result, bail, fault, fault_of, quote};
use crate::read::{Fields, Reading, Remarks, fold_name};
use crate::sudoku::puzzle::Puzzle;

fn separator(line: &str) -> u8 {
    delimiter(line).unwrap_or(b'|')
}

/// The fields of a line that has at least 81.
pub(super) fn wide(line: &str) -> Option<Fields> {
    let delimiter = separator(line);
    let is_wide = memchr::memchr_iter(delimiter, line.as_bytes()).count() >= 80;
    is_wide
        .then(|| Fields::of_line(line, delimiter))
        .filter(|fields| (81..256).contains(&fields.len()))
}

pub(super) fn read(file: &mut Reading<Puzzle>) -> Result<()> {
    let first = wide(&skip_to_data(file)?).unwrap_or(Fields::new(b','));
    let (input, sink, mut parser) =
        (&mut file.input, &mut *file.out.sink, Parser::new(file.options));
    let columns =
        if is_header(&first) { CellColumns::named(&first) } else { CellColumns::unnamed(&first) };
    if !matches!(columns.cells.len(), 81 | 162) {
        let fault = "expected the header to number 81 columns, or 162 with the solution's";
        return Err(input.fault(input.line_number(), fault));
    }
    if is_header(&first) {
        input.next_line()?;
    }
    let mut fields = Fields::new(separator(first.raw()));
    while fields.read(input)? {
        if fields.filled() == 0 || !input.is_typed() && is_comment(fields.raw()) {
            continue;
        }
        fields.unguard_inside();
        let name = columns.name.map(|at| fields.field(at).text).filter(|name| !name.is_empty());
        let extra = columns.extra.iter().map(|(at, key)| (key.as_str(), fields.field(*at)));
        let kept =
            columns.puzzle(&fields, &mut parser).and_then(|puzzle| sink.keep(name, extra, puzzle));
        if let Err(fault) = fault_of(kept)? {
            sink.refuse(fields.line(), fields.raw(), fault)?;
        }
    }
    Ok(())
}

/// Whether fields name cell columns, as `r1c1,r1c2,...` and `0,1,...,80` do.
fn is_header(fields: &Fields) -> bool {
    let is_number = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let is_name =
        |field: &&str| field.len() > 1 && (is_number(field) || plain_cell(field).is_none());
    fields.iter().filter(is_name).count() > 40
}

struct CellColumns {
    width: usize,
    /// The fields of the puzzle's cells, then of the solution's.
    cells: Vec<usize>,
    name: Option<usize>,
    extra: Vec<(usize, String)>,
}

impl CellColumns {
    /// The columns of a file that starts with the row `first`.
    fn unnamed(first: &Fields) -> Self {
        let is_cell = is_one_cell(first.get(0)) || plain_cell(first.get(0)).is_some();
        let named = usize::from(!is_cell || first.filled() % 81 == 1);
        let width = named + if first.filled() > 81 + named { 162 } else { 81 };
        Self {
            width,
            cells: (named..width).collect(),
            name: (named == 1).then_some(0),
            extra: Vec::new(),
        }
    }

    fn named(header: &Fields) -> Self {
        let names: Vec<_> = header.iter().collect();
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
        Self { width: names.len(), cells, name, extra }
    }

    fn puzzle(&self, fields: &Fields, parser: &mut Parser) -> Result<Puzzle> {
        if fields.len() < self.width || fields.filled() > self.width {
            let found = if fields.len() < self.width { fields.len() } else { fields.filled() };
            bail!("found {found} fields, expected {}", self.width);
        }
        if self.cells.iter().all(|&at| fields.get(at).is_empty()) {
            bail!("every cell's field is empty; write an empty grid with zeros");
        }
        let mut text = String::with_capacity(self.cells.len());
        // Where dots are the blanks, `NaN` is a digit that was lost.
        let has_dots = self.cells.iter().any(|&at| fields.get(at) == ".");
        for &at in &self.cells {
            let cell = fields.get(at).strip_suffix(".0").unwrap_or(fields.get(at));
            let plain =
                || plain_cell(cell).filter(|it| it.len() == 1 && (!has_dots || cell.is_empty()));
            let symbol = Some(cell.into()).filter(|_| cell.chars().count() == 1).or_else(plain);
            let fault = || fault!("found {}, expected one digit or a blank", quote(cell));
            text.push_str(&symbol.ok_or_else(|| fault().in_column(at + 1, None))?);
        }
        let (grid, given) =
            text.split_at(text.char_indices().nth(81).map_or(text.len(), |(at, _)| at));
        let given = if given.bytes().all(|byte| byte == b'.') { "" } else { given };
        parser.puzzle(grid, given).map_err(|(_, fault)| fault)
    }
}
