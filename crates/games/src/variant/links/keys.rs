//! The keys of an f-puzzles document, and the kind of rule that each stands for.

use std::collections::BTreeSet;

use puzzledb_engine::variant::{Kind, Rule};

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// `true`.
    Flag,
    /// Entries with a `cell`.
    Cell,
    /// The same, which are all one rule.
    Marks,
    /// Entries with `cells`, and perhaps a `value`.
    Cells,
    /// Entries with `lines`, each of which is a rule, and perhaps a `value`.
    Lines,
    /// Entries with the `cells` of a circle, and `lines` that start in it.
    Arrows,
    /// Entries with `cells` and as many `cloneCells`.
    Clones,
    /// Entries with a `cell` outside the grid, and a `value`.
    Clues,
}

pub struct Key {
    pub name: &'static str,
    pub holds: Holds,
    pub kind: Kind,
    /// The colour of a drawing that goes with it, if f-puzzles itself does not know the key.
    pub colour: Option<&'static str>,
}

const fn own(name: &'static str, holds: Holds, kind: Kind) -> Key {
    Key { name, holds, kind, colour: None }
}

const fn added(name: &'static str, holds: Holds, kind: Kind, colour: &'static str) -> Key {
    Key { name, holds, kind, colour: Some(colour) }
}

/// The added keys are those of user scripts, but for `sum`, which only this program knows.
pub const KEYS: &[Key] = &[
    own("diagonal+", Holds::Flag, Kind::RisingDiagonal),
    own("diagonal-", Holds::Flag, Kind::FallingDiagonal),
    own("disjointgroups", Holds::Flag, Kind::DisjointGroups),
    own("antiknight", Holds::Flag, Kind::AntiKnight),
    own("antiking", Holds::Flag, Kind::AntiKing),
    own("odd", Holds::Cell, Kind::Odd),
    own("even", Holds::Cell, Kind::Even),
    own("maximum", Holds::Marks, Kind::Maximum),
    own("minimum", Holds::Marks, Kind::Minimum),
    own("extraregion", Holds::Cells, Kind::ExtraRegion),
    own("killercage", Holds::Cells, Kind::Cage),
    own("difference", Holds::Cells, Kind::Difference),
    own("ratio", Holds::Cells, Kind::Ratio),
    own("xv", Holds::Cells, Kind::X),
    own("quadruple", Holds::Cells, Kind::Quadruple),
    own("littlekillersum", Holds::Cells, Kind::LittleKiller),
    own("clone", Holds::Clones, Kind::Clone),
    own("arrow", Holds::Arrows, Kind::Arrow),
    own("thermometer", Holds::Lines, Kind::Thermometer),
    own("palindrome", Holds::Lines, Kind::Palindrome),
    own("betweenline", Holds::Lines, Kind::Between),
    own("sandwichsum", Holds::Clues, Kind::Sandwich),
    added("sum", Holds::Cells, Kind::Sum, "#0060C0"),
    added("columnindexer", Holds::Cells, Kind::ColumnIndexer, "#C77C7C"),
    added("rowindexer", Holds::Cells, Kind::RowIndexer, "#7CC77C"),
    added("slowthermometer", Holds::Lines, Kind::SlowThermometer, "#6495ED"),
    added("doublearrow", Holds::Lines, Kind::DoubleArrow, "#A0A0A0"),
    added("lockout", Holds::Lines, Kind::Lockout, "#8080FF"),
    added("renban", Holds::Lines, Kind::Renban, "#C060C0"),
    added("nabner", Holds::Lines, Kind::Nabner, "#E0C040"),
    added("whispers", Holds::Lines, Kind::Whisper, "#60C060"),
    added("regionsumline", Holds::Lines, Kind::RegionSum, "#2ECBFF"),
    added("zipperline", Holds::Lines, Kind::Zipper, "#CDB1EC"),
    added("entropicline", Holds::Lines, Kind::Entropic, "#FFCCAA"),
    added("modularline", Holds::Lines, Kind::Modular, "#33BBAA"),
    added("xsum", Holds::Clues, Kind::XSum, "#000000"),
    added("skyscraper", Holds::Clues, Kind::Skyscraper, "#0060C0"),
];

pub fn is_dot(rule: &Rule) -> bool {
    matches!(rule.kind, Kind::WhiteDot | Kind::BlackDot | Kind::Difference | Kind::Ratio)
}

/// The ratios that `"negative": ["ratio"]` forbids: those of the black dots, or 2 if there are none.
pub fn negative_ratios(rules: &[Rule]) -> BTreeSet<u16> {
    let ratio = |rule: &Rule| match rule.kind {
        Kind::BlackDot => Some(2),
        Kind::Ratio => rule.values.first().copied(),
        _ => None,
    };
    let ratios: BTreeSet<_> = rules.iter().filter_map(ratio).collect();
    if ratios.is_empty() { [2].into() } else { ratios }
}
