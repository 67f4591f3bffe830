//! Which puzzles of a set a page is about.

use maud::{Markup, html};
use puzzledb::engine::Level;
use puzzledb::{Result, Selection, Status};

use super::fields::{self, select, unapplied};
use crate::web::message::{Request, link};

/// The parameters that choose puzzles: a set, and then those that narrow it. `bar` is the condition of a
/// chart's bar, of which there may be several.
const FIELDS: [&str; 7] = ["name", "status", "level", "low", "high", "bar", "where"];

pub(crate) fn is_field(name: &str) -> bool {
    FIELDS.contains(&name)
}

pub(crate) fn is_narrowed(request: &Request) -> bool {
    FIELDS[1..].iter().any(|name| request.given(name).is_some())
}

pub(crate) fn levels() -> Vec<&'static str> {
    Level::ALL.iter().map(|level| level.name()).collect()
}

/// The condition that a column has the value of the parameter of its name, if that is given.
pub(crate) fn equals(request: &Request, column: &str) -> Option<String> {
    request.given(column).map(|word| format!("{column} = '{}'", word.replace('\'', "''")))
}

pub(crate) fn selection(request: &Request) -> Result<Selection> {
    let is_pending = request.get("status") == "pending";
    let conditions = [
        if is_pending { Some("status IS NULL".to_owned()) } else { equals(request, "status") },
        request.given("where"),
    ];
    let (low, high) = (request.parsed::<f64>("low")?, request.parsed::<f64>("high")?);
    let rating = low.or(high).map(|_| {
        let (low, high) = (low.unwrap_or(0.0), high.unwrap_or(100.0));
        format!("coalesce(rating, sudoku_rate(puzzle)) BETWEEN {low} AND {high}")
    });
    // A level or a rating may have to be worked out, so they come last.
    let (bars, last) = (request.all("bar").map(str::to_owned), [equals(request, "level"), rating]);
    let mut conditions =
        conditions.into_iter().flatten().chain(bars).chain(last.into_iter().flatten());
    conditions.try_fold(Selection::of_set(request.get("name")), |all, next| all.and(&next))
}

/// The filter, for a form that acts on the same puzzles.
pub(crate) fn hidden(request: &Request) -> Markup {
    html! { @for name in FIELDS { @for value in request.all(name) { (fields::hidden(name, value)) } } }
}

pub(crate) fn form(request: &Request, is_rated: bool) -> Markup {
    let statuses = Status::ALL.iter().map(|status| status.name());
    let statuses: Vec<_> = [""].into_iter().chain(statuses).chain(["pending"]).collect();
    html! {
        form.row.filter method="post" action="set" aria-label="Filter" autocomplete="off" data-applies {
            @for name in ["name", "view"] { (fields::hidden(name, request.get(name))) }
            (select("status", "Status", &statuses, request.get("status")))
            (select("level", "Level", &[vec![""], levels()].concat(), request.get("level")))
            @if is_rated {
                @for (name, label) in [("low", "Rating from"), ("high", "to")] {
                    label { (label) input.short type="number" name=(name) min="1" max="20" step="0.1" value=(request.get(name)); }
                }
            }
            label.wide { "SQL condition" input.code name="where" value=(request.get("where")) placeholder="name LIKE 'a%'" spellcheck="false"; }
            @for bar in request.all("bar") { label.check { input type="checkbox" name="bar" value=(bar) checked; code { (bar) } } }
            button { "Filter" }
            @if is_narrowed(request) {
                a.button href=(link("set", &[("name", &request.get("name")), ("view", &request.get("view"))])) { "Clear" }
            }
        }
        (unapplied("The puzzles below are those of the earlier filter. Press Filter to apply yours."))
    }
}
