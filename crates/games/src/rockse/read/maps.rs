//! Grids under a header of keys and values: the ASCII rasters of ESRI and GRASS, and Moving AI's maps.

use std::collections::BTreeMap;

use puzzledb_engine::literal::integer;
use puzzledb_engine::rockse::rules::MAX_CELLS;

use super::matrix::keep;
use crate::model::{Result, quote};
use crate::read::{Fit, Reading, is_missing, over_limit};
use crate::rockse::puzzle::Puzzle;

type Penalties = Result<Vec<Option<i64>>, String>;

pub(super) struct Map {
    /// The keys of the numbers of rows and of columns.
    sides: [&'static str; 2],
    /// The key of what marks a hole, and its default.
    hole: [&'static str; 2],
    /// Reads a line, given that mark.
    cells: fn(&str, &str) -> Penalties,
}

pub(super) const ESRI: Map =
    Map { sides: ["nrows", "ncols"], hole: ["nodata_value", "-9999"], cells: heights };

pub(super) const GRASS: Map =
    Map { sides: ["rows:", "cols:"], hole: ["null:", "*"], cells: heights };

pub(super) const MOVING_AI: Map =
    Map { sides: ["height", "width"], hole: ["", "@OTW"], cells: terrain };

/// Whether the next line gives a number to one of `keys`.
pub(super) fn opens(file: &mut Reading<Puzzle>, keys: &[&str]) -> Result<Fit> {
    let is_number = |value: &str| value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let entry = entry(file.next()?);
    Ok(entry.is_some_and(|(key, value)| keys.contains(&&*key) && is_number(value)).into())
}

impl Map {
    pub(super) fn read(&self, file: &mut Reading<Puzzle>) -> Result<()> {
        let input = &mut file.input;
        let (first, mut header) = (input.line_number(), BTreeMap::new());
        let hole = |header: &BTreeMap<_, String>| {
            header.get(self.hole[0]).cloned().unwrap_or(self.hole[1].into())
        };
        while !header.contains_key("map")
            && let Some((key, value)) = input.peek_line(0)?.and_then(|line| entry(line.text))
            && !key.eq_ignore_ascii_case(&hole(&header))
        {
            header.insert(key, value.to_owned());
            input.next_line()?;
        }
        let [rows, columns] = self.sides.map(|key| {
            let side = header.get(key).and_then(|text| text.parse().ok());
            side.filter(|side| (1..=MAX_CELLS).contains(side)).ok_or_else(|| {
                input.fault(first, format!("expected `{key}` and a number from 1 to {MAX_CELLS}"))
            })
        });
        let (rows, columns): (usize, usize) = (rows?, columns?);
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(input.fault(first, over_limit(MAX_CELLS, "cells")));
        }
        if let Some(factor) = header.get("multiplier:").filter(|factor| integer(factor) != Ok(1)) {
            return Err(
                input.fault(first, format!("found the multiplier {}, expected 1", quote(factor)))
            );
        }
        let (hole, mut cells) = (hole(&header), Vec::new());
        while cells.len() <= rows * columns
            && let Some(line) = input.next_line()?
        {
            let (number, row) = (line.number, (self.cells)(line.text, &hole));
            cells.extend(row.map_err(|fault| input.fault(number, fault))?);
        }
        if cells.len() != rows * columns {
            let fault = format!("found {} cells, expected {rows} rows of {columns}", cells.len());
            return Err(input.fault(first, fault));
        }
        keep(Ok(cells.chunks(columns).map(<[_]>::to_vec).collect()), first, file)
    }
}

/// The key, in lower case, and the value on a line of a header.
fn entry(line: &str) -> Option<(String, &str)> {
    let (line, ends) = (line.trim(), [':', ' ', '\t']);
    let (key, value) = line.split_at(line.find(ends).map_or(line.len(), |end| end + 1));
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_missing(key.trim());
    is_key.then(|| (key.trim().to_lowercase(), value.trim()))
}

fn heights(line: &str, hole: &str) -> Penalties {
    let height = |word: &str| {
        let is_hole = word.eq_ignore_ascii_case(hole)
            || word.parse::<f64>().is_ok_and(|it| it.is_nan() || hole.parse() == Ok(it));
        (!is_hole).then(|| integer(word.strip_suffix(".000").unwrap_or(word))).transpose()
    };
    line.split_whitespace().map(height).collect()
}

/// Ground and swamp cost 1.
fn terrain(line: &str, holes: &str) -> Penalties {
    let cost = |symbol| match symbol {
        '.' | 'G' | 'S' => Ok(Some(1)),
        _ if holes.contains(symbol) => Ok(None),
        _ => Err(format!("found `{symbol}`, expected one of .GS{holes}")),
    };
    line.trim().chars().map(cost).collect()
}
