//! Marking answers to the paper's questions 0a, 0b and 0c.
//!
//! A *fixture* is a small database of several grids, and a *case* is one of its cells. An answer is run on
//! every case. It is right if some *reading* of its columns, the same throughout, gives rows that the question
//! allows.

mod fixture;
pub(crate) mod marker;
pub(crate) mod question;
mod reading;
