//! The stored queries, for a plugin that has the database open itself.

use std::collections::BTreeMap;

use puzzledb::Query;
use pyo3::prelude::*;

use crate::error::exception;

/// The name, summary and SQL of each built-in query, and of the `saved` ones, which hide those.
#[pyfunction]
pub fn stored_queries(saved: Vec<(String, String)>) -> PyResult<Vec<(String, String, String)>> {
    let built_in = Query::all(None).map_err(exception)?.into_iter().map(|it| (it.name, it.sql));
    let described = |(name, sql): (String, String)| (name, Query::new(&*sql).summary(), sql);
    Ok(BTreeMap::from_iter(built_in.chain(saved)).into_iter().map(described).collect())
}
