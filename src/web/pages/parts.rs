//! Pieces that several pages have.

use std::time::{Duration, Instant};

use maud::{Markup, PreEscaped, html};
use puzzledb::text::printable;
use puzzledb::{
    Column, Database, Error, Query, Result, RowSink, Rows, ShowOptions, Shown, Table, Value,
    ValueRef, fault_of,
};

use crate::web::message::puzzle_link;
use crate::web::words::told;

/// The most characters of a value in a table.
const MOST_SHOWN: usize = 300;

/// A place that the script fills from an address.
pub(crate) fn later(address: &str, waiting: &str) -> Markup {
    html! { div data-load=(address) aria-live="polite" { p.quiet { (waiting) } } }
}

pub(crate) fn empty(heading: &str, advice: Markup) -> Markup {
    html! { div.empty { h2 { (heading) } (advice) } }
}

pub(crate) fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word) } { (word.replace('_', " ")) } }
}

/// The rows of our own SQL.
pub(crate) fn ask(db: &Database, sql: &str, arguments: &[(&str, ValueRef)]) -> Result<Table> {
    let (arguments, mut table) = (
        Vec::from_iter(arguments.iter().map(|&(name, value)| (name.to_owned(), Value::of(value)))),
        Table::default(),
    );
    db.select(&Query::new(sql), &arguments, &mut table).map(|()| table)
}

/// The kind and the name of each set. It takes no pass over their puzzles.
pub(crate) fn set_names(db: &Database) -> Result<Vec<(String, String)>> {
    let sets = ask(db, "SELECT kind, name FROM puzzle_set ORDER BY id", &[])?;
    Ok((0..sets.rows.len())
        .map(|row| (cell(&sets, row, "kind"), cell(&sets, row, "name")))
        .collect())
}

/// A row's value under a column's name, as text.
pub(crate) fn cell(table: &Table, row: usize, column: &str) -> String {
    let at = table.columns.iter().position(|name| name == column);
    at.and_then(|at| table.rows.get(row)?.get(at))
        .map(|value| ValueRef::from(value).to_string())
        .unwrap_or_default()
}

pub(crate) fn shortened(text: &str) -> String {
    let end = text.char_indices().nth(MOST_SHOWN).map(|(end, _)| end);
    printable(&end.map_or_else(|| text.to_owned(), |end| format!("{}…", &text[..end]))).into_owned()
}

/// The `shown` columns of a table. `address` makes a link of a value, given its row and column.
pub(crate) fn table(
    table: &Table,
    shown: impl Fn(usize) -> bool,
    address: impl Fn(usize, usize) -> Option<String>,
) -> Markup {
    let columns: Vec<_> = (0..table.columns.len()).filter(|&at| shown(at)).collect();
    let is_number = |at: usize| {
        table.rows.iter().all(|row| !matches!(row[at], Value::Text(_) | Value::Blob(_)))
    };
    let classes: Vec<_> = columns.iter().map(|&at| is_number(at).then_some("number")).collect();
    html! {
        div.scroll tabindex="0" role="group" aria-label="Rows" {
            table {
                thead { tr { @for (&at, &class) in columns.iter().zip(&classes) { th scope="col" class=[class] { (shortened(&table.columns[at])) } } } }
                tbody {
                    @for (index, row) in table.rows.iter().enumerate() {
                        tr {
                            @for (&at, &class) in columns.iter().zip(&classes) {
                                @let text = shortened(&ValueRef::from(&row[at]).to_string());
                                td class=[class] { @if let Some(to) = address(index, at) { a href=(to) { (text) } } @else { (text) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(crate) fn plain_table(rows: &Table) -> Markup {
    table(rows, |_| true, |_, _| None)
}

pub(crate) fn bare_picture(db: &Database, kind: &str, id: i64) -> Result<Shown> {
    let mut options = ShowOptions::default();
    options.puzzle_only = true;
    db.picture(kind, &id.to_string(), &options)
}

/// A card for each puzzle, with some words under it. Large pictures are left for the browser to ask for.
pub(crate) fn gallery(
    db: &Database,
    puzzles: impl Iterator<Item = (&'static str, i64, Markup)>,
) -> Result<Markup> {
    let (start, mut cards) = (Instant::now(), String::new());
    for (kind, id, words) in puzzles {
        let is_late = start.elapsed() > Duration::from_millis(300) || cards.len() > 1 << 20;
        let shown = if is_late { None } else { Some(fault_of(bare_picture(db, kind, id))?) };
        let caption =
            shown.as_ref().and_then(|shown| shown.as_ref().ok()).map(|shown| &shown.caption);
        let card = html! {
            a.card href=(puzzle_link("puzzle", kind, id)) {
                div.picture aria-hidden="true" {
                    @match &shown {
                        Some(Ok(shown)) => (PreEscaped(&shown.drawing)),
                        Some(Err(fault)) => p.quiet { (shortened(&told(fault))) },
                        None => { img loading="lazy" alt="" src=(puzzle_link("picture.svg", kind, id)); },
                    }
                }
                b { "#" (id) @if let Some(name) = caption.and_then(|it| it.name.as_ref()) { " " (shortened(name)) } }
                span.quiet { (words) }
            }
        };
        cards += &card.0;
    }
    Ok(html! { div.gallery { (PreEscaped(cards)) } })
}

/// A board or a picture, with buttons that make it larger than its place.
pub(crate) fn enlargeable(content: Markup) -> Markup {
    html! {
        div.enlargeable {
            div.zoom {
                button.plain data-zoom="-1" aria-label="Shrink" title="Shrink" disabled { "−" }
                button.plain data-zoom="1" aria-label="Enlarge" title="Enlarge" { "+" }
            }
            div.viewport { (content) }
        }
    }
}

/// A row of links, of which the one that has `true` is the page.
pub(crate) fn tabs<'a>(label: &str, tabs: impl Iterator<Item = (&'a str, String, bool)>) -> Markup {
    html! {
        nav.tabs aria-label=(label) {
            @for (name, address, is_current) in tabs { a.kind href=(address) aria-current=[is_current.then_some("page")] { (name) } }
        }
    }
}

/// Keeps the first rows of each result, with long values cut short.
pub(crate) struct FirstRows {
    pub(crate) tables: Vec<Table>,
    /// Whether rows were left out.
    pub(crate) is_cut: bool,
    most: usize,
    /// Whether it fails once it has enough, to stop the job.
    stops: bool,
}

impl FirstRows {
    pub(crate) fn new(most: usize, stops: bool) -> Self {
        Self { tables: Vec::new(), is_cut: false, most, stops }
    }
}

impl RowSink for FirstRows {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.tables.push_mut(Table::default()).begin(columns)
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let short = |value: ValueRef| match value {
            ValueRef::Text(text) => Value::Text(shortened(text)),
            ValueRef::Blob(bytes) => {
                Value::Text(shortened(&ValueRef::Blob(&bytes[..bytes.len().min(200)]).to_string()))
            }
            other => Value::of(other),
        };
        // Very wide rows count for several.
        let size = |table: &Table| table.rows.len() * table.columns.len().max(50);
        for row in rows.iter() {
            self.is_cut = self.tables.iter().map(size).sum::<usize>() >= 50 * self.most;
            match self.tables.last_mut() {
                Some(table) if !self.is_cut => table.rows.push(row.values().map(short).collect()),
                _ if self.stops => return Err(Error::input("enough rows")),
                _ => break,
            }
        }
        Ok(())
    }
}

/// A picture that can be stepped through.
pub(crate) fn figure(shown: &Shown) -> Markup {
    html! {
        figure {
            (enlargeable(html! { div.picture { (PreEscaped(&shown.drawing)) } }))
            @if shown.steps.len() > 1 { ol.steps hidden { @for step in &shown.steps { li { (step) } } } }
        }
    }
}
