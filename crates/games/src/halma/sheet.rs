//! The Halma paper's answer sheet.

use puzzledb_engine::halma::{self, CASES, Game, Jumps, Order, Position, plain};
use puzzledb_engine::{Budget, Stop};

use super::puzzle::position_of;
use super::solver::{LAYER_WIDTH, too_wide};
use crate::model::{Error, Result, Value, ValueRef};

/// The questions that ask for a figure. The others ask for proofs.
pub const QUESTIONS: &[u32] = &[2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];

/// The first question on which the jump rule has a bearing.
const FIRST_WITH_JUMPS: u32 = 8;

/// One student's sheet.
///
/// ```
/// use puzzledb::{Value, engine::Budget, halma::AnswerSheet};
///
/// let answers = AnswerSheet::new(1).answers(4, &Budget::default())?;
/// assert_eq!((answers[0].item, &answers[0].value), ("u992", &Value::Integer(51_997)));
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AnswerSheet {
    /// The first term of the paper's sequence.
    pub u0: u64,
    /// The most positions in a layer of algorithm D.
    pub width: usize,
}

/// One figure of a sheet.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The question's number.
    pub question: u32,
    /// The side of the board, unless the figure holds for all.
    pub n: Option<usize>,
    /// The number of pawns on that board.
    pub p: Option<usize>,
    /// `short` or `long`, where it matters.
    pub jumps: Option<String>,
    /// What is asked.
    pub item: &'static str,
    /// The answer.
    pub value: Value,
}

/// What is asked, and its value.
type Items = Vec<(&'static str, String)>;

fn item(name: &'static str, value: impl ToString) -> (&'static str, String) {
    (name, value.to_string())
}

impl AnswerSheet {
    /// The sheet of this first term.
    pub fn new(u0: u64) -> Self {
        Self { u0, width: LAYER_WIDTH }
    }

    /// The figures of one of the [`QUESTIONS`], for the four boards and both jump rules.
    pub fn answers(&self, question: u32, budget: &Budget) -> Result<Vec<Figure>> {
        let each = Self::cases(question).map(|case| self.of(question, case, budget));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    pub(super) fn has_jumps(question: u32) -> bool {
        question >= FIRST_WITH_JUMPS
    }

    /// `None` for what holds on every board, and then each board's size, pawns and jump rule.
    pub(super) fn cases(question: u32) -> impl Iterator<Item = Option<(usize, usize, Jumps)>> {
        let rules = &[Jumps::Short, Jumps::Long][..1 + usize::from(Self::has_jumps(question))];
        let boards = CASES
            .into_iter()
            .flat_map(move |(n, p)| rules.iter().map(move |&jumps| Some((n, p, jumps))));
        [None].into_iter().chain(boards)
    }

    pub(super) fn of(
        &self,
        question: u32,
        case: Option<(usize, usize, Jumps)>,
        budget: &Budget,
    ) -> Result<Vec<Figure>> {
        let items = match case {
            Some((n, p, jumps)) => {
                let start = halma::start(self.u0, n, p, jumps).map_err(Error::input)?;
                self.of_case(question, &start, budget)?
            }
            None => self.general(question),
        };
        let figure = |(item, value): (&'static str, String)| Figure {
            question,
            n: case.map(|(n, ..)| n),
            p: case.map(|(_, p, _)| p),
            jumps: case.filter(|_| Self::has_jumps(question)).map(|(.., jumps)| jumps.to_string()),
            item,
            value: Value::of(ValueRef::guess(&value)),
        };
        Ok(items.into_iter().map(figure).collect())
    }

    /// The part of an answer that holds for every board.
    fn general(&self, question: u32) -> Items {
        match question {
            2 => vec![item("tidy(1000)", halma::tidy(1000))],
            4 => vec![
                item("u992", halma::term(self.u0, 992)),
                item("u9992", halma::term(self.u0, 9992)),
            ],
            13 => vec![item("tie-break", "fewest moves, then greatest landing")],
            _ => Vec::new(),
        }
    }

    fn of_case(&self, question: u32, start: &Position, budget: &Budget) -> Result<Items> {
        let placed = start.pawns();
        let pawns = plain::Pawns::from_iter(placed.iter().copied());
        let class = |parities| placed.iter().filter(|it| (it.x % 2, it.y % 2) == parities).count();
        let end = |game: Game| {
            vec![item("moves", game.moves.len()), item("dissatisfaction", game.dissatisfaction)]
        };
        Ok(match question {
            5 => {
                let (_, pi) =
                    halma::draws(self.u0, start.size(), placed.len()).map_err(Error::input)?;
                vec![item("pi", pi), item("last pawn", placed[placed.len() - 1])]
            }
            6 => vec![
                item("x even, y even", class((0, 0))),
                item("x even, y odd", class((0, 1))),
                item("x odd, y even", class((1, 0))),
                item("x odd, y odd", class((1, 1))),
            ],
            7 => vec![item("dissatisfaction", start.dissatisfaction())],
            8 => vec![item("squares reached", plain::reach(start, &pawns, placed[0]).len())],
            9 => vec![item("possible moves", plain::moves(start, &pawns).len())],
            10 => plain::best_move(start, &pawns, Order::Distance)
                .map_or(Vec::new(), |(from, to)| vec![item("from", from), item("to", to)]),
            11 => end(halma::a(start, budget)?),
            12 => end(halma::b(start, budget)?),
            13 => vec![item("moves", halma::c(start, budget)?.moves.len())],
            14 => match halma::d(start, self.width, budget) {
                Ok(Some(game)) => end(game),
                Ok(None) => vec![item("out_of_budget", too_wide(self.width))],
                Err(Stop::Cancelled) => return Err(Error::interrupted()),
                Err(stop) => vec![item("out_of_budget", stop)],
            },
            _ => Vec::new(),
        })
    }
}

/// Question 2: the least dissatisfaction of so many pawns, on a board of this side or with no far edges.
pub fn tidy(pawns: u32, size: Option<usize>) -> Result<u64> {
    let Some(size) = size else { return Ok(halma::tidy(pawns)) };
    Position::has_room(size, pawns as usize).map_err(Error::input)?;
    let anywhere = halma::Square::all(size).take(pawns as usize);
    Ok(position_of(size, Jumps::Short, anywhere)?.least_dissatisfaction().into())
}
