//! Files to take away. Each is written whole first, so that a failure is a message and not half a file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::{
    Database, ExportOptions, Format, Result, RowSink, RowWriter, WorksheetOptions, fault,
};

use crate::web::app::App;
use crate::web::jobs::Watcher;
use crate::web::limits;
use crate::web::message::{Request, Response};
use crate::web::pages::{filter, frame};

/// The formats of a download.
pub(crate) const FORMATS: [&str; 5] = ["csv", "parquet", "xlsx", "json", "jsonl"];

struct Capped {
    file: BufWriter<File>,
    room: u64,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let full = || {
            io::Error::other(format!(
                "a download has at most {} GB; the command line has no limit",
                limits::DOWNLOAD / 1_000_000_000
            ))
        };
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or_else(full)?;
        self.file.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A link for each format, to an address that has the request's parameters.
pub(crate) fn links(request: &Request, path: &str) -> Markup {
    html! {
        p data-acts { "Download all: " @for format in FORMATS { a href=(request.link(path, |_| true, &[("format", &format)])) { (format) } " " } }
    }
}

/// What `make` gives. If the job has notes, they come first, on a page that leads to it.
fn after_notes(
    app: &App,
    request: &Request,
    (path, label): (&str, &str),
    make: impl FnOnce(&Database) -> Result<Response>,
) -> Result<Response> {
    let (monitor, watcher) = Watcher::beside(&request.monitor);
    let (made, notes) = (make(&app.store.read(&monitor)?)?, watcher.notes());
    if notes.is_empty() || request.given("noted").is_some() {
        return Ok(made);
    }
    let body = html! {
        h1 { "Before you go on" }
        (frame::notes(&notes))
        div.row { a.button.primary href=(request.link(path, |_| true, &[("noted", &1)])) { (label) } (frame::back(&request.origin)) }
    };
    Ok(Response::Page("Notes".to_owned(), body))
}

pub(crate) fn download(
    request: &Request,
    name: &str,
    fill: impl FnOnce(&mut dyn RowSink) -> Result<()>,
) -> Result<Response> {
    let format =
        Format::named(request.get("format")).filter(|format| FORMATS.contains(&format.name()));
    let format =
        format.ok_or_else(|| fault!("the format must be one of {}", FORMATS.join(", ")))?;
    let mut writer = RowWriter::new(
        Capped { file: BufWriter::new(tempfile::tempfile()?), room: limits::DOWNLOAD },
        format,
    )?;
    fill(&mut writer)?;
    let mut file = writer.into_inner().file.into_inner().map_err(io::Error::from)?;
    file.rewind()?;
    Ok(Response::Download(file, format!("{name}.{}", format.name())))
}

pub(crate) fn export(app: &Arc<App>, request: &Request) -> Result<Response> {
    let selection = filter::selection(request)?;
    after_notes(app, request, ("export", "Download the file"), |db| {
        download(request, request.get("name"), |sink| {
            db.export_selection(&selection, &ExportOptions::default(), sink).map(drop)
        })
    })
}

pub(crate) fn worksheet(app: &Arc<App>, request: &Request) -> Result<Response> {
    let mut options = WorksheetOptions::default();
    (options.title, options.language) =
        (request.given("title"), request.parsed("lang")?.unwrap_or_default());
    (options.limit, options.per_page) = (request.parsed("limit")?, request.parsed("per-page")?);
    let is_on = |name| request.given(name).is_some();
    (options.paper, options.large_print, options.colour) =
        (request.parsed("paper")?, is_on("large-print"), is_on("colour"));
    after_notes(app, request, ("worksheet", "Open the worksheet"), |db| {
        let pages = db.lay_out_worksheet(&filter::selection(request)?, &options)?.whole();
        if request.get("format") != "pdf" {
            return Ok(Response::Sheet(pages.html()));
        }
        let mut file = tempfile::tempfile()?;
        file.write_all(&pages.pdf()?).and_then(|()| file.rewind())?;
        Ok(Response::Download(file, format!("{}.pdf", request.get("name"))))
    })
}
