//! One puzzle: its results, its copies and its attempts.

use std::sync::Arc;
use std::time::Duration;

use maud::{Markup, html};
use puzzledb::{
    Database, Method, Place, Query, Result, Selection, ShowOptions, Table, Value, fault_of,
};

use super::extras;
use super::frame::{fault, prose};
use super::parts::{
    ask, badge, bare_picture, cell, figure, gallery, later, plain_table, shortened,
};
use crate::web::app::App;
use crate::web::message::{Request, Response, link, puzzle_link, set_link};

/// The most results that are drawn, attempts that are listed, and copies.
const MOST_RESULTS: usize = 8;
const MOST_ATTEMPTS: usize = 100;
const MOST_COPIES: usize = 12;
/// With more puzzles of a kind than this, copies are looked for only on request.
const QUICK_TO_SEARCH: i64 = 20_000;
/// What a result's card says of it.
#[rustfmt::skip]
const FIGURES: [&str; 8] = [
    "weight", "moves", "lower_bound", "solution_count", "fundamental_count", "states",
    "word_count", "score",
];

/// The puzzle's row, with the columns that a condition sees.
fn row(db: &Database, kind: &str, id: i64) -> Result<Table> {
    let mut selection = Selection::of_kind(kind);
    selection.id = Some(id.to_string());
    Ok(db.list(&selection, Place::First, 1)?.table)
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, kind, id) = (app.store.read(&request.monitor)?, request.kind()?.name(), request.id()?);
    let (row, arguments) = (row(&db, kind, id)?, [("id", id.into())]);
    let [name, set] = ["name", "set_name"].map(|column| cell(&row, 0, column));
    let results = ask(
        &db,
        &format!(
            "SELECT * FROM {kind}_result WHERE id = :id ORDER BY is_best DESC, method, options"
        ),
        &arguments,
    )?;
    let attempts = format!(
        "SELECT player, verdict, round(credit, 2) AS credit, detail, answer FROM attempt WHERE kind = '{kind}' AND id = :id LIMIT {MOST_ATTEMPTS}"
    );
    let attempts = ask(&db, &attempts, &arguments)?;
    let last = db.list(&Selection::of_kind(kind), Place::Last, 1)?.ids.pop().unwrap_or(id);
    let (copies, title) = (puzzle_link("puzzle/copies", kind, id), format!("#{id} {name}"));
    let bare = fault_of(bare_picture(&db, kind, id))?;
    let body = html! {
        p.crumbs { a href=(set_link(&set)) { (shortened(&set)) } " · " span.kind { (kind) } }
        div.heading { h1 { (shortened(&title)) } (later(&puzzle_link("puzzle/level", kind, id), "")) }
        div.actions {
            a.button.primary href=(puzzle_link("game", kind, id)) { "Play" }
            @if kind == "rockse" { a.button href=(puzzle_link("edit", kind, id)) { "Edit" } }
            @if !app.store.read_only && results.rows.is_empty() {
                form method="post" action=(link("solve", &[("name", &set), ("id", &id)])) { button { "Solve" } }
            }
        }
        div.results {
            section.card {
                h2 { "The puzzle" }
                @match &bare {
                    Ok(shown) => { @if let Some(facts) = &shown.caption.facts { p.quiet { (facts) } } (figure(shown)) },
                    Err(error) => (fault(error)),
                }
                @if results.rows.is_empty() { p.quiet { "It is not solved yet." } }
            }
            @for at in 0..results.rows.len().min(MOST_RESULTS) { (result(&db, request, &results, at)?) }
        }
        @if bare.is_ok() { (extras::of_kind(&db, kind, id)?) }
        h2 { "Attempts" }
        @if attempts.rows.is_empty() { p.quiet { "Nobody has tried it yet." } } @else { (plain_table(&attempts)) }
        h2 { "Copies" }
        @if last <= QUICK_TO_SEARCH {
            (later(&copies, "Looking…"))
        } @else {
            div data-part { button data-show=(copies) { "Look for copies in disguise" } }
        }
        h2 { "Columns" }
        dl.columns {
            @for (column, _) in row.columns.iter().zip(&row.rows[0]).filter(|&(column, value)| *value != Value::Null && column != "grade") {
                dt { (column) } dd { (shortened(&cell(&row, 0, column))) }
            }
        }
        script src="steps.js" {}
    };
    Ok(Response::Page(title, body))
}

fn result(db: &Database, request: &Request, results: &Table, at: usize) -> Result<Markup> {
    let (value, mut options) = (|column| cell(results, at, column), ShowOptions::default());
    (options.method, options.method_options, options.steps) =
        (Some(value("method")), Some(value("options")), true);
    let shown = fault_of(db.picture(request.get("kind"), &value("id"), &options))?;
    let method =
        shown.as_ref().ok().and_then(|shown| shown.caption.result.as_ref()?.method.as_ref());
    let figures = FIGURES
        .iter()
        .map(|column| (column.replace('_', " "), value(column)))
        .filter(|(_, value)| !value.is_empty());
    let figures =
        Vec::from_iter(figures.map(|(column, value)| format!("{column} {value}"))).join(" · ");
    Ok(html! {
        section.card {
            h2 { (method.map_or_else(|| value("method"), Method::to_string)) " " (badge(&value("status"))) }
            p.quiet { (figures) @if !value("detail").is_empty() { @if !figures.is_empty() { br; } (prose(&value("detail"))) } }
            @match &shown { Ok(shown) => (figure(shown)), Err(error) => (fault(error)) }
        }
    })
}

/// The puzzle's level, unless that takes long to work out.
pub(crate) fn level(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, kind, id) = (app.store.read(&request.monitor)?, request.kind()?.name(), request.id()?);
    let (mut level, mut found) = (cell(&row(&db, kind, id)?, 0, "level"), Table::default());
    let mut query = Query::new(format!("SELECT puzzle_level('{kind}', {id}) AS level"));
    query.timeout = Some(Duration::from_secs(2));
    if level.is_empty() && fault_of(db.select(&query, &[], &mut found))?.is_ok() {
        level = cell(&found, 0, "level");
    }
    Ok(Response::Fragment(html! { @if !level.is_empty() { span.badge.level { (level) } } }))
}

pub(crate) fn copies(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, kind, id) = (app.store.read(&request.monitor)?, request.kind()?.name(), request.id()?);
    // Disguises keep a Sudoku's number of clues, which is much quicker to compare.
    let clues = cell(&row(&db, kind, id)?, 0, "clues")
        .parse::<u32>()
        .map(|clues| format!("clues = {clues} AND "))
        .unwrap_or_default();
    let mut selection = Selection::of_kind(kind);
    selection.condition = Some(format!(
        "id <> {id} AND {clues}puzzle_key('{kind}', id) = (SELECT puzzle_key('{kind}', {id}))"
    ));
    let found = db.list(&selection, Place::First, MOST_COPIES)?;
    let cards = found.ids.iter().enumerate().map(|(at, &id)| {
        (kind, id, html! { "in " (shortened(&cell(&found.table, at, "set_name"))) })
    });
    Ok(Response::Fragment(html! {
        @if found.ids.is_empty() { p.quiet { "No other puzzle is this one, even in disguise." } }
        @if found.next.is_some() { p.quiet { "The first " (MOST_COPIES) ":" } }
        (gallery(&db, cards)?)
    }))
}

pub(crate) fn picture(app: &Arc<App>, request: &Request) -> Result<Response> {
    let shown =
        bare_picture(&app.store.read(&request.monitor)?, request.kind()?.name(), request.id()?)?;
    Ok(Response::Asset("image/svg+xml", shown.drawing))
}
