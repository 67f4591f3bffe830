//! What each kind of rule means.
//!
//! A kind has a [`Definition`], which states it twice: once for the checker, as a test of digits,
//! and once for the solver, as constraints. The two share no code, so the tests can hold one against
//! the other. To add a kind, name it in `Kind`, define it in a file here, and list it in
//! [`definition`]. Reading and writing ISS text follow from the definition.

mod definition;
mod form;

mod grid {
    pub mod chess;
    pub mod houses;
    pub mod negatives;
}
mod marks {
    pub mod dots;
    pub mod fortress;
    pub mod indexers;
    pub mod parity;
    pub mod quadruple;
}
mod lines {
    pub mod arrows;
    pub mod between;
    pub mod cages;
    pub mod classes;
    pub mod copies;
    pub mod equal_sums;
    pub mod runs;
    pub mod thermometers;
    pub mod whisper;
}
mod outside {
    pub mod little_killer;
    pub mod sandwich;
    pub mod skyscraper;
    pub mod x_sum;
}

use super::rule::Kind;
pub use definition::{Definition, Pairs, Spelling};
pub use form::{Cells, Values, diagonal_from, square_at};
pub use marks::parity::{parity_digits, parity_rule};

pub fn definition(kind: Kind) -> &'static Definition {
    match kind {
        Kind::RisingDiagonal => &grid::houses::RISING_DIAGONAL,
        Kind::FallingDiagonal => &grid::houses::FALLING_DIAGONAL,
        Kind::Windoku => &grid::houses::WINDOKU,
        Kind::DisjointGroups => &grid::houses::DISJOINT_GROUPS,
        Kind::ExtraRegion => &grid::houses::EXTRA_REGION,
        Kind::AntiKnight => &grid::chess::ANTI_KNIGHT,
        Kind::AntiKing => &grid::chess::ANTI_KING,
        Kind::NonConsecutive => &grid::negatives::NON_CONSECUTIVE,
        Kind::StrictKropki => &grid::negatives::STRICT_KROPKI,
        Kind::StrictXv => &grid::negatives::STRICT_XV,
        Kind::NegativeDifference => &grid::negatives::NEGATIVE_DIFFERENCE,
        Kind::NegativeRatio => &grid::negatives::NEGATIVE_RATIO,
        Kind::Odd => &marks::parity::ODD,
        Kind::Even => &marks::parity::EVEN,
        Kind::Maximum => &marks::fortress::MAXIMUM,
        Kind::Minimum => &marks::fortress::MINIMUM,
        Kind::GreaterThan => &marks::dots::GREATER_THAN,
        Kind::WhiteDot => &marks::dots::WHITE_DOT,
        Kind::BlackDot => &marks::dots::BLACK_DOT,
        Kind::Difference => &marks::dots::DIFFERENCE,
        Kind::Ratio => &marks::dots::RATIO,
        Kind::X => &marks::dots::X,
        Kind::V => &marks::dots::V,
        Kind::Quadruple => &marks::quadruple::QUADRUPLE,
        Kind::Clone => &lines::copies::CLONE,
        Kind::ColumnIndexer => &marks::indexers::COLUMN_INDEXER,
        Kind::RowIndexer => &marks::indexers::ROW_INDEXER,
        Kind::Cage => &lines::cages::CAGE,
        Kind::Sum => &lines::cages::SUM,
        Kind::Thermometer => &lines::thermometers::THERMOMETER,
        Kind::SlowThermometer => &lines::thermometers::SLOW_THERMOMETER,
        Kind::Arrow => &lines::arrows::ARROW,
        Kind::PillArrow => &lines::arrows::PILL_ARROW,
        Kind::DoubleArrow => &lines::arrows::DOUBLE_ARROW,
        Kind::Palindrome => &lines::copies::PALINDROME,
        Kind::Between => &lines::between::BETWEEN,
        Kind::Lockout => &lines::between::LOCKOUT,
        Kind::Renban => &lines::runs::RENBAN,
        Kind::Nabner => &lines::runs::NABNER,
        Kind::Whisper => &lines::whisper::WHISPER,
        Kind::RegionSum => &lines::equal_sums::REGION_SUM,
        Kind::Zipper => &lines::equal_sums::ZIPPER,
        Kind::Entropic => &lines::classes::ENTROPIC,
        Kind::Modular => &lines::classes::MODULAR,
        Kind::LittleKiller => &outside::little_killer::LITTLE_KILLER,
        Kind::Sandwich => &outside::sandwich::SANDWICH,
        Kind::XSum => &outside::x_sum::X_SUM,
        Kind::Skyscraper => &outside::skyscraper::SKYSCRAPER,
    }
}
