//! Halma for one player: bring the pawns to the corner in as few moves as possible.
//!
//! A **square** `(x,y)` is at **distance** `x + y`. A **position** is a board with **pawns** on it,
//! and its **dissatisfaction** is the sum of their distances. It is **tidy** when no position with
//! as many pawns on that board has less. A **move** lifts one pawn and takes it either one **step**
//! to a free square beside it, or through a chain of **jumps**, each over one pawn that lies halfway
//! along an otherwise free line. A **short** jump spans two squares, a **long** one any even number.
//! Jumps keep a pawn in its **parity class**, `(x mod 2, y mod 2)`. A **game** is a list of moves,
//! and is **complete** if it ends on a tidy position.
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::halma::{Jumps, best, check, start};
//!
//! let position = start(1, 4, 6, Jumps::Short)?;
//! let solution = best(&position, &Budget::default())?;
//! assert!(solution.is_optimal());
//! assert_eq!(solution.game.moves.len(), 5);
//! assert!(check::replay(&position, &solution.game.moves)?.is_tidy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
#[doc(hidden)]
pub mod plain;

mod beam;
mod best;
mod board;
mod bound;
mod game;
mod generate;
mod greedy;
mod layers;
mod moves;
mod optimal;
mod rank;
mod record;
mod rules;
mod space;
#[cfg(test)]
mod tests;
mod trail;
mod word;

pub use beam::beam;
pub use best::{best, optimal};
#[doc(hidden)]
pub use board::Board;
pub use game::{Game, Solution};
#[doc(hidden)]
pub use generate::{CASES, draws, term};
pub use generate::{scatter, start};
#[doc(hidden)]
pub use greedy::c_by_greatest_gain;
pub use greedy::{a, b, c};
pub use layers::d;
pub use moves::legal_moves;
pub use rules::{Jumps, Position, PositionError, Square};
#[doc(hidden)]
pub use rules::{Order, tidy};
