//! The SQL editor, and stored queries as forms.

use std::sync::Arc;
use std::time::Instant;

use maud::{Markup, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    Argument, Database, Error, IdColumn, Kind, Query, Result, Table, Value, ValueRef, fault_of,
};

use super::fields::unapplied;
use super::frame::{self, notes};
use super::jobs::downloads;
use super::parts::{FirstRows, ask, cell, gallery, shortened, table};
use crate::web::app::App;
use crate::web::jobs::Watcher;
use crate::web::limits;
use crate::web::message::{Request, Response, link, puzzle_link};

/// How many results are shown, and how many of each one's puzzles are drawn.
const MOST_RESULTS: usize = 20;
const MOST_DRAWN: usize = 12;
const ROCKSE_TABLES: [&str; 5] = ["Grille", "Cases", "Saut", "Bonus", "SautBonus"];

/// The query that an address asks for, stored or written, and its arguments.
fn asked(db: &Database, request: &Request) -> Result<(Query, Vec<Argument>)> {
    let mut query = request
        .given("query")
        .map_or_else(|| Ok(Query::new(request.get("sql"))), |name| Query::named(Some(db), &name))?;
    query.max_bytes = Some(limits::VALUE);
    let taken = query.parameters();
    let given = request
        .prefixed("p.")
        .into_iter()
        .filter(|(name, _)| taken.iter().any(|it| it.name == *name));
    Ok((query, given.map(|(name, text)| (name, Value::of(ValueRef::guess(&text)))).collect()))
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let ((query, arguments), stored) = (asked(&db, request)?, request.given("query"));
    let parameters = query.parameters();
    let is_ready = !query.sql.trim().is_empty()
        && parameters
            .iter()
            .all(|it| it.default.is_some() || arguments.iter().any(|(name, _)| *name == it.name));
    let body = html! {
        h1 { (shortened(stored.as_deref().unwrap_or("SQL"))) }
        div.with-aside {
            div {
                form #query method="post" action="sql" autocomplete="off" data-applies {
                    @if let Some(name) = &stored {
                        input type="hidden" name="query" value=(name);
                        p { (query.summary()) ". " a href=(link("sql", &[("sql", &query.sql)])) { "Edit its SQL" } }
                    } @else {
                        textarea.code name="sql" rows="8" aria-label="SQL" spellcheck="false" required autofocus[!is_ready]
                            placeholder="SELECT kind, id, name FROM puzzle LIMIT 12" { "\n" (query.sql) }
                    }
                    div.row {
                        @for it in &parameters {
                            @let name = format!("p.{}", it.name);
                            label { (it.name) @if !it.meaning.is_empty() { " (" (it.meaning) ")" }
                                input name=(name) value=(request.get(&name)) required[it.default.is_none() && stored.is_some()]
                                    placeholder=[it.default.as_ref().map(|it| ValueRef::from(it).to_string())];
                            }
                        }
                    }
                    div.row { button.primary { "Run" } span.quiet { "Ctrl+Enter. It can only read, for up to " (limits::TIME.as_secs()) " s." } }
                }
                @if is_ready {
                    (unapplied("These rows are those of the earlier query. Press Run for yours."))
                    div #rows data-follows data-load=(request.link("sql/rows", |_| true, &[])) aria-live="polite" { div.row { span.quiet { "Running…" } button data-stop { "Stop" } } }
                } @else if !query.sql.trim().is_empty() {
                    p.notice { "Give each parameter a value, and run it." }
                }
            }
            (aside(&db)?)
        }
    };
    Ok(Response::Page(stored.unwrap_or("SQL".to_owned()), body))
}

fn aside(db: &Database) -> Result<Markup> {
    let sql = "SELECT s.name, s.type, (SELECT group_concat(name, ', ') FROM pragma_table_info(s.name)) AS columns
               FROM sqlite_schema AS s WHERE s.type = 'table' OR (s.type = 'view' AND s.name <> 'puzzle_edit') ORDER BY lower(s.name)";
    // A user's own view may no longer compile.
    let schema = fault_of(ask(db, sql, &[]))?.unwrap_or_default();
    let own = db.session()?.table_names()?;
    let is_public = |&row: &usize| {
        let name = cell(&schema, row, "name");
        cell(&schema, row, "type") == "view"
            || ROCKSE_TABLES.contains(&&*name)
            || own.contains(&name)
    };
    Ok(html! {
        aside {
            details open { summary { "Views and tables" }
                @for row in (0..schema.rows.len()).filter(is_public) {
                    @let name = cell(&schema, row, "name");
                    details { summary { code { (name) } }
                        p.quiet { (cell(&schema, row, "columns")) " " a href=(link("sql", &[("sql", &format!("SELECT * FROM \"{}\" LIMIT 100", name.replace('"', "\"\"")))])) { "Rows" } }
                    }
                }
            }
            details { summary { "Stored queries" }
                ul { @for query in Query::all(Some(db))? { li { a href=(link("sql", &[("query", &query.name)])) title=(query.summary()) { (shortened(&query.name)) } } } }
            }
        }
    })
}

pub(crate) fn rows(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (monitor, watcher) = Watcher::beside(&request.monitor);
    let (db, start) = (app.store.read(&monitor)?, Instant::now());
    let ((query, arguments), mut first) =
        (asked(&db, request)?, FirstRows::new(limits::ROWS, true));
    let failure =
        fault_of(db.select(&query, &arguments, &mut first))?.err().filter(|_| !first.is_cut);
    let seconds = start.elapsed().as_secs_f64();
    let ids = fault_of(db.id_columns(&query, &arguments))?.unwrap_or_default();
    let count = first.tables.len();
    Ok(Response::Fragment(html! {
        @if let Some(fault) = &failure { (in_place(&query.sql, fault)) }
        (notes(&watcher.notes()))
        @if failure.is_none() {
            div.row.spread {
                p.quiet { (format!("It took {seconds:.2} s.")) }
                @if count.max(ids.len()) > 1 { p.quiet { "To download a result, run its statement alone." } }
                @else { (downloads::links(request, "sql/download")) }
            }
        }
        @for (at, rows) in first.tables.iter().enumerate().take(MOST_RESULTS) {
            @let is_cut = first.is_cut && at + 1 == count;
            p.quiet {
                @if count.max(ids.len()) > 1 { b { "Result " (at + 1) ": " } }
                @if is_cut { "The first " } (counted(grouped(rows.rows.len() as u64), "row")) @if is_cut { ", the most that a page shows" }
            }
            (result(&db, rows, ids.get(at).copied().flatten())?)
        }
        @if count > MOST_RESULTS { p.notice { "A page shows " (MOST_RESULTS) " results, and there are " (count) "." } }
        @if first.is_cut && ids.len() > count { p.notice { "The statements after that one were not run." } }
    }))
}

/// A table, and the first puzzles that it names.
fn result(db: &Database, rows: &Table, ids: Option<IdColumn>) -> Result<Markup> {
    let puzzle = |row: usize| {
        let Value::Integer(id) = *rows.rows[row].get(ids?.at)? else { return None };
        Some((
            ids?.kind.or_else(|| Kind::named(&cell(rows, row, "kind")).ok().map(Kind::name))?,
            id,
        ))
    };
    let mut drawn = Vec::new();
    for named in (0..rows.rows.len()).filter_map(puzzle) {
        drawn.extend((drawn.len() < MOST_DRAWN && !drawn.contains(&named)).then_some(named));
    }
    let address = |row, at| {
        let (kind, id) = puzzle(row).filter(|_| ids.is_some_and(|ids| ids.at == at))?;
        Some(puzzle_link("puzzle", kind, id))
    };
    Ok(html! {
        (table(rows, |_| true, address))
        (gallery(db, drawn.into_iter().map(|(kind, id)| (kind, id, html! { (kind) })))?)
    })
}

pub(crate) fn download(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let (query, arguments) = asked(&db, request)?;
    downloads::download(request, request.given("query").as_deref().unwrap_or("rows"), |sink| {
        db.select(&query, &arguments, sink)
    })
}

/// An error, and under it the line of SQL with its place marked.
fn in_place(sql: &str, fault: &Error) -> Markup {
    let line =
        fault.line().and_then(|number| sql.lines().nth(number as usize - 1)).zip(fault.column());
    html! {
        (frame::fault(fault))
        @if let Some((line, column)) = line {
            @let (before, rest) = line.split_at(line.char_indices().nth(column - 1).map_or(line.len(), |(at, _)| at));
            @let (word, after) = rest.split_at(rest.find([' ', ',', ')']).filter(|&end| end > 0).unwrap_or(rest.len()));
            pre.code data-line=[fault.line()] data-column=(column) { (before) mark { (word) } (after) }
        }
    }
}
