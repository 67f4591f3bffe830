//! Marking a class's answer sheets, each against its student's own u0.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt::Display;

use puzzledb_engine::Budget;
use puzzledb_engine::halma::{self, Jumps};
use puzzledb_engine::literal::integer;

use super::game::Halma;
use super::methods::numbers;
use super::puzzle::parse_side;
use super::sheet::{AnswerSheet, Figure, QUESTIONS};
use crate::game::{Case, Judge, Judgement};
use crate::model::{Error, Monitor, Result, ValueRef, bail, fault_of, quote};
use crate::read::{Header, Heading, Input, Open, ReadOptions, Record, Remarks};

const U0: usize = 0;
const VALUE: usize = 1;
const QUESTION: usize = 2;
const SIZE: usize = 3;
const PAWNS: usize = 4;
const JUMPS: usize = 5;
const ITEM: usize = 6;
const STUDENT: usize = 7;
const COLUMNS: [Heading; 8] = [
    Heading::required(&["u0"]),
    Heading::main(&["answer", "reponse", "value", "valeur", "play"]),
    Heading::optional(&["question", "q"]),
    Heading::optional(&["n", "size", "taille"]),
    Heading::optional(&["p", "count"]),
    Heading::optional(&["jumps", "sauts"]),
    Heading::optional(&["item"]),
    Heading::optional(&["student", "eleve", "etudiant", "player", "joueur"]),
];

/// The mark of one row of a class's sheets.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SheetMark {
    /// Its line in the file.
    pub line: u64,
    /// The student, if the file names them.
    pub student: Option<String>,
    /// Their first term, as written.
    pub u0: String,
    /// The question, as written; empty for a whole game.
    pub question: String,
    /// `correct`, `legal`, `wrong`, or `unmarked` if the row does not say what it answers.
    pub verdict: &'static str,
    /// What was expected.
    pub detail: String,
}

fn header(input: &mut Input) -> Result<Option<Header>> {
    Header::find(input, |header| header.has(&COLUMNS[U0]) && header.has(&COLUMNS[VALUE]), |_| false)
}

/// Whether a file is for [`mark`]: it says whose u0 each answer is for, and names no stored puzzle.
pub fn is_class_sheet(source: &dyn Open, options: &ReadOptions) -> bool {
    let header = source.open(options).and_then(|mut input| header(&mut input));
    let puzzles = Heading::optional(&["id", "result_id", "puzzle_id", "puzzle", "pawns", "pions"]);
    header.ok().flatten().is_some_and(|header| {
        header.has(&COLUMNS[QUESTION]) || header.has(&COLUMNS[PAWNS]) && !header.has(&puzzles)
    })
}

/// Marks rows of `u0`, `question` and `answer`. The columns `n`, `p`, `jumps` and `item` of a [`Figure`]
/// narrow down what a row answers; it must give the numbers of all the figures that are left, in order.
/// A row with no question is a game, from the position that its `u0`, `n`, `p` and `jumps` give.
pub fn mark(source: &dyn Open, options: &ReadOptions, monitor: &Monitor) -> Result<Vec<SheetMark>> {
    let input = &mut source.open(options)?;
    let header = header(input)?
        .ok_or_else(|| input.fault(1, "expected a header with `u0`, `question` and `answer`"))?;
    let mut marker =
        Marker { file: input.origin().file, monitor, figures: BTreeMap::new(), marks: Vec::new() };
    header.each(input, &mut marker, &COLUMNS, |record, marker| {
        let (verdict, detail) = match fault_of(marker.judge(record))? {
            Ok(judgement) => (judgement.verdict.name(), judgement.detail),
            Err(fault) => ("unmarked", fault.to_string()),
        };
        let student = Some(record.get(STUDENT)).filter(|name| !name.is_empty()).or(record.name());
        let [u0, question] = [U0, QUESTION].map(|column| record.get(column).to_owned());
        let (line, student) = (record.fields().line(), student.map(str::to_owned));
        marker.marks.push(SheetMark { line, student, u0, question, verdict, detail });
        Ok(())
    })?;
    Ok(marker.marks)
}

/// Its side, its number of pawns, and whether its jumps are long.
type Board = (usize, usize, bool);

struct Marker<'a> {
    file: String,
    monitor: &'a Monitor,
    /// By first term, question and board.
    figures: BTreeMap<(u64, u32, Option<Board>), Vec<Figure>>,
    marks: Vec<SheetMark>,
}

impl Remarks for Marker<'_> {
    fn note(&mut self, message: impl Display) -> Result<()> {
        self.monitor.note(format!("{}: {message}", self.file));
        Ok(())
    }

    fn refuse(&mut self, line: u64, _row: &str, fault: Error) -> Result<()> {
        Err(fault.on_line(&self.file, line))
    }
}

fn natural<T: TryFrom<i64>>(text: &str) -> Result<T, String> {
    integer(text)?.try_into().map_err(|_| format!("found {}, expected 0 or more", quote(text)))
}

fn optional<T, E: Display>(
    record: &Record,
    column: usize,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    record.parse(column, |text| (!text.is_empty()).then(|| parse(text)).transpose())
}

impl Marker<'_> {
    fn judge(&mut self, record: &Record) -> Result<Judgement> {
        let (u0, answer, budget) =
            (record.parse(U0, natural)?, record.get(VALUE), &self.monitor.budget());
        let (size, pawns) =
            (optional(record, SIZE, parse_side)?, optional(record, PAWNS, natural::<usize>)?);
        let jumps = optional(record, JUMPS, str::parse::<Jumps>)?;
        let Some(question) =
            optional(record, QUESTION, |text| natural(text.trim_start_matches(['Q', 'q'])))?
        else {
            let (Some(size), Some(pawns), Some(jumps)) = (size, pawns, jumps) else {
                bail!("expected a `question`; or for a game, `n`, `p` and `jumps`");
            };
            let start = halma::start(u0, size, pawns, jumps).map_err(Error::input)?;
            return Halma::check(&Case { shared: &(), puzzle: &start, budget }, None, answer);
        };
        if !QUESTIONS.contains(&question) {
            bail!("question {question} asks for no figure");
        }

        let (mut figures, item) = (Vec::new(), record.get(ITEM));
        for case in AnswerSheet::cases(question) {
            let is_meant = |(n, p, rule): (usize, usize, Jumps)| {
                size.is_none_or(|size| size == n)
                    && pawns.is_none_or(|pawns| pawns == p)
                    && (jumps.is_none_or(|jumps| jumps == rule)
                        || !AnswerSheet::has_jumps(question))
            };
            if case.is_none_or(is_meant) {
                let key = (u0, question, case.map(|(n, p, rule)| (n, p, rule == Jumps::Long)));
                if let Entry::Vacant(entry) = self.figures.entry(key) {
                    entry.insert(AnswerSheet::new(u0).of(question, case, budget)?);
                }
                figures.extend(self.figures[&key].iter().cloned());
            }
        }
        if let Some(stopped) = figures.iter().find(|it| it.item == "out_of_budget") {
            return Err(Error::input(ValueRef::from(&stopped.value)));
        }
        figures.retain(|it| {
            if item.is_empty() {
                it.item != "tie-break"
            } else {
                it.item.eq_ignore_ascii_case(item)
            }
        });
        if figures.is_empty() {
            bail!("question {question} has no such board or item");
        }
        let expected =
            Vec::from_iter(figures.iter().map(|it| ValueRef::from(&it.value).to_string()))
                .join(" ");
        let wanted = numbers(&expected);
        // One number may have its thousands set apart.
        let alone = integer(answer)
            .ok()
            .map(|it| it.to_string())
            .unwrap_or_else(|| answer.replace([' ', ',', '\u{a0}', '\u{202f}'], ""));
        let given = numbers(if wanted.len() == 1 { &alone } else { answer });
        Ok(match () {
            () if given == wanted => Judgement::correct(expected),
            () if question == 13 && given == by_other_tie_break(u0, &figures, budget)? => {
                Judgement::correct(format!("{answer}, by the paper's other tie-break"))
            }
            () => Judgement::wrong(format!("found {}, expected {expected}", quote(answer))),
        })
    }
}

/// The moves of algorithm C on the boards of these figures, if it goes for the greatest gain.
fn by_other_tie_break(u0: u64, figures: &[Figure], budget: &Budget) -> Result<Vec<u64>> {
    let boards =
        figures.iter().filter_map(|it| Some((it.n?, it.p?, it.jumps.as_ref()?.parse().ok()?)));
    let moves = |(n, p, jumps)| {
        let start = halma::start(u0, n, p, jumps).map_err(Error::input)?;
        Ok(halma::c_by_greatest_gain(&start, budget)?.moves.len() as u64)
    };
    boards.map(moves).collect()
}
