//! The functions that take any kind of puzzle.

use puzzledb_engine::Budget;
use serde_json::{Map, Value as Json, json};

use crate::any::{
    AnyCase, Subject, check_flags, flags_for, judge_reply, print_result, read_one, result_names,
};
use crate::game::{Level, Plan};
use crate::model::{Job, Result, Rows, Value, ValueRef, bail, fault, fault_of, quote};
use crate::tables::{Scope, Tabled, Tables, settled};

/// The result as a JSON object, with the columns that `answer` prints.
pub(super) fn solve(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    budget: &Budget,
) -> Result<Value> {
    let mut flags = arguments.get(1).map_or(Ok(Vec::new()), |it| options(&it.as_text()))?;
    let method = flags.extract_if(.., |(name, _)| name == "method").last().map(|(_, it)| it);
    check_flags(game, &[Job::Import, Job::Solve], method.as_deref(), &flags)?;
    let puzzle = read_one(game, &arguments[0].as_text(), &flags_for(game, Job::Import, &flags))?;
    let plan = Plan { method, flags: flags_for(game, Job::Solve, &flags), ..Plan::default() };
    let outcome = game.solver(&plan, &game.kept_shared(db)?)?.0.solve(&puzzle, budget);
    let names = result_names(game);
    let mut row = Rows::new(names.len());
    print_result(game, &puzzle, &outcome, &mut row);
    let members =
        names.into_iter().zip(row.row(0).values()).map(|(name, it)| (name.to_owned(), json!(it)));
    Ok(Value::Text(Json::Object(members.collect()).to_string()))
}

/// The members of a JSON object, as a command line would give them.
fn options(text: &str) -> Result<Vec<(String, String)>> {
    let fault = |_| fault!("found {}, expected a JSON object of options", quote(text));
    let members: Map<_, _> = serde_json::from_str(text).map_err(fault)?;
    let flag = |(name, value): (String, Json)| {
        let value = match value {
            Json::Null | Json::Bool(false) => return None,
            Json::Bool(true) => String::new(),
            Json::String(text) => text,
            other => other.to_string(),
        };
        Some((name.replace('_', "-"), value))
    };
    Ok(members.into_iter().filter_map(flag).collect())
}

pub(super) fn draw(
    _: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    _: &Budget,
) -> Result<Value> {
    let puzzle = &read_one(game, &arguments[0].as_text(), &[])?;
    picture(game, Subject { puzzle, outcome: None, flags: &[] })
}

pub(super) fn puzzle_picture(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    _: &Budget,
) -> Result<Value> {
    let puzzle = &db.puzzle(game, id_of(db, game, arguments[0])?)?;
    picture(game, Subject { puzzle, outcome: None, flags: &[] })
}

fn picture(game: &dyn Tabled, subject: Subject) -> Result<Value> {
    Ok(Value::Text(game.picture(subject)?.render(game.name(), false)))
}

fn id_of(db: &dyn Tables, game: &dyn Tabled, label: ValueRef) -> Result<i64> {
    db.resolve(&stored(db, game)?, &label.as_text())
}

/// All of a game's puzzles, in a database that has our tables.
fn stored(db: &dyn Tables, game: &dyn Tabled) -> Result<Scope> {
    if !db.is_ours()? {
        bail!(
            "the main database must be a puzzledb file; if an older release wrote it, any command that writes upgrades it"
        );
    }
    Ok(Scope::all(game.name()))
}

pub(super) fn check_answer(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    budget: &Budget,
) -> Result<Value> {
    verdict(db, game, arguments, false, budget)
}

pub(super) fn check_reply(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    budget: &Budget,
) -> Result<Value> {
    verdict(db, game, arguments, true, budget)
}

fn verdict(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    is_prose: bool,
    budget: &Budget,
) -> Result<Value> {
    let reply = &arguments[1].as_text();
    let (_, puzzle, best) =
        db.to_judge(game, &stored(db, game)?, &arguments[0].as_text(), reply)?;
    let referee = &game.referee(&game.kept_shared(db)?, None)?;
    let (judged, _) =
        judge_reply(game, referee, (&puzzle, best.as_ref()), reply, is_prose, budget)?;
    Ok(Value::of(judged.verdict.name()))
}

pub(super) fn puzzle_key(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    _: &Budget,
) -> Result<Value> {
    let scope = Scope::one(game.name(), id_of(db, game, arguments[0])?);
    let keys = game.disguise_keys(db, &scope, None)?.pop();
    Ok(Value::of(keys.and_then(|it| it.puzzle).map(u64::cast_signed)))
}

pub(super) fn solution_key(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    budget: &Budget,
) -> Result<Value> {
    let scope = Scope::one(game.name(), id_of(db, game, arguments[0])?);
    let keys = game.disguise_keys(db, &scope, Some(budget))?.pop();
    Ok(Value::of(keys.and_then(|it| it.solution).map(u64::cast_signed)))
}

/// The puzzle is solved if need be. One that is ill-formed has no level.
pub(super) fn puzzle_level(
    db: &dyn Tables,
    game: &dyn Tabled,
    arguments: &[ValueRef],
    budget: &Budget,
) -> Result<Value> {
    let id = id_of(db, game, arguments[0])?;
    let Some(Ok(puzzle)) = &db.find_puzzle(game, id)? else { return Ok(Value::Null) };
    let shared = &game.kept_shared(db)?;
    let (solver, method) = game.solver(&Plan::default(), shared)?;
    let stored = settled(db.outcomes(game, id)?, db.find_method(game.name(), &method)?);
    let best = stored.unwrap_or_else(|| solver.solve(puzzle, budget));
    let level = fault_of(game.level(AnyCase { shared, puzzle, budget }, &best))?;
    Ok(Value::of(level.unwrap_or_default().map(Level::name)))
}
