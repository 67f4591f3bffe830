//! Values, from SQLite and back.

use std::ffi::c_int;
use std::slice;

use puzzledb_games::model::{Error, ErrorKind, Result, Value, ValueRef};

use crate::api::{self, Context, RawValue, TRANSIENT, UTF8};

/// No function has more parameters.
const MOST_ARGUMENTS: usize = 3;

/// # Safety
///
/// `value` must be one of SQLite's, and stay as it is for as long as the result is used.
#[inline]
pub unsafe fn read<'a>(value: RawValue) -> ValueRef<'a> {
    // SAFETY: the length is asked for after the bytes, which asking for may convert.
    unsafe {
        let bytes = |start: *const u8| match start.is_null() {
            true => &[],
            false => slice::from_raw_parts(start, api::value_bytes(value) as usize),
        };
        match api::value_type(value) {
            1 => ValueRef::Integer(api::value_int64(value)),
            2 => ValueRef::Real(api::value_double(value)),
            3 => ValueRef::of_bytes(bytes(api::value_text(value))),
            4 => ValueRef::Blob(bytes(api::value_blob(value))),
            _ => ValueRef::Null,
        }
    }
}

/// Runs `work` on the arguments of a call.
///
/// # Safety
///
/// They must be what SQLite gave that call.
#[inline]
pub unsafe fn with_arguments<T>(
    count: c_int,
    values: *const RawValue,
    work: impl FnOnce(&[ValueRef]) -> T,
) -> T {
    let mut arguments = [ValueRef::Null; MOST_ARGUMENTS];
    let arguments = &mut arguments[..count as usize];
    for (at, argument) in arguments.iter_mut().enumerate() {
        // SAFETY: there are so many, and they last until the call returns.
        *argument = unsafe { read(*values.add(at)) };
    }
    work(arguments)
}

/// # Safety
///
/// `context` must be that of the call that is running.
#[inline]
pub unsafe fn write(context: Context, value: ValueRef) {
    // SAFETY: SQLite copies the bytes.
    unsafe {
        match value {
            ValueRef::Null => api::result_null(context),
            ValueRef::Integer(integer) => api::result_int64(context, integer),
            ValueRef::Real(real) => api::result_double(context, real),
            ValueRef::Text(text) => {
                api::result_text64(context, text.as_ptr(), text.len() as u64, TRANSIENT, UTF8 as u8)
            }
            ValueRef::Blob(bytes) => {
                api::result_blob64(context, bytes.as_ptr(), bytes.len() as u64, TRANSIENT)
            }
        }
    }
}

/// Ends a call with its value or its error.
///
/// # Safety
///
/// As for [`write`].
#[inline]
pub unsafe fn answer(context: Context, result: Result<Value>) {
    // SAFETY: SQLite copies the message.
    unsafe {
        match result {
            Ok(value) => write(context, (&value).into()),
            Err(fault) => {
                let (code, message) = described(&fault);
                api::result_error(context, message.as_ptr(), api::length(&message));
                api::result_error_code(context, code);
            }
        }
    }
}

/// An error's code and message. An interruption has SQLite's own, by which hosts know it.
pub fn described(fault: &Error) -> (c_int, String) {
    match fault.kind() {
        ErrorKind::Interrupted => (api::INTERRUPT, "interrupted".to_owned()),
        _ => (api::ERROR, fault.to_string()),
    }
}
