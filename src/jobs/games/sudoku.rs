//! Sudoku's own tools: ratings, explanations, hints, least forms, and the paper's mathematics.

use std::time::Duration;

use puzzledb_engine::sudoku::Grid;
use puzzledb_games::any::{AnyOutcome, AnyPuzzle};
use puzzledb_games::game::{Game, Plan};
use puzzledb_games::model::{Error, Job, Monitor, Options, Result, RowBuffer, RowSink, Status};
use puzzledb_games::read::ReadOptions;
pub use puzzledb_games::sudoku::{
    BandClass, Chromatic, ChromaticStep, Graph, Hint, Latin, Stage, StepParts, band_classes, cnf,
    count_grids, explain, first, hints, hints_from, latin, solutions, step_drawing, step_parts,
    step_picture, steps,
};
use puzzledb_games::sudoku::{
    ImportOptions, Parser, Puzzle as SudokuPuzzle, Sudoku, print_steps, stream_columns,
};

use crate::files::Source;
use crate::jobs::solve::answer::{Printer, stream};
use crate::jobs::solve::derive::derive;
use crate::jobs::solve::unstored::Puzzle;
use crate::jobs::{Database, Kind, Selection};
use crate::store::Scope;
use crate::store::games::sudoku::facts::{FORMS, RATINGS, STEPS};
pub use crate::store::games::sudoku::summary::{Forms, Ratings};
use crate::store::games::sudoku::summary::{count_forms, count_ratings};

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::new(&Sudoku, (None, AnyPuzzle::of(SudokuPuzzle::from(grid))))
    }
}

/// The grid that `text` is, under the `flags` that an import takes; or else the stored puzzle with
/// that id or name. `database` is opened only if it is needed.
pub fn grid<D: std::borrow::Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<Grid> {
    let stored = || {
        let database = database()?;
        let db = &database.borrow().db;
        Ok(db
            .puzzle(&Sudoku, db.resolve(&Scope::all(Sudoku::NAME), text)?)?
            .typed::<SudokuPuzzle>()
            .grid
            .clone())
    };
    // Nothing shorter than 16 symbols is a grid, and few names are longer.
    match Parser::new(&ImportOptions::read(flags)?).grid(text) {
        Err(_) if text.len() < 16 => stored(),
        parsed => parsed.or_else(|fault| stored().map_err(|_: Error| fault)),
    }
}

/// Stores the least form of each selected 9x9 puzzle that lacks one, on every core unless `threads`
/// says otherwise. Two puzzles have the same form if one is the other in disguise.
pub fn canonicalize(
    database: &Database,
    selection: &Selection,
    threads: Option<usize>,
) -> Result<Forms> {
    let (db, plan) = (&database.db, Plan { threads, ..Plan::default() });
    let scope = selection.scope_of(db, Sudoku::NAME)?;
    let tally = derive(db, &Sudoku, &FORMS, &scope, &plan)?;
    count_forms(db, &scope, tally.statuses[Status::Solved])
}

/// How to [`rate`]. The default stores no steps, and uses every core with no timeout.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RateOptions {
    /// Whether to store every step too, for the view `sudoku_step`.
    pub steps: bool,
    /// The number of threads.
    pub threads: Option<usize>,
    /// The most time for one puzzle.
    pub timeout: Option<Duration>,
    /// The most bytes of memory for one puzzle, instead of 2 GB.
    pub memory: Option<usize>,
}

/// Stores a rating for each selected puzzle that can have one and has none yet, for the view
/// `sudoku_rating`. It commits as it goes, so it can be called off and run again.
///
/// ```
/// use puzzledb::sudoku::{self, RateOptions};
/// use puzzledb::{Database, Selection};
///
/// let folder = tempfile::tempdir()?;
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// db.import_sample("sudoku")?;
///
/// let ratings = sudoku::rate(&db, &Selection::default(), &RateOptions::default())?;
/// let rated = db.sql("SELECT id, rating, level FROM sudoku_rating", &[])?;
/// assert_eq!(rated.rows.len() as u64, ratings.stored);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(database: &Database, selection: &Selection, options: &RateOptions) -> Result<Ratings> {
    let (db, &RateOptions { steps, threads, timeout, memory }) = (&database.db, options);
    let plan = Plan { threads, timeout, memory, ..Plan::default() };
    let scope = selection.scope_of(db, Sudoku::NAME)?;
    let tally = derive(db, &Sudoku, if steps { &STEPS } else { &RATINGS }, &scope, &plan)?;
    count_ratings(db, &scope, &tally)
}

/// Gives `sink` the steps of each puzzle of a source, in order, with no database. A row is the
/// puzzle's `name`, the `puzzle`, and the columns of [`explain`]. A puzzle that has no rating, or that
/// runs out of time, gets one row with only a `reason`. Of the plan, the threads and budget apply.
pub fn explain_all(
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    sink: &mut dyn RowSink,
) -> Result<()> {
    Kind::named(Sudoku::NAME)?.check_flags(&[Job::Import], None, &options.flags)?;
    let print =
        &|out: &mut RowBuffer, name: Option<&str>, puzzle: &AnyPuzzle, outcome: &AnyOutcome| {
            print_steps(out, name, puzzle.typed(), &outcome.typed())
        };
    let printer = Printer { columns: stream_columns(), print, most_ahead: 2048 };
    stream(&Sudoku, &*(STEPS.solver)(), (source, options), plan, monitor, printer, sink)
}
