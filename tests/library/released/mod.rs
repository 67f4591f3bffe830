//! A program written against the release 47783c7. It calls each public function with the types that it
//! took and gave, takes apart each struct and enum, and asks each type for the traits that it had.
//!
//! It is enough that it compiles, and it is never edited: a later release adds a program of its own.

#![allow(dead_code, clippy::type_complexity)]

mod boggle;
mod database;
mod engine;
mod halma;
mod queens;
mod rockse;
mod sudoku;

/// Compiles only if the value has the type that is named.
fn has<T>(_: T) {}
