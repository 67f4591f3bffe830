//! The library, driven as a program drives it.

mod errors;
mod jobs;
mod monitor;
mod play;
mod queries;
mod released;
mod released_10;
mod scratch;
mod selection;
mod tools;
