//! The queens paper's own tools: its search tree, and marking a class's programs.

mod lab;

pub use lab::PAPER;
pub use puzzledb_games::queens::tools::*;
