//! The table behind the view `set_recipe`: the jobs that made each set.

use puzzledb_games::model::{Error, Flags, Result, Row, values};
use serde_json::{Map, Value as Json};

use super::sets::Set;
use crate::store::connection::store::Store;

/// One job in the making of a set.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Step {
    pub(crate) command: String,
    pub(crate) options: Map<String, Json>,
    pub(crate) version: String,
}

impl Step {
    /// The command of a step that stands for what no job recorded, such as an edit in SQL.
    pub(crate) const EDIT: &str = "edit";

    pub(crate) fn new(command: &str) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { command: command.to_owned(), options: Map::new(), version }
    }

    /// With one more option, unless its value is null, false or an empty list.
    pub(crate) fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        match value.into() {
            Json::Null | Json::Bool(false) => {}
            Json::Array(list) if list.is_empty() => {}
            value => drop(self.options.insert(name.to_owned(), value)),
        }
        self
    }

    /// With options as a user gave them.
    pub(crate) fn with_flags(self, flags: &Flags) -> Self {
        flags.iter().fold(self, |step, (name, value)| match value.is_empty() {
            true => step.with(name, true),
            false => step.with(name, value.as_str()),
        })
    }

    pub(crate) fn option(&self, name: &str) -> &Json {
        self.options.get(name).unwrap_or(&Json::Null)
    }

    fn from_row(row: Row) -> Result<Self> {
        let ([command, options, version], _) = row.split();
        let options = serde_json::from_str(options.text()?).map_err(Error::database)?;
        Ok(Self { command: command.to_string(), options, version: version.to_string() })
    }
}

impl Store {
    /// A set's steps, in order. If it has changed since the last, a [`Step::EDIT`] ends them.
    pub(crate) fn steps(&self, set: &Set) -> Result<Vec<Step>> {
        let sql = "SELECT command, options, version FROM set_step WHERE set_id = ? ORDER BY step";
        let rows = self.select(sql, &[set.id.into()])?;
        let edit = self.is_edited(set)?.then(|| Ok(Step::new(Step::EDIT)));
        rows.iter().map(Step::from_row).chain(edit).collect()
    }

    /// The steps of a kind's sets that may have used a seed, each with the name of its set.
    pub(crate) fn steps_from_seed(&self, kind: &str, seed: u64) -> Result<Vec<(String, Step)>> {
        let sql = "SELECT t.command, t.options, t.version, s.name
            FROM set_step AS t JOIN puzzle_set AS s ON s.id = t.set_id
            WHERE s.kind = ? AND instr(t.options, '\"seed\":' || ?) ORDER BY s.id, t.step";
        let rows = self.select(sql, &values![kind, &seed.to_string()])?;
        rows.iter().map(|row| Ok((row.at(3).to_string(), Step::from_row(row)?))).collect()
    }

    fn is_edited(&self, set: &Set) -> Result<bool> {
        let sql = "SELECT edits FROM set_step WHERE set_id = ? ORDER BY step DESC LIMIT 1";
        Ok(match self.integer(sql, &[set.id.into()])? {
            Some(edits) => edits != set.edits,
            None => set.last_position > 0,
        })
    }

    /// Records the job that has just changed a set. `before` is the set as that job found it.
    pub(crate) fn add_step(&self, before: &Set, step: &Step) -> Result<()> {
        if self.is_edited(before)? {
            self.append_step(before, &Step::new(Step::EDIT))?;
        }
        self.append_step(before, step)
    }

    /// Records a job as all that made a set.
    pub(crate) fn restart_steps(&self, set: &Set, step: &Step) -> Result<()> {
        self.execute("DELETE FROM set_step WHERE set_id = ?", &[set.id.into()])?;
        self.append_step(set, step)
    }

    /// Records how far a set's last job has got.
    pub(crate) fn update_last_step(&self, set: &Set, step: &Step) -> Result<()> {
        let sql = "UPDATE set_step SET options = ?2
            WHERE set_id = ?1 AND step = (SELECT max(step) FROM set_step WHERE set_id = ?1)";
        let options = Json::from(step.options.clone()).to_string();
        self.execute(sql, &values![set.id, &options]).map(drop)
    }

    fn append_step(&self, set: &Set, Step { command, options, version }: &Step) -> Result<()> {
        let sql = "INSERT INTO set_step (set_id, step, command, options, version, made_at, edits)
            SELECT id, coalesce((SELECT max(step) FROM set_step WHERE set_id = ?1), 0) + 1, ?2, ?3, ?4,
                strftime('%Y-%m-%dT%H:%M:%SZ'), edits
            FROM puzzle_set WHERE id = ?1";
        let options = Json::from(options.clone()).to_string();
        self.execute(sql, &values![set.id, command, &options, version]).map(drop)
    }
}
