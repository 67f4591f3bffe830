//! Starting a long job, and watching it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hyper::StatusCode;
use maud::html;
use puzzledb::text::grouped;
use puzzledb::{Database, Error, Imported, Result};

use crate::web::app::App;
use crate::web::jobs::{Ending, Progress, Report};
use crate::web::message::{Request, Response, link, set_link};
use crate::web::pages::frame::{back, error, prose};
use crate::web::pages::parts::{later, shortened};

/// A job that fails within this time says so beside its form, which stays filled in.
const AT_ONCE: Duration = Duration::from_millis(500);

pub(super) fn start(
    app: &Arc<App>,
    request: &Request,
    title: String,
    work: impl FnOnce(&Database) -> Result<Report> + Send + 'static,
) -> Result<Response> {
    let (own, began, about) = (app.clone(), Instant::now(), [title, request.origin.clone()]);
    let Some(number) = app.jobs.start(about, move |monitor| work(&own.store.write(monitor)?))
    else {
        let why = "one job runs at a time; wait for the one that is running, or cancel it";
        return Ok(Response::Refused(StatusCode::CONFLICT, why.to_owned()));
    };
    loop {
        match app.jobs.progress(number).and_then(|progress| progress.ending) {
            None if began.elapsed() < AT_ONCE => std::thread::sleep(Duration::from_millis(5)),
            Some(Ending::Failed(why)) => {
                return Ok(Response::Refused(StatusCode::BAD_REQUEST, why));
            }
            _ => return Ok(Response::Done(link("job", &[("n", &number)]))),
        }
    }
}

/// The report of a job that leads to these sets.
pub(super) fn about_sets<'a>(
    lines: Vec<String>,
    sets: impl IntoIterator<Item = &'a String>,
) -> Report {
    let link = |set: &String| (format!("Open {}", shortened(set)), set_link(set));
    Report { lines, links: sets.into_iter().map(link).collect(), file: None }
}

/// That of a job that has filled them.
pub(super) fn about_made(made: &[Imported]) -> Report {
    about_sets(made.iter().map(|it| it.describe("puzzle")).collect(), made.iter().map(|it| &it.set))
}

fn job(app: &App, request: &Request) -> Result<(usize, Progress)> {
    let found = request.parsed("n")?.and_then(|number| Some((number, app.jobs.progress(number)?)));
    found.ok_or_else(|| Error::input("there is no such job"))
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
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

pub(crate) fn progress(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (number, progress) = job(app, request)?;
    let notes = html! { @for note in progress.all_notes() { p { (prose(&note)) } } };
    let Progress { stage, done, total, ending, origin, .. } = progress;
    Ok(Response::Fragment(html! {
        @match ending {
            None => div data-again {
                progress value=[total.map(|_| done)] max=[total] aria-label="Progress" {}
                p { (stage) " " (grouped(done)) @if let Some(total) = total { " of " (grouped(total)) } }
                (notes)
            },
            Some(Ending::Finished(Report { lines, links, file })) => div.ended {
                h2 { "The job has ended" }
                @for line in lines { p { (prose(&line)) } }
                (notes)
                div.row {
                    @if let Some((_, name)) = &file { a.button.primary href=(link("job/file", &[("n", &number)])) { "Download " (shortened(name)) } }
                    @for (label, address) in links { a.button.primary[file.is_none()] href=(address) { (label) } }
                }
            },
            Some(Ending::Cancelled) => div.ended {
                h2 { "Cancelled" }
                p { "Results that were finished are kept, and so are puzzles that were generated. An import adds nothing." }
                (notes) (back(&origin))
            },
            Some(Ending::Failed(why)) => div.ended { (error(&why)) (notes) (back(&origin)) },
        }
    }))
}

pub(crate) fn file(app: &Arc<App>, request: &Request) -> Result<Response> {
    match job(app, request)?.1.ending {
        Some(Ending::Finished(Report { file: Some((file, name)), .. })) => {
            Ok(Response::Download(file.reopen()?, name))
        }
        _ => Err(Error::input("that job has made no file")),
    }
}

pub(crate) fn cancel(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (number, _) = job(app, request)?;
    app.jobs.cancel(number);
    Ok(Response::Done(link("job", &[("n", &number)])))
}
