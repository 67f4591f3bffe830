//! The games' table-valued functions, as virtual tables.

// rusqlite cannot check that its two structures start as SQLite's do.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::ffi::{CStr, c_int};
use std::sync::Arc;

use puzzledb_games::sql::{Cursor, TableFunction};
use rusqlite::vtab::{
    Context, Filters, IndexConstraintOp, IndexInfo, Module, VTab, VTabConfig, VTabConnection,
    VTabCursor,
};
use rusqlite::{Connection, Result, ffi};

use super::functions::{argument_of, watched};
use crate::store::connection::store::to_sql;
use crate::store::connection::watch::Watch;

pub(super) fn register_table(
    connection: &Connection,
    table: &'static TableFunction,
    watch: &Arc<Watch>,
) -> Result<()> {
    const MODULE: Module<Table> = Module::eponymous_only_module();
    connection.create_module(table.function.name, &MODULE, Some((table, watch.clone())))
}

#[repr(C)]
struct Table {
    base: ffi::sqlite3_vtab,
    table: &'static TableFunction,
    watch: Arc<Watch>,
}

// SAFETY: it is `repr(C)`, and starts with SQLite's structure.
unsafe impl VTab<'_> for Table {
    type Aux = (&'static TableFunction, Arc<Watch>);
    type Cursor = Rows;

    fn connect(
        db: &mut VTabConnection,
        aux: Option<&Self::Aux>,
        _module: &[u8],
        _database: &[u8],
        _table: &[u8],
        _arguments: &[&[u8]],
    ) -> Result<(Cow<'static, CStr>, Self)> {
        let (table, watch) = aux.cloned().expect("it was registered with them");
        if table.function.is_pure() {
            db.config(VTabConfig::Innocuous)?;
        }
        Ok((table.declaration().into(), Self { base: Default::default(), table, watch }))
    }

    fn best_index(&self, info: &mut IndexInfo) -> Result<bool> {
        let equalities = info.constraints().enumerate().filter_map(|(at, it)| {
            let is_equality = it.operator() == IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_EQ;
            is_equality.then(|| (at, it.column(), it.is_usable()))
        });
        let Some((chosen, cost)) = self.table.plan(&Vec::from_iter(equalities)) else {
            return Ok(false);
        };
        for (number, at) in (1..).zip(chosen) {
            let mut usage = info.constraint_usage(at);
            usage.set_argv_index(number);
            usage.set_omit(true);
        }
        info.set_estimated_cost(cost);
        Ok(true)
    }

    fn open(&mut self) -> Result<Rows> {
        let (cursor, watch) = (Cursor::new(self.table), self.watch.clone());
        Ok(Rows { base: Default::default(), cursor, watch })
    }
}

#[repr(C)]
struct Rows {
    base: ffi::sqlite3_vtab_cursor,
    cursor: Cursor,
    watch: Arc<Watch>,
}

// SAFETY: it is `repr(C)`, and starts with SQLite's structure.
unsafe impl VTabCursor for Rows {
    fn filter(&mut self, _: c_int, _: Option<&str>, arguments: &Filters) -> Result<()> {
        let arguments = Vec::from_iter(arguments.iter().map(argument_of));
        watched(&self.watch, |db, budget| self.cursor.start(db, &arguments, budget))
    }

    fn next(&mut self) -> Result<()> {
        match self.cursor.advance() {
            true => watched(&self.watch, |_, budget| self.cursor.fetch(budget)),
            false => Ok(()),
        }
    }

    fn eof(&self) -> bool {
        self.cursor.is_over()
    }

    fn column(&self, context: &mut Context, column: c_int) -> Result<()> {
        context.set_result(to_sql(self.cursor.column(column as usize)))
    }

    fn rowid(&self) -> Result<i64> {
        Ok(self.cursor.rowid())
    }
}
