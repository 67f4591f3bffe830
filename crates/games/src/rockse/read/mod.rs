//! Rockse files: a grid per row, the paper's tables, or a bare matrix.

mod given;
mod maps;
mod matrix;
mod tables;

use std::collections::BTreeMap;

use puzzledb_engine::rockse::{Grid, notation};

use super::puzzle::Puzzle;
use crate::model::Result;
use crate::read::{
    Columns, Header, Input, Layout, PuzzleLayout, PuzzleSink, Readable, Reading, Record,
    column_keys, objects, read_boards, row_keys,
};
use given::{BONUS, COLUMNS, GRID, Given, JUMPS, note_trimming, parse_rows};
use matrix::{Digits, Numbers};

impl Readable for Puzzle {
    type Options = Given;

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout {
            name: "esri",
            about: "an ESRI ASCII grid",
            example: "ncols 2\nnrows 2\nNODATA_value -1\n4 -1\n7 5",
            fits: |file| maps::opens(file, &["ncols", "nrows"]),
            read: Some(|file| maps::ESRI.read(file)),
        },
        Layout {
            name: "grass",
            about: "a GRASS ASCII grid",
            example: "north: 2\nrows: 2\ncols: 2\n4 *\n7 5",
            fits: |file| maps::opens(file, &["north:", "proj:", "rows:", "cols:"]),
            read: Some(|file| maps::GRASS.read(file)),
        },
        Layout {
            name: "moving-ai",
            about: "a Moving AI map",
            example: "type octile\nheight 2\nwidth 2\nmap\n.@\n..",
            fits: |file| Ok(file.next()?.split_whitespace().eq(["type", "octile"]).into()),
            read: Some(|file| maps::MOVING_AI.read(file)),
        },
        objects::<Numbers>(r#"[{"0":4,"1":null},{"0":7,"1":5}]"#),
        row_keys::<Numbers>(r#"{"row_1":[4,null],"row_2":[7,5]}"#),
        column_keys::<Numbers>(r#"{"col_1":[4,7],"col_2":[null,5]}"#),
        Layout {
            name: "paper",
            about: "one of the paper's tables",
            example: "id_grille,i,j,penalite\n1,0,0,4\n1,1,0,7\n1,1,1,5",
            fits: |file| Ok(file.header()?.is_some_and(tables::is_table).into()),
            read: None,
        },
        Layout::table("a header with `grid`", "name,grid\nex,\"[[4,None],[7,5]]\""),
        Layout {
            name: "lists",
            about: "a list of rows, on several lines",
            example: "[[4, None],\n [7, 5]]",
            fits: matrix::is_list_next,
            read: Some(matrix::read_list),
        },
        Layout {
            name: "digits",
            about: "rows with a digit for each cell",
            example: "511\n991",
            fits: matrix::are_digits_next,
            read: Some(read_boards::<Digits>),
        },
        Layout {
            name: "matrix",
            about: "rows of numbers",
            example: "4 NA\n7 5",
            fits: matrix::is_next,
            read: Some(read_boards::<Numbers>),
        },
        Layout::lines("a grid on each line", "ex;[[4,None],[7,5]];[(0,1),(1,0)]"),
    ];

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        let is_header = |header: &Header| header.has(&COLUMNS[GRID]) || tables::is_table(header);
        Header::find(input, is_header, |line| has_grid(line) || matrix::is_row(line))
    }

    fn columns_of(fields: &[&str]) -> Columns {
        let grid = fields.iter().take(2).position(|field| has_grid(field))?;
        Some(&["name", "grid", "jumps", "bonus"][1 - grid..])
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        header.each(&mut file.input, file.out.sink, &COLUMNS, |record, sink| {
            let (grid, size) = parse_record(record, file.options)?;
            note_trimming(&grid, size, record.fields().line(), sink)?;
            sink.keep(record.name(), record.extra(), grid.into())
        })
    }

    fn join(parts: Vec<(Header, Input)>, given: &Given, sink: &mut PuzzleSink<Self>) -> Result<()> {
        let mut tables = tables::PaperTables::default();
        parts
            .into_iter()
            .try_for_each(|(header, mut input)| tables.read(header, &mut input, sink))?;
        tables.finish(given, sink)
    }
}

fn has_grid(text: &str) -> bool {
    text.split('[').skip(1).any(|after| after.trim().is_empty())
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
