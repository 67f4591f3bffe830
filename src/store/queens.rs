//! The N-Queens kind.

use serde_json::json;

use super::kind::{Demo, Generator, Split, Verdict};
use super::runs::Method;
use super::{Db, Kind, Outcome, Status};
use crate::draw::svg::Svg;
use crate::draw::{self, Ink};
use crate::engine::queens::{
    self, GenerateError, ListError, Pieces, Position, Promise, Square, Tally, backtrack, check,
};
use crate::engine::{Budget, Stop};
use crate::error::{Error, Result, counted};
use crate::flags::{Flag, Flags, Job};
use crate::read::queens::DEFAULT_SIZE;
use crate::rows::{Row, Rows, Value};

pub(crate) struct Queens;

#[derive(Default)]
pub(crate) struct Answer {
    count: Option<u64>,
    /// On an empty board, the count up to symmetry.
    fundamental: Option<u64>,
    solution: Option<String>,
    /// Every solution. On an empty board, each fundamental one has the size of its orbit.
    list: Vec<(String, Option<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Solver {
    First,
    Count,
    All,
    Backtrack,
}

/// No count of a larger empty board would ever end.
const LARGEST_COUNTED: usize = 32;

/// The paper's algorithm compares every pair of queens at every node, between looks at the clock.
const LARGEST_BACKTRACKED: usize = 10_000;

impl Kind for Queens {
    const NAME: &'static str = "queens";
    const METHODS: &'static [&'static str] = &["first", "count", "all", "backtrack"];
    const FLAGS: &'static [Flag] = &[
        Flag::new(Job::Import, "n", "N", "The size of boards that give none"),
        Flag::new(Job::Generate, "n", "N", "The size of the board [default: 8]"),
        Flag::new(
            Job::Generate,
            "placed",
            "K",
            "Queens already on the board [default: a quarter of N]",
        ),
        Flag::switch(Job::Generate, "unique", "Make each puzzle have exactly one solution"),
        Flag::switch(
            Job::Generate,
            "random",
            "Drop the queens at random, so a puzzle may have no solution",
        ),
    ];
    const DEMO: Demo = Demo {
        set: include_str!("../../data/queens.csv"),
        methods: &[("all", &[])],
        queries: &[("queens-counts", &[])],
    };
    const PUZZLE_COLUMNS: &'static [&'static str] = &["n", "queens"];
    const ANSWER_COLUMNS: &'static [&'static str] =
        &["solution_count", "fundamental_count", "solution"];
    const PRINTED_COLUMNS: &'static [&'static str] =
        &["n", "solution_count", "solution", "fundamental_count", "solutions"];
    const MEASURE: (&'static str, &'static [&'static str]) = ("solution_count", &[]);
    const ANSWER_TABLES: &'static [&'static str] = &["queens_listed"];

    type Puzzle = Position;
    type Answer = Answer;
    type Solver = Solver;
    type Judge = ();

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Position> {
        let [size, queens] = row.array();
        Position::parse(size.integer()?, queens.text()?).map_err(Error::input)
    }

    fn generator(flags: &Flags) -> Result<Generator<Position>> {
        let size = flags.number("n", 1..=Position::MAX_SIZE)?.unwrap_or(DEFAULT_SIZE);
        let placed = flags.number("placed", 0..=size)?.unwrap_or(size / 4);
        let promise = match (flags.is_set("unique"), flags.is_set("random")) {
            (true, true) => return Err(Error::usage("--unique and --random exclude each other")),
            (true, false) => Promise::Unique,
            (false, false) if placed > 0 => Promise::Solvable,
            (false, _) => Promise::Peaceful,
        };
        Ok(Generator::each(move |rng, _, budget| {
            match queens::generate(size, placed, promise, rng, budget) {
                Ok(position) => Ok((None, position)),
                Err(GenerateError::Stopped(stop)) => Err(stop.into()),
                Err(fault) => Err(Error::input(fault)),
            }
        }))
    }

    fn solver(method: &str, _flags: &Flags, _db: Option<&Db>) -> Result<Solver> {
        Ok(match method {
            "count" => Solver::Count,
            "all" => Solver::All,
            "backtrack" => Solver::Backtrack,
            _ => Solver::First,
        })
    }

    fn options(_solver: &Solver) -> serde_json::Value {
        json!({})
    }

    fn solve(solver: &Solver, position: &Position, budget: &Budget) -> Outcome<Answer> {
        let outcome = match solver {
            Solver::First => first(position, budget),
            Solver::Count if is_endless(position) => Ok(Outcome::unsupported(format!(
                "an empty board is counted up to n = {LARGEST_COUNTED}"
            ))),
            Solver::Count => {
                queens::count(position, budget).and_then(|tally| count(position, tally, budget))
            }
            Solver::All => listed(position, queens::all(position, budget)),
            Solver::Backtrack if position.size() > LARGEST_BACKTRACKED => {
                Ok(Outcome::unsupported(format!(
                    "the paper's algorithm is run up to n = {LARGEST_BACKTRACKED}; use `first` or `all`"
                )))
            }
            Solver::Backtrack => listed(position, backtrack::solve(position, budget)),
        };
        outcome.unwrap_or_else(Outcome::stopped)
    }

    fn split(solver: &Solver, position: &Position) -> Option<Box<dyn Split<Answer>>> {
        if *solver != Solver::Count || is_endless(position) || !Pieces::are_many(position) {
            return None;
        }
        Some(Box::new(LongCount { position: position.clone(), pieces: Pieces::new(position) }))
    }

    /// The best answer is the one that says most.
    fn cost(_position: &Position, answer: &Answer) -> (i64, i64) {
        (answer.count.is_none().into(), answer.list.is_empty().into())
    }

    fn write_answer(answer: &Answer, row: &mut Rows) {
        row.push(answer.count).push(answer.fundamental).push(answer.solution.as_ref());
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        let columns = ["id", "method_id", "number", "solution", "copies"];
        let mut rows = Rows::new(columns.len());
        for (index, (solution, copies)) in answer.list.iter().enumerate() {
            rows.push(id).push(method_id).push(index + 1).push(solution).push(*copies);
            if rows.is_full() || index + 1 == answer.list.len() {
                db.insert("queens_listed", &columns, &rows)?;
                rows.clear();
            }
        }
        Ok(())
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let sql = "SELECT solution, copies FROM queens_listed WHERE id = ? AND method_id = ? ORDER BY number";
        let listed = db.select(sql, &[id.into(), method_id.into()])?;
        let entry = |[solution, copies]: [Value; 2]| {
            Ok((solution.to_string(), copies.optional(Value::integer)?))
        };
        let [count, fundamental, solution] = row.array();
        Ok(Answer {
            count: count.optional(Value::integer)?,
            fundamental: fundamental.optional(Value::integer)?,
            solution: solution.optional(Value::text)?.map(str::to_owned),
            list: listed.iter().map(|row| entry(row.array())).collect::<Result<_>>()?,
        })
    }

    /// A list of solutions is printed whole, with commas between them.
    fn print_answer(position: &Position, answer: &Answer, row: &mut Rows) {
        let list: Vec<_> = answer.list.iter().map(|(solution, _)| solution.as_str()).collect();
        let solutions = (!list.is_empty()).then(|| list.join(", "));
        row.push(position.size()).push(answer.count).push(answer.solution.as_ref());
        row.push(answer.fundamental).push(solutions.as_ref());
    }

    fn verify(
        (): &mut (),
        _db: &Db,
        position: &Position,
        method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let Answer { count, fundamental, solution, list } = &outcome.answer;
        let fail = |message: String| Err(Error::input(message));
        for text in solution.iter().chain(list.iter().map(|(solution, _)| solution)) {
            judge(position, text).map_err(Error::input)?;
        }
        let fits = match outcome.status {
            Status::Solved => solution.is_some() && *count != Some(0),
            Status::Unsolvable => solution.is_none() && *count == Some(0),
            _ => solution.is_none() && count.is_none(),
        };
        if !fits {
            return fail(format!(
                "the solution and its count do not fit the status `{}`",
                outcome.status.name()
            ));
        }
        let Some(count) = *count else { return Ok(()) };
        if fundamental.is_some_and(|classes| !(count.div_ceil(8)..=count).contains(&classes)) {
            return fail(format!(
                "{count} solutions cannot have {} fundamental ones",
                Value::from(*fundamental)
            ));
        }
        if matches!(method.name.as_str(), "all" | "backtrack") {
            let different: rustc_hash::FxHashSet<_> =
                list.iter().map(|(solution, _)| solution).collect();
            if [list.len(), different.len()] != [count as usize; 2] {
                return fail(format!(
                    "the count is {count}, but {} different solutions are listed",
                    different.len()
                ));
            }
        }
        match check::recount(position) {
            Some(actual) if actual != count => {
                fail(format!("the count is {count}, but there are {actual} solutions"))
            }
            _ => Ok(()),
        }
    }

    fn check(
        (): &mut (),
        _db: &Db,
        position: &Position,
        _best: Option<&Outcome<Answer>>,
        answer: &str,
    ) -> Result<Verdict> {
        Ok(match judge(position, answer) {
            Ok(()) => Verdict::Correct(format!(
                "{}, and none attacks another",
                counted(position.size(), "queen")
            )),
            Err(fault) => Verdict::Wrong(fault),
        })
    }

    fn draw(
        position: &Position,
        answer: Option<&Answer>,
        _flags: &Flags,
        ink: Ink,
    ) -> Result<String> {
        let mut text = draw::queens::text(position, &squares(position, answer)?, ink);
        if let Some(solution) =
            answer.and_then(|answer| answer.solution.as_ref()).filter(|text| text.len() < 400)
        {
            text += &format!("solution {solution}\n");
        }
        if let Some(Answer { count: Some(count), fundamental, .. }) = answer {
            let classes = fundamental.map(|classes| format!(", {classes} up to symmetry"));
            text += &format!("{}{}\n", counted(count, "solution"), classes.unwrap_or_default());
        }
        Ok(text)
    }

    fn picture(position: &Position, answer: Option<&Answer>, _flags: &Flags) -> Result<Svg> {
        Ok(draw::queens::svg(position, &squares(position, answer)?))
    }
}

fn judge(position: &Position, text: &str) -> Result<(), String> {
    let queens = Square::parse_list(text).map_err(|fault| fault.to_string())?;
    check::solution(position, &queens).map_err(|fault| fault.to_string())
}

/// The queens of an answer, by rank.
fn squares(position: &Position, answer: Option<&Answer>) -> Result<Vec<Square>> {
    let text = answer.and_then(|answer| answer.solution.as_deref()).unwrap_or_default();
    Ok(Position::parse(position.size(), text).map_err(Error::input)?.queens().to_vec())
}

fn is_endless(position: &Position) -> bool {
    position.queens().is_empty() && position.size() > LARGEST_COUNTED
}

fn unsolvable(position: &Position) -> Outcome<Answer> {
    let fundamental = position.queens().is_empty().then_some(0);
    let outcome = Outcome::new(
        Status::Unsolvable,
        Answer { count: Some(0), fundamental, ..Answer::default() },
    );
    match check::peace(position.queens()) {
        Ok(()) => outcome,
        Err(attack) => outcome.because(attack.to_string()),
    }
}

fn first(position: &Position, budget: &Budget) -> Result<Outcome<Answer>, Stop> {
    let Some(solution) = queens::first(position, budget)? else { return Ok(unsolvable(position)) };
    Ok(Outcome::new(
        Status::Solved,
        Answer { solution: Some(solution.to_string()), ..Answer::default() },
    ))
}

/// A count, with one of the solutions.
fn count(position: &Position, tally: Tally, budget: &Budget) -> Result<Outcome<Answer>, Stop> {
    if tally.solutions() == 0 {
        return Ok(unsolvable(position));
    }
    let mut outcome = first(position, budget)?;
    (outcome.answer.count, outcome.answer.fundamental) =
        (Some(tally.solutions()), tally.fundamental());
    Ok(outcome)
}

fn listed(
    position: &Position,
    list: Result<Vec<queens::Solution>, ListError>,
) -> Result<Outcome<Answer>, Stop> {
    let solutions = match list {
        Ok(solutions) if solutions.is_empty() => return Ok(unsolvable(position)),
        Ok(solutions) => solutions,
        Err(ListError::Stopped(stop)) => return Err(stop),
        Err(refusal) => {
            return Ok(Outcome::unsupported(format!("{refusal}; use `count` or `first`")));
        }
    };
    let is_empty = position.queens().is_empty();
    let entry = |solution: queens::Solution| {
        (solution.to_string(), is_empty.then(|| solution.fundamental()).flatten())
    };
    let list: Vec<_> = solutions.into_iter().map(entry).collect();
    let classes = list.iter().filter(|(_, copies)| copies.is_some()).count() as u64;
    let (count, solution) = (Some(list.len() as u64), Some(list[0].0.clone()));
    Ok(Outcome::new(
        Status::Solved,
        Answer { count, fundamental: is_empty.then_some(classes), solution, list },
    ))
}

struct LongCount {
    position: Position,
    pieces: Pieces,
}

impl Split<Answer> for LongCount {
    fn plan(&self) -> String {
        format!("count-1/{}", self.pieces.total())
    }

    fn pieces(&self) -> usize {
        self.pieces.total()
    }

    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop> {
        Ok(json!(self.pieces.count(piece, budget)?.to_array()).to_string())
    }

    fn join(&self, values: &[String]) -> Result<Outcome<Answer>> {
        let tallies = values.iter().map(|value| serde_json::from_str(value).map(Tally::from_array));
        let tally = tallies
            .sum::<Result<Tally, _>>()
            .map_err(|fault| Error::input(fault).within("a stored piece"))?;
        Ok(count(&self.position, tally, &Budget::default())?)
    }
}
