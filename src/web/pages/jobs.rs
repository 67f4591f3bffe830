//! Starting long jobs, and watching them.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use maud::html;
use puzzledb::sudoku::{self, RateOptions};
use puzzledb::text::{counted, grouped};
use puzzledb::{Database, Error, Kind, Plan, Result, SubsetOptions, Target};

use super::super::app::App;
use super::super::jobs::{Ending, Progress, Report};
use super::super::message::{Request, Response, link};
use super::filter;
use super::frame::{error, prose};
use super::parts::{later, shortened};

pub(super) fn start(
    app: &Arc<App>,
    title: String,
    work: impl FnOnce(&Database) -> Result<Report> + Send + 'static,
) -> Result<Response> {
    let own = app.clone();
    Ok(match app.jobs.start(title, move |monitor| work(&own.store.write(monitor)?)) {
        Some(number) => Response::Done(link("job", &[("n", &number)])),
        None => Response::Refused(
            StatusCode::CONFLICT,
            "one job runs at a time; wait for the one that is running, or cancel it".to_owned(),
        ),
    })
}

fn timeout(request: &Request) -> Result<Option<Duration>> {
    request
        .parsed("timeout")?
        .map(|seconds| Duration::try_from_secs_f64(seconds).map_err(Error::input))
        .transpose()
}

pub(in super::super) fn samples(app: &Arc<App>, _: &Request) -> Result<Response> {
    start(app, "Loading the samples".to_owned(), |db| {
        for kind in Kind::all() {
            db.import_sample(kind.name())?;
            db.solve_sample(kind.name())?;
        }
        let sets = Kind::all().iter().map(|kind| format!("demo-{}", kind.name())).collect();
        Ok(Report { summary: "The samples are imported and solved.".to_owned(), sets })
    })
}

pub(in super::super) fn solve(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (mut selection, mut plan, set) =
        (filter::selection(request)?, Plan::default(), request.get("name").to_owned());
    selection.id = request.given("id");
    (plan.method, plan.flags, plan.timeout) =
        (request.given("method"), request.prefixed("flag."), timeout(request)?);
    start(app, format!("Solving {set}"), move |db| {
        let runs = db.solve_selection(&selection, &plan)?;
        let counts =
            runs.iter().flat_map(|run| run.tally.statuses.iter()).filter(|&(_, count)| count > 0);
        let counts = counts.map(|(status, count)| {
            format!("{} {}", grouped(count), status.name().replace('_', " "))
        });
        let seconds: f64 = runs.iter().map(|run| run.tally.seconds).sum();
        let summary = counts
            .reduce(|all, next| format!("{all}, {next}"))
            .map(|counts| format!("{counts} in {seconds:.2} s."));
        Ok(Report {
            summary: summary.unwrap_or("They all had a result by that method already.".to_owned()),
            sets: vec![set],
        })
    })
}

pub(in super::super) fn rate(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (selection, mut options, set) =
        (filter::selection(request)?, RateOptions::default(), request.get("name").to_owned());
    options.timeout = timeout(request)?;
    start(app, format!("Rating {set}"), move |db| {
        let ratings = sudoku::rate(db, &selection, &options)?;
        Ok(Report {
            summary: format!(
                "Rated {} in {:.2} s.",
                counted(grouped(ratings.stored), "puzzle"),
                ratings.seconds
            ),
            sets: vec![set],
        })
    })
}

pub(in super::super) fn subset(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (kind, mut options, mut target) =
        (request.kind()?, SubsetOptions::default(), Target::default());
    (options.sets, options.condition) =
        (vec![request.get("name").to_owned()], filter::selection(request)?.condition);
    (options.distinct, target.set) = (request.given("distinct").is_some(), request.given("into"));
    start(app, format!("Saving {}", request.get("into")), move |db| {
        let made = db.subset(kind.name(), &options, &target)?.made;
        Ok(Report {
            summary: format!(
                "The set has {}.",
                counted(grouped(made.added + made.already_there), "puzzle")
            ),
            sets: vec![made.set],
        })
    })
}

fn job(app: &App, request: &Request) -> Result<(usize, Progress)> {
    let found = request.parsed("n")?.and_then(|number| Some((number, app.jobs.progress(number)?)));
    found.ok_or_else(|| Error::input("there is no such job"))
}

pub(in super::super) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (number, Progress { title, .. }) = job(app, request)?;
    let body = html! {
        h1 { (shortened(&title)) }
        section.card.job {
            (later(&link("job/progress", &[("n", &number)]), "Starting…"))
            form method="post" action=(link("job/cancel", &[("n", &number)])) { button { "Cancel" } }
        }
    };
    Ok(Response::Page(title, body))
}

pub(in super::super) fn progress(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (_, Progress { stage, done, total, notes, ending, .. }) = job(app, request)?;
    Ok(Response::Fragment(html! {
        @match ending {
            None => div data-again {
                progress value=[total.map(|_| done)] max=[total] aria-label="Progress" {}
                p { (stage) " " (grouped(done)) @if let Some(total) = total { " of " (grouped(total)) } }
            },
            Some(Ending::Finished(Report { summary, sets })) => div.ended {
                p { b { "Done." } " " (summary) }
                div.row { @for set in sets { a.button.primary href=(link("set", &[("name", &set)])) { "Open " (shortened(&set)) } } }
            },
            Some(Ending::Cancelled) => p.ended { b { "Cancelled." } " Results that were finished are kept, and an import adds nothing." },
            Some(Ending::Failed(why)) => div.ended { (error(&why)) },
        }
        @for note in notes { p.quiet { (prose(&app.uploads.renamed(&note))) } }
    }))
}

pub(in super::super) fn cancel(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (number, _) = job(app, request)?;
    app.jobs.cancel(number);
    Ok(Response::Done(link("job", &[("n", &number)])))
}
