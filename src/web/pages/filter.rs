//! Which puzzles of a set a page is about.

use maud::{Markup, html};
use puzzledb::engine::sudoku::rating::Level;
use puzzledb::{Result, Selection, Status};

use super::super::message::{Request, link};
use super::parts::select;

/// The parameters that choose puzzles.
const FIELDS: [&str; 6] = ["name", "status", "level", "low", "high", "where"];

pub(super) fn is_field(name: &str) -> bool {
    FIELDS.contains(&name)
}

pub(super) fn selection(request: &Request) -> Result<Selection> {
    let equals = |column: &str| {
        request.given(column).map(|word| format!("{column} = '{}'", word.replace('\'', "''")))
    };
    let conditions = [
        if request.get("status") == "pending" {
            Some("status IS NULL".to_owned())
        } else {
            equals("status")
        },
        equals("level"),
        request.parsed::<f64>("low")?.map(|low| format!("rating >= {low}")),
        request.parsed::<f64>("high")?.map(|high| format!("rating <= {high}")),
        request.given("where").map(|sql| format!("({sql}\n)")),
    ];
    let mut selection = Selection::of_set(request.get("name"));
    selection.condition =
        conditions.into_iter().flatten().reduce(|all, next| format!("{all} AND {next}"));
    Ok(selection)
}

/// The filter, for a form that acts on the same puzzles.
pub(super) fn hidden(request: &Request) -> Markup {
    html! { @for name in FIELDS { @if let Some(value) = request.given(name) { input type="hidden" name=(name) value=(value); } } }
}

pub(super) fn form(request: &Request, is_rated: bool) -> Markup {
    let statuses = Status::ALL.iter().map(|status| status.name());
    let statuses: Vec<_> = [""].into_iter().chain(statuses).chain(["pending"]).collect();
    let levels: Vec<_> =
        [""].into_iter().chain(Level::ALL.iter().map(|level| level.name())).collect();
    html! {
        form.row.filter action="set" aria-label="Filter" {
            input type="hidden" name="name" value=(request.get("name"));
            input type="hidden" name="view" value=(request.get("view"));
            (select("status", "Status", &statuses, request.get("status")))
            @if is_rated {
                (select("level", "Level", &levels, request.get("level")))
                @for (name, label) in [("low", "Rating from"), ("high", "to")] {
                    label { (label) input.short type="number" name=(name) min="1" max="20" step="0.1" value=(request.get(name)); }
                }
            }
            label.wide { "SQL condition" input.code name="where" value=(request.get("where")) placeholder="name LIKE 'a%'" spellcheck="false"; }
            button { "Filter" }
            @if FIELDS[1..].iter().any(|name| request.given(name).is_some()) {
                a.button href=(link("set", &[("name", &request.get("name")), ("view", &request.get("view"))])) { "Clear" }
            }
        }
    }
}
