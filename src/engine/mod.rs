//! Rules and solvers, a module per kind. Nothing here touches SQL, files or the terminal.

pub mod boggle;
pub mod halma;
pub mod queens;
pub mod rockse;
pub mod sudoku;

mod budget;
pub(crate) mod literal;
mod rng;
mod simd;
mod turn;

pub use budget::{Budget, Stop};
pub(crate) use budget::{Pace, discard};
pub use rng::Rng;
#[cfg(feature = "store")]
pub(crate) use turn::Turn;
