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

// Without the store, parts of the engines that only it calls are unused.
#![cfg_attr(not(feature = "store"), allow(dead_code))]

// The command line names the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as puzzledb;

pub mod engine;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "store")]
mod database;
#[cfg(feature = "store")]
mod draw;
#[cfg(feature = "store")]
mod formats;
#[cfg(feature = "store")]
mod kinds;
#[cfg(feature = "store")]
mod model;
#[cfg(feature = "store")]
mod ops;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "cli")]
mod web;

#[cfg(feature = "store")]
pub use self::{
    database::{
        Database, ExportOptions, ImportOptions, Kind, MAX_SHARDS, PageOptions, Selection, Session,
        ShardOptions, SolveOptions, Tour, Verified, VerifyOptions, boggle, halma, rockse, sudoku,
    },
    draw::{Ink, Screen, Tone},
    formats::read::{Delimiter, Encoding, Labels, ReadOptions, Refusal, Source},
    formats::write::{
        Format, OutputFile, ParquetWriter, RowFile, RowWriter, Style, TextWriter, XlsxWriter,
        expect_ending,
    },
    kinds::{
        playable::{PlayOptions, Scene, Tile},
        queens::tools as queens,
    },
    model::{
        Bar, Chart, Column, ColumnType, Error, ErrorKind, Job, Language, MAX_THREADS, Message,
        Method, Monitor, Observer, OptionInfo, Plan, Result, Row, RowBuffer, RowSink, Rows,
        SetSummary, Solved, Status, StatusCounts, Table, Tally, Value, ValueRef, Verdict,
        fresh_seed, text,
    },
    ops::{
        browse::{Listing, Place},
        check::{CheckOptions, Mark},
        compare::{Comparison, Difference, SomeRows},
        destination::{Existing, Imported, Target},
        loose::Puzzle,
        merge::Merged,
        order::GenerateOptions,
        play::Played,
        recipe::Recipe,
        sets::{
            augment::AugmentOptions,
            split::SplitOptions,
            subset::{Subset, SubsetOptions},
        },
        shard::ShardFile,
        sheet::Marked,
        show::{Caption, ShowOptions, Shown, ShownResult},
        table::{ImportedTable, TableOptions},
        verify::Problem,
        worksheet::{WorksheetOptions, read_students},
    },
    store::{Access, Argument, Parameter, ParameterType, Query, UserTable},
};
