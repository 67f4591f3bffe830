//! Dropping files, seeing how they are read, and importing them.

use std::sync::Arc;

use maud::{Markup, PreEscaped, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    Access, Database, Imported, Job, Kind, Place, ReadOptions, Refusal, Result, Selection, Table,
    Target, Value, bail, fault_of,
};

use super::watch::{self, about_made};
use crate::web::app::App;
use crate::web::jobs::Watcher;
use crate::web::limits;
use crate::web::message::{Request, Response};
use crate::web::pages::fields::{
    self, drop_zone, existing_field, file_options, hidden, option, own_flags, own_options, target,
    unapplied,
};
use crate::web::pages::frame::{fault, notes};
use crate::web::pages::parts::{bare_picture, later, plain_table, set_names, shortened, tabs};
use crate::web::uploads::Batch;
use crate::web::words::{SKIP_BAD, spelt};

/// How many puzzles and bad rows a trial shows.
const PUZZLES_SHOWN: usize = 6;
const REFUSALS_SHOWN: usize = 50;

pub(super) fn batch(app: &App, request: &Request) -> Result<Batch> {
    app.uploads.get(request.parsed("batch")?.unwrap_or(0))
}

fn read_options(request: &Request, kind: &Kind) -> Result<ReadOptions> {
    let mut read = fields::read_options(request)?;
    read.flags = kind.flags_for(Job::Import, &own_flags(request)?);
    Ok(read)
}

pub(crate) fn invitation() -> Markup {
    let limit = limits::UPLOADS / 1_000_000;
    let advice = format!("CSV, JSON, Parquet, xlsx, ods or a game's own text, up to {limit} MB.");
    drop_zone("import?", "Drop a file of puzzles here, or choose one", &advice)
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    if app.store.read_only {
        bail!("this server is read-only");
    }
    let body = match request.given("batch") {
        Some(_) => reading(&batch(app, request)?, request)?,
        None => invitation(),
    };
    Ok(Response::Page("Import".to_owned(), html! { h1 { "Import" } (body) }))
}

fn reading(batch: &Batch, request: &Request) -> Result<Markup> {
    let names = batch.names();
    let named = Kind::all().iter().find(|kind| names.to_lowercase().contains(kind.name()));
    let kind = request.given("kind").map(|name| Kind::named(&name)).transpose()?.or(named);
    let to_kind = |path: &str, kind: &Kind| {
        request.link(path, |name| name != "kind", &[("kind", &kind.name())])
    };
    let tab =
        |it: &Kind| (it.name(), to_kind("import", it), kind.map(Kind::name) == Some(it.name()));
    let has_options = request.parameters.iter().any(|(name, _)| name != "batch" && name != "kind");
    Ok(html! {
        p { code { (shortened(&names)) } }
        p.quiet { "Which game is it?" }
        (tabs("Game", Kind::all().iter().map(tab)))
        @if let Some(kind) = kind {
            details.card open[has_options] {
                summary { "Reading options" }
                form method="post" action="import" autocomplete="off" data-applies {
                    (hidden("batch", request.get("batch"))) (hidden("kind", kind.name()))
                    div.row.options {
                        (own_options(request, kind, Job::Import, &[]))
                        (option(request, "column", "The header of the column that holds the puzzle"))
                        (option(request, "labels", "The edges of a matrix that hold labels: none, top, left or both"))
                        (file_options(request))
                    }
                    button { "Read again" }
                }
            }
            (unapplied("The file was read without those options. Press “Read again” to see and import it with them."))
            div data-follows { (later(&to_kind("import/trial", kind), "Reading…")) }
        }
    })
}

/// What became of a batch in a database of its own.
struct Trial {
    imported: Result<Vec<Imported>>,
    notes: Vec<String>,
    bad_rows: Table,
    refused: u64,
    db: Database,
    _folder: tempfile::TempDir,
}

impl Trial {
    fn run(batch: &Batch, request: &Request, set: Option<&str>) -> Result<Self> {
        let (kind, folder) = (request.kind()?, tempfile::tempdir()?);
        let (monitor, watcher) = Watcher::beside(&request.monitor);
        let db = Database::open_with(folder.path().join("trial.db"), Access::Write, &monitor)?;
        let (mut read, mut target) = (read_options(request, kind)?, Target::default());
        (read.skip_bad, target.set) = (true, set.map(str::to_owned));
        let (mut bad_rows, mut refused) = (Table::default(), 0);
        bad_rows.columns = ["file", "line", "what is wrong", "row"].map(str::to_owned).to_vec();
        let refuse = |Refusal { file, line, reason, row, .. }| {
            refused += 1;
            let [file, reason, row] = [file, spelt(&reason), shortened(&row)].map(Value::Text);
            if bad_rows.rows.len() < REFUSALS_SHOWN {
                bad_rows.rows.push(vec![file, Value::of(line), reason, row]);
            }
            Ok(())
        };
        let imported =
            fault_of(db.import_sources(kind.name(), &batch.sources(), &read, &target, refuse))?;
        Ok(Self { imported, notes: watcher.notes(), bad_rows, refused, db, _folder: folder })
    }
}

pub(crate) fn trial(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (batch, kind) = (batch(app, request)?, request.kind()?.name());
    let mut trial = Trial::run(&batch, request, None)?;
    // Files whose own names will not do, as when two have one name, need a name for their set.
    let fault_of_names = trial.imported.as_ref().err().map(|it| spelt(it.message()));
    let clash = fault_of_names.filter(|it| it.contains("set name"));
    if clash.is_some() {
        trial = Trial::run(&batch, request, Some("puzzles"))?;
    }
    let Trial { imported, bad_rows, refused, db, .. } = &trial;
    let taken = set_names(&app.store.read(&request.monitor)?)?;
    Ok(Response::Fragment(html! {
        (notes(clash.as_slice()))
        (notes(&trial.notes))
        @match imported {
            Err(error) => (fault(error)),
            Ok(sets) => {
                @let puzzles = counted(grouped(sets.iter().map(|set| set.added).sum()), "puzzle");
                h2 { (puzzles) @if *refused > 0 { " and " (counted(grouped(*refused), "bad row")) } }
                @if sets.len() > 1 {
                    p { "Each file becomes a set:" }
                    ul { @for set in sets { li { code { (shortened(&set.set)) } ", with " (counted(grouped(set.added), "puzzle")) } } }
                }
                @for set in sets.iter().filter(|set| taken.iter().any(|(_, name)| *name == set.set)) {
                    p.notice { "There is a set " code { (shortened(&set.set)) } " already." }
                }
                form.row method="post" action=(request.link("import/start", |_| true, &[])) data-acts {
                    @if let [only] = &sets[..] {
                        label { "Set name" input name="into" value=[clash.is_none().then(|| only.set.trim())] required; }
                    } @else {
                        label { "Or one set name for all" input name="into"; }
                    }
                    (existing_field(true))
                    @if *refused > 0 { label.check { input type="checkbox" name="skip-bad" required; (SKIP_BAD) } }
                    button.primary { "Import " (puzzles) }
                }
                div.gallery {
                    @for id in db.list(&Selection::of_kind(kind), Place::First, PUZZLES_SHOWN)?.ids {
                        @let shown = bare_picture(db, kind, id)?;
                        div.card { div.picture { (PreEscaped(shown.drawing)) } b { (shortened(&shown.caption.name.unwrap_or_default())) } }
                    }
                }
            },
        }
        @if *refused > 0 { h2 { @if *refused > REFUSALS_SHOWN as u64 { "The first bad rows" } @else { "Bad rows" } } (plain_table(bad_rows)) }
    }))
}

pub(crate) fn start(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (batch, kind, target) = (batch(app, request)?, request.kind()?, target(request));
    let read = read_options(request, kind)?;
    watch::start(app, request, format!("Importing {}", batch.names()), move |db| {
        let mut refused = 0;
        let imported = db.import_sources(kind.name(), &batch.sources(), &read, &target, |_| {
            refused += 1;
            Ok(())
        });
        let mut report = about_made(&imported?);
        report
            .lines
            .extend((refused > 0).then(|| format!("skipped {}", counted(refused, "bad row"))));
        Ok(report)
    })
}
