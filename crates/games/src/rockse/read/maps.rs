//! Grids under a header of keys and values: ESRI's ASCII rasters and Moving AI's maps.

use std::collections::BTreeMap;

use puzzledb_engine::literal::integer;
use puzzledb_engine::rockse::rules::MAX_CELLS;

use crate::model::{Result, quote};
use crate::read::{Input, Remarks, over_limit};

/// Rows of penalties and holes.
pub(super) type Matrix = Vec<Vec<Option<i64>>>;

/// The value that marks a hole in a raster that names none.
pub(super) const NODATA: i64 = -9999;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Map {
    Esri,
    MovingAi,
}

impl Map {
    /// The format that the next line opens.
    pub(super) fn find(input: &mut Input) -> Result<Option<Self>> {
        let line = input.peek_line(0)?.map_or("", |line| line.text);
        Ok(entry(line).and_then(|(key, value)| match (&*key, value) {
            ("ncols" | "nrows", _) if integer(value).is_ok() => Some(Self::Esri),
            ("type", "octile") => Some(Self::MovingAi),
            _ => None,
        }))
    }

    pub(super) fn read(self, input: &mut Input, remarks: &mut impl Remarks) -> Result<Matrix> {
        let (first, mut header) = (input.line_number(), BTreeMap::new());
        while let Some((key, value)) = input.peek_line(0)?.and_then(|line| entry(line.text)) {
            let is_last = key == "map";
            header.insert(key, value.to_owned());
            input.next_line()?;
            if is_last {
                break;
            }
        }
        let side = |key: &str| {
            let side = header.get(key).and_then(|text| text.parse().ok());
            side.filter(|side| (1..=MAX_CELLS).contains(side)).ok_or_else(|| {
                input.fault(first, format!("expected `{key}` and a number from 1 to {MAX_CELLS}"))
            })
        };
        let (rows, columns): (usize, usize) = match self {
            Self::Esri => (side("nrows")?, side("ncols")?),
            Self::MovingAi => (side("height")?, side("width")?),
        };
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(input.fault(first, over_limit(MAX_CELLS, "cells")));
        }
        let nodata = header.get("nodata_value").cloned().unwrap_or(NODATA.to_string());
        remarks.note(match self {
            Self::Esri => format!("read as an ESRI grid, in which {} is a hole", quote(&nodata)),
            Self::MovingAi => {
                "read as a Moving AI map: ground and swamp cost 1, and all else is a hole".into()
            }
        })?;
        let mut cells = Vec::new();
        while cells.len() <= rows * columns
            && let Some(line) = input.next_line()?
        {
            let number = line.number;
            let row: Result<Vec<_>, _> = match self {
                Self::Esri => line.text.split_whitespace().map(|it| height(it, &nodata)).collect(),
                Self::MovingAi => line.text.trim().chars().map(terrain).collect(),
            };
            cells.extend(row.map_err(|fault| input.fault(number, fault))?);
        }
        if cells.len() != rows * columns {
            let fault = format!("found {} cells, expected {rows} rows of {columns}", cells.len());
            return Err(input.fault(first, fault));
        }
        Ok(cells.chunks(columns).map(<[_]>::to_vec).collect())
    }
}

/// The key, in lower case, and the value on a line of a header.
fn entry(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic()) && key.parse::<f64>().is_err();
    is_key.then(|| (key.to_lowercase(), value.trim()))
}

fn height(word: &str, nodata: &str) -> Result<Option<i64>, String> {
    let is_hole = word.parse::<f64>().is_ok_and(|it| it.is_nan() || nodata.parse() == Ok(it));
    if is_hole { Ok(None) } else { integer(word.strip_suffix(".000").unwrap_or(word)).map(Some) }
}

fn terrain(symbol: char) -> Result<Option<i64>, String> {
    match symbol {
        '.' | 'G' | 'S' => Ok(Some(1)),
        '@' | 'O' | 'T' | 'W' => Ok(None),
        _ => Err(format!("found `{symbol}`, expected one of . G S @ O T W")),
    }
}
