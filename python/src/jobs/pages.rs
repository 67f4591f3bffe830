//! Drawings, reports, worksheets and books.

use std::io::Write;
use std::path::PathBuf;

use puzzledb::{
    Access, Book, Ink, OutputFile, PageOptions, Result, ShowOptions, Source, WorksheetFiles,
    WorksheetOptions, bail, expect_ending,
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

pub fn report(call: &Call) -> Result<Json> {
    let mut options = PageOptions::default();
    options.limit = call.optional("limit")?;
    let html = call.read()?.report(&call.selection()?, &options)?;
    save(call, &html, &["html", "htm"]).map(|()| Json::String(html))
}

pub fn worksheet(call: &Call) -> Result<Json> {
    let mut options = WorksheetOptions::default();
    (options.title, options.language) =
        (call.optional("title")?, call.parsed("lang")?.unwrap_or_default());
    (options.limit, options.per_page) = (call.count("limit")?, call.count("per_page")?);
    options.unfiltered = call.or_default("unfiltered")?;
    (options.students, options.seed) = (call.or_default("students")?, call.or_default("seed")?);
    (options.colour, options.large_print) =
        (call.or_default("colour")?, call.or_default("large_print")?);
    options.paper = call.parsed("paper")?;
    let (output, key) = (call.optional::<PathBuf>("output")?, call.optional::<PathBuf>("key")?);
    let files = match (&output, key.as_deref()) {
        (Some(output), key) => Some(WorksheetFiles::create(output, key, &[&call.path()?])?),
        (None, Some(_)) => bail!(Usage, "`key` needs `output`"),
        (None, None) => None,
    };
    // A deal is kept where it can be.
    let db = call.write_if(!options.students.is_empty()).or_else(|_| call.read())?;
    let worksheet = db.lay_out_worksheet(&call.selection()?, &options)?;
    let html =
        if key.is_some() { worksheet.questions.html() } else { worksheet.clone().whole().html() };
    files.map_or(Ok(()), |files| files.finish(worksheet)).map(|()| Json::String(html))
}

/// It gives the number of pages.
pub fn book(call: &Call) -> Result<Json> {
    let (recipe, output) = (call.optional::<PathBuf>("recipe")?, call.needed::<PathBuf>("output")?);
    let book = Book::read(&match &recipe {
        Some(path) => Source::File(path.clone()),
        None => Source::text("the recipe", call.text("text")?),
    })?;
    let db = call.open(Access::Inspect)?;
    let mut file =
        OutputFile::create(&output, recipe.as_deref().into_iter().chain([&*call.path()?]))?;
    expect_ending(&output, &["pdf"])?;
    let pages = book.lay_out(Some(&db), db.monitor())?;
    file.write_all(&pages.pdf()?)?;
    file.finish()?;
    json(pages.count())
}
