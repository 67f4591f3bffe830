//! Progress, and calling jobs off.

use std::sync::{Arc, Mutex, OnceLock};

use puzzledb::{
    ErrorKind, Message, Monitor, Observer, Plan, Query, Selection, Solved, Table, sudoku,
};

use crate::scratch::Scratch;

/// Writes down what it hears. At the first progress after `interrupt` is set, it calls that.
#[derive(Default)]
struct Log {
    lines: Mutex<Vec<String>>,
    steps: Mutex<u64>,
    interrupt: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Observer for Log {
    fn note(&self, message: &Message) {
        self.lines.lock().unwrap().push(message.to_string());
    }

    fn is_watching(&self) -> bool {
        true
    }

    fn start(&self, stage: &str, total: Option<u64>) {
        self.lines.lock().unwrap().push(format!("{stage} {total:?}"));
    }

    fn advance(&self, steps: u64) {
        *self.steps.lock().unwrap() += steps;
        if let Some(interrupt) = self.interrupt.lock().unwrap().take() {
            interrupt();
        }
    }

    fn solved(&self, solved: &Solved) {
        self.lines.lock().unwrap().push(format!("{} results", solved.tally.statuses.total()));
    }
}

fn watched() -> (Scratch, Arc<Log>) {
    let log = Arc::new(Log::default());
    (Scratch::with(&Monitor::new(log.clone())), log)
}

#[test]
fn an_observer_hears_stages_steps_notes_and_results() {
    let (db, log) = watched();
    db.load("queens", "mine", "a1\nb1\nc1\n").unwrap();
    db.solve_selection(&Selection::default(), &Plan::default()).unwrap();
    assert_eq!(
        *log.lines.lock().unwrap(),
        [
            "queens None",
            "mine: no size is given, so it is 8; `n` sets another",
            "queens first Some(3)",
            "3 results"
        ]
    );
    assert_eq!(*log.steps.lock().unwrap(), 6);
}

const GRIDS: u64 = 400;

#[test]
fn a_derivation_that_is_called_off_goes_on_where_it_stopped() {
    let ((db, log), all) = (watched(), Selection::default());
    db.make("sudoku", GRIDS, &[]).unwrap();
    let monitor = db.monitor().clone();
    *log.interrupt.lock().unwrap() = Some(Box::new(move || monitor.cancel()));
    assert_eq!(
        sudoku::canonicalize(&db, &all, Some(1)).unwrap_err().kind(),
        ErrorKind::Interrupted
    );

    db.monitor().reset();
    let done: u64 = db.rows("SELECT count(canonical) FROM sudoku_grid")[0].parse().unwrap();
    assert!(0 < done && done < GRIDS, "{done}");
    let forms = sudoku::canonicalize(&db, &all, None).unwrap();
    assert_eq!((forms.stored, forms.puzzles, forms.distinct), (GRIDS - done, GRIDS, GRIDS));
}

#[test]
fn a_puzzle_edited_during_a_derivation_never_gets_its_old_fact() {
    let ((db, log), all) = (watched(), Selection::default());
    db.make("sudoku", 2, &[]).unwrap();
    let (path, changed) = (db.path("puzzles.db"), Arc::new(OnceLock::new()));
    let edited = changed.clone();
    *log.interrupt.lock().unwrap() = Some(Box::new(move || {
        let edit = "UPDATE sudoku_puzzle SET puzzle = (SELECT puzzle FROM sudoku_puzzle WHERE id = 2) WHERE id = 1";
        let other = puzzledb::Database::open(path).unwrap();
        edited.set(other.write(&Query::new(edit), &[], &mut Table::default()).unwrap()).unwrap();
    }));
    assert_eq!(sudoku::canonicalize(&db, &all, Some(1)).unwrap().stored, 1);
    let forms = sudoku::canonicalize(&db, &all, None).unwrap();
    assert_eq!((changed.get(), forms.stored, forms.distinct), (Some(&1), 1, 1));
}
