//! The public library: every job, with typed options and results.
//!
//! [`Database`](handle::Database) gets its methods from a file for each family of jobs. They choose the
//! kinds and the puzzles, and leave the work to `ops`.

pub mod boggle;
pub mod halma;
pub mod rockse;
pub mod sudoku;

mod browsing;
mod drawing;
mod exporting;
mod functions;
mod given;
mod handle;
mod importing;
mod judging;
mod loose;
mod making;
mod queries;
mod registry;
mod samples;
mod selection;
mod session;
mod sets;
mod shards;
mod shorthand;
mod solving;
mod tables;

pub use drawing::PageOptions;
pub use exporting::ExportOptions;
pub use handle::Database;
pub use judging::{Verified, VerifyOptions};
pub use registry::Kind;
pub use samples::Tour;
pub use selection::Selection;
pub use session::Session;
pub use shards::{MAX_SHARDS, ShardOptions};
pub use shorthand::{ImportOptions, SolveOptions};
