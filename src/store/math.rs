//! The maths functions of the sqlite3 shell, which the bundled SQLite is built without.

use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// These leave an integer as it is.
const ROUNDING: [(&str, Unary); 4] =
    [("floor", f64::floor), ("ceil", f64::ceil), ("ceiling", f64::ceil), ("trunc", f64::trunc)];

const LOGARITHMS: [(&str, Unary); 4] =
    [("ln", f64::ln), ("log", f64::log10), ("log10", f64::log10), ("log2", f64::log2)];

const UNARY: [(&str, Unary); 16] = [
    ("sqrt", f64::sqrt),
    ("exp", f64::exp),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("asinh", f64::asinh),
    ("acosh", f64::acosh),
    ("atanh", f64::atanh),
    ("degrees", f64::to_degrees),
    ("radians", f64::to_radians),
];

const BINARY: [(&str, Binary); 5] = [
    ("pow", f64::powf),
    ("power", f64::powf),
    ("atan2", f64::atan2),
    ("mod", |x, y| x % y),
    ("log", |base, x| if base > 1.0 && x > 0.0 { x.log(base) } else { f64::NAN }),
];

/// An argument as a number. Anything else is NaN, which SQLite turns into NULL.
fn number(context: &Context, index: usize) -> f64 {
    match context.get_raw(index) {
        ValueRef::Integer(integer) => integer as f64,
        ValueRef::Real(real) => real,
        ValueRef::Text(text) => String::from_utf8_lossy(text).trim().parse().unwrap_or(f64::NAN),
        _ => f64::NAN,
    }
}

pub(super) fn register_maths(connection: &mut Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    for (name, round) in ROUNDING {
        connection.create_scalar_function(name, 1, flags, move |context| {
            match context.get_raw(0) {
                ValueRef::Integer(integer) => Ok(Value::Integer(integer)),
                _ => Ok(Value::Real(round(number(context, 0)))),
            }
        })?;
    }
    for (name, log) in LOGARITHMS {
        let call =
            move |context: &mut Context| Ok(Some(number(context, 0)).filter(|&x| x > 0.0).map(log));
        connection.create_scalar_function(name, 1, flags, call)?;
    }
    for (name, function) in UNARY {
        connection.create_scalar_function(name, 1, flags, move |c| Ok(function(number(c, 0))))?;
    }
    for (name, function) in BINARY {
        let call =
            move |context: &mut Context| Ok(function(number(context, 0), number(context, 1)));
        connection.create_scalar_function(name, 2, flags, call)?;
    }
    connection.create_scalar_function("pi", 0, flags, |_| Ok(std::f64::consts::PI))
}
