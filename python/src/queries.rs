//! The stored queries, for a plugin that has the database open itself.

use std::collections::BTreeMap;

use puzzledb::Query;
use pyo3::prelude::*;

use crate::error::exception;

/// The name, summary and SQL of each built-in query, and of the `saved` ones, which hide those. A saved one with
/// parameters is left out, since only puzzledb gives them their types and defaults.
#[pyfunction]
pub fn stored_queries(saved: Vec<(String, String)>) -> PyResult<Vec<(String, String, String)>> {
    let built_in = Query::all(None).map_err(exception)?.into_iter().map(|it| (it.name.clone(), it));
    let all = BTreeMap::from_iter(
        built_in.chain(saved.into_iter().map(|(name, sql)| (name, Query::new(sql)))),
    );
    let offered =
        all.into_iter().filter(|(_, query)| query.built_in || query.parameters().is_empty());
    Ok(offered.map(|(name, query)| (name, query.summary(), query.sql)).collect())
}
