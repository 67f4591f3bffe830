//! Running an answer on every case, and saying what is wrong with it.

use std::fmt::{self, Display};
use std::time::Duration;

use puzzledb_engine::Budget;
use puzzledb_games::model::{ErrorKind, Language, Monitor, Result, Value, ValueRef};

use super::fixture::{Case, Fixture};
use super::question::SqlQuestion;
use super::reading::{Run, readings};
use crate::files::Source;
use crate::store::{Sandbox, has_keyword};

const PARAMETERS: [&str; 3] = ["id0", "i0", "j0"];

/// Marks answers to one question. It needs no database.
///
/// ```
/// use puzzledb::rockse::{SqlMarker, SqlQuestion, SqlVerdict};
/// use puzzledb::{Monitor, Source};
///
/// let unsorted = Source::text("ann", "SELECT i, j, penalite FROM Cases WHERE id_grille = id0");
/// let mark = SqlMarker::new(SqlQuestion::Cells).mark(&unsorted, &Monitor::default())?;
/// assert_eq!(mark.verdict, SqlVerdict::Wrong);
/// assert_eq!(mark.counterexample.unwrap().cells.len(), 2);
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SqlMarker {
    /// The question.
    pub question: SqlQuestion,
    /// The seed of the grids that answers are run on.
    pub seed: u64,
    /// The most time for all the runs of one answer.
    pub timeout: Duration,
    /// The language of a mark's detail. SQLite's own errors stay in English.
    pub language: Language,
}

/// How good an answer in SQL is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SqlVerdict {
    /// It gives what the question asks for in every case.
    Correct,
    /// It runs, and does not.
    Wrong,
    /// It cannot be read or run, or it goes over a limit.
    Error,
}

impl SqlVerdict {
    /// `correct`, `wrong` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Error => "error",
        }
    }
}

/// The mark of one answer.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct SqlMark {
    /// The verdict.
    pub verdict: SqlVerdict,
    /// Why, with the counterexample in words.
    pub detail: String,
    /// A case that it fails, if it is wrong on one.
    pub counterexample: Option<Counterexample>,
}

/// A database from which no row can go without the answer coming right.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The rows of `Cases`, in the order that they are stored.
    pub cells: Vec<[i64; 4]>,
    /// Those of `Saut`.
    pub jumps: Vec<[i64; 4]>,
    /// Those of `Bonus`.
    pub bonus: Vec<[i64; 3]>,
    /// The parameters that the question takes, with their values.
    pub arguments: Vec<(&'static str, i64)>,
    /// The names of the columns below.
    pub columns: &'static [&'static str],
    /// The right rows.
    pub expected: Vec<Vec<Value>>,
    /// Whether any one of them is the whole answer.
    pub is_any_one: bool,
    /// The answer's rows.
    pub got: Vec<Vec<Value>>,
}

impl Display for Counterexample {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.in_words(Language::English))
    }
}

impl Counterexample {
    fn in_words(&self, language: Language) -> String {
        fn numbers<const N: usize>(rows: &[[i64; N]]) -> Vec<Vec<Value>> {
            rows.iter().map(|row| row.map(Value::Integer).to_vec()).collect()
        }
        let tables = [
            ("Cases(id_grille,i,j,penalite)", numbers(&self.cells)),
            ("Saut(id_grille,code_saut,delta_i,delta_j)", numbers(&self.jumps)),
            ("Bonus(id_grille,i,j)", numbers(&self.bonus)),
        ];
        let tables = tables
            .iter()
            .filter(|(_, rows)| !rows.is_empty())
            .map(|(name, rows)| format!("{name} = {}", listed(rows, " ", language)));
        let arguments =
            Vec::from_iter(self.arguments.iter().map(|(name, value)| format!("{name} = {value}")))
                .join(", ");
        let between = if self.is_any_one { language.pick(" or ", " ou ") } else { " " };
        let (expected, got) =
            (listed(&self.expected, between, language), listed(&self.got, " ", language));
        let (tables, columns) = (Vec::from_iter(tables).join("; "), self.columns.join(","));
        language.pick(
            format!("With {tables}; {arguments}: for ({columns}) expected {expected}, got {got}"),
            format!(
                "Avec {tables}; {arguments} : pour ({columns}), attendu {expected}, obtenu {got}"
            ),
        )
    }
}

fn listed(rows: &[Vec<Value>], between: &str, language: Language) -> String {
    const MOST_LISTED: usize = 12;
    let value = |value: &Value| match value {
        Value::Null => "NULL".to_owned(),
        Value::Text(text) => format!("'{}'", &text[..text.floor_char_boundary(40)]),
        other => ValueRef::from(other).to_string(),
    };
    let row = |row: &Vec<Value>| format!("({})", Vec::from_iter(row.iter().map(value)).join(","));
    let first = Vec::from_iter(rows.iter().take(MOST_LISTED).map(row)).join(between);
    match rows.len() {
        0 => language.pick("no row", "aucune ligne").to_owned(),
        1..=MOST_LISTED => first,
        count => {
            let more = count - MOST_LISTED;
            language.pick(format!("{first} and {more} more"), format!("{first} et {more} de plus"))
        }
    }
}

impl SqlMarker {
    /// The time for one answer, unless [`Self::timeout`] is changed.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// A marker with the seed 0.
    pub fn new(question: SqlQuestion) -> Self {
        Self { question, seed: 0, timeout: Self::DEFAULT_TIMEOUT, language: Language::English }
    }

    /// Marks one answer. Whatever is wrong with its file is a verdict, so this fails only if it is called off.
    pub fn mark(&self, answer: &Source, monitor: &Monitor) -> Result<SqlMark> {
        let budget = monitor.budget().with_timeout(self.timeout);
        match answer.read_to_string().and_then(|text| self.judge(&plain(&text), &budget)) {
            Err(error) if error.kind() != ErrorKind::Interrupted => Ok(SqlMark {
                verdict: SqlVerdict::Error,
                detail: error.to_string(),
                counterexample: None,
            }),
            mark => mark,
        }
    }

    fn judge(&self, sql: &str, budget: &Budget) -> Result<SqlMark> {
        let (question, language, fixtures) =
            (self.question, self.language, Fixture::all(self.seed));
        let sql = &fixtures[0].sandbox()?.sealed(budget)?.compile(sql, &PARAMETERS)?;
        let (mut columns, mut runs) = (Vec::new(), Vec::new());
        for fixture in &fixtures {
            let sandbox = fixture.sandbox()?.sealed(budget)?;
            for case in question.cases(fixture) {
                budget.check()?;
                let run;
                (columns, run) = self.run(sql, &sandbox, fixture, case)?;
                runs.push((fixture, case, run));
            }
        }

        let plain = |verdict, detail| Ok(SqlMark { verdict, detail, counterexample: None });
        let readings =
            readings(question, &columns, &Vec::from_iter(runs.iter().map(|(.., run)| run)));
        let failure = |reading: &[usize]| {
            runs.iter().find(|(.., run)| run.fault(question, reading, language).is_some())
        };
        if readings.iter().any(|reading| failure(reading).is_none()) {
            return match question == SqlQuestion::Cells && !has_keyword(sql, "order") {
                true => plain(
                    SqlVerdict::Wrong,
                    language
                        .pick(
                            "it has no ORDER BY, so its rows are sorted only by luck",
                            "sans ORDER BY, ses lignes ne sont triées que par chance",
                        )
                        .to_owned(),
                ),
                false => plain(
                    SqlVerdict::Correct,
                    language.pick(
                        format!("right in all {} cases", runs.len()),
                        format!("juste dans les {} cas", runs.len()),
                    ),
                ),
            };
        }
        let Some((reading, &(fixture, case, ref run))) =
            readings.first().and_then(|reading| Some((reading, failure(reading)?)))
        else {
            let (found, expected) = (columns.join(", "), question.columns().join(", "));
            return plain(
                SqlVerdict::Wrong,
                language.pick(
                    format!("found the columns {found}, expected {expected}"),
                    format!("elle a les colonnes {found}, au lieu de {expected}"),
                ),
            );
        };

        let (budget, fails) =
            (&budget.restarted(), |run: &Run| run.fault(question, reading, language).is_some());
        let rerun = |fixture: &Fixture| -> Result<Run> {
            Ok(self.run(sql, &fixture.sandbox()?.sealed(budget)?, fixture, case)?.1)
        };
        let small = fixture.clone().shrunk(|smaller| {
            question.applies(smaller, case) && { rerun(smaller).is_ok_and(|run| fails(&run)) }
        });
        // An answer that is slow, or random, may not fail the same way again.
        let again = rerun(&small).ok().filter(fails);
        let (Fixture { cells, jumps, bonus }, run) =
            again.as_ref().map_or((fixture.clone(), run), |run| (small, run));
        let counterexample = Counterexample {
            cells,
            jumps,
            bonus,
            arguments: PARAMETERS.into_iter().zip(case).take(question.parameters()).collect(),
            columns: question.columns(),
            expected: run
                .expected
                .iter()
                .map(|row| row.iter().map(|&value| Value::of(value)).collect())
                .collect(),
            is_any_one: question == SqlQuestion::Cheapest,
            got: run
                .got
                .iter()
                .map(|row| reading.iter().map(|&at| Value::of(row.at(at))).collect())
                .collect(),
        };
        let detail = format!(
            "{}. {}",
            run.fault(question, reading, language).unwrap_or_default(),
            counterexample.in_words(language)
        );
        Ok(SqlMark { verdict: SqlVerdict::Wrong, detail, counterexample: Some(counterexample) })
    }

    fn run(
        &self,
        sql: &str,
        sandbox: &Sandbox,
        fixture: &Fixture,
        case: Case,
    ) -> Result<(Vec<String>, Run)> {
        let (columns, got) =
            sandbox.select(sql, &Vec::from_iter(PARAMETERS.into_iter().zip(case)))?;
        Ok((columns, Run { expected: self.question.expected(fixture, case), got }))
    }
}

/// SQL without what a word processor or a chat puts in it: fixed spaces, long minus signs and code fences.
fn plain(text: &str) -> String {
    let lines =
        text.lines().map(|line| if line.trim_start().starts_with("```") { "" } else { line });
    Vec::from_iter(lines)
        .join("\n")
        .replace(['\u{a0}', '\u{202f}'], " ")
        .replace(['\u{2212}', '\u{2013}'], "-")
}
