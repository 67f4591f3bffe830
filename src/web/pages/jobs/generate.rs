//! Making a set of new puzzles, and loading the samples.

use std::sync::Arc;

use maud::html;
use puzzledb::sudoku::{self, RateOptions};
use puzzledb::{Database, GenerateOptions, Job, Kind, Plan, Result, Selection, bail, fresh_seed};

use super::watch::{self, about_made, about_sets};
use crate::web::app::App;
use crate::web::message::{Request, Response, link};
use crate::web::pages::fields::{
    check, existing_field, hidden, own_flags, own_options, select, target, timeout, timeout_field,
};
use crate::web::pages::filter::levels;
use crate::web::pages::parts::tabs;

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    if app.store.read_only {
        bail!("this server is read-only");
    }
    let kind = Kind::named(request.given("kind").as_deref().unwrap_or("sudoku"))?;
    let tab = |it: &Kind| {
        (it.name(), link("generate", &[("kind", &it.name())]), it.name() == kind.name())
    };
    let body = html! {
        h1 { "Generate" }
        (tabs("Game", Kind::all().iter().map(tab)))
        p.quiet { (kind.about()) "." }
        form.card method="post" action="generate/start" autocomplete="off" data-draft {
            (hidden("kind", kind.name()))
            div.row {
                label { "How many" input.short type="number" name="count" min="1" value="20"; }
                (select("flag.level", "Level", &[vec![""], levels()].concat(), ""))
                label { "Set name" input name="into" placeholder="After the seed"; }
                (existing_field(true))
                label { "Seed" input.short name="seed" inputmode="numeric" placeholder="New"; }
            }
            details { summary { "More options" } div.row.options { (own_options(request, kind, Job::Generate, &["level", "grade"])) } }
            div.row { (check("solve", "Solve them too", true)) (timeout_field()) }
            div.row { button.primary { "Generate" } }
        }
    };
    Ok(Response::Page("Generate".to_owned(), body))
}

/// Stores the levels of a set, if its kind needs a job for that, and says what came of it.
fn rate(db: &Database, kind: &Kind, set: &str, plan: &Plan) -> Result<Vec<String>> {
    let mut options = RateOptions::default();
    options.timeout = plan.timeout;
    let rate = || sudoku::rate(db, &Selection::of_set(set), &options).map(|it| it.describe());
    if kind.name() == "sudoku" { rate() } else { Ok(Vec::new()) }
}

pub(crate) fn start(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (kind, target, solves) =
        (request.kind()?, target(request), request.given("solve").is_some());
    let (mut options, mut plan) = (GenerateOptions::default(), Plan::default());
    (options.count, options.flags) = (request.parsed("count")?, own_flags(request)?);
    (options.seed, plan.timeout) =
        (request.parsed("seed")?.unwrap_or_else(fresh_seed), timeout(request)?);
    if options.count == Some(0) {
        bail!("make one puzzle at least");
    }
    watch::start(app, request, format!("Generating {} puzzles", kind.name()), move |db| {
        let made = db.generate(kind.name(), &options, &target)?;
        let mut report = about_made(&made);
        report.lines.push(format!("the seed {} makes these again", options.seed));
        for made in made.iter().filter(|_| solves) {
            db.solve_selection(&Selection::of_set(&made.set), &plan)?;
            report.lines.extend(rate(db, kind, &made.set, &plan)?);
        }
        Ok(report)
    })
}

pub(crate) fn samples(app: &Arc<App>, request: &Request) -> Result<Response> {
    watch::start(app, request, "Loading the samples".to_owned(), |db| {
        let sets = Vec::from_iter(Kind::all().iter().map(|kind| format!("demo-{}", kind.name())));
        for (kind, set) in Kind::all().iter().zip(&sets) {
            db.import_sample(kind.name())?;
            db.solve_sample(kind.name())?;
            rate(db, kind, set, &Plan::default())?;
        }
        Ok(about_sets(vec!["The samples are imported, solved and rated.".to_owned()], &sets))
    })
}
