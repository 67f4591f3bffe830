//! Boggle: every word that a board spells.
//!
//! A **board** is a rectangle of **cells**, each (row, column) from 0. A cell holds a **tile** of
//! one or more letters, or is **blocked**. A **path** goes from cell to **neighbour**, diagonals
//! included, and visits no cell twice. A **word** is an entry of the **lexicon**, three letters or
//! longer, that some path spells. It counts once, for **points** that depend on its length, and a
//! board's **score** is the sum over its words.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::boggle::{Board, Lexicon, Solver};
//!
//! let (lexicon, _) = Lexicon::compile(["tea", "eat", "Été", "teas", "east", "tease"], &Default::default())?;
//! let board: Board = "te/as".parse()?;
//! let mut solver = Solver::new(&lexicon);
//! let words = solver.words(&board, &Budget::default())?;
//! assert_eq!(words.iter().map(|found| &found.word).collect::<Vec<_>>(), ["east", "eat", "tea", "teas"]);
//! assert_eq!(words[1].path, [(0, 1), (1, 0), (0, 0)]);
//! assert_eq!(solver.score(&board, &Budget::default())?.score, 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bisect;
pub mod check;
pub mod game;

mod anneal;
mod exact;
mod generate;
mod graph;
mod letters;
mod lexicon;
mod notation;
mod proof;
mod rules;
mod score;
mod solver;
mod spelling;
mod stock;
#[cfg(test)]
mod tests;
mod turned;

pub use anneal::anneal;
pub use generate::Dice;
pub use letters::{Letters, LettersError};
pub use lexicon::{Dropped, Lexicon, LexiconError, WordRules};
pub use notation::BoardError;
pub use proof::{Goal, Proof};
pub use rules::{Board, Cell, Found, Totals, points};
pub use solver::Solver;
pub use spelling::{Flaw, fold};
pub use stock::Stock;
