//! Telling a document whose prose only repeats its rules from one whose prose adds to them.
//!
//! Prose cannot be read. But a setter's puzzle has one solution, so if the stated rules leave just
//! one, no further rule could change it.

use puzzledb_engine::variant::notation::ReadError;
use puzzledb_engine::variant::{Grid, Puzzle, check};
use serde_json::Value;

use crate::variant::glance::count_at_a_glance;

/// The key by which a document says that its `ruleset` adds nothing.
pub const ALL_STATED: &str = "allRulesStated";

/// Refuses a document that shows signs of a rule which `puzzle`, as read from it, lacks.
pub fn refuse_unstated_rules(document: &Value, puzzle: &Puzzle) -> Result<(), ReadError> {
    let has_prose = document["ruleset"].as_str().is_some_and(|prose| !prose.trim().is_empty());
    let prose = (has_prose && document[ALL_STATED] != true).then_some("ruleset");
    refuse_unstated(puzzle, own_solution(document), prose)
}

/// Refuses a puzzle whose own `solution` breaks it, or that the key or column called `prose` could add a rule to.
pub fn refuse_unstated(
    puzzle: &Puzzle,
    solution: Option<Grid>,
    prose: Option<&str>,
) -> Result<(), ReadError> {
    if let Some(Err(fault)) = solution.map(|grid| check(puzzle, &grid)) {
        return Err(ReadError::Unstated(format!("its own `solution` breaks them ({fault})")));
    }
    let Some(prose) = prose else { return Ok(()) };
    let count = match count_at_a_glance(puzzle) {
        Some(0) => "no solution",
        Some(2) => "several solutions",
        _ => return Ok(()),
    };
    Err(ReadError::Unstated(format!(
        "they leave {count}, and its `{prose}` is prose; if that adds no rule, clear it"
    )))
}

/// The document's solution, if it has a digit for every cell.
fn own_solution(document: &Value) -> Option<Grid> {
    let digit = |value: &Value| value.as_u64().or_else(|| value.as_str()?.parse().ok());
    let digits = document["solution"].as_array()?.iter().map(|value| {
        digit(value).and_then(|digit| u8::try_from(digit).ok()).filter(|&digit| digit > 0)
    });
    Grid::new(digits.collect::<Option<_>>()?).ok()
}
