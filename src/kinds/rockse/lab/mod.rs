//! A kit for a class: what the students get, and the key apart.

mod cases;
mod kit;

pub use kit::{Lab, LabGrid};
