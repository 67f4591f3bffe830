//! Rockse files: a grid per row, the paper's tables, or a bare matrix.

mod matrix;
mod tables;

use std::collections::BTreeMap;

use self::tables::Tables;
use super::table::Record;
use super::{Column, Header, Input, Readable, Sink};
use crate::engine::rockse::{Cell, Grid, Jump, notation};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::rows::Rows;

/// A grid, and the `code_saut` of each default jump if its file gave them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) codes: Vec<String>,
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self { grid, codes: Vec::new() }
    }
}

const GRID: usize = 0;
const JUMPS: usize = 1;
const BONUS: usize = 2;
const COLUMNS: [Column; 3] = [
    Column::main(&["grid", "grille", "matrix", "matrice", "T"]),
    Column::optional(&["jumps", "sauts"]),
    Column::optional(&["bonus", "bonuses", "cases_bonus"])
        .resembling(|text| notation::parse_bonus(text).is_ok_and(|bonus| !bonus.is_empty())),
];

const NO_JUMPS: &str = "no jumps are given; add a `jumps` column or --jumps '[(0,1),(1,0)]'";

/// `--jumps` and `--bonus`, which stand in for what a file leaves out.
struct Given {
    jumps: Option<Vec<Jump>>,
    bonus: BTreeMap<Cell, Vec<Jump>>,
}

impl Given {
    fn new(flags: &Flags) -> Result<Self> {
        let parse = || {
            let jumps = flags.parse("jumps", notation::parse_jumps)?;
            Ok(Self {
                jumps,
                bonus: flags.parse("bonus", notation::parse_bonus)?.unwrap_or_default(),
            })
        };
        // They are part of the puzzle, so a fault in them is bad input rather than bad usage.
        parse().map_err(|error: Error| Error::input(error))
    }
}

impl Readable for Puzzle {
    const COLUMNS: &'static [&'static str] = &["grid", "jumps", "bonus"];

    fn write(&self, row: &mut Rows) {
        for text in &notation::write(&self.grid) {
            row.push(text);
        }
    }

    fn read(input: &mut Input, flags: &Flags, sink: &mut Sink<Self>) -> Result<()> {
        let header = find_header(input)?;
        read_grids(input, header, &Given::new(flags)?, sink)
    }

    fn read_all(
        inputs: impl Iterator<Item = Result<Input>>,
        flags: &Flags,
        sink: &mut Sink<Self>,
    ) -> Result<()> {
        let (given, mut tables) = (Given::new(flags)?, Tables::default());
        for input in inputs {
            let mut input = input?;
            match find_header(&mut input)? {
                Some(header) if tables::is_table(&header) => {
                    tables.read(header, &mut input, sink)?
                }
                header => {
                    sink.source(&input.origin(), |sink| {
                        read_grids(&mut input, header, &given, sink)
                    })?;
                }
            }
        }
        tables.finish(&given, sink)
    }
}

fn find_header(input: &mut Input) -> Result<Option<Header>> {
    let is_header = |header: &Header| header.has(&COLUMNS[GRID]) || tables::is_table(header);
    Header::find(input, is_header, |line| has_grid(line) || matrix::is_row(line))
}

fn has_grid(text: &str) -> bool {
    text.split('[').skip(1).any(|after| after.trim().is_empty())
}

fn read_grids(
    input: &mut Input,
    header: Option<Header>,
    given: &Given,
    sink: &mut Sink<Puzzle>,
) -> Result<()> {
    let header = match header {
        Some(header) => Some(header),
        None if matrix::is_next(input)? => return matrix::read(input, given, sink),
        None => Header::assume(input, |fields| match fields.iter().position(|f| has_grid(f))? {
            0 => Some(&["grid", "jumps", "bonus"]),
            1 => Some(&["name", "grid", "jumps", "bonus"]),
            _ => None,
        })?,
    };
    let header = header.ok_or_else(|| Header::missing(input, &["grid", "grille", "id_grille"]))?;
    header.each(input, sink, &COLUMNS, |record, sink| {
        let (grid, size) = parse_record(record, given)?;
        note_trimming(&grid, size, record.fields().line(), sink)?;
        sink.keep(record.name(), record.extra(), grid.into())
    })
}

/// The grid of a record, and its rows and columns as written.
fn parse_record(record: &Record, given: &Given) -> Result<(Grid, (usize, usize))> {
    let rows = record.parse(GRID, notation::parse_rows)?;
    let jumps = record.parse(JUMPS, |text| match text {
        "" => given.jumps.clone().ok_or_else(|| NO_JUMPS.to_owned()),
        text => notation::parse_jumps(text),
    })?;
    let bonus = record.parse(BONUS, |text| match text {
        "" => Ok(given.bonus.clone()),
        text => notation::parse_bonus(text),
    })?;
    let grid = Grid::new(&rows, jumps, bonus).map_err(|fault| {
        // The grid is at fault unless it stands without its bonus cells.
        let sound = Grid::new(&rows, Vec::new(), BTreeMap::new()).is_ok();
        record.fault(if sound { BONUS } else { GRID }, fault)
    })?;
    Ok((grid, (rows.len(), rows[0].len())))
}

fn note_trimming(
    grid: &Grid,
    size: (usize, usize),
    line: u64,
    sink: &mut Sink<Puzzle>,
) -> Result<()> {
    if size == (grid.rows(), grid.columns()) {
        return Ok(());
    }
    let (i, j) = grid.goal();
    sink.note(format!(
        "line {line}: the last row or column has only holes, so the goal is ({i},{j})"
    ))
}
