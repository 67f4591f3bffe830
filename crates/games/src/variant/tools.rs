//! The steps of a puzzle, and a link that opens it.

use puzzledb_engine::Budget;
use puzzledb_engine::variant::human::{self, Step};
use puzzledb_engine::variant::{Kind, Puzzle, Rule};

use super::draw::printed_rules;
use super::links::{Notes, sudokupad_link};

use super::solver::only_solution;
use super::words::listed;
use crate::model::{Error, Language, Result};

/// The steps by which a person solves a puzzle. It fails unless the puzzle has exactly one solution.
pub fn explain(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Step>> {
    Ok(human::explain(puzzle, &only_solution(puzzle, budget)?, budget)?)
}

/// A link that opens a puzzle in SudokuPad, with its rules in words. It does not hold the solution.
pub fn link(puzzle: &Puzzle, title: &str, language: Language) -> Result<String> {
    let mut rules = printed_rules(puzzle, language);
    let has = |kind| puzzle.rules().iter().any(|rule| rule.kind == kind);
    rules.extend(has(Kind::GreaterThan).then(|| {
        language.say(
            "Here a sign is drawn as a short thermometer, whose bulb is on the smaller digit.",
            "Ici, un signe est dessiné comme un court thermomètre, dont le réservoir est sur le plus petit chiffre.",
        )
    }));
    // SudokuPad draws these otherwise than the sentences say.
    let differs = |rule: &&Rule| {
        matches!(rule.kind, Kind::XSum | Kind::Skyscraper | Kind::RowIndexer | Kind::ColumnIndexer)
    };
    let unlisted = Vec::from_iter(
        listed(puzzle.rules().iter().filter(differs)).filter(|line| !rules.contains(line)),
    );
    let rules = [rules, unlisted].concat().join("\n");
    sudokupad_link(puzzle, &Notes { title, rules: &rules, ..Notes::default() })
        .map_err(Error::input)
}
