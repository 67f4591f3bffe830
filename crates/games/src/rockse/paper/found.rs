//! Paths as the paper's functions return them.

use std::fmt::{self, Display};

use puzzledb_engine::literal::{self, integer, quote};
use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{self, Cell, Grid, Jump};

use crate::model::Status;
use crate::reply::patterns;

patterns! {
    /// A weight as a worksheet has it, before or after any path.
    WEIGHT_FIRST = r"(?s)^(?:(?:weight|poids)\s*[:=]?\s*)?([-−–+]?\s*\d+)(?:[.,]0+)?[\s.,;:]*(?:(?:path|chemin)\s*[:=]?\s*)?([(\[].*)?$";
    WEIGHT_LAST = r"(?s)^(?:(?:path|chemin)\s*[:=]?\s*)?([(\[].*[)\]])[\s.,;:=]*(?:(?:[-–]\s*)?(?:weight|poids)\s*[:=]?\s*)?"
        r"\(?([-−–+]?\s*\d+)(?:[.,]0+)?\)?\.?$";
    /// What a hand writes between two cells, and in a French one.
    LINK = r"\)\s*(?:[-=]+>|[-–→⟶⇒;])\s*\(";
    FRENCH_CELL = r"\(\s*(\d+)\s*;\s*(\d+)\s*\)";
}

/// What a search returns. It prints as the paper's `(poids, sauts)`, or `(INFINI, [])`.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The path's weight; `None` if there is no path.
    pub weight: Option<i64>,
    /// Its jumps.
    pub jumps: Vec<Jump>,
    /// Its cells, both ends included.
    pub cells: Vec<Cell>,
}

impl Found {
    /// A path on the grid. An empty one is none.
    #[doc(hidden)]
    pub fn new(grid: &Grid, cells: Vec<Cell>) -> Self {
        let weight = rockse::weight(grid, &cells).filter(|_| !cells.is_empty());
        let jumps =
            cells.array_windows().map(|[from, to]| (to.0 - from.0, to.1 - from.1)).collect();
        Self { weight, jumps, cells }
    }
}

impl Display for Found {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.weight {
            Some(weight) => write!(out, "({weight}, {})", write_jumps(&self.jumps)),
            None => out.write_str("(INFINI, [])"),
        }
    }
}

/// The cells that `jumps` visit, `start` first.
pub fn cells_of(start: Cell, jumps: &[Jump]) -> Vec<Cell> {
    let landings = jumps.iter().scan(start, |at, &jump| {
        *at = rockse::apply_jumps(*at, &[jump]);
        Some(*at)
    });
    [start].into_iter().chain(landings).collect()
}

/// A player's answer.
pub(crate) enum Reply {
    NoPath,
    /// With the weight that the player gives it, if any.
    Path(Vec<Cell>, Option<i64>),
    /// A least weight alone.
    Weight(i64),
}

impl Reply {
    /// Reads a list of cells, `(poids, sauts)`, or a weight with or without cells.
    pub(crate) fn parse(grid: &Grid, text: &str) -> Result<Self, String> {
        match literal::loose_pairs(text) {
            Ok(cells) if cells.is_empty() && !text.is_empty() => Ok(Self::NoPath),
            Ok(cells) => Ok(Self::Path(cells, None)),
            Err(_) if text == "None" || text.eq_ignore_ascii_case(Status::Unsolvable.name()) => {
                Ok(Self::NoPath)
            }
            Err(fault) => {
                let read = Self::of_pair(grid, text).or_else(|| Self::of_sheet(text));
                read.unwrap_or(Err(fault))
            }
        }
    }

    /// `None` unless `text` has the shape of a worksheet's answer.
    fn of_sheet(text: &str) -> Option<Result<Self, String>> {
        let text = LINK.replace_all(text, ") (");
        let text = &*FRENCH_CELL.replace_all(&text, "($1,$2)");
        if let Ok(cells) = literal::loose_pairs(text) {
            return Some(Ok(Self::Path(cells, None)));
        }
        let (weight, cells) = match WEIGHT_FIRST.captures(text) {
            Some(parts) => (parts.get(1)?, parts.get(2)),
            None => WEIGHT_LAST.captures(text).and_then(|it| Some((it.get(2)?, it.get(1))))?,
        };
        let weight = integer(&String::from_iter(weight.as_str().split_whitespace()));
        Some(weight.and_then(|weight| match cells {
            Some(cells) => Ok(Self::Path(literal::loose_pairs(cells.as_str())?, Some(weight))),
            None => Ok(Self::Weight(weight)),
        }))
    }

    /// `None` unless `text` has the shape of `(poids, sauts)`.
    pub(super) fn of_pair(grid: &Grid, text: &str) -> Option<Result<Self, String>> {
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let (weight, list) = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(inside)
            .unwrap_or(text)
            .split_once(',')?;
        let (weight, list) = (weight.trim(), list.trim());
        if weight.starts_with(['(', '[']) || !list.starts_with('[') {
            return None;
        }
        let number = integer(
            weight.strip_prefix("np.int64(").map_or(weight, |rest| rest.trim_end_matches(')')),
        );
        let is_infinite =
            weight.to_lowercase().contains("inf") || ["None", "null"].contains(&weight);
        Some(literal::loose_pairs(list).and_then(|pairs| match number {
            // The paper's INFINI is any large integer.
            Ok(weight)
                if pairs.is_empty()
                    && (grid.goal() != (0, 0) || grid.penalty((0, 0)) != Some(weight)) =>
            {
                Ok(Self::NoPath)
            }
            Err(_) if pairs.is_empty() && (is_infinite || weight.parse::<f64>().is_ok()) => {
                Ok(Self::NoPath)
            }
            // No jump is (0,0), so these are cells.
            Ok(weight) if pairs.first() == Some(&(0, 0)) => Ok(Self::Path(pairs, Some(weight))),
            Ok(weight) => Ok(Self::Path(cells_of((0, 0), &pairs), Some(weight))),
            Err(_) => Err(format!("found the weight {}, expected a whole number", quote(weight))),
        }))
    }
}
