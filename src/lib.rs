//! A SQLite puzzle database with fast solvers for Rockse, Sudoku, Boggle, N-Queens and Halma.
//!
//! [`engine`] has the rules and solvers, a module per game. `Database` imports, solves, queries and
//! exports, as the `puzzledb` program does.
//!
//! | feature | adds |
//! |---|---|
//! | none | the solvers, without SQLite or clap |
//! | `store` | `Database` |
//! | `cli` (default) | the program, and `store` |
//! | `lexicon-en`, `lexicon-fr` (default) | Boggle's built-in word lists |

// Without the program, parts of the crate that only it calls are unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

pub mod engine;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "store")]
mod database;
#[cfg(feature = "store")]
mod draw;
#[cfg(feature = "store")]
mod error;
#[cfg(feature = "store")]
mod flags;
#[cfg(feature = "store")]
mod monitor;
#[cfg(feature = "store")]
mod ops;
#[cfg(feature = "store")]
mod read;
#[cfg(feature = "store")]
mod rows;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod write;

#[cfg(feature = "store")]
pub use self::{
    database::{Database, ImportOptions, SolveOptions, Table, Value},
    error::{Error, ErrorKind, Result},
    ops::import::{Existing, Imported},
    write::Format,
};
