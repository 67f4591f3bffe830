//! A set as a gallery, a table or charts, and what can be done with it.

use std::fmt::Display;
use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{Bar, Database, Kind, Listing, Place, Result, Selection, Value, fault_of};

use super::filter::{self, is_field};
use super::frame::fault;
use super::jobs::actions;
use super::parts::{badge, cell, empty, gallery, later, shortened, table, tabs};
use crate::web::app::App;
use crate::web::message::{Request, Response, puzzle_link};

const IN_GALLERY: usize = 24;
const IN_TABLE: usize = 50;
/// Columns that would only widen the table.
#[rustfmt::skip]
const UNSHOWN: [&str; 10] = [
    "set_name", "position", "is_best", "run_id", "options", "seconds", "canonical", "box_side",
    "given_solution", "grade",
];

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, name, view) =
        (app.store.read(&request.monitor)?, request.get("name"), request.get("view"));
    let kind = Kind::named(db.list(&Selection::of_set(name), Place::First, 0)?.kind)?;
    let to_view = |view: &str| request.link("set", is_field, &[("view", &view)]);
    let views = [("", "Gallery"), ("table", "Table"), ("charts", "Charts")];
    let content = match view {
        "charts" => later(&request.link("set/charts", is_field, &[]), "Counting…"),
        _ => fault_of(puzzles(&db, request))?.unwrap_or_else(|it| fault(&it)),
    };
    let body = html! {
        h1 { (shortened(name)) " " small.kind { (kind.name()) } }
        (actions::menus(app, request, kind))
        (filter::form(request, kind.name() == "sudoku"))
        div.row.spread data-follows {
            (tabs("View", views.into_iter().map(|(to, label)| (label, to_view(to), to == view))))
            (later(&request.link("set/count", is_field, &[]), "Counting…"))
        }
        div data-follows { (content) }
    };
    Ok(Response::Page(name.to_owned(), body))
}

fn puzzles(db: &Database, request: &Request) -> Result<Markup> {
    let place = match (request.parsed("from")?, request.get("to")) {
        (Some(id), _) => Place::From(id),
        (None, "end") => Place::Last,
        (None, _) => request.parsed("to")?.map_or(Place::First, Place::To),
    };
    let is_table = request.get("view") == "table";
    let selection = filter::selection(request)?;
    let Listing { kind, ids, table: rows, previous, next, .. } =
        db.list(&selection, place, if is_table { IN_TABLE } else { IN_GALLERY })?;
    if ids.is_empty() {
        let is_narrowed = selection.condition.is_some() || place != Place::First;
        return Ok(empty(
            "No puzzles",
            html! { p { @if is_narrowed { "None of this set's puzzles fits." } @else { "This set is empty." } } },
        ));
    }
    let words = |row: usize| {
        let status = Some(cell(&rows, row, "status")).filter(|status| !status.is_empty());
        let facts = [
            ("level", ""),
            ("rating", ""),
            ("weight", "weight "),
            ("score", "score "),
            ("moves", "moves "),
        ];
        html! {
            (badge(status.as_deref().unwrap_or("pending")))
            @if kind == "sudoku" && cell(&rows, row, "solution_count").parse().is_ok_and(|count: u64| count > 1) { " several solutions" }
            @for (column, label) in facts { @let value = cell(&rows, row, column); @if !value.is_empty() { " " (label) (value) } }
        }
    };
    let is_shown = |at: usize| {
        !UNSHOWN.contains(&&*rows.columns[at]) && rows.rows.iter().any(|row| row[at] != Value::Null)
    };
    let is_kept = |name: &str| is_field(name) || name == "view";
    let to = |name: &str, value: &dyn Display| request.link("set", is_kept, &[(name, value)]);
    let steps = [
        ("First", previous.map(|_| to("from", &""))),
        ("Previous", previous.map(|id| to("to", &id))),
        ("Next", next.map(|id| to("from", &id))),
        ("Last", next.map(|_| to("to", &"end"))),
    ];
    Ok(html! {
        @if is_table {
            (table(&rows, is_shown, |row, at| (rows.columns[at] == "id").then(|| puzzle_link("puzzle", kind, ids[row]))))
        } @else {
            (gallery(db, ids.iter().enumerate().map(|(row, &id)| (kind, id, words(row))))?)
        }
        @if previous.or(next).is_some() {
            nav.row.pager aria-label="Pages" {
                @for (label, address) in steps { a.button href=[&address] aria-disabled=[address.is_none().then_some("true")] { (label) } }
                form.row action="set" {
                    (filter::hidden(request))
                    input type="hidden" name="view" value=(request.get("view"));
                    input.short type="number" name="from" placeholder="id" aria-label="Start from this id" required;
                    button { "Go" }
                }
            }
        }
    })
}

pub(crate) fn count(app: &Arc<App>, request: &Request) -> Result<Response> {
    let count = || {
        // The page itself shows what is wrong with a filter.
        let db = app.store.read(&request.monitor)?;
        let count =
            fault_of(filter::selection(request).and_then(|selection| db.count(&selection)))?;
        Ok(
            html! { @if let Ok(count) = count { p.quiet data-counted=(count) { (counted(grouped(count), "puzzle")) } } },
        )
    };
    app.store.remember(&request.link("count", is_field, &[]), count).map(Response::Fragment)
}

pub(crate) fn charts(app: &Arc<App>, request: &Request) -> Result<Response> {
    let to_bar = |bar: &Bar| request.link("set", is_field, &[("bar", &bar.condition)]);
    let draw = || {
        let charts = app.store.read(&request.monitor)?.charts(&filter::selection(request)?)?;
        Ok(html! {
            @if charts.is_empty() { (empty("Nothing to count", html! { p { "No puzzle of this set fits." } })) }
            div.charts {
                @for chart in &charts {
                    @let longest = chart.bars.iter().map(|bar| bar.count).max().unwrap_or(1);
                    section.card {
                        h2 { "Puzzles by " (chart.by) }
                        @for bar in &chart.bars {
                            a.bar href=[(bar.count > 0).then(|| to_bar(bar))] {
                                span { (bar.label) }
                                svg aria-hidden="true" { rect width=(format!("{:.1}%", 100.0 * bar.count as f64 / longest as f64)) height="100%" rx="2" {} }
                                span { (grouped(bar.count)) }
                            }
                        }
                    }
                }
            }
        })
    };
    app.store.remember(&request.link("charts", is_field, &[]), draw).map(Response::Fragment)
}
