//! The table `KIND_puzzle`: adding puzzles, finding them, and walking through them.

use super::sets::Set;
use super::{Db, Kind};
use crate::error::{Error, Result, fault_of};
use crate::read::Batch;
use crate::rows::{Row, Rows, Value};

/// Some of a kind's puzzles: those with ids in a range, of one set or of all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) set_id: Option<i64>,
    pub(crate) first: i64,
    pub(crate) last: i64,
}

impl Span {
    pub(crate) const ALL: Self = Self { set_id: None, first: i64::MIN, last: i64::MAX };

    pub(crate) fn one(id: i64) -> Self {
        Self { set_id: None, first: id, last: id }
    }

    pub(crate) fn of(set: &Set) -> Self {
        let (first, last) = set.ids.unwrap_or((1, 0));
        Self { set_id: Some(set.id), first, last }
    }

    /// What is left past `id`.
    pub(crate) fn after(self, id: i64) -> Self {
        id.checked_add(1).map_or(Self { first: 1, last: 0, ..self }, |first| Self { first, ..self })
    }

    /// The condition on a puzzle table called `p`, in terms of [`Self::parameters`].
    pub(super) const SQL: &str = "p.id BETWEEN ?1 AND ?2 AND (?3 IS NULL OR p.set_id = ?3)";

    pub(super) fn parameters(self) -> [Value<'static>; 3] {
        [self.first.into(), self.last.into(), self.set_id.into()]
    }
}

/// A puzzle, or what is wrong with it: tables edited by hand can hold anything.
pub(crate) type Loaded<K> = Result<<K as Kind>::Puzzle>;

/// Puzzles with their ids, in order.
pub(crate) type Fetched<K> = Vec<(i64, Loaded<K>)>;

/// A puzzle's place and label.
pub(crate) struct Label {
    pub(crate) set: String,
    pub(crate) name: Option<String>,
}

/// `, p.a, p.b` for the columns `a` and `b`.
pub(super) fn also(table: &str, columns: &[&str]) -> String {
    columns.iter().map(|column| format!(", {table}.{column}")).collect()
}

impl Db {
    /// Appends puzzles to a set, and returns how many could not keep the id that they wanted.
    pub(crate) fn add_puzzles<K: Kind>(
        &self,
        set: &mut Set,
        batch: &Batch<K::Puzzle>,
    ) -> Result<u64> {
        let table = format!("{}_puzzle", K::NAME);
        let highest =
            self.integer("SELECT seq FROM sqlite_sequence WHERE name = ?", &[(&table).into()])?;
        let mut highest = highest.unwrap_or(0);
        let columns = [&["id", "set_id", "position", "name", "extra"], K::PUZZLE_COLUMNS].concat();
        let (mut rows, mut renumbered) = (Rows::new(columns.len()), 0);
        for (index, row) in batch.rows.iter().enumerate() {
            let mut id =
                highest.checked_add(1).ok_or_else(|| Error::database("no ids are left"))?;
            if K::PUZZLE_COLUMNS.is_empty() {
                let (wanted, puzzle) = &batch.puzzles[index];
                // Ids rise with positions, so that walking a set by id gives its imported order.
                id = K::choose_id(self, *wanted, set.ids.map_or(-1, |(_, last)| last), id)?;
                renumbered += u64::from(wanted.is_some_and(|wanted| wanted != id));
                K::insert(self, id, row.at(0).optional(Value::text)?, puzzle)?;
            }
            highest = highest.max(id);
            set.ids = Some((set.ids.map_or(id, |(first, _)| first), id));
            set.last_position += 1;
            // SQLite appends faster when it numbers a row itself, and gives it the same id.
            rows.push(K::PUZZLE_COLUMNS.is_empty().then_some(id))
                .push(set.id)
                .push(set.last_position);
            rows.extend(row.values().take(columns.len() - 3));
        }
        self.insert(&table, &columns, &rows)?;
        if set.ids.is_some_and(|(_, last)| last != self.connection.last_insert_rowid()) {
            return Err(Error::database(format!("sqlite_sequence is behind the ids in {table}")));
        }
        Ok(renumbered)
    }

    /// The id that `text` stands for: an id, or else a name that only one puzzle has.
    pub(crate) fn resolve(&self, kind: &str, text: &str, within: Span) -> Result<i64> {
        let select = format!("SELECT p.id FROM {kind}_puzzle AS p WHERE {}", Span::SQL);
        if let Some(id) = text.parse().ok().filter(|id| (within.first..=within.last).contains(id))
            && let Some(id) =
                self.integer(&select, &Span { first: id, last: id, ..within }.parameters())?
        {
            return Ok(id);
        }
        let parameters = [&within.parameters()[..], &[text.into()]].concat();
        let named = self.select(&format!("{select} AND p.name = ?4 LIMIT 6"), &parameters)?;
        let ids: Vec<_> = named.iter().map(|row| row.at(0).to_string()).collect();
        match ids.len() {
            0 => Err(Error::input(format!("no {kind} puzzle has the id or name `{text}`"))),
            1 => named.row(0).at(0).integer(),
            _ => Err(Error::input(format!(
                "several {kind} puzzles are called `{text}`; give an id, such as {}",
                ids.join(", ")
            ))),
        }
    }

    pub(crate) fn label(&self, kind: &str, id: i64) -> Result<Label> {
        let sql = "SELECT set_name, name FROM puzzle WHERE kind = ? AND id = ?";
        let rows = self.select(sql, &[kind.into(), id.into()])?;
        let [set, name] = rows.iter().next().ok_or_else(|| gone(kind, id))?.array();
        Ok(Label { set: set.to_string(), name: (name != Value::Null).then(|| name.to_string()) })
    }

    pub(crate) fn first_id(&self, kind: &str, span: Span) -> Result<Option<i64>> {
        let sql = format!(
            "SELECT p.id FROM {kind}_puzzle AS p WHERE {} ORDER BY p.id LIMIT 1",
            Span::SQL
        );
        self.integer(&sql, &span.parameters())
    }

    pub(crate) fn count(&self, kind: &str, span: Span) -> Result<u64> {
        let sql = format!("SELECT count(*) FROM {kind}_puzzle AS p WHERE {}", Span::SQL);
        Ok(self.integer(&sql, &span.parameters())?.unwrap_or(0) as u64)
    }

    /// The span in stretches of at most `size` ids, in order, passing over gaps.
    pub(crate) fn stretches(&self, kind: &str, mut span: Span, size: i64) -> Result<Vec<Span>> {
        let mut stretches = Vec::new();
        while let Some(first) = self.first_id(kind, span)? {
            let last = first.saturating_add(size - 1).min(span.last);
            stretches.push(Span { first, last, ..span });
            span = span.after(last);
        }
        Ok(stretches)
    }

    /// Id, name, extra and the kind's columns of each puzzle, in order. Keep the span short.
    pub(crate) fn puzzle_rows<K: Kind>(&self, span: Span) -> Result<Rows> {
        let (kind, columns, within) = (K::NAME, also("p", K::PUZZLE_COLUMNS), Span::SQL);
        let sql = format!(
            "SELECT p.id, p.name, p.extra{columns} FROM {kind}_puzzle AS p WHERE {within} ORDER BY p.id"
        );
        self.select(&sql, &span.parameters())
    }

    /// The id and the puzzle of one of [`Self::puzzle_rows`].
    pub(crate) fn decode<K: Kind>(&self, row: Row) -> Result<(i64, Loaded<K>)> {
        let ([id, _name, _extra], columns) = row.split();
        let id = id.integer()?;
        Ok((id, fault_of(K::load(self, id, columns))?))
    }

    /// The puzzle with this id; `None` if there is none.
    pub(crate) fn find_puzzle<K: Kind>(&self, id: i64) -> Result<Option<Loaded<K>>> {
        let rows = self.puzzle_rows::<K>(Span::one(id))?;
        rows.iter().next().map(|row| Ok(self.decode::<K>(row)?.1)).transpose()
    }

    /// The puzzle with this id, which must exist and be well formed.
    pub(crate) fn puzzle<K: Kind>(&self, id: i64) -> Result<K::Puzzle> {
        let loaded =
            self.snapshot(|| self.find_puzzle::<K>(id))?.ok_or_else(|| gone(K::NAME, id))?;
        loaded.map_err(|fault| fault.within(format!("{} {id} is ill-formed", K::NAME)))
    }
}

fn gone(kind: &str, id: i64) -> Error {
    Error::input(format!("no {kind} puzzle has the id {id}"))
}
