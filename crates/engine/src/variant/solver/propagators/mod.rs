//! Propagators for the constraints that many rules share.

mod combination;
mod linear;
mod propagator;

pub use combination::Combination;
pub use linear::Linear;
pub use propagator::Propagator;
