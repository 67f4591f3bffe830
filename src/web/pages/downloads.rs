//! Files to take away. Each is written whole first, so that a failure is a message and not half a file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::sync::Arc;

use puzzledb::{ExportOptions, Format, Result, RowSink, RowWriter, WorksheetOptions, fault};

use super::super::app::App;
use super::super::limits;
use super::super::message::{Request, Response};
use super::filter;
use super::sql::{FORMATS, asked};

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

fn download(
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

pub(in super::super) fn rows(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let (query, arguments) = asked(&db, request)?;
    download(request, request.given("query").as_deref().unwrap_or("rows"), |sink| {
        db.select(&query, &arguments, sink)
    })
}

pub(in super::super) fn export(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, selection) = (app.store.read(&request.monitor)?, filter::selection(request)?);
    download(request, request.get("name"), |sink| {
        db.export_selection(&selection, &ExportOptions::default(), sink).map(drop)
    })
}

pub(in super::super) fn worksheet(app: &Arc<App>, request: &Request) -> Result<Response> {
    let mut options = WorksheetOptions::default();
    (options.title, options.language) =
        (request.given("title"), request.parsed("lang")?.unwrap_or_default());
    (options.limit, options.per_page) = (request.parsed("limit")?, request.parsed("per-page")?);
    app.store
        .read(&request.monitor)?
        .worksheet_with(&filter::selection(request)?, &options)
        .map(Response::Sheet)
}
