//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod rockse;
mod sudoku;

mod budgets;
mod database;
mod deep;
mod edits;
mod export;
mod faults;
mod formats;
mod import;
mod lexicons;
mod manual;
mod query;
mod report;
mod shards;
mod sharing;
mod solve;
mod tables;
mod typed;
mod values;
mod workdir;
