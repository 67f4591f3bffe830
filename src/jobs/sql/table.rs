//! Loading a file as a table of the user's own.
//!
//! A column's type is known only after its last row, so the text goes to a temporary table first. No
//! lock is held until all of it is read.

use std::fmt::Display;

use puzzledb_games::model::{Digest, Error, OPTION, Result, Rows, bail, fault, one_of, quote};
use puzzledb_games::read::{
    DOTTED, Field, Holds, Marks, ReadOptions, Refusal, Remarks, read_plain_table,
};

use crate::files::Source;
use crate::jobs::Database;
use crate::jobs::load::import::OnRefusal;
use crate::store::{DRAFT, Store, UserTable, own_table};

/// How a file becomes a table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// What the file does not tell.
    pub read: ReadOptions,
    /// Whether the first row is data, whatever it looks like. Columns are then `column_1` and so on.
    pub no_header: bool,
    /// Whether to replace a table of that name that holds something else.
    pub replace: bool,
}

/// What came of loading a table.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ImportedTable {
    /// The table as it now is.
    pub table: UserTable,
    /// Whether it held this content already.
    pub was_there: bool,
}

impl Database {
    /// Loads any file of rows as a table: all of it, or nothing. A column is `INTEGER` or `REAL` if all
    /// its values are, `BLOB` if some are bytes, and otherwise `TEXT`. If bad rows are skipped, `refused` is given each.
    pub fn import_table(
        &self,
        name: &str,
        source: &Source,
        options: &TableOptions,
        mut refused: impl FnMut(Refusal) -> Result<()>,
    ) -> Result<ImportedTable> {
        let (db, refused) = (&self.db, &mut refused);
        db.refuse_shard("add tables to")?;
        db.user_table(name)?;
        let input = &mut source.open_with(&options.read, true)?;
        let load = || {
            let mut draft = Draft::new(db);
            let mut listener =
                Listener { db, file: source.name(), skip_bad: options.read.skip_bad, refused };
            read_plain_table(input, !options.no_header, &mut listener, |fields| {
                draft.push(fields)
            })?;
            draft.flush()?;
            for (name, marks) in draft.names().zip(&draft.marks) {
                if let Some(first) = marks.clash().map(quote) {
                    listener.note(format!(
                        "the column {} is kept as text: {first} {DOTTED}",
                        quote(name)
                    ))?;
                }
            }
            if draft.count == 0 {
                return Err(
                    Error::input("found no rows, expected at least one").in_file(source.name())
                );
            }
            db.bulk(|| store(db, name, &draft, options.replace))
        };
        let loaded = db.monitor.stage(name, None, load);
        let dropped = db.drop_table(&format!("IF EXISTS {DRAFT}"));
        loaded.and_then(|loaded| dropped.map(|()| loaded))
    }

    /// The user's tables, however they were made, by name.
    pub fn tables(&self) -> Result<Vec<UserTable>> {
        self.db.long_snapshot(|db| {
            db.user_table_names()?
                .iter()
                .filter_map(|name| db.user_table(name).transpose())
                .collect()
        })
    }

    /// Deletes one of them, and returns what it was.
    pub fn remove_table(&self, name: &str) -> Result<UserTable> {
        let db = &self.db;
        db.transaction(|| match db.user_table(name)? {
            Some(table) => db.drop_table(&own_table(name)).map(|()| table),
            None => Err(fault!(
                "you have no table `{name}`; you have {}",
                one_of(db.user_table_names()?)
            )),
        })
    }
}

fn store(db: &Store, name: &str, draft: &Draft, replace: bool) -> Result<ImportedTable> {
    let (table, stored) = (draft.table(name), own_table(name));
    let old = db.user_table(name)?;
    let is_there = match &old {
        Some(old) if (&old.columns, old.rows) == (&table.columns, table.rows) => {
            draft.equals(&stored)?
        }
        _ => false,
    };
    match old {
        _ if is_there => {}
        Some(old) if !replace => {
            let name = old.name;
            bail!(
                "the table `{name}` exists with different content; give {OPTION}replace or another name"
            );
        }
        _ => {
            let attached = db.attached_to(name)?;
            old.map_or(Ok(()), |_| db.drop_table(&stored))?;
            db.create_table(&stored, &table.columns)?;
            draft.typed(|rows| db.append(&stored, draft.names(), rows))?;
            for [object, sql] in attached {
                db.execute(&sql, &[]).map_err(|error| {
                    fault!("`{object}` does not fit the new rows, so `{name}` is left as it was: {error}")
                })?;
            }
        }
    }
    Ok(ImportedTable { table, was_there: is_there })
}

/// The file's text, in a temporary table.
struct Draft<'a> {
    db: &'a Store,
    columns: Vec<(String, Holds)>,
    marks: Vec<Marks>,
    /// The headers of the last row, and the column of each. JSON objects may each have their own.
    places: Vec<(String, usize)>,
    rows: Rows,
    count: u64,
}

impl<'a> Draft<'a> {
    fn new(db: &'a Store) -> Self {
        Self {
            db,
            columns: Vec::new(),
            marks: Vec::new(),
            places: Vec::new(),
            rows: Rows::default(),
            count: 0,
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    fn push(&mut self, fields: &mut dyn Iterator<Item = (&str, Field)>) -> Result<()> {
        let fields: Vec<_> = fields.collect();
        if !fields.iter().map(|field| field.0).eq(self.places.iter().map(|place| &place.0)) {
            self.place(fields.iter().map(|field| field.0))?;
        }
        let mut row = vec![Field::NULL; self.columns.len()];
        for ((_, field), &(_, column)) in fields.into_iter().zip(&self.places) {
            row[column] = field;
        }
        for ((field, (_, holds)), marks) in
            row.into_iter().zip(&mut self.columns).zip(&mut self.marks)
        {
            *holds = Holds::draft(field, marks, &mut self.rows).and(*holds);
        }
        self.count += 1;
        if self.rows.is_full() { self.flush() } else { Ok(()) }
    }

    /// Finds or adds a column for each header. SQL tells no two names apart by their case.
    fn place<'h>(&mut self, headers: impl Iterator<Item = &'h str>) -> Result<()> {
        self.places.clear();
        for (at, header) in headers.enumerate() {
            let mut name =
                if header.is_empty() { format!("column_{}", at + 1) } else { header.to_owned() };
            let find = |name: &str| self.names().position(|known| known.eq_ignore_ascii_case(name));
            while find(&name)
                .is_some_and(|column| self.places.iter().any(|place| place.1 == column))
            {
                name = format!("{name}_{}", at + 1);
            }
            let column = find(&name).map_or_else(|| self.add(name), Ok)?;
            self.places.push((header.to_owned(), column));
        }
        Ok(())
    }

    fn add(&mut self, name: String) -> Result<usize> {
        self.flush()?;
        match self.columns.len() {
            0 => self.db.create_table(DRAFT, &[(name.clone(), String::new())])?,
            _ => self.db.add_column(DRAFT, &name)?,
        }
        self.columns.push((name, Holds::Nothing));
        self.marks.push(Marks::default());
        self.rows = Rows::new(self.columns.len());
        Ok(self.columns.len() - 1)
    }

    fn flush(&mut self) -> Result<()> {
        let rows = self.rows.take();
        self.db.monitor.check()?;
        self.db.monitor.advance(rows.len());
        self.db.append(DRAFT, self.names(), &rows)
    }

    fn table(&self, name: &str) -> UserTable {
        let declared = |holds| match holds {
            Holds::Integers | Holds::LargeIntegers => "INTEGER",
            Holds::Reals => "REAL",
            Holds::Nothing | Holds::Text => "TEXT",
            Holds::Bytes => "BLOB",
        };
        let columns =
            self.columns.iter().map(|(name, holds)| (name.clone(), declared(*holds).to_owned()));
        UserTable { name: name.to_owned(), columns: columns.collect(), rows: self.count }
    }

    /// Gives `visit` the rows with their final values.
    fn typed(&self, mut visit: impl FnMut(&Rows) -> Result<()>) -> Result<()> {
        self.db.read_table(DRAFT, |rows| {
            let mut typed = Rows::new(self.columns.len());
            for (value, (_, holds)) in rows.iter().flat_map(|row| row.values().zip(&self.columns)) {
                typed.push(holds.value(value));
            }
            visit(&typed)
        })
    }

    fn equals(&self, stored: &str) -> Result<bool> {
        let [mut new, mut old] = [Digest::default(), Digest::default()];
        let add = |digest: &mut Digest, rows: &Rows| {
            digest.add(rows);
            Ok(())
        };
        self.typed(|rows| add(&mut new, rows))?;
        self.db.read_table(stored, |rows| add(&mut old, rows))?;
        Ok(new.finish() == old.finish())
    }
}

struct Listener<'a, 'b> {
    db: &'a Store,
    file: String,
    skip_bad: bool,
    refused: &'a mut OnRefusal<'b>,
}

impl Remarks for Listener<'_, '_> {
    fn note(&mut self, message: impl Display) -> Result<()> {
        self.db.monitor.note(format!("{}: {message}", self.file));
        Ok(())
    }

    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        match self.skip_bad {
            true => (self.refused)(Refusal::new(&self.file, line, row, &fault)),
            false => Err(fault.on_line(&self.file, line)),
        }
    }
}
