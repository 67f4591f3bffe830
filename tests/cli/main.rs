//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod rockse;
mod sudoku;

mod database;
mod export;
mod faults;
mod formats;
mod import;
mod manual;
mod query;
mod report;
mod shards;
mod solve;
mod workdir;
