//! What a puzzle's page has for one game alone.

use std::sync::Arc;

use maud::{Markup, PreEscaped, html};
use puzzledb::rockse::{self, OptimumTable};
use puzzledb::{
    Database, Kind, Monitor, Plan, ReadOptions, Result, ShowOptions, Source, ValueRef, boggle,
    fault_of,
};

use super::frame::prose;
use super::parts::{ask, cell, later};
use crate::web::app::App;
use crate::web::message::{Request, Response, link};
use crate::web::words::told;

/// The most memory for what a page works out on the spot.
pub(super) const MEMORY: usize = 50_000_000;
/// The most cells of a Rockse grid that a page works on, and masks whose tables it draws.
const MOST_CELLS: usize = 1024;
const MOST_MASKS: usize = 4;

pub(super) fn of_kind(db: &Database, kind: &str, id: i64) -> Result<Markup> {
    Ok(match kind {
        "rockse" => {
            later(&link("puzzle/paper", &[("id", &id)]), "Working out the paper's methods…")
        }
        "sudoku" => {
            html! { h2 { "Step by step" } (later(&link("puzzle/steps", &[("id", &id)]), "Solving as a person would…")) }
        }
        "boggle" => words(db, id)?,
        _ => html! {},
    })
}

fn words(db: &Database, id: i64) -> Result<Markup> {
    let sql = "SELECT word, lexicon FROM boggle_word WHERE id = :id
               AND lexicon = (SELECT lexicon FROM boggle_result WHERE id = :id AND is_best) GROUP BY word ORDER BY length(word) DESC, word LIMIT 5000";
    let mut words = ask(db, sql, &[("id", id.into())])?;
    let count = words.rows.len();
    if count > 0 {
        let filter =
            boggle::setup(Some(db), &id.to_string(), Some(&cell(&words, 0, "lexicon")))?.filter;
        words.rows.retain(|row| !filter.hides(&ValueRef::from(&row[0]).as_text()));
    }
    let left_out = count - words.rows.len();
    Ok(html! {
        @if !words.rows.is_empty() {
            h2 { "Words" " " small { "the longest first; choose one to see its path" @if left_out > 0 { ". " (left_out) " that may offend are left out" } } }
            div.traced {
                div #path.card data-load=(link("puzzle/word", &[("id", &id)])) aria-live="polite" {}
                div.words role="group" aria-label="Words" {
                    @for word in (0..words.rows.len()).map(|row| cell(&words, row, "word")) {
                        button.plain data-show=(link("puzzle/word", &[("id", &id), ("word", &word)])) aria-controls="path" { (word) }
                    }
                }
            }
        }
    })
}

/// A board with the path of a word.
pub(crate) fn word(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, mut options) = (app.store.read(&request.monitor)?, ShowOptions::default());
    options.flags.extend(request.given("word").map(|word| ("word".to_owned(), word)));
    let shown = db.picture("boggle", &request.id()?.to_string(), &options)?;
    Ok(Response::Fragment(html! { div.picture data-screenful { (PreEscaped(shown.drawing)) } }))
}

/// Solves a Rockse grid that need not be stored, and gives its weight, or why it has none, and its picture.
pub(super) fn solved(
    [grid, jumps, bonus]: [String; 3],
    method: Option<&str>,
    monitor: &Monitor,
) -> Result<Markup> {
    let (mut read, mut plan) = (ReadOptions::default(), Plan::default());
    read.flags = vec![("jumps".to_owned(), jumps), ("bonus".to_owned(), bonus)];
    (plan.method, plan.memory, plan.threads) = (method.map(str::to_owned), Some(MEMORY), Some(1));
    let kind = Kind::named("rockse")?;
    let grids = kind.read(&Source::text("the grid", grid), &read, monitor)?;
    let solved = kind.solve(&grids, &plan, monitor)?.remove(0);
    let (result, picture) = (solved.result(), solved.picture(&[])?);
    let value = |column: &str| {
        let found = result.iter().find(|(name, _)| *name == column);
        found.map(|(_, value)| ValueRef::from(value).to_string()).unwrap_or_default()
    };
    Ok(html! {
        p.outcome {
            @match &*value("status") {
                "solved" | "best_found" => { "Weight " b { (value("weight")) } },
                "unsolvable" => "No path reaches the goal",
                _ => (prose(&value("detail"))),
            }
        }
        div.picture { (PreEscaped(picture)) }
    })
}

pub(crate) fn paper(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (id, monitor) = (request.id()?, &request.monitor);
    let grid = rockse::grid(&id.to_string(), &[], || app.store.read(monitor))?;
    if grid.rows() * grid.columns() > MOST_CELLS {
        return Ok(Response::Fragment(
            html! { p.quiet { "This grid is too large to draw the paper's table." } },
        ));
    }
    let (masks, code) = (1usize << grid.bonus().len().min(32), request.parsed::<usize>("code")?);
    let table = fault_of(OptimumTable::new(&grid, &monitor.budget().with_memory(MEMORY)))?;
    let picture = table.and_then(|table| table.picture(code.or((masks > MOST_MASKS).then_some(0))));
    Ok(Response::Fragment(html! {
        h2 { "Greedy beside the optimum" }
        div.results {
            @for (title, method) in [("Greedy, two jumps ahead", Some("greedy")), ("The optimum", None)] {
                section.card { h3 { (title) } (solved(rockse::write_grid(&grid), method, monitor)?) }
            }
        }
        h2 { "The paper's table" " " small { "poids_opt, with saut_opt under it; the best path reads the shaded entries" } }
        @match picture {
            Ok(picture) => {
                @if masks > MOST_MASKS {
                    form.row data-into action=(link("puzzle/paper", &[("id", &id)])) {
                        label { "code_bonus" input.short type="number" name="code" min="0" max=(masks - 1) value=(code.unwrap_or(0)); }
                        button { "Show" }
                    }
                }
                div.card.picture.natural tabindex="0" { (PreEscaped(picture)) }
            },
            Err(fault) => p.quiet { (prose(&told(&fault))) },
        }
    }))
}
