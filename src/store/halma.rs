//! The Halma kind.

use serde_json::json;

use super::kind::{Demo, Generator, Verdict};
use super::runs::Method;
use super::{Db, Kind, Outcome, Status};
use crate::draw::svg::Svg;
use crate::draw::{self, Ink};
use crate::engine::Budget;
use crate::engine::halma::{self, CASES, Game, Jumps, Order, Position, Solution, Square};
use crate::engine::halma::{check, plain};
use crate::engine::literal;
use crate::error::{Error, Result, counted};
use crate::flags::{Flag, Flags, Job};
use crate::read::halma::{parse_play, parse_size, write_play};
use crate::rows::{Row, Rows, Value};

pub(crate) struct Halma;

#[derive(Default)]
pub(crate) struct Answer {
    moves: Option<usize>,
    lower_bound: Option<usize>,
    /// After the last move.
    dissatisfaction: Option<u32>,
    play: Option<Vec<Vec<Square>>>,
}

impl Answer {
    fn new(game: Game, lower_bound: Option<usize>) -> Self {
        let (moves, dissatisfaction) = (Some(game.moves.len()), Some(game.dissatisfaction));
        Self { moves, lower_bound, dissatisfaction, play: Some(game.moves) }
    }

    /// The moves to draw. An answer that was edited into an illegal game is refused.
    fn legal_play<'a>(answer: Option<&'a Self>, start: &Position) -> Result<&'a [Vec<Square>]> {
        let play = answer.and_then(|answer| answer.play.as_deref()).unwrap_or_default();
        check::replay(start, play)
            .map_err(|fault| Error::input(fault).within("the stored game"))?;
        Ok(play)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Solver {
    Best,
    Optimal,
    Beam(usize),
    A,
    B,
    C,
    D(usize),
}

const DEFAULT_BEAM_WIDTH: usize = 2000;

/// The most positions in a layer of algorithm D, unless `--width` says otherwise.
pub(crate) const DEFAULT_LAYER: usize = 1_000_000;

pub(crate) const MAX_WIDTH: usize = 1_000_000_000;

impl Kind for Halma {
    const NAME: &'static str = "halma";
    const METHODS: &'static [&'static str] = &["best", "optimal", "beam", "a", "b", "c", "d"];
    const FLAGS: &'static [Flag] = &[
        Flag::new(Job::Import, "size", "N", "The side of boards that give none"),
        Flag::new(Job::Import, "jumps", "RULE", "`short` or `long`, for boards that give neither"),
        Flag::new(
            Job::Solve(&["beam", "d"]),
            "width",
            "N",
            "The most positions at one depth [beam: 2000; d: 1000000]",
        ),
        Flag::new(Job::Generate, "u0", "U", "Make the paper's eight cases from this first term"),
        Flag::new(Job::Generate, "size", "N", "The side of the board [default: 6]"),
        Flag::new(Job::Generate, "pawns", "P", "The number of pawns [default: 10]"),
        Flag::new(
            Job::Generate,
            "jumps",
            "RULE",
            "`short` or `long` [default: short; both for --u0]",
        ),
    ];
    const DEMO: Demo = Demo {
        set: include_str!("../../data/halma.csv"),
        methods: &[("a", &[]), ("b", &[]), ("c", &[]), ("d", &[])],
        queries: &[("halma-game", &[("id", "$id")]), ("halma-methods", &[("set", "$set")])],
    };
    const PUZZLE_COLUMNS: &'static [&'static str] = &["size", "jumps", "pawns"];
    const ANSWER_COLUMNS: &'static [&'static str] =
        &["moves", "lower_bound", "dissatisfaction", "play"];
    const MEASURE: (&'static str, &'static [&'static str]) = ("moves", &[]);

    type Puzzle = Position;
    type Answer = Answer;
    type Solver = Solver;
    type Judge = ();

    fn load(_db: &Db, _id: i64, row: Row) -> Result<Position> {
        let [size, jumps, pawns] = row.array();
        let jumps = jumps.text()?.parse().map_err(Error::input)?;
        let pawns = literal::loose_pairs(pawns.text()?).map_err(Error::input)?;
        Position::new(size.integer()?, jumps, pawns).map_err(Error::input)
    }

    fn generator(flags: &Flags) -> Result<Generator<Position>> {
        let size = flags.parse("size", parse_size)?;
        let count = flags.number("pawns", 1..=Position::MAX_SIZE.pow(2))?;
        let jumps = flags.parse("jumps", str::parse::<Jumps>)?;
        let case = (size.unwrap_or(6), count.unwrap_or(10));
        Position::has_room(case.0, case.1)
            .map_err(|fault| Error::usage(format!("--pawns: {fault}")))?;
        let Some(u0) = flags.number("u0", 0..=u64::MAX)? else {
            let jumps = jumps.unwrap_or(Jumps::Short);
            return Ok(Generator::each(move |rng, _, _| {
                Ok((None, halma::scatter(rng, case.0, case.1, jumps).map_err(Error::input)?))
            }));
        };
        let (mut set, mut cases) = (format!("halma-u{u0}"), CASES.to_vec());
        if size.or(count).is_some() {
            (set, cases) = (format!("{set}-n{}-p{}", case.0, case.1), vec![case]);
        }
        set.extend(jumps.map(|jumps| format!("-{jumps}")));
        let mut puzzles = Vec::new();
        for (size, count) in cases {
            for jumps in jumps.map_or(vec![Jumps::Short, Jumps::Long], |only| vec![only]) {
                let position = halma::start(u0, size, count, jumps).map_err(Error::input)?;
                puzzles.push((Some(format!("u{u0}-n{size}-p{count}-{jumps}")), position));
            }
        }
        let fixed = Some((set, puzzles.len() as u64));
        let each = Generator::each(move |_, index, _| Ok(puzzles[index as usize].clone()));
        Ok(Generator { fixed, ..each })
    }

    fn solver(method: &str, flags: &Flags, _db: Option<&Db>) -> Result<Solver> {
        let width = flags.number("width", 1..=MAX_WIDTH)?;
        Ok(match method {
            "optimal" => Solver::Optimal,
            "beam" => Solver::Beam(width.unwrap_or(DEFAULT_BEAM_WIDTH)),
            "a" => Solver::A,
            "b" => Solver::B,
            "c" => Solver::C,
            "d" => Solver::D(width.unwrap_or(DEFAULT_LAYER)),
            _ => Solver::Best,
        })
    }

    fn options(solver: &Solver) -> serde_json::Value {
        match solver {
            Solver::Beam(width) | Solver::D(width) => json!({ "width": width }),
            _ => json!({}),
        }
    }

    fn solve(solver: &Solver, position: &Position, budget: &Budget) -> Outcome<Answer> {
        let outcome = match *solver {
            Solver::Best => halma::best(position, budget).map(searched),
            Solver::Optimal => halma::optimal(position, budget).map(searched),
            Solver::Beam(width) => halma::beam(position, width, budget).map(searched),
            Solver::A => halma::a(position, budget).map(played),
            Solver::B => halma::b(position, budget).map(played),
            Solver::C => halma::c(position, budget).map(played),
            Solver::D(width) => halma::d(position, width, budget).map(|game| match game {
                Some(game) => played(game),
                None => {
                    Outcome::new(Status::OutOfBudget, Answer::default()).because(too_wide(width))
                }
            }),
        };
        outcome.unwrap_or_else(Outcome::stopped)
    }

    /// A game that gets nearer to tidy wins, then a shorter one, then a better bound.
    fn cost(_position: &Position, answer: &Answer) -> (i64, i64) {
        match (answer.dissatisfaction, answer.moves) {
            (Some(left), Some(moves)) => (
                (i64::from(left) << 31).saturating_add(moves as i64),
                -(answer.lower_bound.unwrap_or(0) as i64),
            ),
            _ => (i64::MAX, 0),
        }
    }

    fn write_answer(answer: &Answer, row: &mut Rows) {
        let play = answer.play.as_deref().map(write_play);
        row.push(answer.moves).push(answer.lower_bound).push(answer.dissatisfaction);
        row.push(play.as_ref());
    }

    fn load_answer(_db: &Db, _id: i64, _method_id: i64, row: Row) -> Result<Answer> {
        let [moves, lower_bound, dissatisfaction, play] = row.array();
        Ok(Answer {
            moves: moves.optional(Value::integer)?,
            lower_bound: lower_bound.optional(Value::integer)?,
            dissatisfaction: dissatisfaction.optional(Value::integer)?,
            play: play.optional(|play| parse_play(play.text()?).map_err(Error::input))?,
        })
    }

    fn verify(
        (): &mut (),
        _db: &Db,
        position: &Position,
        _method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let Answer { moves, lower_bound, dissatisfaction, play } = &outcome.answer;
        let fail = |message: String| Err(Error::input(message));
        let status = outcome.status.name();
        let play = match (outcome.status, play) {
            (Status::Solved | Status::BestFound | Status::Stuck, Some(play)) => play,
            (Status::OutOfBudget | Status::Unsupported, None) if moves.is_none() => return Ok(()),
            (Status::Unsolvable, _) => return fail("every position can be tidied".to_owned()),
            _ => return fail(format!("the game does not fit the status `{status}`")),
        };
        let end = check::replay(position, play).map_err(Error::input)?;
        if (*moves, *dissatisfaction) != (Some(play.len()), Some(end.dissatisfaction)) {
            let (stored, left) = (Value::from(*moves), Value::from(*dissatisfaction));
            return fail(format!(
                "{stored} moves to dissatisfaction {left} are stored, but the game takes {} to {}",
                play.len(),
                end.dissatisfaction
            ));
        }
        if end.is_tidy == (outcome.status == Status::Stuck) {
            let ending = if end.is_tidy { "tidy" } else { "untidy" };
            return fail(format!(
                "the game ends {ending}, which does not fit the status `{status}`"
            ));
        }
        if !end.is_tidy {
            let mut pawns = plain::Pawns::from_iter(position.pawns().iter().copied());
            for path in play {
                pawns.remove(&path[0]);
                pawns.extend(path.last());
            }
            let best = plain::best_move(position, &pawns, Order::Distance);
            if let Some((from, to)) = best.filter(|(from, to)| to.distance() < from.distance()) {
                return fail(format!("the game is not stuck: {from} to {to} gains"));
            }
        }
        if (outcome.status == Status::Solved && lower_bound != moves) || lower_bound > moves {
            let (bound, moves) = (Value::from(*lower_bound), counted(play.len(), "move"));
            return fail(format!(
                "the lower bound {bound} does not fit {moves} that are `{status}`"
            ));
        }
        Ok(())
    }

    fn check(
        (): &mut (),
        db: &Db,
        position: &Position,
        best: Option<&Outcome<Answer>>,
        answer: &str,
    ) -> Result<Verdict> {
        let replayed = parse_play(answer).and_then(|play| {
            Ok((play.len(), check::replay(position, &play).map_err(|fault| fault.to_string())?))
        });
        let (length, end) = match replayed {
            Ok(replayed) => replayed,
            Err(fault) => return Ok(Verdict::Wrong(fault)),
        };
        let moves = counted(length, "move");
        if !end.is_tidy {
            return Ok(Verdict::Wrong(format!(
                "after {moves} the dissatisfaction is {}, and a tidy position has {}",
                end.dissatisfaction,
                position.least_dissatisfaction()
            )));
        }
        let stored = best.and_then(|best| best.answer.moves.zip(best.answer.lower_bound));
        let (shortest, bound) = match stored {
            Some(stored) => stored,
            None => {
                let solution = halma::best(position, &db.monitor.budget())?;
                db.monitor.check()?;
                (solution.game.moves.len(), solution.lower_bound)
            }
        };
        Ok(match (length == bound, shortest == bound) {
            (true, _) => Verdict::Correct(format!("{moves}, which is optimal")),
            (false, true) => Verdict::Legal(format!("{moves}; the optimum is {shortest}")),
            (false, false) => Verdict::Legal(format!(
                "{moves}; the best found by search has {shortest}, and none has fewer than {bound}"
            )),
        })
    }

    fn draw(start: &Position, answer: Option<&Answer>, _flags: &Flags, ink: Ink) -> Result<String> {
        let bound = answer.and_then(|answer| answer.lower_bound);
        let bound = bound.map(|bound| format!("lower bound {}\n", counted(bound, "move")));
        Ok(draw::halma::text(start, Answer::legal_play(answer, start)?, ink)
            + &bound.unwrap_or_default())
    }

    fn picture(start: &Position, answer: Option<&Answer>, _flags: &Flags) -> Result<Svg> {
        Ok(draw::halma::svg(start, Answer::legal_play(answer, start)?))
    }
}

/// Why algorithm D gave up.
pub(crate) fn too_wide(width: usize) -> String {
    format!("a layer holds more than {}; raise --width", counted(width, "position"))
}

fn searched(solution: Solution) -> Outcome<Answer> {
    let status = if solution.is_optimal() { Status::Solved } else { Status::BestFound };
    let outcome = Outcome::new(status, Answer::new(solution.game, Some(solution.lower_bound)));
    solution.stop.into_iter().fold(outcome, Outcome::cut_by)
}

/// The paper's algorithms prove nothing, unless there was nothing to do.
fn played(game: Game) -> Outcome<Answer> {
    match (game.is_complete, game.moves.is_empty()) {
        (true, true) => Outcome::new(Status::Solved, Answer::new(game, Some(0))),
        (true, false) => Outcome::new(Status::BestFound, Answer::new(game, None)),
        (false, _) => Outcome::new(Status::Stuck, Answer::new(game, None))
            .because("no move lowers the dissatisfaction"),
    }
}
