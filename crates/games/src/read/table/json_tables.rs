//! A whole table in one JSON object, as pandas's `to_json` and web services write it.

use super::header::{Header, Records};
use super::json::{items, json_members, raw_members};
use crate::model::{Result, quote};
use crate::read::input::{Input, over_limit};
use crate::read::labels::are_numbered;
use crate::read::lists::Cells;

/// The most cells of a matrix whose rows are JSON objects.
const MAX_CELLS: usize = 1 << 24;

/// A row's keys, and its values as they are written.
type Members<'a> = Vec<(String, &'a str)>;

/// The rows of a table, each as an object, and a note on how they were found.
type Table = (Vec<String>, String);

/// `None` if `object` is a row itself. `is_header` tells the names of the wanted columns.
pub(super) fn rows_of(object: &str, is_header: &dyn Fn(Vec<String>) -> bool) -> Option<Table> {
    let members = raw_members(object).ok()?;
    let (rows, how) = split(&members)
        .or_else(|| described(&members))
        .or_else(|| listed(&members))
        .or_else(|| indexed(&members, is_header))
        .or_else(|| wrapped(&members, is_header))?;
    (!rows.is_empty()).then_some((rows, how))
}

fn keys(members: &[(String, &str)]) -> Vec<String> {
    members.iter().map(|(key, _)| key.clone()).collect()
}

fn text(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

/// A row as an object. Its label is its name, unless that only numbers it or it has another.
fn object(label: Option<&str>, members: &[(String, &str)]) -> String {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let is_named = members.iter().any(|(key, _)| key == "name") || are_numbered(&keys(members));
    let name = label.filter(|label| !is_named && label.parse::<u64>().is_err());
    let name = name.map(|name| format!("\"name\":{}", string(name)));
    let members = members.iter().map(|(key, value)| format!("{}:{value}", string(key)));
    format!("{{{}}}", name.into_iter().chain(members).collect::<Vec<_>>().join(","))
}

/// `{"columns": ["n"], "index": [0], "data": [[8]]}`.
fn split(members: &Members) -> Option<Table> {
    let list = |name: &str| members.iter().find(|(key, _)| key == name).and_then(|it| items(it.1));
    if members.iter().any(|(key, _)| !["columns", "index", "data"].contains(&&**key)) {
        return None;
    }
    let (names, labels) = (list("columns")?, list("index").unwrap_or_default());
    let row = |(at, row): (usize, &str)| {
        let values = items(row).filter(|values| values.len() == names.len())?;
        let members: Members = names.iter().map(|name| text(name)).zip(values).collect();
        Some(object(labels.get(at).map(|label| text(label)).as_deref(), &members))
    };
    let rows = list("data")?.into_iter().enumerate().map(row).collect::<Option<_>>()?;
    Some((rows, "the rows are read from the key `data`".to_owned()))
}

/// `{"schema": {"fields": []}, "data": [{"index": 0, "n": 8}]}`.
fn described(members: &Members) -> Option<Table> {
    let [(schema, _), (data, rows)] = &members[..] else { return None };
    if schema != "schema" || data != "data" {
        return None;
    }
    let row = |row| {
        let mut members = raw_members(row).ok()?;
        let is_labelled = members.first().is_some_and(|(key, _)| key == "index");
        let label = is_labelled.then(|| text(members.remove(0).1));
        Some(object(label.as_deref(), &members))
    };
    let rows = items(rows)?.into_iter().map(row).collect::<Option<_>>()?;
    Some((rows, "the rows are read from the key `data`".to_owned()))
}

/// `{"name": ["a"], "n": [8]}`, a list to a column. Without a list of names, or numbered keys, the lists
/// could be one puzzle's.
fn listed(members: &Members) -> Option<Table> {
    let names = keys(members);
    if !are_numbered(&names) && !names.iter().any(|key| key == "name") {
        return None;
    }
    let columns: Vec<_> = members.iter().map(|(_, value)| items(value)).collect::<Option<_>>()?;
    let length = columns.first()?.len();
    let row = |at: usize| {
        let values = columns.iter().map(|column| column[at]);
        object(None, &names.iter().cloned().zip(values).collect::<Members>())
    };
    let is_aligned = columns.iter().all(|column| column.len() == length);
    is_aligned.then(|| ((0..length).map(row).collect(), BY_COLUMNS.to_owned()))
}

/// The note for an object that has a column under each key.
const BY_COLUMNS: &str =
    "each key of the object is read as a column, as pandas writes it by default";

/// `{"n": {"0": 8}}`, a column to a key; or `{"0": {"n": 8}}`, a row to a key.
fn indexed(members: &Members, is_header: &dyn Fn(Vec<String>) -> bool) -> Option<Table> {
    let inner: Vec<Members> =
        members.iter().map(|(_, value)| raw_members(value).ok()).collect::<Option<_>>()?;
    let (outer, first) = (keys(members), inner.first()?);
    if !is_header(outer.clone()) && is_header(keys(first)) {
        let rows = outer.iter().zip(&inner).map(|(label, row)| object(Some(label), row));
        return Some((rows.collect(), "each key of the object is read as a row".to_owned()));
    }
    let is_aligned =
        |column: &Members| column.iter().map(|it| &it.0).eq(first.iter().map(|it| &it.0));
    if !inner.iter().all(is_aligned) || !(are_numbered(&outer) || is_header(outer.clone())) {
        return None;
    }
    let row = |at: usize| {
        let members: Members =
            outer.iter().cloned().zip(inner.iter().map(|column| column[at].1)).collect();
        object(Some(&first[at].0), &members)
    };
    Some(((0..first.len()).map(row).collect(), BY_COLUMNS.to_owned()))
}

/// `{"version": 1, "puzzles": [{"n": 8}]}`.
fn wrapped(members: &Members, is_header: &dyn Fn(Vec<String>) -> bool) -> Option<Table> {
    let mut tables = members.iter().filter_map(|(key, value)| {
        let rows = items(value)?;
        is_header(keys(&raw_members(rows.first()?).ok()?)).then_some((key, rows))
    });
    let (key, rows) = tables.next().filter(|_| tables.next().is_none())?;
    let others = keys(members).into_iter().filter(|other| other != key).collect();
    let how = format!("the rows are read from the key {}, and all else is skipped", quote(key));
    (!is_header(others)).then(|| (rows.into_iter().map(str::to_owned).collect(), how))
}

impl Header {
    /// Whether the rows are JSON objects whose keys only number the columns of a matrix.
    pub(crate) fn is_matrix(&self) -> bool {
        self.is_json() && are_numbered(&self.names)
    }

    /// Whether the names are the keys of one object that holds the whole table.
    pub(crate) fn is_keyed(&self) -> bool {
        self.notes == [BY_COLUMNS]
    }

    /// The first line and the cells of such a matrix.
    pub(crate) fn into_matrix(mut self, input: &mut Input) -> Result<(u64, Cells)> {
        let mut rows = Cells::new();
        while let Records::Json(objects) = &mut self.records
            && let Some((line, object)) = objects.next(input)?
        {
            let members = json_members(&object).map_err(|error| input.fault(line, error))?;
            if !members.iter().map(|(key, _)| key).eq(&self.names) {
                return Err(
                    input.fault(line, "found other keys than the first row of the matrix has")
                );
            } else if rows.len() * members.len() >= MAX_CELLS {
                return Err(input.fault(line, over_limit(MAX_CELLS, "cells")));
            }
            rows.push(members.into_iter().map(|(_, value)| value.text).collect());
        }
        Ok((self.line, rows))
    }
}
