//! The Sudoku kind.

mod forms;
mod solver;

use super::kind::{Demo, Generator, Verdict};
use super::runs::Method;
use super::{Db, Kind, Outcome, Status};
use crate::draw::svg::Svg;
use crate::draw::{self, Ink};
use crate::engine::Budget;
use crate::engine::literal::quote;
use crate::engine::sudoku::{self, Alphabet, GenerateError, Grade, Grid, Order, Recipe, Symmetry};
use crate::error::{Error, Result, one_of};
use crate::flags::{Flag, Flags, Job};
use crate::read::sudoku::{Puzzle, push_grid};
use crate::rows::{Row, Rows, Value};
use solver::{MAX_LISTED, Solver};

pub(crate) struct Sudoku;

#[derive(Default)]
pub(crate) struct Answer {
    solution: Option<Grid>,
    count: Option<u64>,
    count_is_exact: Option<bool>,
    grade: Option<Grade>,
    given_ok: Option<bool>,
    states: Option<u64>,
    /// The solutions that were counted beside `solution`, as far as they are listed.
    others: Vec<Grid>,
}

const GRADES: [(&str, Grade); 3] =
    [("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard)];

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

fn named<T: Copy>(choices: &[(&str, T)], text: &str) -> Result<T> {
    let found = choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value);
    let names = || one_of(choices.iter().map(|(name, _)| name));
    found.ok_or_else(|| Error::input(format!("found {}, expected {}", quote(text), names())))
}

#[inline]
fn stored_grid(value: Value) -> Result<Grid> {
    Grid::parse(value.text()?, Some(Alphabet::Digits)).map_err(Error::input)
}

impl Kind for Sudoku {
    const NAME: &'static str = "sudoku";
    const METHODS: &'static [&'static str] = &["exact", "singles", "dfs", "bfs"];
    const FLAGS: &'static [Flag] = &[
        Flag::new(
            Job::Import,
            "alphabet",
            "NAME",
            "The symbols: digits (1-9, then A), hex (0-9, then A) or letters (from A)",
        ),
        Flag::new(
            Job::Solve(&["exact"]),
            "max-solutions",
            "N",
            "Count solutions up to this many [default: 2]",
        ),
        Flag::new(
            Job::Generate,
            "order",
            "N",
            "The side of a box, from 2 (4x4) to 5 (25x25) [default: 3]",
        ),
        Flag::new(Job::Generate, "grade", "GRADE", "easy, medium or hard [default: any]"),
        Flag::new(
            Job::Generate,
            "symmetry",
            "NAME",
            "none, half-turn, quarter-turn, mirror or diagonal [default: none]",
        ),
        Flag::switch(
            Job::Generate,
            "minimal",
            "Leave no clue that could go, with its images under the symmetry",
        ),
        Flag::switch(
            Job::Verify,
            "given",
            "Also list the puzzles whose imported solution is wrong",
        ),
    ];
    const DEMO: Demo = Demo {
        set: include_str!("../../../data/sudoku.csv"),
        methods: &[("singles", &[]), ("dfs", &[]), ("bfs", &[])],
        queries: &[("sudoku-grades", &[("set", "$set")]), ("sudoku-methods", &[("set", "$set")])],
    };
    const BATCH: usize = 192;
    const MEASURE: (&'static str, &'static [&'static str]) = ("grade", &["easy", "medium", "hard"]);
    const PUZZLE_COLUMNS: &'static [&'static str] = &["puzzle", "solution"];
    const ANSWER_COLUMNS: &'static [&'static str] =
        &["solution", "solution_count", "count_is_exact", "grade", "given_ok", "states"];
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] = &[("sudoku_canonical", "id")];
    const ANSWER_TABLES: &'static [&'static str] = &["sudoku_other_solution"];

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Solver = Solver;
    type Judge = ();

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Puzzle> {
        let [grid, given] = row.array();
        Ok(Puzzle { grid: stored_grid(grid)?, given: given.optional(stored_grid)? })
    }

    fn generator(flags: &Flags) -> Result<Generator<Puzzle>> {
        let recipe = Recipe {
            order: flags.number("order", 2..=5)?.and_then(Order::new).unwrap_or(Order::CLASSIC),
            grade: flags.parse("grade", |text| named(&GRADES, text))?,
            symmetry: flags.parse("symmetry", |text| named(&SYMMETRIES, text))?.unwrap_or_default(),
            minimal: flags.is_set("minimal"),
        };
        let batch = if recipe.order <= Order::CLASSIC { 512 } else { 1 };
        let make = move |seed, numbers, budget: &Budget| match sudoku::generate(
            &recipe, seed, numbers, budget,
        ) {
            Ok(grids) => Ok(grids.into_iter().map(|grid| (None, grid.into())).collect()),
            Err(GenerateError::Stopped(stop)) => Err(stop.into()),
            Err(error) => Err(Error::input(error)),
        };
        Ok(Generator { fixed: None, batch, make: Box::new(make) })
    }

    fn solver(method: &str, flags: &Flags, _db: Option<&Db>) -> Result<Solver> {
        Solver::new(method, flags)
    }

    fn options(solver: &Solver) -> serde_json::Value {
        solver.options()
    }

    fn solve(solver: &Solver, puzzle: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        solver.solve(puzzle, budget)
    }

    fn solve_front(
        solver: &Solver,
        puzzles: &[Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Answer>>,
    ) {
        solver.solve_front(puzzles, budget, outcomes);
    }

    fn cost(_puzzle: &Puzzle, answer: &Answer) -> (i64, i64) {
        (i64::from(answer.count_is_exact != Some(true)), -(answer.count.unwrap_or(0) as i64))
    }

    fn write_answer(answer: &Answer, row: &mut Rows) {
        push_grid(row, answer.solution.as_ref());
        row.push(answer.count).push(answer.count_is_exact).push(answer.grade.map(Grade::name));
        row.push(answer.given_ok).push(answer.states);
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        if answer.others.is_empty() {
            return Ok(());
        }
        let mut rows = Rows::new(3);
        answer
            .others
            .iter()
            .for_each(|other| push_grid(rows.push(id).push(method_id), Some(other)));
        db.insert("sudoku_other_solution", &["id", "method_id", "solution"], &rows)
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let [solution, count, count_is_exact, grade, given_ok, states] = row.array();
        let truth = |value: Value| Ok(value.integer::<i64>()? != 0);
        let sql = "SELECT solution FROM sudoku_other_solution WHERE id = ? AND method_id = ?";
        let others = db.select(sql, &[id.into(), method_id.into()])?;
        Ok(Answer {
            solution: solution.optional(stored_grid)?,
            count: count.optional(Value::integer)?,
            count_is_exact: count_is_exact.optional(truth)?,
            grade: grade.optional(|grade| named(&GRADES, grade.text()?))?,
            given_ok: given_ok.optional(truth)?,
            states: states.optional(Value::integer)?,
            others: others.iter().map(|row| stored_grid(row.at(0))).collect::<Result<_>>()?,
        })
    }

    fn verify(
        (): &mut (),
        _db: &Db,
        puzzle: &Puzzle,
        _method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let (answer, is_solved) = (&outcome.answer, outcome.status == Status::Solved);
        for solution in answer.solution.iter().chain(&answer.others) {
            sudoku::check(&puzzle.grid, solution).map_err(Error::input)?;
        }
        let given_ok =
            puzzle.given.as_ref().map(|given| sudoku::check(&puzzle.grid, given).is_ok());
        let (count, is_exact) = (answer.count.unwrap_or(0), answer.count_is_exact == Some(true));
        let mut known: Vec<&Grid> = answer.solution.iter().chain(&answer.others).collect();
        let listed = known.len() as u64;
        known.extend(puzzle.given.as_ref().filter(|_| given_ok == Some(true) && is_exact));
        known.sort_unstable();
        known.dedup();
        let faults = [
            (is_solved != answer.solution.is_some(), "the status does not fit the solution column"),
            (is_solved != (count > 0), "the status does not fit the solution count"),
            (known.len() as u64 > count, "more solutions are known than were counted"),
            (
                is_exact && listed < count.min(MAX_LISTED),
                "fewer solutions are listed than were counted",
            ),
            ((known.len() as u64) < listed, "a solution is listed twice"),
            (
                answer.grade.is_some() != (is_exact && count == 1),
                "a grade goes with exactly one solution",
            ),
            (answer.given_ok != given_ok, "given_ok does not fit the imported solution"),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::input(fault.1)))
    }

    fn audit(puzzle: &Puzzle, flags: &Flags) -> Result<()> {
        let given = puzzle.given.as_ref().filter(|_| flags.is_set("given"));
        let judged = given.map_or(Ok(()), |given| sudoku::check(&puzzle.grid, given));
        judged.map_err(|fault| Error::input(format!("the imported solution is wrong: {fault}")))
    }

    fn check(
        (): &mut (),
        _db: &Db,
        puzzle: &Puzzle,
        _best: Option<&Outcome<Answer>>,
        answer: &str,
    ) -> Result<Verdict> {
        let answer = Grid::parse(answer, None).map_err(|fault| fault.to_string());
        Ok(
            match answer.and_then(|grid| {
                sudoku::check(&puzzle.grid, &grid).map_err(|fault| fault.to_string())
            }) {
                Ok(()) => {
                    Verdict::Correct("every row, column and box holds each digit once".to_owned())
                }
                Err(fault) => Verdict::Wrong(fault),
            },
        )
    }

    fn draw(puzzle: &Puzzle, answer: Option<&Answer>, _flags: &Flags, ink: Ink) -> Result<String> {
        let summary = match answer {
            Some(Answer { grade: Some(grade), .. }) => format!(", one solution, {grade}"),
            Some(Answer { count: Some(0), .. }) => ", no solution".to_owned(),
            Some(Answer { count: Some(count), count_is_exact, .. }) => {
                let least = if *count_is_exact == Some(true) { "" } else { "at least " };
                format!(", {least}{}", crate::error::counted(count, "solution"))
            }
            _ => String::new(),
        };
        let drawing = draw::sudoku::text(
            &puzzle.grid,
            answer.and_then(|answer| answer.solution.as_ref()),
            ink,
        );
        Ok(format!("{drawing}{}{summary}\n", crate::error::counted(puzzle.grid.clues(), "clue")))
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, _flags: &Flags) -> Result<Svg> {
        Ok(draw::sudoku::svg(&puzzle.grid, answer.and_then(|answer| answer.solution.as_ref())))
    }
}
