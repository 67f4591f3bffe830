//! Sudoku, from 4x4 to 25x25.

mod columns;
mod count;
mod diagram;
mod draw;
mod filling;
mod forms;
mod functions;
mod game;
mod generate;
mod judge;
mod maths;
mod play;
mod print;
mod prove;
mod puzzle;
mod rating;
mod read;
mod solver;
mod symmetry;
mod tables;
mod task;
mod trace;
mod written;

use crate::game::Complete;
use crate::sql::{Scalar, TableFunction};
pub use diagram::svg::{StepParts, step_parts, step_picture};
pub use diagram::terminal::step_drawing;
pub use forms::LeastForm;
pub use game::Sudoku;
pub use maths::{
    BandClass, Chromatic, ChromaticStep, Graph, Latin, band_classes, cnf, count_grids, first,
    latin, solutions,
};
pub use puzzle::{Puzzle, push_grid};
pub use rating::explain::{explain, print_steps, steps, stream_columns};
pub use rating::hint::{Hint, hints, hints_from};
pub use rating::options::parse_technique;
pub use rating::rater::{Rated, Rater, Unratable};
pub use rating::stages::Stage;
pub(crate) use read::is_description;
pub use read::parser::{ImportOptions, Parser};

// What the variants share with it.
pub(crate) use self::{
    count::Count,
    filling::Filling,
    judge::VerifyOptions,
    print::{count_in_words, expect_blanks, expect_one},
    rating::mistake::shown,
    task::{asked, houses_in_words, rows_of},
    trace::variant_steps,
    written::{grids_in, has_more_digits, plain_digits},
};

impl Complete for Sudoku {
    const ABOUT: &'static str = "Fill a grid so that no row, column or box repeats a digit";
    const FUNCTIONS: &'static [Scalar] = functions::ALL;
    const TABLE_FUNCTIONS: &'static [TableFunction] = functions::TABLES;
}
