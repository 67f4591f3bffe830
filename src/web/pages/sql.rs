//! The SQL editor, and stored queries as forms.

use std::sync::Arc;
use std::time::Instant;

use maud::{Markup, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    Argument, Column, Database, Error, Kind, Query, Result, RowSink, Rows, Table, Value, ValueRef,
    bail, fault_of,
};

use super::super::app::App;
use super::super::limits;
use super::super::message::{Request, Response, link, puzzle_link};
use super::frame::error;
use super::parts::{ask, cell, gallery, shortened, table};

/// The formats of a download.
pub(super) const FORMATS: [&str; 5] = ["csv", "parquet", "xlsx", "json", "jsonl"];
/// How many of a result's puzzles are drawn.
const MOST_DRAWN: usize = 12;
const ROCKSE_TABLES: [&str; 5] = ["Grille", "Cases", "Saut", "Bonus", "SautBonus"];

/// The query that an address asks for, stored or written, and its arguments.
pub(super) fn asked(db: &Database, request: &Request) -> Result<(Query, Vec<Argument>)> {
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

pub(in super::super) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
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
                form #query action="sql" {
                    @if let Some(name) = &stored {
                        input type="hidden" name="query" value=(name);
                        p { (query.summary()) ". " a href=(link("sql", &[("sql", &query.sql)])) { "Edit its SQL" } }
                    } @else {
                        textarea.code name="sql" rows="8" aria-label="SQL" spellcheck="false" required autofocus[!is_ready]
                            placeholder="SELECT kind, id, name FROM puzzle LIMIT 12" { (query.sql) }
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
                    div #rows data-load=(request.link("sql/rows", |_| true, &[])) aria-live="polite" { div.row { span.quiet { "Running…" } button data-stop { "Stop" } } }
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

/// Keeps the first rows of the last result, with long values cut short, and then stops the query.
#[derive(Default)]
struct FirstRows {
    table: Table,
    is_cut: bool,
}

impl RowSink for FirstRows {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.table.begin(columns)
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let short = |value: ValueRef| match value {
            ValueRef::Text(text) => Value::Text(shortened(text)),
            ValueRef::Blob(bytes) => {
                Value::Text(shortened(&ValueRef::Blob(&bytes[..bytes.len().min(200)]).to_string()))
            }
            other => Value::of(other),
        };
        for row in rows.iter() {
            // Very wide rows count for several.
            self.is_cut =
                self.table.rows.len() * self.table.columns.len().max(50) >= 50 * limits::ROWS;
            if self.is_cut {
                bail!("enough rows");
            }
            self.table.rows.push(row.values().map(short).collect());
        }
        Ok(())
    }
}

pub(in super::super) fn rows(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let ((query, arguments), start, mut first) =
        (asked(&db, request)?, Instant::now(), FirstRows::default());
    if let Err(fault) = fault_of(db.select(&query, &arguments, &mut first))?
        && !first.is_cut
    {
        return Ok(Response::Fragment(in_place(&query.sql, &fault)));
    }
    let (seconds, rows) = (start.elapsed().as_secs_f64(), &first.table);
    let id_at = rows.columns.iter().position(|name| ["id", "id_grille"].contains(&&**name));
    let puzzle = |row: usize| match rows.rows[row][id_at?] {
        Value::Integer(id) => Some((
            Kind::named(&cell(rows, row, "kind"))
                .ok()
                .map(Kind::name)
                .or_else(|| only_kind(&query.sql))?,
            id,
        )),
        _ => None,
    };
    let mut drawn = Vec::new();
    for named in (0..rows.rows.len()).filter_map(puzzle) {
        drawn.extend((drawn.len() < MOST_DRAWN && !drawn.contains(&named)).then_some(named));
    }
    Ok(Response::Fragment(html! {
        div.row.spread {
            p.quiet { @if first.is_cut { "The first " } (counted(grouped(rows.rows.len() as u64), "row")) @if first.is_cut { ", the most that a page shows" } (format!(", in {seconds:.2} s")) }
            p { "Download all: " @for format in FORMATS { a href=(request.link("sql/download", |_| true, &[("format", &format)])) { (format) } " " } }
        }
        @if !rows.columns.is_empty() { (table(rows, |_| true, |row, at| puzzle(row).filter(|_| Some(at) == id_at).map(|(kind, id)| puzzle_link("puzzle", kind, id)))) }
        (gallery(&db, drawn.into_iter().map(|(kind, id)| (kind, id, html! { (kind) })))?)
    }))
}

/// The kind whose views SQL reads, if there is just one.
fn only_kind(sql: &str) -> Option<&'static str> {
    let sql = sql.to_lowercase();
    let words: Vec<_> = sql.split(|c: char| !c.is_alphanumeric()).collect();
    let is_read = |kind: &&str| {
        words.contains(kind)
            || *kind == "rockse"
                && ROCKSE_TABLES.iter().any(|table| words.contains(&&*table.to_lowercase()))
    };
    let mut kinds = Kind::all().iter().map(Kind::name).filter(is_read);
    kinds.next().filter(|_| kinds.next().is_none())
}

/// An error, and under it the line of SQL with its place marked.
fn in_place(sql: &str, fault: &Error) -> Markup {
    let line =
        fault.line().and_then(|number| sql.lines().nth(number as usize - 1)).zip(fault.column());
    html! {
        (error(&fault.to_string().replace("run it with `write`", "this page can only read")))
        @if let Some((line, column)) = line {
            @let (before, rest) = line.split_at(line.char_indices().nth(column - 1).map_or(line.len(), |(at, _)| at));
            @let (word, after) = rest.split_at(rest.find([' ', ',', ')']).filter(|&end| end > 0).unwrap_or(rest.len()));
            pre.code data-line=[fault.line()] data-column=(column) { (before) mark { (word) } (after) }
        }
    }
}
