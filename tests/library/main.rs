//! The library, driven as a program drives it.

mod errors;
mod fuzz;
mod jobs;
mod monitor;
mod play;
mod queries;
mod scratch;
mod selection;
mod tools;
