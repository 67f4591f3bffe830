//! The search for hard puzzles: a different node of one tree in each lane of a vector.
//!
//! ```text
//!              lane 0     lane 1           lane 31
//!   cell 0   [000010110][100000000] ... [001100001]    one vector a cell,
//!   cell 1   [000000001][011000100] ... [000010000]    16 bits a lane,
//!    ...                                               a bit a digit
//! ```
//!
//! Every constraint is applied in every pass, whether or not its cells have changed. That is much
//! more work than the network does, but it has no branch and serves all the lanes at once, so a node
//! costs many times less. Nothing is learnt but which guesses settle the most.
//!
//! There are 32 lanes whatever the processor, which takes them a vector at a time. So the tree, and
//! the order of the solutions, are the same on all.

mod balance;
mod bits;
mod bound;
mod cage;
mod choose;
mod costs;
mod deduce;
mod merge;
mod plan;
mod round;
mod sets;
mod tree;

pub use plan::Plan;
pub use tree::Tree;
