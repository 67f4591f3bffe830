//! The functions that SQL can call: each kind's own, and those that take any kind.

use std::sync::LazyLock;

use puzzledb_engine::Budget;
use puzzledb_games::game::{Level, PureFunction};
use puzzledb_games::model::{ErrorKind, Result, Value, ValueRef};

use crate::jobs::Kind;
use crate::jobs::judge::check::{CheckOptions, check};
use crate::jobs::tasks::maker::level_of;
use crate::store::{Body, Function, GAMES, Scope, Store, StoredGame};

pub(crate) static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let reading = |name, parameters, body| Function { name, parameters, body: Body::Reading(body) };
    let general = [
        reading("check_answer", &["kind", "id", "answer"][..], |db, given, budget| {
            verdict(db, given, false, budget)
        }),
        reading("check_reply", &["kind", "id", "reply"], |db, given, budget| {
            verdict(db, given, true, budget)
        }),
        reading("puzzle_key", &["kind", "id"], |db, given, _| key(db, given, None)),
        reading("solution_key", &["kind", "id"], |db, given, budget| key(db, given, Some(budget))),
        reading("puzzle_level", &["kind", "id"], level),
    ];
    let pure = GAMES.iter().flat_map(|game| game.about().functions);
    let pure = pure.map(|&PureFunction { name, parameters, body }| Function {
        name,
        parameters,
        body: Body::Pure(body),
    });
    pure.chain(GAMES.iter().flat_map(|game| game.schema().functions).copied())
        .chain(general)
        .collect()
});

fn game(name: ValueRef) -> Result<&'static dyn StoredGame> {
    Ok(Kind::named(&name.to_string()).map_err(|fault| fault.into_kind(ErrorKind::Input))?.game)
}

fn verdict(db: &Store, arguments: &[ValueRef], extract: bool, budget: &Budget) -> Result<Value> {
    let options = &CheckOptions { extract, ..CheckOptions::default() };
    let (game, label, answer) =
        (game(arguments[0])?, arguments[1].to_string(), arguments[2].to_string());
    let mark = check(db, game, &Scope::all(game.name()), (&label, &answer), options, budget)?;
    Ok(Value::of(mark.verdict.name()))
}

fn level(db: &Store, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let game = game(arguments[0])?;
    let id = db.resolve(&Scope::all(game.name()), &arguments[1].to_string())?;
    Ok(Value::of(level_of(db, game, id, budget)?.map(Level::name)))
}

/// A puzzle's key, or with a budget that of its solution.
fn key(db: &Store, arguments: &[ValueRef], solution: Option<&Budget>) -> Result<Value> {
    let game = game(arguments[0])?;
    let id = db.resolve(&Scope::all(game.name()), &arguments[1].to_string())?;
    let keys = game.disguise_keys(db, &Scope::one(game.name(), id), solution)?.pop();
    let key = keys.and_then(|it| if solution.is_some() { it.solution } else { it.puzzle });
    Ok(Value::of(key.map(u64::cast_signed)))
}
