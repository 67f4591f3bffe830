//! What every shape of Rockse file has in common.

use std::collections::BTreeMap;

use puzzledb_engine::literal;
use puzzledb_engine::rockse::{Cell, Grid, Jump, notation};

use super::maps::Matrix;
use crate::model::{OPTION, Result, Syntax, options};
use crate::read::{Cells, Heading, PuzzleSink, Remarks, one_matrix};
use crate::rockse::puzzle::Puzzle;

// They stand in for what a file leaves out.
options! {
    pub struct Given {
        /// Default jumps for grids that have none, such as '[(0,1),(1,0)]'
        jumps: Option<Vec<Jump>> = Syntax::value("JUMPS", notation::parse_jumps).part_of_the_puzzle(),
        /// Bonus cells for grids that have none, such as '{(1,2):[(1,0)]}'
        bonus: Option<BTreeMap<Cell, Vec<Jump>>> =
            Syntax::value("BONUS", notation::parse_bonus).part_of_the_puzzle(),
        /// A number that stands for a hole, such as -9999
        hole: Option<i64> = Syntax::value("N", literal::integer),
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
        if self.hole.is_some() {
            rows.iter_mut()
                .flatten()
                .filter(|cell| **cell == self.hole)
                .for_each(|cell| *cell = None);
        }
    }
}

/// Reads a nested list, also as NumPy prints it or with a row to a line.
pub(super) fn parse_rows(text: &str) -> Result<Matrix, String> {
    notation::parse_rows(text).or_else(|fault| match one_matrix(text) {
        Ok(cells) if !cells.iter().any(Vec::is_empty) => penalties(&cells).or(Err(fault)),
        Err(abridged) if text.contains("...") => Err(abridged),
        _ => Err(fault),
    })
}

pub(super) fn penalties(cells: &Cells) -> Result<Matrix, String> {
    let row = |(i, row): (usize, &Vec<String>)| {
        let penalty = |(j, cell): (usize, &String)| {
            notation::parse_penalty(cell).map_err(|fault| format!("cell ({i},{j}): {fault}"))
        };
        row.iter().enumerate().map(penalty).collect()
    };
    cells.iter().enumerate().map(row).collect()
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
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    if size == (grid.rows(), grid.columns()) {
        return Ok(());
    }
    let (i, j) = grid.goal();
    sink.note(format!(
        "line {line}: the last row or column has only holes, so the goal is ({i},{j})"
    ))
}
