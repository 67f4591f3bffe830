//! Comparing the rows of a student's query with those of a reference.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use puzzledb_games::model::{Column, Result, RowSink, Rows, ValueRef, bail, counted};

/// How a query's rows compare with a reference's.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many rows the query gave.
    pub rows: usize,
    /// `None` if they match.
    pub difference: Option<Difference>,
}

/// How two results differ. Values are written as SQL would write them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "in", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difference {
    /// The columns can be matched neither by name nor by position.
    #[non_exhaustive]
    Columns {
        /// The query's.
        found: Vec<String>,
        /// The reference's.
        expected: Vec<String>,
    },
    /// They have different rows.
    #[non_exhaustive]
    Rows {
        /// The rows that only the reference has.
        missing: Option<SomeRows>,
        /// The rows that only the query has.
        unexpected: Option<SomeRows>,
    },
    /// They have the same rows, but not in the order that the reference requires.
    #[non_exhaustive]
    Order {
        /// The first row that is out of place, from 1.
        row: usize,
        /// The query's row there.
        found: Vec<String>,
        /// The reference's.
        expected: Vec<String>,
    },
}

/// A number of rows, and one of them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SomeRows {
    /// How many.
    pub count: u64,
    /// The values of one.
    pub example: Vec<String>,
}

impl Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Columns { found, expected } => {
                write!(
                    out,
                    "found the columns {}, expected {}",
                    found.join(", "),
                    expected.join(", ")
                )
            }
            Self::Rows { missing, unexpected } => {
                let describe = |(rows, what): (&Option<SomeRows>, _)| {
                    let SomeRows { count, example } = rows.as_ref()?;
                    Some(format!(
                        "{} {what}, such as ({})",
                        counted(count, "row"),
                        example.join(", ")
                    ))
                };
                let both = [(missing, "missing"), (unexpected, "not expected")];
                out.write_str(&both.into_iter().filter_map(describe).collect::<Vec<_>>().join("; "))
            }
            Self::Order { row, found, expected } => write!(
                out,
                "the rows are right but not their order: row {row} is ({}), expected ({})",
                found.join(", "),
                expected.join(", ")
            ),
        }
    }
}

/// The most rows that a comparison holds of each query.
const MAX_COMPARED: usize = 2_000_000;

/// A result held whole, with each value as SQL would write it.
#[derive(Default)]
pub(crate) struct Literals {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl RowSink for Literals {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.columns = columns.iter().map(|column| column.name.clone()).collect();
        self.rows.clear();
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        self.rows.extend(rows.iter().map(|row| row.values().map(literal).collect()));
        if self.rows.len() > MAX_COMPARED {
            bail!("more than {MAX_COMPARED} rows to compare");
        }
        Ok(())
    }
}

fn literal(value: ValueRef) -> String {
    match value {
        ValueRef::Null => "NULL".to_owned(),
        ValueRef::Text(text) => format!("'{text}'"),
        // SQL holds 2.0 equal to 2.
        ValueRef::Real(real) => real.to_string(),
        _ => value.to_string(),
    }
}

/// `ties` has a column, and rows that can stand in for expected ones with the same value in it.
pub(crate) fn compare(
    found: &Literals,
    expected: &Literals,
    is_ordered: bool,
    ties: Option<(&str, Literals)>,
) -> Comparison {
    let ties = ties.and_then(|(column, all)| {
        Some((all.columns.iter().position(|it| it == column)?, all.rows))
    });
    let differences = pairings(found, expected).into_iter().map(|positions| {
        let matched = |row: &Vec<String>| {
            let row: Vec<_> = positions.iter().map(|&at| row[at].clone()).collect();
            let tie = ties
                .as_ref()
                .filter(|(_, all)| !expected.rows.contains(&row) && all.contains(&row));
            tie.and_then(|&(at, _)| expected.rows.iter().find(|it| it[at] == row[at]))
                .cloned()
                .unwrap_or(row)
        };
        difference(&Vec::from_iter(found.rows.iter().map(matched)), &expected.rows, is_ordered)
    });
    let unmatched = || {
        Some(Difference::Columns {
            found: found.columns.clone(),
            expected: expected.columns.clone(),
        })
    };
    Comparison {
        rows: found.rows.len(),
        difference: differences.min_by_key(Option::is_some).unwrap_or_else(unmatched),
    }
}

/// The ways to find each expected column: by name where one has it and otherwise in order, so that more may be
/// returned; or, if the names do not settle it, by position alone.
fn pairings(found: &Literals, expected: &Literals) -> Vec<Vec<usize>> {
    let position =
        |name: &String| found.columns.iter().position(|column| column.eq_ignore_ascii_case(name));
    let named: Vec<_> = expected.columns.iter().map(position).collect();
    let mut others = (0..found.columns.len()).filter(|&at| !named.contains(&Some(at)));
    let by_name: Option<Vec<_>> = named.iter().map(|at| at.or_else(|| others.next())).collect();
    let is_in_place = named.contains(&None) && found.columns.len() == named.len();
    is_in_place.then(|| (0..named.len()).collect()).into_iter().chain(by_name).collect()
}

fn difference(
    found: &[Vec<String>],
    expected: &[Vec<String>],
    is_ordered: bool,
) -> Option<Difference> {
    let (missing, unexpected) = (surplus(expected, found), surplus(found, expected));
    if missing.is_some() || unexpected.is_some() {
        return Some(Difference::Rows { missing, unexpected });
    }
    let at = found.iter().zip(expected).position(|(found, expected)| found != expected)?;
    is_ordered.then(|| Difference::Order {
        row: at + 1,
        found: found[at].clone(),
        expected: expected[at].clone(),
    })
}

/// What is left of `rows` once each of `others` has taken its like away.
fn surplus(rows: &[Vec<String>], others: &[Vec<String>]) -> Option<SomeRows> {
    let mut counts = BTreeMap::<_, u64>::new();
    rows.iter().for_each(|row| *counts.entry(row).or_default() += 1);
    for row in others {
        counts.entry(row).and_modify(|count| *count = count.saturating_sub(1));
    }
    let (&example, _) = counts.iter().find(|(_, count)| **count > 0)?;
    Some(SomeRows { count: counts.values().sum(), example: example.clone() })
}
