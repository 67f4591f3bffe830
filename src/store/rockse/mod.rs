//! The Rockse kind: grids live in the paper's tables.

mod tables;

use serde_json::json;

use super::kind::{CHECK_TIMEOUT, Demo, Generator, Verdict};
use super::runs::Method;
use super::{Db, Kind, Outcome, Status};
use crate::draw::svg::Svg;
use crate::draw::{self, Ink};
use crate::engine::literal::{self, Cursor};
use crate::engine::rockse::{self, Cell, Path, Recipe, Solution, notation};
use crate::engine::{Budget, Stop};
use crate::error::{Error, Result};
use crate::flags::{Flag, Flags, Job};
use crate::read::rockse::Puzzle;
use crate::rows::{Row, Rows, Value};

pub(crate) struct Rockse;

#[derive(Default)]
pub(crate) struct Answer {
    weight: Option<i64>,
    lower_bound: Option<i64>,
    path: Option<Vec<Cell>>,
}

impl Answer {
    fn new(path: Option<Path>, lower_bound: Option<i64>) -> Self {
        let (weight, path) = path.map(|path| (path.weight, path.cells)).unzip();
        Self { weight, lower_bound, path }
    }

    fn cells(answer: Option<&Self>) -> &[Cell] {
        answer.and_then(|answer| answer.path.as_deref()).unwrap_or_default()
    }
}

pub(crate) enum Solver {
    Exact,
    Dp,
    /// `None` is each grid's longest path.
    Exhaustive(Option<usize>),
    Greedy(usize),
}

const DEFAULT_GREEDY_HORIZON: usize = 2;

impl Kind for Rockse {
    const NAME: &'static str = "rockse";
    const METHODS: &'static [&'static str] = &["exact", "dp", "exhaustive", "greedy"];
    const FLAGS: &'static [Flag] = &[
        Flag::new(
            Job::Import,
            "jumps",
            "JUMPS",
            "Default jumps for grids that have none, such as '[(0,1),(1,0)]'",
        ),
        Flag::new(
            Job::Import,
            "bonus",
            "BONUS",
            "Bonus cells for grids that have none, such as '{(1,2):[(1,0)]}'",
        ),
        Flag::new(
            Job::Solve(&["exhaustive", "greedy"]),
            "horizon",
            "K",
            "Jumps to look ahead [exhaustive: the longest path; greedy: 2]",
        ),
        Flag::new(Job::Generate, "size", "N", "Rows and columns, as 10 or 8x12 [default: 10]"),
        Flag::new(
            Job::Generate,
            "jumps",
            "JUMPS",
            "Default jumps [default: [(0,1),(1,-1),(1,1),(1,0)]]",
        ),
        Flag::new(
            Job::Generate,
            "bonus-cells",
            "N",
            "Cells that unlock one or two jumps [default: 3]",
        ),
        Flag::new(
            Job::Generate,
            "reach",
            "N",
            "The most rows or columns an unlocked jump spans [default: 2]",
        ),
        Flag::new(
            Job::Generate,
            "holes",
            "CHANCE",
            "The chance that a cell is a hole, 0 to 1 [default: 0]",
        ),
    ];
    const DEMO: Demo = Demo {
        set: include_str!("../../../data/rockse.csv"),
        methods: &[("greedy", &[("horizon", "2")]), ("greedy", &[("horizon", "3")])],
        queries: &[
            ("rockse-successors", &[("id0", "$id"), ("i0", "0"), ("j0", "1")]),
            ("rockse-path", &[("id0", "$id")]),
            ("rockse-greedy-gap", &[("set", "$set")]),
        ],
    };
    const PUZZLE_COLUMNS: &'static [&'static str] = &[];
    const ANSWER_COLUMNS: &'static [&'static str] = &["weight", "lower_bound", "path"];
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] = &[
        ("Grille", "id_grille"),
        ("Cases", "id_grille"),
        ("Saut", "id_grille"),
        ("Bonus", "id_grille"),
        ("SautBonus", "id_grille"),
    ];

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Solver = Solver;
    type Judge = ();

    fn load(db: &Db, id: i64, _row: Row) -> Result<Puzzle> {
        tables::load(db, id).map(Puzzle::from)
    }

    fn insert(db: &Db, id: i64, name: Option<&str>, puzzle: &Puzzle) -> Result<()> {
        tables::insert(db, id, name, puzzle)
    }

    fn choose_id(db: &Db, wanted: Option<i64>, floor: i64, next: i64) -> Result<i64> {
        let wanted = wanted.filter(|&id| floor < id && id < i64::MAX / 2);
        for id in wanted.into_iter().chain(next..i64::MAX) {
            if !tables::is_taken(db, id)? {
                return Ok(id);
            }
        }
        Err(Error::database("no ids are left"))
    }

    fn retire(db: &Db, ids: &str) -> Result<()> {
        db.execute(&format!("INSERT OR IGNORE INTO rockse_retired {ids}"), &[]).map(drop)
    }

    fn generator(flags: &Flags) -> Result<Generator<Puzzle>> {
        let (rows, columns) = flags.parse("size", crate::flags::parse_size)?.unwrap_or((10, 10));
        let bonus_cells = flags
            .number("bonus-cells", 0..=1_000_000)?
            .unwrap_or(rows.saturating_mul(columns).min(3));
        let mut recipe =
            Recipe::square(rows, bonus_cells, flags.number("reach", 1..=100)?.unwrap_or(2));
        recipe.columns = columns;
        recipe.holes = flags.number("holes", 0.0..=1.0)?.unwrap_or(0.0);
        recipe.jumps = flags.parse("jumps", notation::parse_jumps)?.unwrap_or(recipe.jumps);
        Ok(Generator::each(move |rng, _, _| {
            Ok((None, recipe.grid(rng).map_err(Error::usage)?.into()))
        }))
    }

    fn solver(method: &str, flags: &Flags, _db: Option<&Db>) -> Result<Solver> {
        let horizon = flags.number("horizon", 1..=u32::MAX as usize)?;
        Ok(match method {
            "dp" => Solver::Dp,
            "exhaustive" => Solver::Exhaustive(horizon),
            "greedy" => Solver::Greedy(horizon.unwrap_or(DEFAULT_GREEDY_HORIZON)),
            _ => Solver::Exact,
        })
    }

    fn options(solver: &Solver) -> serde_json::Value {
        match solver {
            Solver::Exact | Solver::Dp => json!({}),
            Solver::Exhaustive(horizon) => json!({ "horizon": horizon }),
            Solver::Greedy(horizon) => json!({ "horizon": horizon }),
        }
    }

    fn solve(solver: &Solver, Puzzle { grid, .. }: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let solution = match *solver {
            Solver::Exact => rockse::exact(grid, budget),
            Solver::Dp => rockse::dp(grid, budget),
            Solver::Exhaustive(horizon) => {
                rockse::exhaustive(grid, horizon.unwrap_or(usize::MAX), budget)
            }
            Solver::Greedy(horizon) => rockse::greedy(grid, horizon, budget),
        };
        match solution {
            Solution::Optimal(path) => {
                let weight = Some(path.weight);
                Outcome::new(Status::Solved, Answer::new(Some(path), weight))
            }
            Solution::Found(path) => Outcome::new(Status::BestFound, Answer::new(Some(path), None)),
            Solution::Unsolvable => Outcome::new(Status::Unsolvable, Answer::default()),
            Solution::Stuck(path) => {
                let (i, j) = path.cells[path.cells.len() - 1];
                Outcome::new(Status::Stuck, Answer::new(Some(path), None))
                    .because(format!("stopped at ({i},{j})"))
            }
            Solution::Unsupported(reason) => Outcome::unsupported(reason),
            Solution::Stopped { stop: Stop::Memory, .. } if matches!(solver, Solver::Dp) => {
                Outcome::stopped(Stop::Memory).because(format!(
                    "a table of 2^{} layers does not fit in memory; use `exact`",
                    grid.bonus().len()
                ))
            }
            Solution::Stopped { stop, best, lower_bound } => {
                let status = if best.is_some() { Status::BestFound } else { Status::OutOfBudget };
                Outcome::new(status, Answer::new(best, lower_bound)).cut_by(stop)
            }
        }
    }

    fn cost(_puzzle: &Puzzle, answer: &Answer) -> (i64, i64) {
        (
            answer.weight.unwrap_or(i64::MAX),
            answer.lower_bound.map_or(i64::MAX, i64::saturating_neg),
        )
    }

    fn write_answer(answer: &Answer, row: &mut Rows) {
        let path = answer.path.as_deref().map(literal::json_pairs);
        row.push(answer.weight).push(answer.lower_bound).push(path.as_ref());
    }

    fn load_answer(_db: &Db, _id: i64, _method_id: i64, row: Row) -> Result<Answer> {
        let [weight, lower_bound, path] = row.array();
        Ok(Answer {
            weight: weight.optional(Value::integer)?,
            lower_bound: lower_bound.optional(Value::integer)?,
            path: path.optional(|path| {
                literal::parse(path.text()?, Cursor::pairs).map_err(Error::input)
            })?,
        })
    }

    fn verify(
        (): &mut (),
        _db: &Db,
        puzzle: &Puzzle,
        _method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let Answer { weight, lower_bound, path } = &outcome.answer;
        let judged = match (outcome.status, path) {
            (Status::Solved | Status::BestFound, Some(path)) => {
                Some(rockse::check(&puzzle.grid, path))
            }
            (Status::Stuck, Some(path)) => Some(rockse::check_start(&puzzle.grid, path)),
            (Status::Solved | Status::BestFound | Status::Stuck, None) => {
                return Err(Error::input("there is no path"));
            }
            (_, Some(_)) => {
                return Err(Error::input("there is a path, which this status does not allow"));
            }
            (_, None) => None,
        };
        let actual = judged.transpose().map_err(Error::input)?;
        let [stored, actual_text, bound] = [*weight, actual, *lower_bound].map(Value::from);
        if actual != *weight {
            return Err(Error::input(format!(
                "the stored weight is {stored}, but the path weighs {actual_text}"
            )));
        }
        let proved = outcome.status == Status::Solved;
        if (proved && lower_bound != weight) || (weight.is_some() && lower_bound > weight) {
            return Err(Error::input(format!(
                "the lower bound {bound} does not fit the weight {stored}"
            )));
        }
        Ok(())
    }

    fn check(
        (): &mut (),
        db: &Db,
        puzzle: &Puzzle,
        best: Option<&Outcome<Answer>>,
        answer: &str,
    ) -> Result<Verdict> {
        let path = literal::loose_pairs(answer);
        let weight = match path
            .and_then(|path| rockse::check(&puzzle.grid, &path).map_err(|fault| fault.0))
        {
            Ok(weight) => weight,
            Err(fault) => return Ok(Verdict::Wrong(fault)),
        };
        let least = match best.filter(|best| best.status == Status::Solved) {
            Some(best) => best.answer.weight,
            None => {
                match rockse::exact(&puzzle.grid, &db.monitor.budget().with_timeout(CHECK_TIMEOUT))
                {
                    Solution::Optimal(path) => Some(path.weight),
                    _ => None,
                }
            }
        };
        Ok(match least {
            Some(least) if least == weight => {
                Verdict::Correct(format!("weight {weight}, which is optimal"))
            }
            Some(least) => Verdict::Legal(format!("weight {weight}; the optimum is {least}")),
            None => Verdict::Legal(format!("weight {weight}; the optimum is not known")),
        })
    }

    fn draw(puzzle: &Puzzle, answer: Option<&Answer>, _flags: &Flags, ink: Ink) -> Result<String> {
        let weight =
            answer.and_then(|answer| answer.weight).map(|weight| format!("weight {weight}\n"));
        Ok(draw::rockse::text(&puzzle.grid, Answer::cells(answer), ink)
            + &weight.unwrap_or_default())
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, _flags: &Flags) -> Result<Svg> {
        Ok(draw::rockse::svg(&puzzle.grid, Answer::cells(answer)))
    }
}
