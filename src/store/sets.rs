//! Sets: their names, ranges and sources.

use super::db::Db;
use super::scope::Scope;
use super::tables::Tables;
use crate::model::{Error, Result, Row, ValueRef, one_of};

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) id: i64,
    pub(crate) kind: String,
    pub(crate) name: String,
    /// The least and greatest id that its puzzles may have; `None` before it has had any.
    pub(crate) ids: Option<(i64, i64)>,
    pub(crate) last_position: i64,
    pub(crate) extra_columns: Vec<String>,
}

const SELECT: &str =
    "SELECT id, kind, name, first_id, last_id, last_position, extra_columns FROM puzzle_set";

impl Set {
    fn from_row(row: Row) -> Result<Self> {
        let [id, kind, name, first_id, last_id, last_position, extra_columns] = row.array();
        Ok(Self {
            id: id.integer()?,
            kind: kind.to_string(),
            name: name.to_string(),
            ids: first_id.optional(ValueRef::integer)?.zip(last_id.optional(ValueRef::integer)?),
            last_position: last_position.integer()?,
            extra_columns: serde_json::from_str(extra_columns.text()?).map_err(Error::database)?,
        })
    }
}

impl Scope {
    pub(crate) fn of(set: &Set) -> Self {
        Self::all(&set.kind).in_set(set)
    }

    /// The part that is in a set.
    pub(crate) fn in_set(&self, set: &Set) -> Self {
        let (first, last) = set.ids.unwrap_or((1, 0));
        let mut part = self.between(first, last);
        part.set_id = Some(set.id);
        part
    }
}

impl Db {
    /// Every set, the oldest first.
    pub(crate) fn sets(&self) -> Result<Vec<Set>> {
        self.select(&format!("{SELECT} ORDER BY id"), &[])?.iter().map(Set::from_row).collect()
    }

    pub(crate) fn find_set(&self, name: &str) -> Result<Option<Set>> {
        let rows = self.select(&format!("{SELECT} WHERE name = ?"), &[name.into()])?;
        rows.iter().next().map(Set::from_row).transpose()
    }

    /// The set of this name, which must exist and, if `kind` is given, be of that kind.
    pub(crate) fn set(&self, name: &str, kind: Option<&str>) -> Result<Set> {
        let Some(set) = self.find_set(name)? else {
            let known: Vec<_> = self.sets()?.into_iter().map(|set| set.name).take(20).collect();
            let hint = if known.is_empty() {
                "the database has none".to_owned()
            } else {
                format!("expected {}", one_of(known))
            };
            return Err(Error::input(format!("there is no set `{name}`; {hint}")));
        };
        match kind {
            Some(kind) if kind != set.kind => Err(Error::input(format!(
                "the set `{name}` holds {} puzzles, not {kind}",
                set.kind
            ))),
            _ => Ok(set),
        }
    }

    pub(crate) fn create_set(&self, kind: &str, name: &str) -> Result<Set> {
        self.execute(
            "INSERT INTO puzzle_set (kind, name) VALUES (?, ?)",
            &[kind.into(), name.into()],
        )?;
        self.set(name, None)
    }

    pub(crate) fn update_set(&self, set: &Set) -> Result<()> {
        let (first, last) = set.ids.unzip();
        let columns = serde_json::Value::from(&set.extra_columns[..]).to_string();
        self.execute(
            "UPDATE puzzle_set SET first_id = ?, last_id = ?, last_position = ?, extra_columns = ? WHERE id = ?",
            &[first.into(), last.into(), set.last_position.into(), (&columns).into(), set.id.into()],
        )?;
        Ok(())
    }

    /// The fingerprints of the files that a set holds, sorted.
    pub(crate) fn sources(&self, set: &Set) -> Result<Vec<String>> {
        let sql = "SELECT digest FROM set_source WHERE set_id = ? ORDER BY digest";
        Ok(self.select(sql, &[set.id.into()])?.iter().map(|row| row.at(0).to_string()).collect())
    }

    pub(crate) fn add_source(&self, set: &Set, digest: &str) -> Result<()> {
        self.execute(
            "INSERT INTO set_source (set_id, digest) VALUES (?, ?)",
            &[set.id.into(), digest.into()],
        )
        .map(drop)
    }

    /// Deletes a set's puzzles and all that is known about them, and returns how many there were.
    pub(crate) fn empty_set<K: Tables>(&self, set: &mut Set) -> Result<usize> {
        let (first, last) = set.ids.unwrap_or((1, 0));
        let removed =
            self.delete::<K>(&format!("id BETWEEN {first} AND {last} AND set_id = {}", set.id))?;
        self.execute("DELETE FROM set_source WHERE set_id = ?", &[set.id.into()])?;
        (set.ids, set.last_position, set.extra_columns) = (None, 0, Vec::new());
        self.update_set(set).map(|()| removed)
    }

    /// Deletes the puzzles of a scope in the same way.
    pub(crate) fn remove_puzzles<K: Tables>(&self, scope: &Scope) -> Result<usize> {
        // A condition may look at results, so the puzzles are chosen before anything goes.
        let ids = self.stoppably(|| self.first_ids(scope, usize::MAX))?;
        self.batch("CREATE TEMP TABLE doomed (id INTEGER PRIMARY KEY)")?;
        let list = serde_json::Value::from(ids).to_string();
        self.execute("INSERT INTO temp.doomed SELECT value FROM json_each(?)", &[(&list).into()])?;
        let sets = format!("SELECT set_id FROM {}_puzzle WHERE id IN temp.doomed", K::NAME);
        self.execute(&format!("DELETE FROM set_source WHERE set_id IN ({sets})"), &[])?;
        let removed = self.delete::<K>("id IN temp.doomed")?;
        self.batch("DROP TABLE temp.doomed").map(|()| removed)
    }

    /// `members` is a condition on `KIND_puzzle`. Triggers are off, so this does their work.
    fn delete<K: Tables>(&self, members: &str) -> Result<usize> {
        let kind = K::NAME;
        let ids = format!("SELECT id FROM {kind}_puzzle WHERE {members}");
        K::retire(self, &ids)?;
        let outcomes = format!("{kind}_outcome");
        let by_id = K::ANSWER_TABLES.iter().copied().chain([&*outcomes]).map(|table| (table, "id"));
        for (table, column) in by_id.chain(K::PUZZLE_TABLES.iter().copied()) {
            self.execute(&format!("DELETE FROM {table} WHERE {column} IN ({ids})"), &[])?;
            self.monitor.check()?;
        }
        for table in ["piece", "attempt_log"] {
            self.execute(
                &format!("DELETE FROM {table} WHERE kind = '{kind}' AND id IN ({ids})"),
                &[],
            )?;
        }
        self.note_edit()?;
        self.execute(&format!("DELETE FROM {kind}_puzzle WHERE {members}"), &[])
    }

    pub(crate) fn rename_set(&self, set: &Set, name: &str) -> Result<()> {
        self.execute("UPDATE puzzle_set SET name = ? WHERE id = ?", &[name.into(), set.id.into()])
            .map(drop)
    }

    /// Deletes a set that has been emptied.
    pub(crate) fn drop_set(&self, set: &Set) -> Result<()> {
        self.execute("DELETE FROM puzzle_set WHERE id = ?", &[set.id.into()]).map(drop)
    }
}
