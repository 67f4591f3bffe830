//! `puzzledb shell`.

mod commands;
mod complete;
mod fit;
mod prompt;
mod state;

pub(crate) use prompt::Args;
