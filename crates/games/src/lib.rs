//! The games of puzzledb, with no database: their options, notations, judging, drawing, play and tools.
//!
//! A game implements the traits of [`game`], and is then an [`any::AnyGame`], which is all that a job sees of it.
//! Only what the crate `puzzledb` exports is promised from one release to the next.

// Most of it is public only for the crate `puzzledb`.
#![allow(missing_docs, rustdoc::private_intra_doc_links)]

pub mod any;
pub mod draw;
pub mod game;
pub mod model;
pub mod read;
pub mod sql;
pub mod tables;

pub mod boggle;
pub mod halma;
pub mod queens;
pub mod rockse;
pub mod sudoku;
pub mod variant;

pub mod reply;
