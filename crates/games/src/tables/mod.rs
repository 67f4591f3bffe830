//! Reading puzzles and results out of a database, through a connection that is handed in.
//!
//! The store and the SQLite extension each bring their own SQLite, so what they both read is written here, as
//! SQL alone.

mod connection;
mod puzzles;
mod results;
mod scope;
mod tabled;

pub use connection::{Kept, Tables, also, json_list};
pub use puzzles::{IMPORTED_SOLUTION, gone};
pub use results::{OUTCOME_COLUMNS, Outcomes, Recorded, Stored, best_of, settled};
pub use scope::Scope;
pub use tabled::Tabled;
