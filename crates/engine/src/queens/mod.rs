//! N-Queens: fill a board with queens, no two of which attack each other.
//!
//! A board has n **ranks** (rows, from 1) and n **files** (columns, from `a`); the **square** `e2`
//! is on file e and rank 2. Two queens **attack** each other along a rank, a file or a diagonal. A
//! **position** is a size and the queens already **placed**; the ranks and files that they leave
//! are **free**, and a square that they do not attack is **open**. A **solution** completes a
//! position to n queens. Solutions that are rotations or reflections of each other are one
//! **fundamental** solution.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::queens::{Position, count, first};
//!
//! let budget = Budget::default();
//! let solution = first(&Position::parse(8, "a1 e2 h3 f4")?, &budget)?;
//! assert_eq!(solution.unwrap().to_string(), "a1 e2 h3 f4 c5 g6 b7 d8");
//!
//! let tally = count(&Position::empty(8)?, &budget)?;
//! assert_eq!((tally.solutions(), tally.fundamental()), (92, Some(12)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backtrack;
pub mod check;

mod all;
mod cap;
mod count;
mod counter;
mod cover;
mod first;
mod free;
mod generate;
mod meet;
mod repair;
mod rules;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod window;

pub use all::{all, each};
pub use cap::{ListError, list_cap};
pub use count::{Pieces, Tally, count};
pub use first::first;
pub use generate::{GenerateError, Promise, generate};
pub use rules::{Position, PositionError, Solution, Square};

#[doc(hidden)]
pub use super::simd::Backend;
