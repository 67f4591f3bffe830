//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod rockse;
mod sudoku;

mod database;
mod export;
mod faults;
mod import;
mod query;
mod shards;
mod solve;
mod workdir;
