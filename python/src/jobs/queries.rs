//! The jobs whose result is rows.

use std::path::PathBuf;

use puzzledb::text::quote;
use puzzledb::{Error, ExportOptions, Format, Query, Result, RowFile, RowSink, Style};
use serde_json::{Value as Json, json};

use super::{Call, json};
use crate::cells::CellSink;

/// Runs `job`, whose rows go to the file `output` if there is one, and else to the listener. Gives what it
/// returns, and how many rows the file has.
fn with_rows(call: &Call, job: impl FnOnce(&mut dyn RowSink) -> Result<u64>) -> Result<Json> {
    let Some(path) = call.optional::<PathBuf>("output")? else {
        return json((job(&mut CellSink::new(call.running))?, 0));
    };
    let named = |name: String| {
        Format::named(&name).ok_or_else(|| {
            let known: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
            let (found, known) = (quote(&name), known.join(", "));
            Error::usage(format!("`format`: found {found}, expected one of {known}"))
        })
    };
    let asked = call.optional("format")?.map(named).transpose()?;
    let mut style = Style::from(Format::for_path(&path, asked)?);
    style.raw = call.or_default("raw")?;
    let mut file = RowFile::create(&path, style, [&*call.path()?])?;
    let value = job(&mut file)?;
    json((value, file.has_result().then(|| file.finish()).transpose()?.unwrap_or(0)))
}

pub fn sql(call: &Call) -> Result<Json> {
    let (mut query, parameters) = (Query::new(call.text("sql")?), call.parameters()?);
    query.timeout = call.timeout()?;
    with_rows(call, |sink| match call.or_default("write")? {
        true => call.write()?.write(&query, &parameters, sink),
        false => call.read()?.select(&query, &parameters, sink).map(|()| 0),
    })
}

pub fn query(call: &Call) -> Result<Json> {
    let db = call.read()?;
    let mut query = Query::named(Some(&db), &call.text("name")?)?;
    query.timeout = call.timeout()?;
    with_rows(call, |sink| db.select(&query, &call.parameters()?, sink).map(|()| 0))
}

pub fn queries(call: &Call) -> Result<Json> {
    let described = |query: Query| {
        let parameters: Vec<_> = query.parameters().into_iter().map(|it| it.name).collect();
        json!({
            "name": query.name,
            "summary": query.summary(),
            "parameters": parameters,
            "sql": query.sql,
            "built_in": query.built_in,
        })
    };
    Ok(Query::all(Some(&call.read()?))?.into_iter().map(described).collect())
}

pub fn save_query(call: &Call) -> Result<Json> {
    json(call.write()?.save_query(&call.text("name")?, &Query::new(call.text("sql")?), &[])?)
}

pub fn forget_query(call: &Call) -> Result<Json> {
    json(call.write()?.forget_query(&call.text("name")?)?)
}

pub fn compare(call: &Call) -> Result<Json> {
    let (db, mut student) = (call.read()?, Query::new(call.text("sql")?));
    student.timeout = call.timeout()?;
    let reference = Query::named(Some(&db), &call.text("reference")?)?;
    let found = db.compare(&student, &reference, &call.parameters()?)?;
    Ok(json!({"rows": found.rows, "difference": found.difference.map(|it| it.to_string())}))
}

pub fn export(call: &Call) -> Result<Json> {
    let (selection, mut options) = (call.selection()?, ExportOptions::default());
    (options.method, options.columns) = (call.optional("method")?, call.or_default("columns")?);
    with_rows(call, |sink| call.read()?.export_selection(&selection, &options, sink).map(|_| 0))
}

pub fn tasks(call: &Call) -> Result<Json> {
    let (selection, options) = (call.selection()?, call.wording()?);
    with_rows(call, |sink| call.read()?.tasks(&selection, &options, sink).map(|_| 0))
}
