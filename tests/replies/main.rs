//! The rule and the credit of docs/replies.md, through the public library.

mod credit;
mod games;
mod generated;
mod notations;
mod rule;
