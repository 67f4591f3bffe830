//! `puzzledb halma`: the paper's answer sheet.

use clap::builder::RangedU64ValueParser;

use super::Context;
use crate::engine::Budget;
use crate::engine::halma::{self, CASES, Game, Jumps, Order, Position, plain};
use crate::error::{Error, Result};
use crate::rows::Value;
use crate::store::halma::{DEFAULT_LAYER, MAX_WIDTH, too_wide};

const EXAMPLES: &str = "\
Examples:
  puzzledb halma answers --u0 1
  puzzledb halma answers --u0 12345 --question 11 --question 12 --format csv";

/// The paper's answer sheet
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Answer questions 2 and 4 to 14, for the four boards and both jump rules
    #[command(after_help = EXAMPLES)]
    Answers(Sheet),
}

#[derive(clap::Args)]
struct Sheet {
    /// The first term of the paper's sequence
    #[arg(long, value_name = "U")]
    u0: u64,
    /// Only this question; may be repeated
    #[arg(long, value_name = "Q", value_parser = parse_question)]
    question: Vec<u32>,
    /// The most positions in a layer of algorithm D
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LAYER,
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_WIDTH as u64))]
    width: usize,
}

const QUESTIONS: [u32; 12] = [2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];

fn parse_question(text: &str) -> Result<u32, &'static str> {
    let question = text.parse().ok().filter(|question| QUESTIONS.contains(question));
    question.ok_or("expected 2, or 4 to 14; the others ask for proofs")
}

/// What is asked, and its value.
type Items = Vec<(&'static str, String)>;

fn item(name: &'static str, value: impl ToString) -> (&'static str, String) {
    (name, value.to_string())
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let Command::Answers(sheet) = self.command;
        let mut starts = Vec::new();
        for (size, count) in CASES {
            for jumps in [Jumps::Short, Jumps::Long] {
                starts.push(halma::start(sheet.u0, size, count, jumps).map_err(Error::input)?);
            }
        }
        let is_wanted =
            |question: &u32| sheet.question.is_empty() || sheet.question.contains(question);
        context.table(&["question", "n", "p", "jumps", "item", "value"], |table| {
            for question in QUESTIONS.into_iter().filter(is_wanted) {
                let mut print = |case: [Value; 3], items: Items| {
                    items.iter().try_for_each(|(name, value)| {
                        let [n, p, jumps] = case;
                        table.row([
                            question.into(),
                            n,
                            p,
                            jumps,
                            (*name).into(),
                            Value::guess(value),
                        ])
                    })
                };
                print([Value::Null; 3], sheet.general(question))?;
                // The jump rule matters from question 8 on.
                let has_jumps = question >= 8;
                for start in starts.iter().filter(|it| has_jumps || it.jumps() == Jumps::Short) {
                    let jumps = has_jumps.then(|| start.jumps().to_string());
                    let case =
                        [start.size().into(), start.pawns().len().into(), jumps.as_ref().into()];
                    print(case, sheet.of_case(question, start)?)?;
                }
            }
            Ok(())
        })
    }
}

impl Sheet {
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

    fn of_case(&self, question: u32, start: &Position) -> Result<Items> {
        let (placed, budget) = (start.pawns(), Budget::default());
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
            11 => end(halma::a(start, &budget)?),
            12 => end(halma::b(start, &budget)?),
            13 => vec![item("moves", halma::c(start, &budget)?.moves.len())],
            14 => match halma::d(start, self.width, &budget) {
                Ok(Some(game)) => end(game),
                Ok(None) => vec![item("out_of_budget", too_wide(self.width))],
                Err(stop) => vec![item("out_of_budget", stop)],
            },
            _ => Vec::new(),
        })
    }
}
