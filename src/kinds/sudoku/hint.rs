//! Hints in words.

use crate::engine::Budget;
use crate::engine::sudoku::internal::symbol;
use crate::engine::sudoku::{self, Grid};
use crate::model::{Error, Result};

/// A deduction and its reason.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The cell that it fills in, as `r1c2`; `None` if nothing more follows.
    pub cell: Option<String>,
    /// The symbol that goes there.
    pub digit: Option<String>,
    /// Such as `hidden single`.
    pub rule: &'static str,
    /// Why, in a sentence.
    pub reason: String,
}

/// The next deduction, then the one that follows from it, until the grid is full or nothing more
/// follows.
pub fn hints(grid: &Grid, budget: &Budget) -> impl Iterator<Item = Result<Hint>> + use<> {
    let (side, mut next, budget) = (grid.order().side(), Some(grid.clone()), budget.clone());
    std::iter::from_fn(move || {
        let grid = next.take()?;
        let hint = sudoku::hint(&grid, &budget).map(|found| {
            let Step { rule, placed, reason } = explain(found, side);
            next = placed
                .map(|(cell, digit)| grid.with(cell, digit))
                .filter(|next| next.cells().contains(&0));
            let (cell, digit) =
                placed.map(|(cell, digit)| (name(cell, side), shown(digit))).unzip();
            Hint { cell, digit, rule, reason }
        });
        Some(hint.map_err(Error::from))
    })
}

/// A hint in words, with the cell and digit that it fills in if it does.
struct Step {
    rule: &'static str,
    placed: Option<(usize, u8)>,
    reason: String,
}

fn name(cell: usize, side: usize) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}

fn shown(digit: u8) -> String {
    char::from(symbol(digit)).to_string()
}

fn explain(hint: sudoku::Hint, side: usize) -> Step {
    let (rule, placed, reason) = match hint {
        sudoku::Hint::NakedSingle { cell, digit } => (
            "naked single",
            Some((cell, digit)),
            "its row, column and box hold every other digit".to_owned(),
        ),
        sudoku::Hint::HiddenSingle { cell, digit, house } => (
            "hidden single",
            Some((cell, digit)),
            format!("{} has no other place in {house}", shown(digit)),
        ),
        sudoku::Hint::Trial { cell, digit, candidates } => {
            let others: Vec<_> =
                candidates.into_iter().filter(|&other| other != digit).map(shown).collect();
            let reason = format!(
                "no single is left, and {} here leads to a contradiction",
                others.join(" or ")
            );
            ("trial", Some((cell, digit)), reason)
        }
        sudoku::Hint::Choice { cell, digits } => {
            let [a, b] = digits.map(shown);
            (
                "several solutions",
                None,
                format!("no single is left, and {} can be {a} or {b}", name(cell, side)),
            )
        }
        sudoku::Hint::Complete => ("complete", None, "the grid is full and correct".to_owned()),
        sudoku::Hint::Clash { house, digit } => {
            ("no solution", None, format!("{house} holds {} twice", shown(digit)))
        }
        sudoku::Hint::NoCandidate { cell } => {
            ("no solution", None, format!("no digit fits {}", name(cell, side)))
        }
        sudoku::Hint::NoPlace { house, digit } => {
            ("no solution", None, format!("{} has no place in {house}", shown(digit)))
        }
        sudoku::Hint::NoSolution => {
            ("no solution", None, "every way to go on leads to a contradiction".to_owned())
        }
    };
    Step { rule, placed, reason }
}
