//! Drawings, reports and worksheets.

use std::io::Write;
use std::path::PathBuf;

use puzzledb::{
    Ink, OutputFile, PageOptions, Result, ShowOptions, WorksheetOptions, expect_ending,
};
use serde_json::Value as Json;

use super::{Call, json};

/// Writes `text` to the file `output`, if there is one. It must have one of `endings`.
fn save(call: &Call, text: &str, endings: &[&str]) -> Result<()> {
    let Some(path) = call.optional::<PathBuf>("output")? else { return Ok(()) };
    let mut file = OutputFile::create(&path, [&*call.path()?])?;
    expect_ending(&path, endings)?;
    file.write_all(text.as_bytes())?;
    file.finish()
}

pub fn show(call: &Call) -> Result<Json> {
    let (db, kind, id) = (call.read()?, call.kind()?.name(), call.text("id")?);
    let mut options = ShowOptions::default();
    (options.method, options.flags) = (call.optional("method")?, call.flags()?);
    options.puzzle_only = call.or_default("puzzle_only")?;
    let text = db.show(kind, &id, &options, Ink::Plain)?;
    let picture = db.picture(kind, &id, &options)?.drawing;
    save(call, &picture, &["svg"])?;
    json((format!("{}\n{}", text.caption, text.drawing), picture))
}

fn page(call: &Call, html: String) -> Result<Json> {
    save(call, &html, &["html", "htm"]).map(|()| Json::String(html))
}

pub fn report(call: &Call) -> Result<Json> {
    let mut options = PageOptions::default();
    options.limit = call.optional("limit")?;
    page(call, call.read()?.report(&call.selection()?, &options)?)
}

pub fn worksheet(call: &Call) -> Result<Json> {
    let mut options = WorksheetOptions::default();
    (options.title, options.language) =
        (call.optional("title")?, call.parsed("lang")?.unwrap_or_default());
    (options.limit, options.per_page) = (call.count("limit")?, call.count("per_page")?);
    options.unfiltered = call.or_default("unfiltered")?;
    (options.students, options.seed) = (call.or_default("students")?, call.or_default("seed")?);
    page(call, call.read()?.worksheet_with(&call.selection()?, &options)?)
}
