//! The library, driven as a program drives it.

mod editor;
mod errors;
mod fuzz;
mod jobs;
mod monitor;
mod play;
mod queries;
mod saved_games;
mod scratch;
mod search;
mod selection;
mod tools;
