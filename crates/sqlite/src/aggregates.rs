//! The statistics, as aggregates and over windows.

use std::ffi::{CString, c_int};

use puzzledb_games::model::{Error, Result, Value};
use puzzledb_games::sql::{Sample, Statistic};

use crate::api::{self, Connection, Context, PURE, RawValue, UTF8};
use crate::host::guarded;
use crate::statement::check;
use crate::values::{answer, with_arguments};

pub fn register(db: Connection, statistic: Statistic) -> Result<()> {
    let (name, (data, destroy)) =
        (CString::new(statistic.name()).map_err(Error::input)?, api::owned(statistic));
    // SAFETY: SQLite copies the name, and frees the data even if this fails.
    let code = unsafe {
        api::create_window_function(
            db,
            name.as_ptr(),
            statistic.arity(),
            UTF8 | PURE,
            data,
            add,
            finish,
            value,
            remove,
            destroy,
        )
    };
    check(db, code)
}

/// The statistic of a call, and the sample of its group.
///
/// # Safety
///
/// `context` must be that of a call to one of the four below, which is the only user of the sample.
unsafe fn state<'a>(context: Context) -> Result<(Statistic, &'a mut Option<Box<Sample>>)> {
    type Slot = Option<Box<Sample>>;
    // SAFETY: SQLite gives each group its own zeroed bytes, and those are `None`.
    unsafe {
        let slot =
            api::aggregate_context(context, size_of::<Slot>() as c_int).cast::<Slot>().as_mut();
        let slot = slot.ok_or_else(|| Error::input("memory ran out"))?;
        Ok((*api::user_data(context).cast::<Statistic>(), slot))
    }
}

unsafe extern "C" fn add(context: Context, count: c_int, values: *const RawValue) {
    // SAFETY: these are SQLite's arguments.
    unsafe {
        let added = guarded(|| {
            let (statistic, slot) = state(context)?;
            with_arguments(count, values, |arguments| {
                statistic.add(slot.get_or_insert_default(), arguments)
            })
        });
        if let Err(fault) = added {
            answer(context, Err(fault));
        }
    }
}

unsafe extern "C" fn remove(context: Context, count: c_int, values: *const RawValue) {
    // SAFETY: these are SQLite's arguments.
    unsafe {
        if let Ok((_, Some(sample))) = state(context) {
            with_arguments(count, values, |arguments| sample.remove(arguments));
        }
    }
}

unsafe extern "C" fn value(context: Context) {
    // SAFETY: it is SQLite's argument.
    unsafe {
        let result = guarded(|| {
            let (statistic, slot) = state(context)?;
            Ok(Value::of(slot.as_ref().and_then(|sample| statistic.of(sample))))
        });
        answer(context, result);
    }
}

/// SQLite calls it once for each group, even if the statement fails.
unsafe extern "C" fn finish(context: Context) {
    // SAFETY: it is SQLite's argument.
    unsafe {
        value(context);
        if let Ok((_, slot)) = state(context) {
            *slot = None;
        }
    }
}
