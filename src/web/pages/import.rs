//! Dropping files, seeing how they are read, and importing them.

use std::sync::Arc;

use maud::{Markup, PreEscaped, html};
use puzzledb::text::{counted, grouped};
use puzzledb::{
    Access, Database, Error, Existing, Job, Kind, Place, ReadOptions, Refusal, Result, Selection,
    Table, Target, Value, bail, fault_of,
};

use super::super::app::App;
use super::super::jobs::{Report, Watcher, locked};
use super::super::limits;
use super::super::message::{Request, Response};
use super::super::uploads::Batch;
use super::frame::{error, prose};
use super::jobs;
use super::parts::{bare_picture, later, plain_table, select, shortened};

/// How many puzzles and bad rows a trial shows.
const PUZZLES_SHOWN: usize = 6;
const REFUSALS_SHOWN: usize = 50;
/// The options that any file may need, and what they are for.
const HELPS: [(&str, &str); 5] = [
    ("column", "The header of the column that holds the puzzle"),
    ("delimiter", "What separates the fields"),
    ("encoding", "Such as latin2"),
    ("sheet", "A workbook's sheet"),
    ("labels", "The edges of a matrix that hold labels: none, top, left or both"),
];

fn batch(app: &App, request: &Request) -> Result<Batch> {
    app.uploads.get(request.parsed("batch")?.unwrap_or(0))
}

fn read_options(request: &Request, kind: &Kind) -> Result<ReadOptions> {
    let mut read = ReadOptions::default();
    (read.column, read.sheet, read.flags) = (
        request.given("column"),
        request.given("sheet"),
        kind.flags_for(Job::Import, &request.prefixed("flag.")),
    );
    (read.delimiter, read.encoding, read.labels) =
        (request.parsed("delimiter")?, request.parsed("encoding")?, request.parsed("labels")?);
    Ok(read)
}

pub(in super::super) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    if app.store.read_only {
        bail!("this server is read-only");
    }
    let body = match request.given("batch") {
        Some(_) => reading(&batch(app, request)?, request)?,
        None => html! {
            label.drop data-limit=(limits::UPLOADS) {
                b { "Drop a file here, or choose one" }
                span.quiet { "CSV, JSON, Parquet, xlsx, ods or a game's own text, up to " (limits::UPLOADS / 1_000_000) " MB. Nothing is stored until you have seen how it is read." }
                input type="file" multiple;
            }
            div #uploading aria-live="polite" {}
        },
    };
    Ok(Response::Page("Import".to_owned(), html! { h1 { "Import" } (body) }))
}

fn reading(batch: &Batch, request: &Request) -> Result<Markup> {
    let names = Vec::from_iter(batch.0.iter().map(|upload| &*upload.name)).join(", ");
    let named = Kind::all().iter().find(|kind| names.to_lowercase().contains(kind.name()));
    let kind = request.given("kind").map(|name| Kind::named(&name)).transpose()?.or(named);
    let to_kind = |path: &str, kind: &Kind| {
        request.link(path, |name| name != "kind", &[("kind", &kind.name())])
    };
    Ok(html! {
        p { code { (shortened(&names)) } }
        p.quiet { "Which game is it?" }
        nav.tabs aria-label="Game" {
            @for other in Kind::all() {
                a.kind href=(to_kind("import", other)) aria-current=[kind.is_some_and(|kind| kind.name() == other.name()).then_some("page")] { (other.name()) }
            }
        }
        @if let Some(kind) = kind {
            @let own = kind.options(Job::Import).into_iter().map(|it| (format!("flag.{}", it.name), it.name, it.help.to_string()));
            @let fields = Vec::from_iter(own.chain(HELPS.map(|(name, help)| (name.to_owned(), name.to_owned(), help.to_owned()))));
            details.card open[fields.iter().any(|(field, ..)| request.given(field).is_some())] {
                summary { "Reading options" }
                form.row action="import" {
                    input type="hidden" name="batch" value=(request.get("batch"));
                    input type="hidden" name="kind" value=(kind.name());
                    @for (field, name, help) in &fields { label { (name) input name=(field) value=(request.get(field)) title=(help) placeholder=(help); } }
                    button { "Read again" }
                }
            }
            (later(&to_kind("import/trial", kind), "Reading…"))
        }
    })
}

/// Imports the batch into a database of its own, which is thrown away.
pub(in super::super) fn trial(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (batch, kind, folder) = (batch(app, request)?, request.kind()?, tempfile::tempdir()?);
    let watcher = Arc::new(Watcher::default());
    let monitor = request.monitor.observed_by(watcher.clone());
    let db = Database::open_with(folder.path().join("trial.db"), Access::Write, &monitor)?;
    let (mut read, mut target, mut bad, mut refused) =
        (read_options(request, kind)?, Target::default(), Table::default(), 0);
    (read.skip_bad, target.set) = (true, Some("trial".to_owned()));
    bad.columns = ["file", "line", "what is wrong", "row"].map(str::to_owned).to_vec();
    let imported = fault_of(db.import_sources(
        kind.name(),
        &batch.sources(),
        &read,
        &target,
        |Refusal { file, line, reason, row, .. }| {
            refused += 1;
            let row = [
                Value::Text(batch.renamed(&file)),
                Value::of(line),
                Value::Text(reason.to_string()),
                Value::Text(shortened(&row)),
            ];
            bad.rows.extend((bad.rows.len() < REFUSALS_SHOWN).then(|| row.to_vec()));
            Ok(())
        },
    ))?;
    let notes = locked(&watcher.0).notes.clone();
    let (selection, first) = (Selection::of_kind(kind.name()), &batch.0[0].name);
    Ok(Response::Fragment(html! {
        @for note in notes { p.notice { (prose(&batch.renamed(&note))) } }
        @match imported {
            Err(fault) => (error(&batch.renamed(&fault.to_string()))),
            Ok(_) => {
                h2 { (counted(grouped(db.count(&selection)?), "puzzle")) @if refused > 0 { " and " (counted(grouped(refused), "bad row")) } }
                form.row method="post" action=(request.link("import/start", |_| true, &[])) {
                    label { "Into the set" input name="set" value=(first.split('.').next().unwrap_or(first)) required; }
                    (select("existing", "If it holds others", &["refuse", "append", "replace"], ""))
                    label.check { input type="checkbox" name="drop-attempts"; "Let replace drop attempts" }
                    @if refused > 0 { label.check { input type="checkbox" name="skip-bad" required; "Leave out the bad rows" } }
                    button.primary { "Import" }
                }
                div.gallery {
                    @for id in db.list(&selection, Place::First, PUZZLES_SHOWN)?.ids {
                        @let shown = bare_picture(&db, kind.name(), id)?;
                        div.card { div.picture { (PreEscaped(shown.drawing)) } b { (shortened(&shown.caption.name.unwrap_or_default())) } }
                    }
                }
            },
        }
        @if refused > 0 { h2 { @if refused > REFUSALS_SHOWN as u64 { "The first bad rows" } @else { "Bad rows" } } (plain_table(&bad)) }
    }))
}

pub(in super::super) fn start(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (batch, kind) = (batch(app, request)?, request.kind()?);
    let (mut read, mut target) = (read_options(request, kind)?, Target::default());
    read.skip_bad = request.given("skip-bad").is_some();
    target.set = Some(request.given("set").ok_or_else(|| Error::input("the set needs a name"))?);
    target.drop_attempts = request.given("drop-attempts").is_some();
    target.existing = match request.get("existing") {
        "append" => Existing::Append,
        "replace" => Existing::Replace,
        _ => Existing::Refuse,
    };
    jobs::start(app, format!("Importing {}", request.get("set")), move |db| {
        let imported = db.import_sources(kind.name(), &batch.sources(), &read, &target, |_| Ok(()));
        let imported = imported
            .map_err(|error| Error::new(error.kind(), batch.renamed(&error.to_string())))?;
        let summary = match &imported[..] {
            [set] if set.removed + set.updated > 0 || set.is_reordered => {
                format!("Replaced: {}.", set.describe("puzzle"))
            }
            _ => match imported.iter().map(|it| it.added).sum() {
                0 => "The set had these puzzles already.".to_owned(),
                added => format!("Added {}.", counted(grouped(added), "puzzle")),
            },
        };
        Ok(Report { summary, sets: target.set.into_iter().collect() })
    })
}
