//! The rule and the credit of docs/replies.md, and the tasks of docs/training.md, through the public library.

mod credit;
mod games;
mod generated;
mod notations;
mod rule;
mod tasks;
mod traces;
