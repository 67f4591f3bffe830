//! The sets, and search.

use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{Kind, Result, SetSummary};

use super::super::app::App;
use super::super::message::{Request, Response, link};
use super::parts::{empty, gallery, shortened};

/// The most puzzles of each kind that a search shows.
const MOST_FOUND: usize = 12;

pub(in super::super) fn sets(app: &Arc<App>, request: &Request) -> Result<Response> {
    let body = app.store.remember("sets", || {
        let sets = app.store.read(&request.monitor)?.sets()?;
        Ok(html! {
            h1 { "Sets" }
            @if sets.is_empty() { (welcome(app)) }
            @for kind in Kind::all().iter().filter(|kind| sets.iter().any(|set| set.kind == kind.name())) {
                h2 { span.kind { (kind.name()) } " " small { (kind.about()) } }
                div.sets { @for set in sets.iter().filter(|set| set.kind == kind.name()) { (card(set)) } }
            }
        })
    })?;
    Ok(Response::Page("Sets".to_owned(), body))
}

fn welcome(app: &App) -> Markup {
    empty(
        "No puzzles yet",
        html! {
            @if app.store.read_only {
                p { "This database is empty, and the server is read-only." }
            } @else {
                p { "Bring a file of your own, or start with a few puzzles of each kind." }
                form.row method="post" action="samples" { a.button.primary href="import" { "Import a file" } button { "Load the samples" } }
            }
        },
    )
}

fn card(set: &SetSummary) -> Markup {
    let counts = set
        .statuses
        .iter()
        .map(|(status, count)| (status.name(), count))
        .chain([("pending", set.pending)]);
    let counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
    let percent = |count: u64| format!("{:.2}%", 100.0 * count as f64 / set.puzzles as f64);
    let to = |name: &str, value: &str| link("set", &[("name", &set.name), (name, &value)]);
    html! {
        article.card {
            h3 { a href=(to("view", "")) { (shortened(&set.name)) } }
            p.quiet { (counted(grouped(set.puzzles), "puzzle")) " · " a href=(to("view", "charts")) { "charts" } }
            svg.stack aria-hidden="true" {
                @for (at, &(status, count)) in counts.iter().enumerate() {
                    rect class=(status) x=(percent(counts[..at].iter().map(|(_, count)| count).sum())) width=(percent(count)) height="100%" {}
                }
            }
            p { @for &(status, count) in &counts { a class={ "badge " (status) } href=(to("status", status)) { (grouped(count)) " " (status.replace('_', " ")) } " " } }
        }
    }
}

pub(in super::super) fn search(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, text) = (app.store.read(&request.monitor)?, request.get("q"));
    let found = db.search(text, MOST_FOUND)?;
    let is_cut = Kind::all()
        .iter()
        .any(|kind| found.iter().filter(|it| it.0 == kind.name()).count() == MOST_FOUND);
    let body = html! {
        h1 { "Search" }
        p.quiet { "For " code { (shortened(text)) } @if is_cut { ". These are the first " (MOST_FOUND) " of each game." } }
        @if found.is_empty() {
            (empty("Nothing found", html! { p { "Search takes an id, part of a name, or a whole puzzle as a file would have it." } }))
        }
        (gallery(&db, found.iter().map(|&(kind, id)| (kind, id, html! { (kind) })))?)
    };
    Ok(Response::Page("Search".to_owned(), body))
}
