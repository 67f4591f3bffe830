//! Table-valued functions, as virtual tables that need no `CREATE`.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::slice;
use std::time::{Duration, Instant};

use puzzledb_engine::Budget;
use puzzledb_games::model::{Error, Result};
use puzzledb_games::sql::{Cursor, TableFunction};
use puzzledb_games::tables::Tables;

use crate::api::{self, CONSTRAINT, Connection, Context, OK, RawValue};
use crate::host::Host;
use crate::statement::check;
use crate::values::{described, with_arguments, write};

type Source = (Rc<Host>, &'static TableFunction);

pub fn register(host: &Rc<Host>, table: &'static TableFunction) -> Result<()> {
    let name = CString::new(table.function.name).map_err(Error::input)?;
    let (data, destroy) = api::owned::<Source>((host.clone(), table));
    // SAFETY: SQLite copies the name, and frees the data even if this fails.
    check(host.db, unsafe {
        api::create_module_v2(host.db, name.as_ptr(), (&raw const MODULE).cast(), data, destroy)
    })
}

/// The first version of `sqlite3_module`.
#[repr(C)]
struct Module {
    version: c_int,
    create: usize,
    connect: unsafe extern "C" fn(
        Connection,
        &Source,
        c_int,
        *const c_void,
        *mut *mut Table,
        *mut c_void,
    ) -> c_int,
    best_index: unsafe extern "C" fn(&Table, &mut IndexInfo) -> c_int,
    disconnect: unsafe extern "C" fn(*mut Table) -> c_int,
    destroy: usize,
    open: unsafe extern "C" fn(*mut Table, *mut *mut Scan) -> c_int,
    close: unsafe extern "C" fn(*mut Scan) -> c_int,
    filter: unsafe extern "C" fn(&mut Scan, c_int, *const c_char, c_int, *const RawValue) -> c_int,
    next: unsafe extern "C" fn(&mut Scan) -> c_int,
    is_over: extern "C" fn(&Scan) -> c_int,
    column: unsafe extern "C" fn(&Scan, Context, c_int) -> c_int,
    rowid: unsafe extern "C" fn(&Scan, *mut i64) -> c_int,
    /// Those for writing, and for overloading functions.
    unused: [usize; 7],
}

static MODULE: Module = Module {
    version: 1,
    create: 0,
    connect,
    best_index,
    disconnect: release::<Table>,
    destroy: 0,
    open,
    close: release::<Scan>,
    filter,
    next,
    is_over,
    column,
    rowid,
    unused: [0; 7],
};

/// It starts as `sqlite3_vtab` does.
#[repr(C)]
struct Table {
    module: *const Module,
    references: c_int,
    message: *mut c_char,
    source: Source,
}

/// It starts as `sqlite3_vtab_cursor` does.
#[repr(C)]
struct Scan {
    table: *mut Table,
    cursor: Cursor,
    /// The time that its call has taken so far, without what SQLite did between rows.
    spent: Duration,
}

/// The start of `sqlite3_index_info`.
#[repr(C)]
struct IndexInfo {
    count: c_int,
    constraints: *const Constraint,
    order_count: c_int,
    order: *const c_void,
    usages: *mut Usage,
    number: c_int,
    text: *mut c_char,
    frees_text: c_int,
    is_ordered: c_int,
    cost: f64,
}

#[repr(C)]
struct Constraint {
    column: c_int,
    operator: u8,
    is_usable: u8,
    term: c_int,
}

const EQUALS: u8 = 2;

#[repr(C)]
struct Usage {
    argument: c_int,
    is_omitted: u8,
}

unsafe extern "C" fn connect(
    db: Connection,
    source: &Source,
    _: c_int,
    _: *const c_void,
    table: *mut *mut Table,
    _: *mut c_void,
) -> c_int {
    // SAFETY: this is where SQLite expects those two calls, and it gives a place for the table.
    unsafe {
        let code = api::declare_vtab(db, source.1.declaration().as_ptr());
        if code == OK {
            if source.1.function.is_pure() {
                api::declare_innocuous(db);
            }
            let made = Table {
                module: null(),
                references: 0,
                message: null_mut(),
                source: source.clone(),
            };
            *table = Box::into_raw(Box::new(made));
        }
        code
    }
}

unsafe extern "C" fn best_index(table: &Table, info: &mut IndexInfo) -> c_int {
    let constraints = match info.count {
        0 => &[],
        // SAFETY: SQLite gives so many.
        count => unsafe { slice::from_raw_parts(info.constraints, count as usize) },
    };
    let equalities = constraints.iter().enumerate().filter(|(_, it)| it.operator == EQUALS);
    let equalities = Vec::from_iter(equalities.map(|(at, it)| (at, it.column, it.is_usable != 0)));
    let Some((chosen, cost)) = table.source.1.plan(&equalities) else { return CONSTRAINT };
    for (argument, at) in (1..).zip(chosen) {
        // SAFETY: there is a usage for each constraint.
        unsafe { *info.usages.add(at) = Usage { argument, is_omitted: 1 } };
    }
    info.cost = cost;
    OK
}

unsafe extern "C" fn open(table: *mut Table, scan: *mut *mut Scan) -> c_int {
    // SAFETY: it is one of our tables, and SQLite gives a place for the scan.
    unsafe {
        let cursor = Cursor::new((*table).source.1);
        *scan = Box::into_raw(Box::new(Scan { table, cursor, spent: Duration::ZERO }));
    }
    OK
}

unsafe extern "C" fn release<T>(pointer: *mut T) -> c_int {
    // SAFETY: `connect` or `open` made it, and SQLite is done with it.
    drop(unsafe { Box::from_raw(pointer) });
    OK
}

unsafe extern "C" fn filter(
    scan: &mut Scan,
    _: c_int,
    _: *const c_char,
    count: c_int,
    values: *const RawValue,
) -> c_int {
    scan.spent = Duration::ZERO;
    // SAFETY: these are SQLite's arguments.
    unsafe {
        with_arguments(count, values, |arguments| {
            scan.run(|cursor, db, budget| cursor.start(Some(db), arguments, budget))
        })
    }
}

unsafe extern "C" fn next(scan: &mut Scan) -> c_int {
    if scan.cursor.advance() { scan.run(|cursor, _, budget| cursor.fetch(budget)) } else { OK }
}

extern "C" fn is_over(scan: &Scan) -> c_int {
    scan.cursor.is_over().into()
}

unsafe extern "C" fn column(scan: &Scan, context: Context, column: c_int) -> c_int {
    // SAFETY: it is SQLite's argument.
    unsafe { write(context, scan.cursor.column(column as usize)) };
    OK
}

unsafe extern "C" fn rowid(scan: &Scan, rowid: *mut i64) -> c_int {
    // SAFETY: SQLite gives a place for it.
    unsafe { *rowid = scan.cursor.rowid() };
    OK
}

impl Scan {
    /// Does a part of the call, and leaves any error with the table.
    fn run(&mut self, work: impl FnOnce(&mut Cursor, &dyn Tables, &Budget) -> Result<()>) -> c_int {
        // SAFETY: a table outlives its scans.
        let (host, start) = (unsafe { (*self.table).source.0.clone() }, Instant::now());
        let done = host.run(self.spent, |db, budget| work(&mut self.cursor, db, budget));
        self.spent += start.elapsed();
        let Err(fault) = done.map_err(|fault| self.cursor.blame(fault)).flatten() else {
            return OK;
        };
        let (code, message) = described(&fault);
        // SAFETY: the message is null, or SQLite's to free.
        unsafe { api::free(std::mem::replace(&mut (*self.table).message, api::message(&message))) };
        code
    }
}
