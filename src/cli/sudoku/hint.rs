//! `puzzledb sudoku hint`.

use crate::cli::Context;
use crate::engine::Budget;
use crate::engine::sudoku::internal::symbol;
use crate::engine::sudoku::{Grid, Hint, hint};
use crate::error::Result;

/// A hint in words, with the cell and digit that it fills in if it does.
struct Step {
    rule: &'static str,
    placed: Option<(usize, u8)>,
    reason: String,
}

pub(super) fn run(context: &Context, mut grid: Grid, all: bool, budget: &Budget) -> Result<()> {
    let side = grid.order().side();
    context.table(&["cell", "digit", "rule", "reason"], |printer| {
        loop {
            let Step { rule, placed, reason } = explain(hint(&grid, budget)?, side);
            let (cell, digit) =
                placed.map(|(cell, digit)| (name(cell, side), shown(digit))).unzip();
            printer.row([
                cell.as_ref().into(),
                digit.as_ref().into(),
                rule.into(),
                (&reason).into(),
            ])?;
            match placed.filter(|_| all).map(|(cell, digit)| grid.with(cell, digit)) {
                Some(next) if next.cells().contains(&0) => grid = next,
                _ => return Ok(()),
            }
        }
    })
}

fn name(cell: usize, side: usize) -> String {
    format!("r{}c{}", cell / side + 1, cell % side + 1)
}

fn shown(digit: u8) -> String {
    char::from(symbol(digit)).to_string()
}

fn explain(hint: Hint, side: usize) -> Step {
    let (rule, placed, reason) = match hint {
        Hint::NakedSingle { cell, digit } => (
            "naked single",
            Some((cell, digit)),
            "its row, column and box hold every other digit".to_owned(),
        ),
        Hint::HiddenSingle { cell, digit, house } => (
            "hidden single",
            Some((cell, digit)),
            format!("{} has no other place in {house}", shown(digit)),
        ),
        Hint::Trial { cell, digit, candidates } => {
            let others: Vec<_> =
                candidates.into_iter().filter(|&other| other != digit).map(shown).collect();
            let reason = format!(
                "no single is left, and {} here leads to a contradiction",
                others.join(" or ")
            );
            ("trial", Some((cell, digit)), reason)
        }
        Hint::Choice { cell, digits } => {
            let [a, b] = digits.map(shown);
            (
                "several solutions",
                None,
                format!("no single is left, and {} can be {a} or {b}", name(cell, side)),
            )
        }
        Hint::Complete => ("complete", None, "the grid is full and correct".to_owned()),
        Hint::Clash { house, digit } => {
            ("no solution", None, format!("{house} holds {} twice", shown(digit)))
        }
        Hint::NoCandidate { cell } => {
            ("no solution", None, format!("no digit fits {}", name(cell, side)))
        }
        Hint::NoPlace { house, digit } => {
            ("no solution", None, format!("{} has no place in {house}", shown(digit)))
        }
        Hint::NoSolution => {
            ("no solution", None, "every way to go on leads to a contradiction".to_owned())
        }
    };
    Step { rule, placed, reason }
}
