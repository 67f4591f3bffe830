//! SQLite, for any kind. Nothing outside this folder imports rusqlite.

mod connection;
pub(crate) mod games;
mod migrate;
mod records;
mod user_sql;

pub use connection::open::Access;
pub(crate) use connection::spool::{Spool, Spooled};
pub(crate) use connection::store::Store;
pub(crate) use games::all::GAMES;
pub(crate) use games::stored::{Fetched, Measure, Pairs, StoredGame, TypedSet, Unloaded};
pub(crate) use puzzledb_games::tables::{Outcomes, Recorded, Scope, Stored};
pub(crate) use records::attempts::{Attempt, Marks, NewAttempts};
pub(crate) use records::copying::SourceSet;
pub(crate) use records::deals::HandScore;
pub(crate) use records::draft::Drafts;
pub(crate) use records::facts::{Fact, FactExport, InDisguise};
pub(crate) use records::parts::SetPart;
pub(crate) use records::pieces::Piece;
pub(crate) use records::puzzles::Label;
pub(crate) use records::removing::Removed;
pub(crate) use records::results::{Finding, Saver};
pub(crate) use records::sets::Set;
pub(crate) use records::shards::Shard;
pub(crate) use records::steps::Step;
pub(crate) use user_sql::condition::{Condition, Visible, result_columns};
pub(crate) use user_sql::filter::ResultReader;
pub(crate) use user_sql::foreign::foreign_tables;
pub use user_sql::prepare::Argument;
pub(crate) use user_sql::prepare::match_parameters;
pub use user_sql::queries::{Parameter, ParameterType, Query};
pub(crate) use user_sql::relay::{Relayed, relay};
pub(crate) use user_sql::sandbox::{Sandbox, has_keyword};
pub(crate) use user_sql::tokens::{is_complete, parameter_names};
pub use user_sql::user_tables::UserTable;
pub(crate) use user_sql::user_tables::{DRAFT, own_table};
