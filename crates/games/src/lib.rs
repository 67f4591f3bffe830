//! The games of puzzledb, with no database: their options, notations, judging, drawing, play and tools.
//!
//! A game implements the traits of [`game`], and is then an [`any::AnyGame`], which is all that a job sees of it.
//! Only what the crate `puzzledb` exports is promised from one release to the next.

#![allow(missing_docs, reason = "most of it is public only for the crate `puzzledb`")]

pub mod any;
pub mod draw;
pub mod game;
pub mod model;
pub mod read;

pub mod boggle;
pub mod halma;
pub mod queens;
pub mod rockse;
pub mod sudoku;

pub mod reply;
