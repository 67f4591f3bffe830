//! A SQLite puzzle database with fast solvers for five games.

#![cfg_attr(not(feature = "cli"), allow(dead_code))]

pub mod engine;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "store")]
mod draw;
#[cfg(feature = "store")]
mod error;
#[cfg(feature = "store")]
mod flags;
#[cfg(feature = "store")]
mod monitor;
#[cfg(feature = "store")]
mod ops;
#[cfg(feature = "store")]
mod read;
#[cfg(feature = "store")]
mod rows;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod write;
