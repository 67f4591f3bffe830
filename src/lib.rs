//! A SQLite puzzle database with fast solvers for Rockse, Sudoku, Boggle, N-Queens and Halma.
//!
//! [`engine`] has the rules and solvers, a module per game. `Database` has every job of the `puzzledb`
//! program, which calls nothing else. Jobs take options and return data, send their rows to a
//! `RowSink`, and report to a `Monitor` that can also call them off. The modules `rockse`, `sudoku`,
//! `boggle`, `queens` and `halma` have the tools that belong to one game.
//!
//! | feature | adds |
//! |---|---|
//! | none | the solvers, without SQLite or clap |
//! | `store` | `Database` |
//! | `cli` (default) | the program, and `store` |
//! | `lexicon-en`, `lexicon-fr` (default) | Boggle's built-in word lists |

#[doc(inline)]
pub use puzzledb_engine as engine;

#[cfg(feature = "store")]
mod files;
#[cfg(feature = "store")]
mod jobs;
#[cfg(feature = "store")]
mod store;

#[cfg(feature = "store")]
pub use {
    files::{Format, Pages, Paper, RowFile, RowWriter, Source, Style, Worksheet},
    jobs::{
        book::recipe::Book,
        class::marks::{ClassMarks, ClassOptions, QuestionMark, StudentMarks},
        class::paper::Assignment,
        database::Database,
        games::{boggle, halma, queens, rockse, sudoku, variant},
        judge::check::{CheckOptions, Mark},
        judge::play::{PlayOptions, Played},
        judge::sheet::results::Marked,
        judge::verify::{Problem, Verified, VerifyOptions},
        kind::Kind,
        load::destination::{Existing, Imported, Target},
        load::order::GenerateOptions,
        samples::Tour,
        selection::Selection,
        sets::augment::AugmentOptions,
        sets::recipe::Recipe,
        sets::split::SplitOptions,
        sets::subset::{Subset, SubsetOptions},
        shards::merge::Merged,
        shards::shard::{ShardFile, ShardOptions},
        shorthand::{ImportOptions, SolveOptions},
        show::browse::{Listing, Place},
        show::draw::{Caption, ShowOptions, Shown},
        show::export::ExportOptions,
        show::report::PageOptions,
        show::worksheet::WorksheetOptions,
        solve::unstored::Puzzle,
        sql::compare::{Comparison, Difference},
        sql::session::Session,
        sql::table::{ImportedTable, TableOptions},
        tasks::dataset::{DatasetOptions, DatasetSplit},
        tasks::maker::TaskOptions,
        tasks::reward::Scorer,
    },
    puzzledb_games::{
        draw::{Ink, Screen},
        game::{Controls, Jumps, Plan, Scene, Tile, Verdict},
        model::{
            Chart, Column, Error, ErrorKind, Job, Language, Message, Method, Monitor, Observer,
            OptionInfo, Result, Row, RowSink, Rows, SetSummary, Solved, Status, Table, Tally,
            Value, ValueRef,
        },
        read::{LayoutInfo, ReadOptions, Refusal},
    },
    store::{Access, Argument, IdColumn, Query, SavedGame, UserTable},
};

// What the front ends need beside those.
#[cfg(feature = "store")]
#[doc(hidden)]
pub use {
    files::{OutputFile, TextWriter, WorksheetFiles, expect_ending},
    jobs::{load::import::Loaded, shards::shard::MAX_SHARDS, show::deal::read_students},
    puzzledb_games::{
        draw::Tone,
        game::fresh_seed,
        model::{Bar, ColumnType, MAX_THREADS, RowBuffer, bail, fault, fault_of, text, values},
        read::{Delimiter, Encoding, Labels},
    },
    store::{Parameter, ParameterType},
};

// The program is compiled apart from the library, unless the Python package is to run it.
#[cfg(feature = "embedded-cli")]
extern crate self as puzzledb;
#[cfg(feature = "embedded-cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "embedded-cli")]
mod web;
