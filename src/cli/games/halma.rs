//! `puzzledb halma`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use puzzledb::engine::halma::{Position, legal_moves};
use puzzledb::halma::{self, AnswerSheet, LAYER_WIDTH, MAX_WIDTH, QUESTIONS};
use puzzledb::{ReadOptions, Result, Source, ValueRef, fault, values};

use crate::cli::check::OwnSheet;
use crate::cli::common::args::{FileArgs, given};
use crate::cli::common::context::Context;

const EXAMPLES: &str = "\
Examples:
  puzzledb halma answers --u0 1
  puzzledb halma answers --u0 12345 --question 11 --question 12 --format csv";

/// The paper's answer sheet, legal moves, and marking a class
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Answer questions 2 and 4 to 14, for the four boards and both jump rules
    #[command(after_help = EXAMPLES)]
    Answers(AnswersArgs),
    /// List a position's legal moves, with how much each lowers the dissatisfaction
    #[command(
        after_help = "Examples:\n  puzzledb halma moves 1\n  puzzledb halma moves '[(1,1),(2,1)]' --size 4 --jumps short\n  puzzledb halma moves 15,short,1,20    # size, jumps, u0, pawns"
    )]
    Moves {
        /// The id or name of a stored position, or one written as `answer` takes it
        position: String,
        /// The side of the board
        #[arg(long, value_name = "N")]
        size: Option<String>,
        /// `short` or `long`
        #[arg(long, value_name = "RULE")]
        jumps: Option<String>,
    },
    /// Question 2: the least dissatisfaction of so many pawns
    #[command(after_help = "Examples:\n  puzzledb halma tidy 1000")]
    Tidy {
        /// The number of pawns
        #[arg(value_name = "P")]
        pawns: u32,
        /// The side of the board [default: one with no far edges]
        #[arg(long, value_name = "N")]
        size: Option<usize>,
    },
    /// Mark a class's answer sheets, each against its student's own u0
    #[command(after_help = "\
The file has the columns u0, question and answer, and may have student, n, p, jumps and item, as
`halma answers` writes them. A row that leaves some out gives all the figures that fit, in order.

Examples:
  puzzledb halma mark class.csv")]
    Mark {
        /// The file; - is standard input
        file: PathBuf,
        #[command(flatten)]
        read: FileArgs,
    },
}

#[derive(clap::Args)]
struct AnswersArgs {
    /// The first term of the paper's sequence
    #[arg(long, value_name = "U")]
    u0: u64,
    /// Only this question; may be repeated
    #[arg(long, value_name = "Q", value_parser = parse_question)]
    question: Vec<u32>,
    /// The most positions in a layer of algorithm D
    #[arg(long, value_name = "N", default_value_t = LAYER_WIDTH,
          value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_WIDTH as u64))]
    width: usize,
}

fn parse_question(text: &str) -> Result<u32, &'static str> {
    let question = text.parse().ok().filter(|question| QUESTIONS.contains(question));
    question.ok_or("expected 2, or 4 to 14; the others ask for proofs")
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Answers(args) => args.run(context),
            Command::Moves { position, size, jumps } => {
                let flags = given([("size", size), ("jumps", jumps)]);
                moves(context, &halma::position(&position, &flags, || context.read())?)
            }
            Command::Tidy { pawns, size } => {
                context.say("dissatisfaction", halma::tidy(pawns, size)?.into())
            }
            Command::Mark { file, read } => mark(context, &Source::File(file), &read.options()),
        }
    }
}

fn moves(context: &Context, position: &Position) -> Result<()> {
    context.table(&["from", "to", "gain", "path"], |table| {
        legal_moves(position).iter().try_for_each(|path| {
            let (squares, last) =
                (Vec::from_iter(path.iter().map(ToString::to_string)), path.len() - 1);
            let gain = i64::from(path[0].distance()) - i64::from(path[last].distance());
            table.row(values![&squares[0], &squares[last], gain, &squares.join(" ")])
        })
    })
}

pub(crate) const CLASS_SHEET: OwnSheet = OwnSheet {
    kind: "halma",
    sign: "`u0`",
    is_one: |source, read| halma::is_class_sheet(source, read),
    mark,
};

fn mark(context: &Context, source: &Source, read: &ReadOptions) -> Result<()> {
    context.outlast_reader();
    let marks = halma::mark(source, read, &context.monitor)?;
    context.table(&["line", "student", "u0", "question", "verdict", "detail"], |table| {
        marks.iter().try_for_each(|it| {
            let [u0, question] = [&it.u0, &it.question].map(|text| ValueRef::guess(text));
            table.row(values![it.line, it.student.as_ref(), u0, question, it.verdict, &it.detail])
        })
    })?;
    match marks.iter().filter(|it| ["wrong", "unmarked"].contains(&it.verdict)).count() {
        0 => Ok(()),
        wrong => Err(fault!("wrong or unmarked: {wrong} of {}", marks.len())),
    }
}

impl AnswersArgs {
    fn run(self, context: &Context) -> Result<()> {
        let (mut sheet, budget) = (AnswerSheet::new(self.u0), context.monitor.budget());
        sheet.width = self.width;
        let is_wanted =
            |question: &&u32| self.question.is_empty() || self.question.contains(question);
        context.table(&["question", "n", "p", "jumps", "item", "value"], |table| {
            for &question in QUESTIONS.iter().filter(is_wanted) {
                for it in sheet.answers(question, &budget)? {
                    let case = values![question, it.n, it.p, it.jumps.as_ref()];
                    table.row(case.into_iter().chain(values![it.item, &it.value]))?;
                }
            }
            Ok(())
        })
    }
}
