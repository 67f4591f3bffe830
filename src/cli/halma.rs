//! `puzzledb halma`: the paper's answer sheet.

use clap::builder::RangedU64ValueParser;
use puzzledb::Result;
use puzzledb::halma::{LAYER_WIDTH, MAX_WIDTH, QUESTIONS, Sheet};

use super::context::Context;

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
    Answers(AnswersArgs),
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
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let Command::Answers(args) = self.command;
        let (mut sheet, budget) = (Sheet::new(args.u0), context.monitor.budget());
        sheet.width = args.width;
        let is_wanted =
            |question: &&u32| args.question.is_empty() || args.question.contains(question);
        context.table(&["question", "n", "p", "jumps", "item", "value"], |table| {
            for &question in QUESTIONS.iter().filter(is_wanted) {
                for it in sheet.answers(question, &budget)? {
                    let case =
                        [question.into(), it.n.into(), it.p.into(), it.jumps.as_ref().into()];
                    table.row(case.into_iter().chain([it.item.into(), (&it.value).into()]))?;
                }
            }
            Ok(())
        })
    }
}
