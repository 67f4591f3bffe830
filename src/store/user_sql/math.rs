//! The maths functions of the sqlite3 shell, which the bundled SQLite is built without.

use puzzledb_games::model::ValueRef;
use rusqlite::Connection;
use rusqlite::functions::Context;
use rusqlite::types::Value;

use super::functions::{PURE, argument_of};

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
    ("asinh", |x| if x.abs() > HUGE { huge_inverse(x.abs()).copysign(x) } else { x.asinh() }),
    ("acosh", |x| if x > HUGE { huge_inverse(x) } else { x.acosh() }),
    ("atanh", f64::atanh),
    ("degrees", f64::to_degrees),
    ("radians", f64::to_radians),
];

/// Past this, Rust's `asinh` and `acosh` may overflow, and both are [`huge_inverse`].
const HUGE: f64 = 1e150;

fn huge_inverse(x: f64) -> f64 {
    x.ln() + std::f64::consts::LN_2
}

const BINARY: [(&str, Binary); 5] = [
    ("pow", f64::powf),
    ("power", f64::powf),
    ("atan2", f64::atan2),
    ("mod", |x, y| x % y),
    ("log", |base, x| if base > 1.0 && x > 0.0 { x.log(base) } else { f64::NAN }),
];

/// An argument as a number. Anything else is NaN, which SQLite turns into NULL.
fn number(context: &Context, index: usize) -> f64 {
    match argument_of(context.get_raw(index)).numeric() {
        ValueRef::Integer(integer) => integer as f64,
        ValueRef::Real(real) => real,
        _ => f64::NAN,
    }
}

pub(crate) fn register_maths(connection: &mut Connection) -> rusqlite::Result<()> {
    for (name, round) in ROUNDING {
        connection.create_scalar_function(name, 1, PURE, move |context| {
            match argument_of(context.get_raw(0)).numeric() {
                ValueRef::Integer(integer) => Ok(Value::Integer(integer)),
                _ => Ok(Value::Real(round(number(context, 0)))),
            }
        })?;
    }
    for (name, log) in LOGARITHMS {
        let call =
            move |context: &mut Context| Ok(Some(number(context, 0)).filter(|&x| x > 0.0).map(log));
        connection.create_scalar_function(name, 1, PURE, call)?;
    }
    for (name, function) in UNARY {
        connection.create_scalar_function(name, 1, PURE, move |c| Ok(function(number(c, 0))))?;
    }
    for (name, function) in BINARY {
        let call = move |context: &mut Context| {
            let (x, y) = (number(context, 0), number(context, 1));
            // `powf` alone would give 1 for NaN to the power 0.
            Ok((!x.is_nan() && !y.is_nan()).then(|| function(x, y)))
        };
        connection.create_scalar_function(name, 2, PURE, call)?;
    }
    connection.create_scalar_function("pi", 0, PURE, |_| Ok(std::f64::consts::PI))
}
