//! What can be done with a set, or with those of its puzzles that the filter keeps.

use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::sudoku::{self, RateOptions};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    Error, Existing, Job, Kind, Plan, Result, SplitOptions, SubsetOptions, bail, fault,
};

use super::downloads::FORMATS;
use super::watch::{about_made, about_sets, start};
use crate::web::app::App;
use crate::web::jobs::Report;
use crate::web::message::{Request, Response, link, puzzle_link, set_link};
use crate::web::pages::fields::{
    check, existing_field, hidden, own_flags, own_options, select, target, timeout, timeout_field,
};
use crate::web::pages::filter;
use crate::web::words::{LIMIT, PER_PAGE};

/// The parts that a split offers, by the endings of their names and their shares.
const PARTS: [(&str, &str); 3] = [("train", "80"), ("test", "20"), ("validation", "")];

/// A menu for each action. The script writes in how many puzzles it takes, once they are counted.
pub(crate) fn menus(app: &App, request: &Request, kind: &Kind) -> Markup {
    let (name, is_narrowed) = (request.get("name"), filter::is_narrowed(request));
    let them = html! { span data-count { "these puzzles" } };
    let menu = |label: &str, content: Markup| {
        html! { details.menu name="action" open[request.get("open") == label] { summary.button { (label) } (content) } }
    };
    let action = |label: &str, path: &str, method: &str, fields: Markup, deed: Markup| {
        menu(
            label,
            html! {
                form.row action=(path) method=(method) { (filter::hidden(request)) (fields) button.primary { span { (deed) } } }
            },
        )
    };
    let change = |label: &str, path: &str, fields: Markup, deed: Markup| {
        html! { @if !app.store.read_only { (action(label, path, "post", fields, deed)) } }
    };
    html! {
        div.actions {
            (action("Play", "play/next", "post", html! {}, html! { "Play the first of " (them) " that you have not tried" }))
            (change("Solve", "solve", html! {
                (select("method", "Method", &kind.methods(), "")) (timeout_field()) (own_options(request, kind, Job::Solve, &[]))
            }, html! { "Solve " (them) }))
            @if kind.name() == "sudoku" { (change("Rate", "rate", timeout_field(), html! { "Rate " (them) })) }
            (change("Save as a set", "subset", html! {
                (hidden("kind", kind.name()))
                label { "Set name" input name="into" required; }
                (existing_field(true)) (check("distinct", "Without copies", false))
            }, html! { "Save " (them) }))
            (action("Export", "export", "get", select("format", "Format", &FORMATS, ""), html! { "Export " (them) }))
            (action("Worksheet", "worksheet", "get", html! {
                label { "Title" input name="title"; }
                (select("lang", "Language", &["en", "fr"], ""))
                label { (LIMIT) input.short type="number" name="limit" min="1" max="1000" value="12" required data-up-to-count; }
                label { (PER_PAGE) input.short type="number" name="per-page" min="1" max="24"; }
                (select("format", "Format", &["html", "pdf"], ""))
                (select("paper", "Paper", &["", "a4", "letter"], ""))
                (check("large-print", "Large print", false)) (check("colour", "Colour", false))
            }, html! { "Lay out that many of " (them) }))
            (action("Book", "book/make", "post", html! {
                label { "Title" input name="title" value=(name) required; }
                label { "Author" input name="author"; }
                (select("trim", "Page size", &["6x9", "8.5x11", "a4", "a5"], ""))
                (select("lang", "Language", &["en", "fr"], ""))
                (check("large-print", "Large print", false))
            }, html! { "Make a book of " (them) }))
            @if !is_narrowed {
                (change("Split", "split", split_fields(name), html! { "Split " (them) }))
            } @else if !app.store.read_only {
                (menu("Split", html! { p { "A split takes a whole set. Clear the filter, or save these puzzles as a set first." } }))
            }
            (change("Rename", "rename", html! { label { "Set name" input name="into" value=(name) required; } }, html! { "Rename the set" }))
            (change("Remove", "remove", html! {
                input type="hidden" name="expected" data-number;
                label.check { input type="checkbox" required; "Delete them for good, with their results and attempts" }
            }, html! { "Remove " @if !is_narrowed { "the set and its " } (them) }))
            a.button href=(link("players", &[("set", &name)])) { "Players" }
        }
    }
}

fn split_fields(name: &str) -> Markup {
    html! {
        @for (ending, share) in PARTS {
            div.row.whole {
                label { "Set name" input name="part" value={ (name) "-" (ending) }; }
                label { "Share, in %" input.short type="number" name="share" min="0" max="100" step="any" value=(share); }
            }
        }
        label { "Same shares of each" input.code name="stratify" placeholder="level"; }
        label { "Seed" input.short type="number" name="seed" min="0" value="0"; }
        (existing_field(false))
    }
}

pub(crate) fn solve(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (mut selection, mut plan, set) =
        (filter::selection(request)?, Plan::default(), request.get("name").to_owned());
    selection.id = request.given("id");
    (plan.method, plan.flags, plan.timeout) =
        (request.given("method"), own_flags(request)?, timeout(request)?);
    let id = request.parsed("id")?;
    start(app, request, format!("Solving {set}"), move |db| {
        let runs = db.solve_selection(&selection, &plan)?;
        let mut report = about_sets(Vec::new(), [&set]);
        if let Some((run, id)) = runs.first().zip(id) {
            report.links.insert(0, (format!("Open #{id}"), puzzle_link("puzzle", run.kind, id)));
        }
        Ok(report)
    })
}

pub(crate) fn rate(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (selection, mut options, set) =
        (filter::selection(request)?, RateOptions::default(), request.get("name").to_owned());
    options.timeout = timeout(request)?;
    start(app, request, format!("Rating {set}"), move |db| {
        Ok(about_sets(sudoku::rate(db, &selection, &options)?.describe(), [&set]))
    })
}

fn new_name(request: &Request) -> Result<String> {
    request.name("into").ok_or_else(|| Error::input("the set needs a name"))
}

pub(crate) fn subset(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (kind, mut options, target) = (request.kind()?, SubsetOptions::default(), target(request));
    (options.sets, options.condition) =
        (vec![request.get("name").to_owned()], filter::selection(request)?.condition);
    options.distinct = request.given("distinct").is_some();
    start(app, request, format!("Saving {}", new_name(request)?), move |db| {
        let subset = db.subset(kind.name(), &options, &target)?;
        let mut report = about_made(&[subset.made]);
        let copies = format!("left out {}", counted(subset.copies, "duplicate"));
        report.lines.extend(options.distinct.then_some(copies));
        Ok(report)
    })
}

pub(crate) fn split(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (set, mut options, target) =
        (request.get("name").to_owned(), SplitOptions::default(), target(request));
    for (name, share) in request.all("part").zip(request.all("share")).filter(|it| !it.1.is_empty())
    {
        let share = share.parse().map_err(|_| fault!("the share of `{name}` is not a number"))?;
        options.parts.push((name.trim().to_owned(), share));
    }
    (options.stratify, options.seed) =
        (request.given("stratify"), request.parsed("seed")?.unwrap_or(0));
    (options.replace, options.drop_attempts) =
        (target.existing == Existing::Replace, target.drop_attempts);
    start(app, request, format!("Splitting {set}"), move |db| {
        Ok(about_made(&db.split(&set, &options)?))
    })
}

pub(crate) fn rename(app: &Arc<App>, request: &Request) -> Result<Response> {
    let new = new_name(request)?;
    app.store.write(&request.monitor)?.rename_set(request.get("name"), &new)?;
    Ok(Response::Done(set_link(&new)))
}

pub(crate) fn remove(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (selection, set) = (filter::selection(request)?, request.get("name").to_owned());
    let uncounted =
        || Error::input("the puzzles have not been counted yet, so nothing was removed");
    let expected: u64 = request.parsed("expected")?.ok_or_else(uncounted)?;
    let puzzles = |count| counted(grouped(count), "puzzle");
    start(app, request, format!("Removing from {set}"), move |db| {
        let count = db.count(&selection)?;
        if count != expected {
            let count = puzzles(count);
            bail!(
                "that would now take {count} rather than {expected}, so nothing was removed; reload the page"
            );
        }
        if selection.condition.is_some() {
            return Ok(about_sets(
                vec![format!("removed {}", puzzles(db.remove(&selection)?))],
                [&set],
            ));
        }
        let line = format!("removed the set `{set}` and its {}", puzzles(db.remove_set(&set)?));
        let links = vec![("Go to the sets".to_owned(), ".".to_owned())];
        Ok(Report { lines: vec![line], links, file: None })
    })
}
