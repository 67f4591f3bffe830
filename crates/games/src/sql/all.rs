//! The list of games, and so of functions.

use super::function::{Scalar, TableFunction};
use super::general;
use crate::any::find_kind;
use crate::boggle::Boggle;
use crate::halma::Halma;
use crate::model::{Result, ValueRef};
use crate::queens::Queens;
use crate::rockse::Rockse;
use crate::sudoku::Sudoku;
use crate::tables::Tabled;
use crate::variant::Variant;

static GAMES: &[&dyn Tabled] = &[&Rockse, &Sudoku, &Boggle, &Queens, &Halma, &Variant];

fn game(name: ValueRef) -> Result<&'static dyn Tabled> {
    find_kind(GAMES, |game| game.name(), &name.as_text()).copied()
}

/// A function of [`general`], whose first parameter is a kind.
macro_rules! of_any_kind {
    ($name:ident($($parameter:ident),*)) => {
        Scalar::reading(stringify!($name), &["kind", $(stringify!($parameter)),*], |db, given, budget| {
            general::$name(db, game(given[0])?, &given[1..], budget)
        })
    };
}

static GENERAL: [Scalar; 9] = [
    of_any_kind!(solve(puzzle)),
    of_any_kind!(solve(puzzle, options)),
    of_any_kind!(draw(puzzle)),
    of_any_kind!(check_answer(id, answer)),
    of_any_kind!(check_reply(id, reply)),
    of_any_kind!(puzzle_key(id)),
    of_any_kind!(solution_key(id)),
    of_any_kind!(puzzle_level(id)),
    of_any_kind!(puzzle_picture(id)),
];

pub fn functions() -> impl Iterator<Item = &'static Scalar> {
    GAMES.iter().flat_map(|game| game.about().functions).chain(&GENERAL)
}

pub fn tables() -> impl Iterator<Item = &'static TableFunction> {
    GAMES.iter().flat_map(|game| game.about().table_functions)
}

/// An ill-formed puzzle gets a key of its own.
///
/// The second `SELECT` has no rows. Since it has no `FROM`, SQLite cannot merge the view into a join, where it
/// would work a key out again for each pair of rows. Conditions still reach the first, and unused keys are spared.
const KEYS: &str = "
    SELECT kind, id, set_name, coalesce(puzzle_key(kind, id), id) AS puzzle, solution_key(kind, id) AS solution
    FROM puzzle
    UNION ALL SELECT '', 0, '', 0, 0 WHERE 0";

/// The name of each of the [`Tabled::working_views`], and the statement that makes it.
pub fn working_views() -> impl Iterator<Item = (&'static str, String)> {
    let all = GAMES.iter().flat_map(|game| game.working_views()).chain(&[("puzzle_key", KEYS)]);
    all.map(|&(name, query)| (name, format!("CREATE TEMP VIEW IF NOT EXISTS {name} AS {query}")))
}
