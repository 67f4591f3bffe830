//! Running stored queries and users' SQL, and comparing the two.

use std::collections::BTreeMap;
use std::io::Write;

use super::registry::Jobs;
use crate::engine::literal::integer;
use crate::error::{Error, Result, counted};
use crate::rows::{Row, Value};
use crate::store::Db;
use crate::store::puzzles::Span;
use crate::store::queries::Query;
use crate::store::sql::{self, Argument, Receiver};
use crate::write::{Printer, Style};

/// Runs a query with its defaults filled in, and returns how many rows it changed.
pub(crate) fn run(
    db: &Db,
    query: &Query,
    given: &[Argument],
    receiver: &mut Receiver,
) -> Result<u64> {
    let given = understand(db, query, given)?;
    let sql = compile(db, query, &given)?;
    let arguments = sql::match_parameters(&sql, &given, &query.defaults())?;
    if let Some(note) = query.note().filter(|_| query.built_in) {
        db.run_sql(&note, &arguments, &mut |_, batches| {
            for rows in batches {
                rows?.iter().for_each(|row| db.monitor.note(&row.at(0).to_string()));
            }
            Ok(())
        })?;
    }
    db.run_sql(&sql, &arguments, receiver)
}

/// The arguments of a built-in query as its SQL needs them: a puzzle by its id, under whichever of
/// `id` and `id0` the query takes. A puzzle or set that does not exist is an error, not an empty table.
fn understand(db: &Db, query: &Query, given: &[Argument]) -> Result<Vec<Argument>> {
    const IDS: [&str; 2] = ["id", "id0"];
    let kind = query.name.split('-').next().and_then(|kind| Jobs::named(kind).ok());
    let Some(kind) = kind.filter(|_| query.built_in) else { return Ok(given.to_vec()) };
    let parameters = query.parameters();
    let understood = |(name, value): &Argument| {
        let same =
            |taken: &&&str| *taken == name || (IDS.contains(taken) && IDS.contains(&name.as_str()));
        let Some((&name, value)) = parameters.iter().find(same).zip(value.as_deref()) else {
            return Ok((name.clone(), value.clone()));
        };
        let value = match name {
            "id" | "id0" => db.resolve(kind.name, value, Span::ALL).map(|id| id.to_string()),
            "set" | "a" | "b" => db.set(value, Some(kind.name)).map(|set| set.name),
            "limit" | "letters" | "i0" | "j0" => {
                integer(value).map(|number| number.to_string()).map_err(Error::input)
            }
            _ => (kind.argument)(name, value),
        };
        Ok((name.to_owned(), Some(value.map_err(|fault| fault.within(name))?)))
    };
    given.iter().map(understood).collect()
}

pub(crate) fn compile(db: &Db, query: &Query, given: &[Argument]) -> Result<String> {
    db.compile(&query.sql, &given.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>())
}

/// Runs a query and prints its rows.
pub(crate) fn print(
    db: &Db,
    query: &Query,
    given: &[Argument],
    out: &mut dyn Write,
    style: Style,
) -> Result<u64> {
    run(db, query, given, &mut |columns, batches| {
        let mut printer = Printer::new(out, style, columns);
        for rows in batches {
            rows?.iter().try_for_each(|row| printer.row(row.values()))?;
        }
        printer.finish()
    })
}

/// A result held whole, with each value as SQL would write it.
struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

fn literals(row: Row) -> Vec<String> {
    let literal = |value| match value {
        Value::Null => "NULL".to_owned(),
        Value::Text(text) => format!("'{text}'"),
        // SQL holds 2.0 equal to 2.
        Value::Real(real) => real.to_string(),
        _ => value.to_string(),
    };
    row.values().map(literal).collect()
}

/// The most rows that a comparison holds of each query.
const MAX_COMPARED: usize = 2_000_000;

fn gather(db: &Db, query: &Query, given: &[Argument]) -> Result<Table> {
    let sql = compile(db, query, given)?;
    // Either query may leave out a parameter that the other takes.
    let mut given = given.to_vec();
    given.retain(|(name, _)| sql::parameters(&sql).contains(&name.as_str()));
    let mut table = Table { columns: Vec::new(), rows: Vec::new() };
    run(db, query, &given, &mut |columns, batches| {
        table = Table { columns: columns.to_vec(), rows: Vec::new() };
        for rows in batches {
            table.rows.extend(rows?.iter().map(literals));
            if table.rows.len() > MAX_COMPARED {
                return Err(Error::input(format!("more than {MAX_COMPARED} rows to compare")));
            }
        }
        Ok(())
    })?;
    Ok(table)
}

/// Says that a student's rows are the reference's, or fails with how they differ.
///
/// Columns are matched by name, so that more may be returned, or else by position. Order counts
/// only if the reference's opening comment says "sorted".
pub(crate) fn compare(
    db: &Db,
    student: &Query,
    reference: &Query,
    given: &[Argument],
) -> Result<String> {
    if !reference.built_in {
        db.monitor.note(&format!("comparing with your saved query `{}`", reference.name));
    }
    let given = &understand(db, reference, given)?;
    let both = compile(db, student, given)? + "\n" + &compile(db, reference, given)?;
    sql::match_parameters(&both, given, &[student.defaults(), reference.defaults()].concat())?;
    let (found, expected) =
        db.snapshot(|| Ok((gather(db, student, given)?, gather(db, reference, given)?)))?;
    let differs = |how: String| {
        Err(Error::input(format!("{} differs from {}: {how}", student.name, reference.name)))
    };

    let position =
        |name: &String| found.columns.iter().position(|column| column.eq_ignore_ascii_case(name));
    let positions = match expected.columns.iter().map(position).collect::<Option<Vec<_>>>() {
        Some(by_name) => by_name,
        None if found.columns.len() == expected.columns.len() => (0..found.columns.len()).collect(),
        None => {
            return differs(format!(
                "found the columns {}, expected {}",
                found.columns.join(", "),
                expected.columns.join(", ")
            ));
        }
    };
    let rows: Vec<Vec<String>> = found
        .rows
        .iter()
        .map(|row| positions.iter().map(|&at| row[at].clone()).collect())
        .collect();
    let mut surplus = BTreeMap::<&Vec<String>, i64>::new();
    rows.iter().for_each(|row| *surplus.entry(row).or_default() += 1);
    expected.rows.iter().for_each(|row| *surplus.entry(row).or_default() -= 1);
    let mut faults = Vec::new();
    for (sign, what) in [(-1, "missing"), (1, "not expected")] {
        let mut wrong = surplus.iter().filter(|(_, count)| count.signum() == sign).peekable();
        if let Some(example) = wrong.peek().map(|(row, _)| row.join(", ")) {
            let count: i64 = wrong.map(|(_, count)| count.abs()).sum();
            faults.push(format!("{} {what}, such as ({example})", counted(count, "row")));
        }
    }
    if !faults.is_empty() {
        return differs(faults.join("; "));
    }
    match rows.iter().zip(&expected.rows).position(|(found, expected)| found != expected) {
        Some(at) if reference.summary().contains("sorted") => differs(format!(
            "the rows are right but not their order: row {} is ({}), expected ({})",
            at + 1,
            rows[at].join(", "),
            expected.rows[at].join(", ")
        )),
        _ => Ok(format!(
            "{} matches {}: {}",
            student.name,
            reference.name,
            counted(rows.len(), "row")
        )),
    }
}
