//! Rockse: the lightest path across a grid of penalties.
//!
//! - A **cell** `(i, j)` holds a **penalty**, or is a **hole** that no jump lands on.
//! - A **path** goes from the **start** `(0, 0)` to the **goal** `(greatest i, greatest j)`. Its
//!   **weight** is the sum of its penalties, both ends included.
//! - Each step is a **jump** `(di, dj)`. The grid's default jumps are always allowed. A **bonus
//!   cell** **unlocks** more, from that cell on.
//! - A jump is **forward** when `di > 0`, or `di = 0` and `dj > 0`: the paper's condition (*).
//!
//! ```
//! # mod puzzledb { pub use puzzledb_engine as engine; }
//! use puzzledb::engine::Budget;
//! use puzzledb::engine::rockse::{self, Grid, Solution};
//!
//! let grid = Grid::parse(
//!     "[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]",
//!     "[(0,1),(1,-1),(1,1)]",
//!     "{(1,2):[(1,0)]}",
//! )?;
//! let Solution::Optimal(path) = rockse::exact(&grid, &Budget::default()) else { panic!() };
//! assert_eq!(path.weight, -7);
//! assert_eq!(rockse::check(&grid, &path.cells), Ok(-7));
//! # Ok::<(), rockse::Fault>(())
//! ```

mod builder;
mod check;
mod dp;
mod exact;
mod exhaustive;
mod generate;
mod greedy;
mod held;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod table;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use builder::GridBuilder;
pub use check::{apply_jumps, check, jumps_allowed, jumps_well_formed, weight};
pub use dp::{bonus_code, bonus_masks, dp};
pub use exact::{PathCount, exact, exact_with_count};
pub use exhaustive::{exhaustive, longest_path};
#[doc(hidden)]
pub use generate::Recipe;
pub use greedy::greedy;
pub use rules::{Cell, Fault, Grid, Jump, Path, Solution};
#[doc(hidden)]
pub use {
    check::{check_start, first_forbidden_step},
    exhaustive::lightest_runs,
    greedy::greedy_paths,
};
