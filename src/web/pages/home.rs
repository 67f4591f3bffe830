//! The sets, and search.

use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::text::{counted, folded, grouped};
use puzzledb::{Kind, Result, SetSummary};

use super::fields::unapplied;
use super::frame;
use super::jobs::import;
use super::parts::{empty, gallery, set_names, shortened};
use crate::web::app::App;
use crate::web::jobs::Watcher;
use crate::web::message::{Request, Response, link, set_link};

/// The most puzzles of each kind that a search shows.
const MOST_FOUND: usize = 12;

pub(crate) fn sets(app: &Arc<App>, request: &Request) -> Result<Response> {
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
    if app.store.read_only {
        return empty(
            "No puzzles yet",
            html! { p { "This database is empty, and the server is read-only." } },
        );
    }
    html! {
        (import::invitation())
        form.row.centred method="post" action="samples" {
            span.quiet { "No file at hand?" }
            a.button.primary href="play" { "Play a puzzle" }
            a.button href="generate" { "Generate a set" }
            button { "Load the samples" }
        }
    }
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

pub(crate) fn search(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (monitor, watcher) = Watcher::beside(&request.monitor);
    let (db, text) = (app.store.read(&monitor)?, request.get("q"));
    let (mut sets, wanted) = (set_names(&db)?, folded(text.trim()));
    sets.retain(|(_, name)| !wanted.is_empty() && folded(name).contains(&wanted));
    let found = if wanted.is_empty() { Vec::new() } else { db.search(text, MOST_FOUND)? };
    let is_cut = Kind::all()
        .iter()
        .any(|kind| found.iter().filter(|it| it.0 == kind.name()).count() == MOST_FOUND);
    let body = html! {
        h1 { "Search" }
        (frame::search(text))
        (unapplied("Press Enter to search for that."))
        div data-follows {
            @if found.is_empty() { (frame::notes(&watcher.notes())) }
            @if found.is_empty() && sets.is_empty() {
                (empty("Nothing found", html! { p { "Search takes an id such as #12, part of the name of a puzzle or a set, or a puzzle as a file or a terminal would have it." } }))
            }
            @if !sets.is_empty() {
                h2 { "Sets" }
                div.row { @for (kind, name) in &sets { a.button href=(set_link(name)) { (shortened(name)) " " small { (kind) } } } }
            }
            @if !found.is_empty() { h2 { "Puzzles" @if is_cut { " " small { "the first " (MOST_FOUND) " of each game" } } } }
            (gallery(&db, found.iter().map(|&(kind, id)| (kind, id, html! { (kind) })))?)
        }
    };
    Ok(Response::Page("Search".to_owned(), body))
}
