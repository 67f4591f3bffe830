//! Grids as text, in the paper's Python notation or JSON.

use std::collections::BTreeMap;

use super::rules::{MAX_CELLS, check_jumps};
use super::{Cell, Fault, Grid, Jump};
use crate::literal::{self, Cursor, Parsed};

impl Grid {
    /// Reads the three parts of a puzzle, such as `[[2,-4],[1,None]]`, `[(0,1),(1,0)]` and
    /// `{(0,1):[(1,-1)]}`. The last may be empty.
    pub fn parse(grid: &str, jumps: &str, bonus: &str) -> Result<Self, Fault> {
        let rows = parse_rows(grid).map_err(Fault)?;
        Self::new(&rows, parse_jumps(jumps).map_err(Fault)?, parse_bonus(bonus).map_err(Fault)?)
    }
}

/// A penalty, or one of the ways to write a hole.
pub fn parse_penalty(word: &str) -> Parsed<Option<i64>> {
    match word {
        "" | "None" | "null" | "NULL" => Ok(None),
        _ => literal::integer(word).map(Some),
    }
}

pub fn parse_rows(text: &str) -> Parsed<Vec<Vec<Option<i64>>>> {
    let mut room = MAX_CELLS;
    let mut take_room = || {
        let full = || format!("more than the limit of {MAX_CELLS} cells");
        room = room.checked_sub(1).ok_or_else(full)?;
        Ok::<(), String>(())
    };
    literal::parse(text, |cursor| {
        cursor.list(|cursor, i| {
            let row = cursor.list(|cursor, j| {
                take_room()?;
                let penalty = cursor.word("a whole number or None").and_then(parse_penalty);
                penalty.map_err(|fault| format!("cell ({i},{j}): {fault}"))
            })?;
            if row.is_empty() { Err(format!("row {i} has no cells")) } else { Ok(row) }
        })
    })
}

pub fn parse_jumps(text: &str) -> Parsed<Vec<Jump>> {
    let jumps = literal::parse(text, Cursor::pairs)?;
    check_jumps(&jumps).map_err(|fault| fault.0)?;
    Ok(jumps)
}

pub fn parse_bonus(text: &str) -> Parsed<BTreeMap<Cell, Vec<Jump>>> {
    let mut bonus = BTreeMap::new();
    if matches!(text.trim(), "" | "None" | "null") {
        return Ok(bonus);
    }
    literal::parse(text, |cursor| {
        cursor.list(|cursor, _| {
            let (i, j) = cursor.pair()?;
            cursor.colon()?;
            match bonus.insert((i, j), cursor.pairs()?) {
                Some(_) => Err(format!("bonus ({i},{j}) is given twice, expected it once")),
                None => Ok(()),
            }
        })
    })?;
    Ok(bonus)
}

/// Jumps as the paper writes them.
pub fn write_jumps(jumps: &[Jump]) -> String {
    let jumps: Vec<_> = jumps.iter().map(|(di, dj)| format!("({di},{dj})")).collect();
    format!("[{}]", jumps.join(","))
}

/// The three texts that [`Grid::parse`] reads.
pub fn write(grid: &Grid) -> [String; 3] {
    let mut rows = String::from("[");
    for i in 0..grid.rows() as i64 {
        rows += if i == 0 { "[" } else { ",[" };
        for j in 0..grid.columns() as i64 {
            rows += if j == 0 { "" } else { "," };
            match grid.penalty((i, j)) {
                Some(penalty) => rows += itoa::Buffer::new().format(penalty),
                None => rows += "None",
            }
        }
        rows += "]";
    }
    let entry = |((i, j), jumps): (&Cell, &Vec<Jump>)| format!("({i},{j}):{}", write_jumps(jumps));
    let bonus: Vec<_> = grid.bonus().iter().map(entry).collect();
    [rows + "]", write_jumps(grid.jumps()), format!("{{{}}}", bonus.join(","))]
}
