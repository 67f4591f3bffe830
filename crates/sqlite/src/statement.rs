//! Our own SQL, on the host's connection.

use std::ffi::{CStr, c_int};
use std::ptr::null_mut;

use puzzledb_games::model::{Error, Result, ValueRef};

use crate::api::{self, Connection, RawStatement, TRANSIENT, UTF8};
use crate::values;

/// It is never kept between calls, since the host could then not close its connection.
pub struct Statement {
    db: Connection,
    raw: RawStatement,
}

impl Statement {
    pub fn new(db: Connection, sql: &str, parameters: &[ValueRef]) -> Result<Self> {
        let mut statement = Self { db, raw: null_mut() };
        // SAFETY: SQLite reads only so many bytes of the SQL and of each value, and copies them.
        unsafe {
            check(
                db,
                api::prepare_v2(db, sql.as_ptr(), api::length(sql), &mut statement.raw, null_mut()),
            )?;
            let raw = statement.raw;
            for (place, &value) in (1..).zip(parameters) {
                let code = match value {
                    ValueRef::Null => api::OK,
                    ValueRef::Integer(integer) => api::bind_int64(raw, place, integer),
                    ValueRef::Real(real) => api::bind_double(raw, place, real),
                    ValueRef::Text(text) => api::bind_text64(
                        raw,
                        place,
                        text.as_ptr(),
                        text.len() as u64,
                        TRANSIENT,
                        UTF8 as u8,
                    ),
                    ValueRef::Blob(bytes) => {
                        api::bind_blob64(raw, place, bytes.as_ptr(), bytes.len() as u64, TRANSIENT)
                    }
                };
                check(db, code)?;
            }
        }
        Ok(statement)
    }

    /// Goes to the next row, and says whether there is one.
    pub fn step(&mut self) -> Result<bool> {
        // SAFETY: it is prepared.
        match unsafe { api::step(self.raw) } {
            api::ROW => Ok(true),
            api::DONE => Ok(false),
            code => check(self.db, code).map(|()| false),
        }
    }

    pub fn width(&self) -> usize {
        // SAFETY: it is prepared.
        unsafe { api::column_count(self.raw) as usize }
    }

    /// The values of the current row.
    pub fn row(&self) -> impl Iterator<Item = ValueRef<'_>> {
        // SAFETY: they last until the next step, and the connection's mutex is held.
        (0..self.width())
            .map(|at| unsafe { values::read(api::column_value(self.raw, at as c_int)) })
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        // SAFETY: it is prepared, or null.
        unsafe { api::finalize(self.raw) };
    }
}

/// The error of the last call on `db`, if it gave this code for one.
pub fn check(db: Connection, code: c_int) -> Result<()> {
    match code {
        api::OK => Ok(()),
        api::INTERRUPT => Err(Error::interrupted()),
        // SAFETY: there is always a message, and it is copied before the next call.
        _ => Err(Error::database(unsafe { CStr::from_ptr(api::errmsg(db)) }.to_string_lossy())),
    }
}

/// Whether a schema, such as `main`, has a table or a view of this name.
pub fn has_table(db: Connection, schema: &str, name: &str) -> Result<bool> {
    match Statement::new(db, &format!("SELECT 1 FROM {schema}.{name}"), &[]) {
        Err(fault) if fault.to_string().starts_with("no such table") => Ok(false),
        prepared => prepared.map(|_| true),
    }
}
