//! Marking a file of answers, and comparing the players.

use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    CheckOptions, Database, Marked, Query, ReadOptions, Result, RowSink, Source, Value, bail,
    fault_of,
};

use super::downloads::{self, download};
use super::import::batch;
use super::watch;
use crate::web::app::App;
use crate::web::jobs::{Report, Watcher};
use crate::web::limits;
use crate::web::message::{Request, Response, link};
use crate::web::pages::fields::{
    check, drop_zone, file_options, hidden, option, read_options, unapplied,
};
use crate::web::pages::frame::{fault, notes};
use crate::web::pages::parts::{FirstRows, later, plain_table, set_names, shortened, table};
use crate::web::words::{EXTRACT, PLAYER, SKIP_BAD};

/// How many marks a trial shows.
const MARKS_SHOWN: usize = 50;
/// The columns of the query `players` that a page has room for.
#[rustfmt::skip]
const SCORES: [&str; 12] = [
    "set_name", "player", "score", "correct", "attempts", "tried", "puzzles", "credit", "malformed",
    "unmarked", "ci_low", "ci_high",
];

fn set_field(db: &Database, request: &Request, label: &str, none: &str) -> Result<Markup> {
    Ok(html! {
        label { (label)
            select name="set" {
                option value="" { (none) }
                @for (kind, name) in set_names(db)? {
                    option value=(name) selected[name == request.get("set")] { (shortened(&name)) " (" (kind) ")" }
                }
            }
        }
    })
}

pub(crate) fn players(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, is_set) = (app.store.read(&request.monitor)?, |name: &str| name == "set");
    let body = html! {
        h1 { "Players" }
        form.row method="post" action="players" autocomplete="off" data-applies data-at-once {
            (set_field(&db, request, "Set", "Every set")?)
        }
        div data-follows { (later(&request.link("players/scores", is_set, &[]), "Counting…")) }
        @if !app.store.read_only {
            h2 { "Mark a file of answers" }
            (drop_zone(&request.link("mark", is_set, &[]), "Drop a file of answers here, or choose one",
                "It needs a column of answers, and one of ids, names or the puzzles themselves."))
        }
    };
    Ok(Response::Page("Players".to_owned(), body))
}

pub(crate) fn scores(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (monitor, watcher) = Watcher::beside(&request.monitor);
    let (db, mut first) = (app.store.read(&monitor)?, FirstRows::new(limits::ROWS, false));
    let set = Vec::from_iter(request.given("set").map(|set| ("set".to_owned(), Value::Text(set))));
    db.select(&Query::named(None, "players")?, &set, &mut first)?;
    let is_shown =
        |column: &str| SCORES.contains(&column) && (column != "set_name" || set.is_empty());
    let query = |name: &str| link("sql", &[("query", &name), ("p.set", &request.get("set"))]);
    Ok(Response::Fragment(html! {
        @if let Some(rows) = first.tables.first().filter(|rows| !rows.rows.is_empty()) {
            (notes(&watcher.notes()))
            (table(rows, |at| is_shown(&rows.columns[at]), |_, _| None))
            p.quiet {
                @if first.is_cut { "These are the first rows. " }
                "A score is the share of the set that is solved, and the last two columns are a 95% interval for the puzzles that were tried. "
                a href=(query("players")) { "All the columns" } " · " a href=(query("most-missed")) { "The puzzles most missed" }
            }
        } @else {
            p.quiet { "No attempts are kept yet. A finished game is one, and so is each answer of a file that is marked and kept." }
        }
    }))
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, batch) = (app.store.read(&request.monitor)?, batch(app, request)?);
    let body = html! {
        h1 { "Mark answers" }
        p { code { (shortened(&batch.names())) } }
        form.card method="post" action="mark" autocomplete="off" data-applies {
            (hidden("batch", request.get("batch")))
            div.row {
                (set_field(&db, request, "They answer the set", "Choose one")?)
                (check("extract", EXTRACT, request.given("extract").is_some()))
                (check("skip-bad", SKIP_BAD, request.given("skip-bad").is_some()))
            }
            details open[request.given("column").or(request.given("puzzle-column")).is_some()] {
                summary { "Reading options" }
                div.row.options {
                    (option(request, "column", "The header of the answers, or a path such as response.text"))
                    (option(request, "puzzle-column", "The header of the puzzles' ids, names or text"))
                    (file_options(request))
                }
            }
            div.row { button { "Mark" } }
        }
        (unapplied("Press “Mark” to mark the file with those choices."))
        @if request.given("set").is_some() {
            div data-follows { (later(&request.link("mark/trial", |_| true, &[]), "Marking…")) }
        }
    };
    Ok(Response::Page("Mark answers".to_owned(), body))
}

/// The files of a request, and how it marks them.
struct Marking {
    kind: String,
    sources: Vec<Source>,
    read: ReadOptions,
    options: CheckOptions,
}

impl Marking {
    fn of(app: &App, request: &Request) -> Result<Self> {
        let sets = set_names(&app.store.read(&request.monitor)?)?;
        let Some((kind, set)) = sets.into_iter().find(|(_, name)| name == request.get("set"))
        else {
            bail!("choose the set that the answers are to");
        };
        let mut options = CheckOptions::default();
        (options.set, options.extract) = (Some(set), request.given("extract").is_some());
        (options.puzzle_column, options.player) =
            (request.given("puzzle-column"), request.name("player"));
        Ok(Self {
            kind,
            sources: batch(app, request)?.sources(),
            read: read_options(request)?,
            options,
        })
    }

    fn run(&self, db: &Database, sink: &mut dyn RowSink) -> Result<Marked> {
        let [source] = &self.sources[..] else {
            bail!("one file of answers is marked at a time; drop them one by one");
        };
        db.check_sheet_with(&self.kind, source, &self.read, &self.options, sink)
    }
}

pub(crate) fn trial(app: &Arc<App>, request: &Request) -> Result<Response> {
    let ((monitor, watcher), marking) =
        (Watcher::beside(&request.monitor), Marking::of(app, request)?);
    let mut first = FirstRows::new(MARKS_SHOWN, false);
    let marked = fault_of(marking.run(&app.store.read(&monitor)?, &mut first))?;
    Ok(Response::Fragment(html! {
        (notes(&watcher.notes()))
        @match marked {
            Err(error) => (fault(&error)),
            Ok(marked @ Marked { correct, legal, wrong, unmarked, malformed, .. }) => {
                h2 { (correct) " correct, " (legal) " legal, " (wrong) " wrong" @if unmarked > 0 { ", " (unmarked) " unmarked" } }
                @if !marking.options.extract && 2 * malformed > marked.total() {
                    p.notice { "Most answers are malformed. “" (EXTRACT) "” looks for them inside the text." }
                }
                form.row method="post" action=(request.link("mark/keep", |_| true, &[])) data-acts {
                    label { (PLAYER) ", unless the file names them" input name="player"; }
                    button.primary { "Keep " (counted(grouped(marked.total() - unmarked), "attempt")) }
                }
                (downloads::links(request, "mark/download"))
                @if first.is_cut { p.quiet { "The first rows:" } }
                @for rows in &first.tables { (plain_table(rows)) }
            },
        }
    }))
}

pub(crate) fn marks(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, marking) = (app.store.read(&request.monitor)?, Marking::of(app, request)?);
    download(request, "marks", |sink| marking.run(&db, sink).map(drop))
}

pub(crate) fn keep(app: &Arc<App>, request: &Request) -> Result<Response> {
    // The job holds the batch, so that its file stays.
    let (batch, mut marking) = (batch(app, request)?, Marking::of(app, request)?);
    let players = request.link("players", |name| name == "set", &[]);
    marking.options.save = true;
    watch::start(app, request, format!("Marking {}", batch.names()), move |db| {
        let marked = marking.run(db, &mut FirstRows::new(0, false))?;
        drop(batch);
        let links = vec![("Compare the players".to_owned(), players)];
        Ok(Report { lines: vec![marked.describe_saving()], links, file: None })
    })
}
