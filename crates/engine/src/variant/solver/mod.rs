//! The solver, which knows constraints but no rule by name.
//!
//! A *variable* is a cell, or something that stands for several, such as which combination a cage
//! holds. It has a *set* of values that it may still take, as the bits of a word. A *propagator*
//! narrows sets by what one constraint says, and can tell afterwards why it did.
//!
//! Rules describe themselves to a [`Model`], which then gains constraints that follow from several
//! at once. Two searches work from that: one compiles it into a *network* of propagators and learns
//! a clause from each conflict, and the other runs it in the lanes of vectors. `search.rs` says how
//! they take turns.

mod derive;
mod lanes;
mod learning;
mod model;
mod nogood;
mod propagators;
mod restate;
mod search;
mod sets;
mod store;

pub use model::{Model, Sum, Table};
pub use propagators::Propagator;
pub use search::{Turns, search};
pub use sets::{
    CellSet, Set, above_least, below_greatest, combinations, is_open, members, present_and_lone,
    share_out,
};
pub use store::{Store, Var};
