//! Telling a drawing that shows a stated rule from one that is all there is of a rule.
//!
//! Setters draw the rules that f-puzzles lacks, and explain them in prose. Neither can be read, and
//! to pass over them would be to solve another puzzle.

use std::collections::BTreeSet;

use puzzledb_engine::variant::{Cell, Kind, Rule};

/// The keys that hold drawings.
pub const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// Whether a drawing on these cells covers just some rules of one kind, or lies on clones.
pub fn traces_rules(cells: &[Cell], rules: &[Rule]) -> bool {
    let drawn: BTreeSet<_> = cells.iter().collect();
    let is_traced =
        |rule: &&Rule| rule.kind == Kind::Clone || rule.cells.iter().all(|it| drawn.contains(it));
    let traced: Vec<_> = rules.iter().filter(is_traced).collect();
    Kind::ALL.iter().any(|&kind| {
        let own = traced.iter().filter(|rule| rule.kind == kind).flat_map(|rule| &rule.cells);
        own.collect::<BTreeSet<_>>().is_superset(&drawn)
    })
}

/// Whether each of the cells is in some rule, as the bulb of a line is.
pub fn lies_on_rules(cells: &[Cell], rules: &[Rule]) -> bool {
    cells.iter().all(|cell| rules.iter().any(|rule| rule.cells.contains(cell)))
}
