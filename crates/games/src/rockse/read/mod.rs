//! Rockse files: a grid per row, the paper's tables, or a bare matrix.

mod given;
mod maps;
mod matrix;
mod tables;

use std::collections::BTreeMap;

use puzzledb_engine::rockse::{Grid, notation};

use super::puzzle::Puzzle;
use crate::model::Result;
use crate::read::{Header, Input, PuzzleSink, Readable, Record};
use given::{BONUS, COLUMNS, GRID, Given, JUMPS, note_trimming, parse_rows};
use maps::Map;
use tables::PaperTables;

impl Readable for Puzzle {
    type Options = Given;

    fn read(input: &mut Input, given: &Given, sink: &mut PuzzleSink<Self>) -> Result<()> {
        let header = find_header(input)?;
        read_grids(input, header, given, sink)
    }

    fn read_all(
        inputs: impl Iterator<Item = Result<Input>>,
        given: &Given,
        sink: &mut PuzzleSink<Self>,
    ) -> Result<()> {
        let mut tables = PaperTables::default();
        for input in inputs {
            let mut input = input?;
            match find_header(&mut input)? {
                Some(header) if tables::is_table(&header) => {
                    tables.read(header, &mut input, sink)?
                }
                header => {
                    sink.source(&input.origin(), |sink| {
                        read_grids(&mut input, header, given, sink)
                    })?;
                }
            }
        }
        tables.finish(given, sink)
    }
}

fn find_header(input: &mut Input) -> Result<Option<Header>> {
    if Map::find(input)?.is_some() {
        return Ok(None);
    }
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
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    let header = match header {
        Some(header) if header.is_matrix() => return matrix::read_json(header, input, given, sink),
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
    let mut rows = record.parse(GRID, parse_rows)?;
    given.make_holes(&mut rows);
    let jumps = record.parse(JUMPS, |text| match text {
        "" => given.jumps(),
        text => notation::parse_jumps(text),
    })?;
    let bonus = record.parse(BONUS, |text| match text {
        "" => Ok(given.bonus()),
        text => notation::parse_bonus(text),
    })?;
    let grid = Grid::new(&rows, jumps, bonus).map_err(|fault| {
        // The grid is at fault unless it stands without its bonus cells.
        let sound = Grid::new(&rows, Vec::new(), BTreeMap::new()).is_ok();
        record.fault(if sound { BONUS } else { GRID }, fault)
    })?;
    Ok((grid, (rows.len(), rows[0].len())))
}
