//! The library, driven as a program drives it.

mod errors;
mod jobs;
mod monitor;
mod queries;
mod released;
mod scratch;
mod selection;
mod tools;
