//! Sets: their names, ranges and sources.

use puzzledb_games::model::{Error, Result, Row, ValueRef, bail, fault, one_of, values};
use puzzledb_games::tables::{Scope, json_list};

use crate::store::connection::store::Store;

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) id: i64,
    pub(crate) kind: String,
    pub(crate) name: String,
    /// The least and greatest id that its puzzles may have; `None` before it has had any.
    pub(crate) ids: Option<(i64, i64)>,
    pub(crate) last_position: i64,
    pub(crate) extra_columns: Vec<String>,
    /// Those of them that came with its files or sources. The others were added in SQL.
    pub(crate) source_columns: Vec<String>,
    /// It changes whenever one of its puzzles is edited or removed.
    pub(crate) edits: i64,
    /// Whether its ids fail to rise with its positions, as they may once it has been replaced.
    pub(crate) is_reordered: bool,
}

const SELECT: &str = "SELECT id, kind, name, first_id, last_id, last_position, extra_columns, source_columns, edits, is_reordered FROM puzzle_set";

impl Set {
    fn from_row(row: Row) -> Result<Self> {
        let ([id, kind, name, first_id, last_id, last_position], rest) = row.split();
        let [extra_columns, source_columns, edits, is_reordered] = rest.array();
        let names = |list: ValueRef| serde_json::from_str(list.text()?).map_err(Error::database);
        Ok(Self {
            id: id.integer()?,
            kind: kind.to_string(),
            name: name.to_string(),
            ids: first_id.optional(ValueRef::integer)?.zip(last_id.optional(ValueRef::integer)?),
            last_position: last_position.integer()?,
            extra_columns: names(extra_columns)?,
            source_columns: names(source_columns)?,
            edits: edits.integer()?,
            is_reordered: is_reordered == ValueRef::Integer(1),
        })
    }

    /// Takes note of the other columns of a file or a source.
    pub(crate) fn add_extra_columns(&mut self, columns: &[String]) {
        for known in [&mut self.extra_columns, &mut self.source_columns] {
            known.extend(Vec::from_iter(columns.iter().filter(|it| !known.contains(it)).cloned()));
        }
    }

    /// Forgets those that it has taken note of.
    pub(crate) fn forget_source_columns(&mut self) {
        let gone = std::mem::take(&mut self.source_columns);
        self.extra_columns.retain(|column| !gone.contains(column));
    }
}

impl Set {
    pub(crate) fn scope(&self) -> Scope {
        self.part_of(&Scope::all(&self.kind))
    }

    /// Those of a scope's puzzles that it has.
    pub(crate) fn part_of(&self, scope: &Scope) -> Scope {
        let (first, last) = self.ids.unwrap_or((1, 0));
        let mut part = scope.between(first, last);
        part.set_id = Some(self.id);
        part
    }
}

impl Store {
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
            bail!("there is no set `{name}`; {hint}");
        };
        match kind {
            Some(kind) if kind != set.kind => {
                Err(fault!("the set `{name}` holds {} puzzles, not {kind}", set.kind))
            }
            _ => Ok(set),
        }
    }

    pub(crate) fn create_set(&self, kind: &str, name: &str) -> Result<Set> {
        self.execute("INSERT INTO puzzle_set (kind, name) VALUES (?, ?)", &values![kind, name])?;
        self.set(name, None)
    }

    pub(crate) fn update_set(&self, set: &Set) -> Result<()> {
        let (first, last) = set.ids.unzip();
        let (columns, source_columns) =
            (json_list(&set.extra_columns), json_list(&set.source_columns));
        self.execute(
            "UPDATE puzzle_set SET first_id = ?, last_id = ?, last_position = ?, extra_columns = ?, source_columns = ?, is_reordered = ? WHERE id = ?",
            &values![first, last, set.last_position, &columns, &source_columns, set.is_reordered, set.id],
        )?;
        Ok(())
    }

    pub(crate) fn is_empty(&self, set: &Set) -> Result<bool> {
        Ok(self.first_id(&set.scope())?.is_none())
    }

    /// The ids of a part of a set, in the set's order.
    pub(crate) fn ids_in_order(&self, set: &Set, part: &Scope) -> Result<Vec<i64>> {
        let order = if set.is_reordered { "p.position" } else { "p.id" };
        let sql = format!("SELECT p.id FROM {} ORDER BY {order}", part.sql());
        self.integers(&sql, &part.arguments())
    }

    /// Numbers a set's puzzles in the order of `ids`, which are all that it has.
    pub(crate) fn put_in_order(&self, set: &mut Set, ids: &[i64]) -> Result<()> {
        let sql = format!(
            "UPDATE {}_puzzle SET position = ?1 WHERE id = ?2 AND position <> ?1",
            set.kind
        );
        for (position, &id) in (1i64..).zip(ids) {
            self.execute(&sql, &values![position, id])?;
        }
        (set.last_position, set.is_reordered) = (ids.len() as i64, !ids.is_sorted());
        Ok(())
    }

    /// Whether a set holds the file, or the result of the job, that has this fingerprint.
    pub(crate) fn has_source(&self, set: &Set, digest: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM set_source WHERE set_id = ? AND digest = ?";
        self.has(sql, &values![set.id, digest])
    }

    pub(crate) fn add_source(&self, set: &Set, digest: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO set_source (set_id, digest) VALUES (?, ?)";
        self.execute(sql, &values![set.id, digest]).map(drop)
    }

    pub(crate) fn forget_sources(&self, set: &Set) -> Result<()> {
        self.execute("DELETE FROM set_source WHERE set_id = ?", &[set.id.into()]).map(drop)
    }

    pub(crate) fn rename_set(&self, set: &Set, name: &str) -> Result<()> {
        self.execute("UPDATE puzzle_set SET name = ? WHERE id = ?", &values![name, set.id])
            .map(drop)
    }

    /// Deletes a set that has been emptied.
    pub(crate) fn drop_set(&self, set: &Set) -> Result<()> {
        self.forget_sources(set)?;
        self.execute("DELETE FROM set_step WHERE set_id = ?", &[set.id.into()])?;
        self.execute("DELETE FROM puzzle_set WHERE id = ?", &[set.id.into()]).map(drop)
    }
}
