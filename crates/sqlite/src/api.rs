//! The host's SQLite, reached through the table of routines that it hands to an extension.
//!
//! rusqlite can do that too, but not in a build that also links a SQLite of its own, as this workspace and the
//! Python package do. A routine's place in the table never changes.

use std::ffi::{c_char, c_int, c_void};
use std::mem::transmute;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

use puzzledb_games::model::{Result, bail};

pub const OK: c_int = 0;
pub const ERROR: c_int = 1;
pub const INTERRUPT: c_int = 9;
pub const CONSTRAINT: c_int = 19;
pub const ROW: c_int = 100;
pub const DONE: c_int = 101;
pub const OK_LOAD_PERMANENTLY: c_int = 256;

/// The flags of a function.
pub const UTF8: c_int = 1;
pub const DIRECT_ONLY: c_int = 0x8_0000;
/// Deterministic, and safe to call from a schema that someone else wrote.
pub const PURE: c_int = 0x800 | 0x20_0000;

/// In place of a destructor: SQLite is to copy the bytes.
pub const TRANSIENT: isize = -1;

/// An open connection, whose mutex SQLite holds for as long as it has called into the extension.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Connection(NonNull<c_void>);

impl Connection {
    /// # Safety
    ///
    /// It must be an open connection, and be used only within its own calls to the extension.
    pub unsafe fn of(pointer: *mut c_void) -> Self {
        Self(NonNull::new(pointer).expect("SQLite gives a connection"))
    }
}

pub type Context = *mut c_void;
pub type RawStatement = *mut c_void;
pub type RawValue = *mut c_void;

pub type Call = unsafe extern "C" fn(Context, c_int, *const RawValue);
pub type Finish = unsafe extern "C" fn(Context);
pub type Destroy = unsafe extern "C" fn(*mut c_void);

static ROUTINES: AtomicPtr<c_void> = AtomicPtr::new(null_mut());

/// Takes the table that every later call goes through.
pub fn adopt(routines: *const c_void) -> Result<()> {
    match ROUTINES.compare_exchange(
        null_mut(),
        routines.cast_mut(),
        Ordering::SeqCst,
        Ordering::SeqCst,
    ) {
        Err(known) if known.cast_const() != routines => {
            bail!(
                "this process has loaded it into another copy of SQLite, and it can serve only one"
            )
        }
        _ => Ok(()),
    }
}

/// # Safety
///
/// `routines` must be a table that has this place.
unsafe fn routine(routines: *const c_void, place: usize) -> *const c_void {
    // SAFETY: the table is an array of pointers.
    unsafe { *routines.cast::<*const c_void>().add(place) }
}

/// Declares each routine by its place in the table. It is unsafe to call as `sqlite3_NAME` is.
macro_rules! routines {
    ($($place:literal $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        #[allow(clippy::too_many_arguments)]
        pub unsafe fn $name($($parameter: $type),*) $(-> $result)? {
            type Routine = unsafe extern "C" fn($($type),*) $(-> $result)?;
            // SAFETY: every table from 3.40 on has this routine there.
            unsafe {
                let routine = routine(ROUTINES.load(Ordering::Relaxed), $place);
                transmute::<*const c_void, Routine>(routine)($($parameter),*)
            }
        }
    )*};
}

routines! {
    0 aggregate_context(context: Context, bytes: c_int) -> *mut c_void;
    3 bind_double(statement: RawStatement, place: c_int, real: f64) -> c_int;
    5 bind_int64(statement: RawStatement, place: c_int, integer: i64) -> c_int;
    22 column_count(statement: RawStatement) -> c_int;
    39 column_value(statement: RawStatement, column: c_int) -> RawValue;
    50 declare_vtab(db: Connection, sql: *const c_char) -> c_int;
    53 errmsg(db: Connection) -> *const c_char;
    57 finalize(statement: RawStatement) -> c_int;
    58 free(memory: *mut c_char);
    67 libversion_number() -> c_int;
    79 result_double(context: Context, real: f64);
    80 result_error(context: Context, message: *const u8, bytes: c_int);
    83 result_int64(context: Context, integer: i64);
    84 result_null(context: Context);
    94 step(statement: RawStatement) -> c_int;
    101 user_data(context: Context) -> *mut c_void;
    102 value_blob(value: RawValue) -> *const u8;
    103 value_bytes(value: RawValue) -> c_int;
    105 value_double(value: RawValue) -> f64;
    107 value_int64(value: RawValue) -> i64;
    109 value_text(value: RawValue) -> *const u8;
    113 value_type(value: RawValue) -> c_int;
    116 prepare_v2(db: Connection, sql: *const u8, bytes: c_int, statement: *mut RawStatement, rest: *mut c_void) -> c_int;
    119 create_module_v2(db: Connection, name: *const c_char, module: *const c_void, data: *mut c_void, destroy: Destroy) -> c_int;
    146 result_error_code(context: Context, code: c_int);
    162 create_function_v2(db: Connection, name: *const c_char, arity: c_int, flags: c_int, data: *mut c_void, call: Call, step: Option<Call>, finish: Option<Finish>, destroy: Destroy) -> c_int;
    193 bind_blob64(statement: RawStatement, place: c_int, start: *const u8, bytes: u64, destroy: isize) -> c_int;
    194 bind_text64(statement: RawStatement, place: c_int, start: *const u8, bytes: u64, destroy: isize, encoding: u8) -> c_int;
    201 result_blob64(context: Context, start: *const u8, bytes: u64, destroy: isize);
    202 result_text64(context: Context, start: *const u8, bytes: u64, destroy: isize, encoding: u8);
    239 create_window_function(db: Connection, name: *const c_char, arity: c_int, flags: c_int, data: *mut c_void, step: Call, finish: Finish, value: Finish, inverse: Call, destroy: Destroy) -> c_int;
}

/// Lets a schema that someone else wrote use the virtual table that is being connected.
pub unsafe fn declare_innocuous(db: Connection) -> c_int {
    type Configure = unsafe extern "C" fn(Connection, c_int, ...) -> c_int;
    // SAFETY: that is `sqlite3_vtab_config`, and `SQLITE_VTAB_INNOCUOUS` takes no argument.
    unsafe {
        transmute::<*const c_void, Configure>(routine(ROUTINES.load(Ordering::Relaxed), 177))(db, 2)
    }
}

/// A copy of `text` for SQLite to free.
pub fn message(text: &str) -> *mut c_char {
    // SAFETY: nothing that calls this runs before a table is adopted.
    unsafe { message_by(ROUTINES.load(Ordering::Relaxed), text) }
}

/// The same for the SQLite that has this table, which may be one that was refused.
pub unsafe fn message_by(routines: *const c_void, text: &str) -> *mut c_char {
    type Print = unsafe extern "C" fn(*const c_char, ...) -> *mut c_char;
    // SAFETY: that is `sqlite3_mprintf`, which reads no more of the text than the length given.
    unsafe {
        let print = transmute::<*const c_void, Print>(routine(routines, 69));
        print(c"%.*s".as_ptr(), length(text), text.as_ptr())
    }
}

pub fn length(text: &str) -> c_int {
    text.len().try_into().unwrap_or(c_int::MAX)
}

/// Hands SQLite a value to keep, with what frees it.
pub fn owned<T>(value: T) -> (*mut c_void, Destroy) {
    unsafe extern "C" fn destroy<T>(pointer: *mut c_void) {
        // SAFETY: SQLite calls it once, with the pointer that came with it.
        drop(unsafe { Box::from_raw(pointer.cast::<T>()) });
    }
    (Box::into_raw(Box::new(value)).cast(), destroy::<T>)
}
