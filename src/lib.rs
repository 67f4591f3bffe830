//! A SQLite puzzle database with fast solvers for five games.

pub mod engine;
