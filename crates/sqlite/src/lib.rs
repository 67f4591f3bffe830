//! The solvers of puzzledb as a loadable extension for any SQLite from 3.40 on.
//!
//! The functions are those of `puzzledb_games::sql`. This crate only carries their arguments and results across
//! SQLite's C interface, and sees to it that no panic and no endless search reaches the host.

#![allow(unsafe_code)]

mod aggregates;
mod api;
mod host;
mod scalars;
mod statement;
mod tables;
mod values;

use std::ffi::{c_char, c_int, c_void};
use std::rc::Rc;

use puzzledb_games::model::{Result, bail};
use puzzledb_games::sql::{REGEXP, Statistic, functions, tables, working_views};

use api::{Connection, ERROR, OK_LOAD_PERMANENTLY};
use host::{Host, guarded};
use statement::{Statement, has_table};

const OLDEST_SQLITE: c_int = 3_040_000;

/// Gives a connection the functions. SQLite looks for this name first, whatever the file is called.
///
/// # Safety
///
/// Only SQLite may call it, as it loads the extension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sqlite3_extension_init(
    connection: *mut c_void,
    message: *mut *mut c_char,
    routines: *const c_void,
) -> c_int {
    // SAFETY: SQLite hands over an open connection, a place for a message, and its table of routines.
    unsafe {
        let Err(fault) =
            guarded(|| api::adopt(routines).and_then(|()| equip(Connection::of(connection))))
        else {
            // A thread that is left behind must not outlive its code.
            return OK_LOAD_PERMANENTLY;
        };
        *message = api::message_by(routines, &format!("puzzledb: {fault}"));
    }
    ERROR
}

fn equip(db: Connection) -> Result<()> {
    // SAFETY: it takes no argument.
    let version = unsafe { api::libversion_number() };
    if version < OLDEST_SQLITE {
        bail!(
            "this SQLite is {}.{}, and 3.40 or later is needed",
            version / 1_000_000,
            version / 1000 % 1000
        );
    }
    // This reads the schema, so a file that is locked fails the loading before anything is registered.
    let (is_ours, mut views) = (has_table(db, "main", "puzzle_set")?, Vec::new());
    for (name, sql) in working_views() {
        views.extend((is_ours && has_table(db, "main", name)?).then_some(sql));
    }
    let lacks = |call: &str| Statement::new(db, &format!("SELECT {call}"), &[]).is_err();
    if lacks("puzzledb_timeout()") {
        let host = &Rc::new(Host::new(db));
        // Names that other extensions may have taken are left to them.
        for statistic in Statistic::ALL {
            let arguments = vec!["1"; statistic.arity() as usize].join(", ");
            if lacks(&format!("{}({arguments})", statistic.name())) {
                aggregates::register(db, statistic)?;
            }
        }
        let regexp = lacks("'' REGEXP ''").then_some(&REGEXP);
        functions().chain(regexp).try_for_each(|function| scalars::register(host, function))?;
        tables().try_for_each(|table| tables::register(host, table))?;
        scalars::register_limits(host)?;
    }
    make_views(db, &views)
}

/// They are temporary, so even a connection that may only read can have them.
fn make_views(db: Connection, views: &[String]) -> Result<()> {
    let run = |sql: &str| Statement::new(db, sql, &[])?.step();
    let is_query_only =
        !views.is_empty() && run("SELECT 1 FROM pragma_query_only WHERE query_only")?;
    if is_query_only {
        run("PRAGMA query_only = OFF")?;
    }
    let made = views.iter().try_for_each(|sql| run(sql).map(drop));
    if is_query_only {
        run("PRAGMA query_only = ON")?;
    }
    made
}
