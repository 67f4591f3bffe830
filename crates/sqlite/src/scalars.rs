//! Functions that give one value.

use std::ffi::{CString, c_int};
use std::rc::Rc;
use std::time::Duration;

use puzzledb_games::model::{Error, Result, Value, ValueRef, fault, quote};
use puzzledb_games::sql::Scalar;

use crate::api::{self, Context, DIRECT_ONLY, PURE, RawValue, UTF8};
use crate::host::{Host, guarded};
use crate::statement::check;
use crate::values::{answer, with_arguments};

pub fn register(host: &Rc<Host>, function: &'static Scalar) -> Result<()> {
    let flags = if function.is_pure() { PURE } else { 0 };
    define(host, (function.name, function.parameters.len()), flags, move |host, arguments| {
        let value =
            host.run(Duration::ZERO, |db, budget| function.call(Some(db), arguments, budget));
        Ok(value.map_err(|fault| function.blame(arguments, fault))??.unwrap_or(Value::Null))
    })
}

/// Each gives a limit, after setting it if it has an argument. No view or trigger may raise them.
pub fn register_limits(host: &Rc<Host>) -> Result<()> {
    (0..=1).try_for_each(|arity| {
        define(host, ("puzzledb_timeout", arity), DIRECT_ONLY, |host, arguments| {
            if let Some(seconds) = amount(arguments, "seconds")? {
                host.timeout.set(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
            }
            Ok(Value::Real(host.timeout.get().as_secs_f64()))
        })?;
        define(host, ("puzzledb_memory", arity), DIRECT_ONLY, |host, arguments| {
            if let Some(megabytes) = amount(arguments, "megabytes")? {
                host.memory.set((megabytes * 1e6) as usize);
            }
            Ok(Value::Real(host.memory.get() as f64 / 1e6))
        })
    })
}

fn amount(arguments: &[ValueRef], unit: &str) -> Result<Option<f64>> {
    let positive = |value: &ValueRef| {
        let number = value.numeric().real().ok().filter(|&number| number > 0.0);
        number.ok_or_else(|| {
            fault!("found {}, expected a number of {unit} above 0", quote(&value.as_text()))
        })
    };
    arguments.first().map(positive).transpose()
}

fn define<F: Fn(&Host, &[ValueRef]) -> Result<Value> + 'static>(
    host: &Rc<Host>,
    (name, arity): (&str, usize),
    flags: c_int,
    body: F,
) -> Result<()> {
    unsafe extern "C" fn call<F: Fn(&Host, &[ValueRef]) -> Result<Value>>(
        context: Context,
        count: c_int,
        values: *const RawValue,
    ) {
        // SAFETY: these are SQLite's arguments, and the data is what `define` gave it.
        unsafe {
            let (host, body) = &*api::user_data(context).cast::<(Rc<Host>, F)>();
            answer(
                context,
                guarded(|| with_arguments(count, values, |arguments| body(host, arguments))),
            );
        }
    }
    let (name, (data, destroy)) =
        (CString::new(name).map_err(Error::input)?, api::owned((host.clone(), body)));
    // SAFETY: SQLite copies the name, and frees the data even if this fails.
    let code = unsafe {
        api::create_function_v2(
            host.db,
            name.as_ptr(),
            arity as c_int,
            UTF8 | flags,
            data,
            call::<F>,
            None,
            None,
            destroy,
        )
    };
    check(host.db, code)
}
