//! The binary, driven as a user drives it.

mod boggle;
mod halma;
mod queens;
mod rockse;
mod sudoku;

mod attempts;
mod budgets;
mod conditions;
mod database;
mod deep;
mod drafts;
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
mod marking;
mod matrices;
mod ordinary;
mod originals;
mod paper;
mod query;
mod recipes;
mod replacing;
mod report;
mod serve;
mod shards;
mod sharing;
mod shell;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod stored_queries;
mod tables;
mod terminal;
mod typed;
mod values;
mod walkthrough;
mod workdir;
mod worksheet;
