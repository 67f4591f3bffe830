//! The functions that SQL can call: each kind's own, and those that take any kind.

use std::sync::LazyLock;

use super::registry::Kind;
use crate::engine::Budget;
use crate::model::{ErrorKind, Result, Value, ValueRef};
use crate::ops::check::CheckOptions;
use crate::store::{Body, Db, Function, Scope};

pub(super) static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let reading = |name, parameters, body| Function { name, parameters, body: Body::Reading(body) };
    let general = [
        reading("check_answer", &["kind", "id", "answer"][..], check_answer),
        reading("check_reply", &["kind", "id", "reply"], check_reply),
        reading("puzzle_key", &["kind", "id"], puzzle_key),
        reading("solution_key", &["kind", "id"], solution_key),
    ];
    Kind::all().iter().flat_map(|kind| kind.functions).copied().chain(general).collect()
});

fn kind(name: ValueRef) -> Result<&'static Kind> {
    Kind::named(&name.to_string()).map_err(|fault| fault.into_kind(ErrorKind::Input))
}

fn check_answer(db: &Db, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    (kind(arguments[0])?.verdict)(db, arguments[1], arguments[2], budget)
}

fn check_reply(db: &Db, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let options = &CheckOptions { extract: true, ..CheckOptions::default() };
    let (kind, label, answer) =
        (kind(arguments[0])?, arguments[1].to_string(), arguments[2].to_string());
    let mark = (kind.check)(db, &Scope::all(kind.name()), (&label, &answer), options, budget)?;
    Ok(Value::of(mark.verdict.name()))
}

fn puzzle_key(db: &Db, arguments: &[ValueRef], _budget: &Budget) -> Result<Value> {
    (kind(arguments[0])?.key)(db, arguments[1], None)
}

fn solution_key(db: &Db, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    (kind(arguments[0])?.key)(db, arguments[1], Some(budget))
}
