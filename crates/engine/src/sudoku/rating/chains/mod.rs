//! The techniques that follow an assumption.
//!
//! A *literal* says that a candidate is *on* (true) or *off*. A candidate that is on turns off the
//! others of its four constraints: a *weak link*. A candidate that is off turns on the last option
//! of a constraint: a *strong link*, called Y in a cell and X in a house. A *branch* is what follows
//! from one assumption, and a *chain* is the parts of one or more branches that prove a conclusion.
//! Its *size* is the number of literals in those parts.
//!
//! Of all the chains of a technique, the scale takes the one of least `Rank`. The plain way to
//! find it is to grow a branch from every literal, as `alternating` and `forcing` can. While links
//! are fixed, `reach` finds out for all literals at once where that is worth doing.

pub mod alternating;
mod branch;
pub mod forcing;
mod keep;
mod mode;
mod nested;
mod rank;
mod reach;

pub use branch::Branch;
pub use keep::{Best, Each, Keeper};
pub use mode::{Mode, Workspace};
use rank::{Kind, Proof, Rank, beats};

use super::deduction::{Chain, Form, Lemma};
use super::literal::{Cause, Links, Literal, Node};
