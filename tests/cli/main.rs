//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod rockse;
mod sudoku;

mod attempts;
mod budgets;
mod database;
mod deep;
mod editing;
mod edits;
mod export;
mod faults;
mod formats;
mod functions;
mod import;
mod lexicons;
mod making;
mod manual;
mod matrices;
mod ordinary;
mod query;
mod report;
mod shards;
mod sharing;
mod shell;
mod solve;
mod tables;
mod typed;
mod values;
mod walkthrough;
mod workdir;
