//! Marking a class's work on a paper, and the kit that the class is given.
//!
//! Programs and written answers are marked by the Python in `python/`, which every kit has too, so that a
//! teacher's `run.py` and this job agree. Each game's `lab/` has its cases and its key.

pub(crate) mod job;
pub(crate) mod marks;
pub(crate) mod paper;
mod python;
mod scale;
mod table;
mod work;
