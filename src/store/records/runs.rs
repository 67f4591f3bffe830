//! The tables `method` and `run_log`.

use std::collections::BTreeMap;
use std::time::Duration;

use puzzledb_games::model::{Error, Method, Result, fault, values};

use crate::store::connection::store::Store;

const TIME: &str = "'%Y-%m-%dT%H:%M:%fZ'";

/// A run that the results in a draft name, and that is logged only when the draft is published.
#[derive(Clone, Copy)]
pub(crate) struct Reserved {
    pub(super) method_id: i64,
    pub(super) run_id: i64,
}

impl Store {
    /// The methods that have been run on a kind, by id.
    pub(crate) fn methods(&self, kind: &str) -> Result<BTreeMap<i64, Method>> {
        let sql = "SELECT id, name, options FROM method WHERE kind = ?";
        let methods = self.each(sql, &[kind.into()], |[id, name, options]| {
            Ok((id.integer()?, Method { name: name.to_string(), options: options.to_string() }))
        });
        methods.map(BTreeMap::from_iter)
    }

    /// The id of a method, which is added if it is new.
    pub(crate) fn method_id(&self, kind: &str, method: &Method) -> Result<i64> {
        if let Some(id) = self.find_method(kind, method)? {
            return Ok(id);
        }
        let sql = "INSERT OR IGNORE INTO method (kind, name, options) VALUES (?, ?, ?)";
        self.execute(sql, &values![kind, &method.name, &method.options])?;
        self.find_method(kind, method)?.ok_or_else(|| Error::database("a method was not stored"))
    }

    /// Logs a run that began `age` ago.
    pub(crate) fn start_run(&self, method_id: i64, age: Duration) -> Result<i64> {
        self.log_run(None, method_id, age)
    }

    fn log_run(&self, id: Option<i64>, method_id: i64, age: Duration) -> Result<i64> {
        let sql = format!(
            "INSERT INTO run_log (id, method_id, version, started_at) VALUES (?, ?, ?, strftime({TIME}, 'now', ?))"
        );
        let shift = format!("-{:.3} seconds", age.as_secs_f64());
        self.execute(&sql, &values![id, method_id, env!("CARGO_PKG_VERSION"), &shift])?;
        Ok(self.connection.last_insert_rowid())
    }

    /// The id of a run is never given twice, so logging one and deleting it reserves the id.
    pub(crate) fn reserve_run(&self, kind: &str, method: &Method) -> Result<Reserved> {
        let method_id = self.method_id(kind, method)?;
        let run_id = self.start_run(method_id, Duration::ZERO)?;
        self.execute("DELETE FROM run_log WHERE id = ?", &[run_id.into()])?;
        Ok(Reserved { method_id, run_id })
    }

    /// Logs a reserved run, which began `age` ago and is finished.
    pub(crate) fn publish_run(&self, run: Reserved, age: Duration) -> Result<()> {
        self.finish_run(self.log_run(Some(run.run_id), run.method_id, age)?)
    }

    pub(crate) fn finish_run(&self, run_id: i64) -> Result<()> {
        let sql = format!("UPDATE run_log SET finished_at = strftime({TIME}, 'now') WHERE id = ?");
        self.execute(&sql, &[run_id.into()]).map(drop)
    }

    /// Copies a run from another file, unless it is here already, and returns its id here.
    pub(crate) fn adopt_run(&self, from: &Self, run_id: i64, method_id: i64) -> Result<i64> {
        let sql = "SELECT identity, version, started_at, finished_at FROM run_log WHERE id = ?";
        let rows = from.select(sql, &[run_id.into()])?;
        let run = rows.iter().next().ok_or_else(|| fault!("run {run_id} is missing"))?;
        let [identity, version, started_at, finished_at] = run.array();
        if let Some(id) = self.integer("SELECT id FROM run_log WHERE identity = ?", &[identity])? {
            let sql = "UPDATE run_log SET finished_at = coalesce(finished_at, ?) WHERE id = ?";
            return self.execute(sql, &[finished_at, id.into()]).map(|_| id);
        }
        self.execute(
            "INSERT INTO run_log (identity, method_id, version, started_at, finished_at) VALUES (?, ?, ?, ?, ?)",
            &[identity, method_id.into(), version, started_at, finished_at],
        )?;
        Ok(self.connection.last_insert_rowid())
    }
}
