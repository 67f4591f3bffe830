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

/// Rows as objects. Their `labels` are left out if they count from 0. Words are the names of rows that have none,
/// and any other labels are a first column with no name, as in CSV.
fn objects<'a>(labels: &[String], rows: impl IntoIterator<Item = Members<'a>>) -> Vec<String> {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let is_number = |label: &String| label.parse::<i64>().is_ok_and(|it| it.to_string() == *label);
    let are_numbers = labels.iter().all(is_number);
    let only_count = labels.iter().enumerate().all(|(at, label)| *label == at.to_string());
    let object = |(at, members): (usize, Members)| {
        let is_named =
            || members.iter().any(|(key, _)| key == "name") || are_numbered(&keys(&members));
        let label = labels.get(at).filter(|_| !only_count).map(|label| match are_numbers {
            true => format!("\"\":{label}"),
            false => format!("\"{}\":{}", if is_named() { "" } else { "name" }, string(label)),
        });
        let members = members.iter().map(|(key, value)| format!("{}:{value}", string(key)));
        format!("{{{}}}", Vec::from_iter(label.into_iter().chain(members)).join(","))
    };
    rows.into_iter().enumerate().map(object).collect()
}

/// `{"columns": ["n"], "index": [0], "data": [[8]]}`.
fn split(members: &Members) -> Option<Table> {
    let list = |name: &str| members.iter().find(|(key, _)| key == name).and_then(|it| items(it.1));
    if members.iter().any(|(key, _)| !["columns", "index", "data"].contains(&&**key)) {
        return None;
    }
    let (names, labels) = (list("columns")?, list("index").unwrap_or_default());
    let row = |row| {
        let values = items(row).filter(|values| values.len() == names.len())?;
        Some(names.iter().map(|name| text(name)).zip(values).collect())
    };
    let rows: Vec<Members> = list("data")?.into_iter().map(row).collect::<Option<_>>()?;
    let labels = Vec::from_iter(labels.into_iter().map(text));
    Some((objects(&labels, rows), "the rows are read from the key `data`".to_owned()))
}

/// `{"schema": {"fields": []}, "data": [{"index": 0, "n": 8}]}`.
fn described(members: &Members) -> Option<Table> {
    let [(schema, _), (data, rows)] = &members[..] else { return None };
    if schema != "schema" || data != "data" {
        return None;
    }
    let mut rows: Vec<_> =
        items(rows)?.into_iter().map(|row| raw_members(row).ok()).collect::<Option<_>>()?;
    let are_labelled = rows.iter().all(|row| row.first().is_some_and(|(key, _)| key == "index"));
    let labels =
        Vec::from_iter(rows.iter_mut().filter(|_| are_labelled).map(|row| text(row.remove(0).1)));
    Some((objects(&labels, rows), "the rows are read from the key `data`".to_owned()))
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
    let row = |at: usize| names.iter().cloned().zip(columns.iter().map(|it| it[at])).collect();
    let is_aligned = columns.iter().all(|column| column.len() == length);
    is_aligned.then(|| (objects(&[], (0..length).map(row)), BY_COLUMNS.to_owned()))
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
        return Some((
            objects(&outer, inner),
            "each key of the object is read as a row".to_owned(),
        ));
    }
    let is_aligned =
        |column: &Members| column.iter().map(|it| &it.0).eq(first.iter().map(|it| &it.0));
    if !inner.iter().all(is_aligned) || !(are_numbered(&outer) || is_header(outer.clone())) {
        return None;
    }
    let row = |at: usize| outer.iter().cloned().zip(inner.iter().map(|it| it[at].1)).collect();
    Some((objects(&keys(first), (0..first.len()).map(row)), BY_COLUMNS.to_owned()))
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
        self.is_json() && are_numbered(self.unlabelled())
    }

    /// The names after that of the rows' labels, which is empty.
    pub(crate) fn unlabelled(&self) -> &[String] {
        self.names.strip_prefix(&[String::new()]).unwrap_or(&self.names)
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
            let cells = members.into_iter().filter(|(key, _)| !key.is_empty());
            rows.push(cells.map(|(_, value)| value.text).collect());
        }
        Ok((self.line, rows))
    }
}
