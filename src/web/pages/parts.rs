//! Pieces that several pages have.

use std::time::{Duration, Instant};

use maud::{Markup, PreEscaped, html};
use puzzledb::text::printable;
use puzzledb::{Database, Query, Result, ShowOptions, Shown, Table, Value, ValueRef, fault_of};

use super::super::message::puzzle_link;

/// The most characters of a value in a table.
const MOST_SHOWN: usize = 300;

/// A place that the script fills from an address.
pub(super) fn later(address: &str, waiting: &str) -> Markup {
    html! { div data-load=(address) aria-live="polite" { p.quiet { (waiting) } } }
}

pub(super) fn empty(heading: &str, advice: Markup) -> Markup {
    html! { div.empty { h2 { (heading) } (advice) } }
}

pub(super) fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word) } { (word.replace('_', " ")) } }
}

pub(super) fn select(name: &str, label: &str, choices: &[&str], chosen: &str) -> Markup {
    html! {
        label { (label)
            select name=(name) {
                @for &choice in choices {
                    option value=(choice) selected[choice == chosen] { @if choice.is_empty() { "any" } @else { (choice.replace('_', " ")) } }
                }
            }
        }
    }
}

/// The rows of our own SQL.
pub(super) fn ask(db: &Database, sql: &str, arguments: &[(&str, ValueRef)]) -> Result<Table> {
    let (arguments, mut table) = (
        Vec::from_iter(arguments.iter().map(|&(name, value)| (name.to_owned(), Value::of(value)))),
        Table::default(),
    );
    db.select(&Query::new(sql), &arguments, &mut table).map(|()| table)
}

/// A row's value under a column's name, as text.
pub(super) fn cell(table: &Table, row: usize, column: &str) -> String {
    let at = table.columns.iter().position(|name| name == column);
    at.and_then(|at| table.rows.get(row)?.get(at))
        .map(|value| ValueRef::from(value).to_string())
        .unwrap_or_default()
}

pub(super) fn shortened(text: &str) -> String {
    let end = text.char_indices().nth(MOST_SHOWN).map(|(end, _)| end);
    printable(&end.map_or_else(|| text.to_owned(), |end| format!("{}…", &text[..end]))).into_owned()
}

/// The `shown` columns of a table. `address` makes a link of a value, given its row and column.
pub(super) fn table(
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

pub(super) fn plain_table(rows: &Table) -> Markup {
    table(rows, |_| true, |_, _| None)
}

pub(super) fn bare_picture(db: &Database, kind: &str, id: i64) -> Result<Shown> {
    let mut options = ShowOptions::default();
    options.puzzle_only = true;
    db.picture(kind, &id.to_string(), &options)
}

/// A card for each puzzle, with some words under it. Large pictures are left for the browser to ask for.
pub(super) fn gallery(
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
                        Some(Err(fault)) => p.quiet { (shortened(&fault.to_string())) },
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

/// A picture that can be stepped through.
pub(super) fn figure(shown: &Shown) -> Markup {
    html! {
        figure {
            div.picture { (PreEscaped(&shown.drawing)) }
            @if shown.steps.len() > 1 { ol.steps hidden { @for step in &shown.steps { li { (step) } } } }
        }
    }
}
