//! A file for each family of pages. Every address in them is relative to the one that the server printed.

pub(super) mod editor;
pub(super) mod extras;
pub(super) mod frame;
pub(super) mod home;
pub(super) mod jobs;
pub(super) mod play;
pub(super) mod puzzle;
pub(super) mod set;
pub(super) mod sql;
pub(super) mod steps;

mod fields;
mod filter;
mod parts;
