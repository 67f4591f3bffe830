//! What every shape of Rockse file has in common.

use std::collections::BTreeMap;

use puzzledb_engine::literal;
use puzzledb_engine::rockse::{Cell, Grid, Jump, notation};

use crate::model::{Error, OPTION, Result, Syntax, bail, options};
use crate::read::{Heading, PuzzleSink, Remarks, is_missing, one_matrix};
use crate::rockse::puzzle::Puzzle;

/// Rows of penalties and holes.
pub(super) type Matrix = Vec<Vec<Option<i64>>>;

/// What rasters have for no data.
pub(super) const NODATA: i64 = -9999;

type Sink<'a> = PuzzleSink<'a, Puzzle>;

// They stand in for what a file leaves out.
options! {
    pub struct Given {
        /// Default jumps for grids that have none, such as '[(0,1),(1,0)]'
        jumps: Option<Vec<Jump>> = Syntax::value("JUMPS", notation::parse_jumps).part_of_the_puzzle(),
        /// Bonus cells for grids that have none, such as '{(1,2):[(1,0)]}'
        bonus: Option<BTreeMap<Cell, Vec<Jump>>> =
            Syntax::value("BONUS", notation::parse_bonus).part_of_the_puzzle(),
        /// A number that stands for a hole, such as -9999; or `none`
        hole: Option<Option<i64>> =
            Syntax::value("N", |text| (text != "none").then(|| literal::integer(text)).transpose()),
    }
}

impl Given {
    pub(super) fn jumps(&self) -> Result<Vec<Jump>, String> {
        let missing =
            || format!("no jumps are given; add a `jumps` column or {OPTION}jumps '[(0,1),(1,0)]'");
        self.jumps.clone().ok_or_else(missing)
    }

    pub(super) fn bonus(&self) -> BTreeMap<Cell, Vec<Jump>> {
        self.bonus.clone().unwrap_or_default()
    }

    pub(super) fn make_holes(&self, rows: &mut Matrix) {
        if let Some(hole @ Some(_)) = self.hole {
            rows.iter_mut().flatten().filter(|cell| **cell == hole).for_each(|cell| *cell = None);
        }
    }

    /// The puzzle of a file that has only its penalties, from `line` on.
    pub(super) fn puzzle(&self, mut rows: Matrix, line: u64, sink: &mut Sink) -> Result<Puzzle> {
        self.make_holes(&mut rows);
        if self.hole.is_none() && rows.iter().any(|row| row.contains(&Some(NODATA))) {
            bail!(
                "found {NODATA}, which is ambiguous; say {OPTION}hole {NODATA} if it stands for no data, \
                 or {OPTION}hole none if it is a penalty"
            );
        }
        let jumps = self.jumps().map_err(Error::input)?;
        let grid = Grid::new(&rows, jumps, self.bonus()).map_err(Error::input)?;
        note_trimming(&grid, (rows.len(), rows[0].len()), line, sink)?;
        Ok(grid.into())
    }
}

/// Reads a nested list, also as NumPy prints it or with a row to a line.
pub(super) fn parse_rows(text: &str) -> Result<Matrix, String> {
    notation::parse_rows(text).or_else(|fault| match one_matrix(text) {
        Ok(cells) if !cells.is_empty() => {
            let row = |row: &Vec<String>| row.iter().map(|cell| penalty(cell)).collect();
            cells.iter().map(row).collect::<Result<_, _>>().or(Err(fault))
        }
        Err(abridged) if text.contains("...") => Err(abridged),
        _ => Err(fault),
    })
}

pub(super) fn penalty(cell: &str) -> Result<Option<i64>, String> {
    notation::parse_penalty(cell)
        .or_else(|fault| if is_missing(cell) { Ok(None) } else { Err(fault) })
}

pub(super) const GRID: usize = 0;
pub(super) const JUMPS: usize = 1;
pub(super) const BONUS: usize = 2;
pub(super) const COLUMNS: [Heading; 3] = [
    Heading::main(&["grid", "grille", "matrix", "matrice", "T"]),
    Heading::optional(&["jumps", "sauts"]),
    Heading::optional(&["bonus", "bonuses", "cases_bonus"])
        .resembling(|text| notation::parse_bonus(text).is_ok_and(|bonus| !bonus.is_empty())),
];

pub(super) fn note_trimming(
    grid: &Grid,
    size: (usize, usize),
    line: u64,
    sink: &mut Sink,
) -> Result<()> {
    if size == (grid.rows(), grid.columns()) {
        return Ok(());
    }
    let (i, j) = grid.goal();
    sink.note(format!(
        "line {line}: the last row or column has only holes, so the goal is ({i},{j})"
    ))
}
