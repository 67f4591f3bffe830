//! Any game behind one trait object, so that each job is written and compiled once.

mod bridge;
mod common;
mod game;
mod solver;
mod values;

pub use common::{
    check_flags, find_kind, flags_for, judge_reply, print_result, read_one, result_names,
};
pub use game::{About, AnyCase, AnyGame, Auditor, Referee, Subject};
pub use solver::{AnySolver, any_solver};
pub use values::{AnyAnswer, AnyOutcome, AnyPuzzle, AnyShared};
