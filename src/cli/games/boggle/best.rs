//! `puzzledb boggle best`.

use std::time::Duration;

use puzzledb::boggle::{self, BestBoard, BestOptions, Search, lexicon_name};
use puzzledb::text::parse_size;
use puzzledb::{Result, fresh_seed, values};

use crate::cli::common::args;
use crate::cli::common::context::Context;

/// Search for the highest-scoring board by annealing on every core, prove it if asked, and store it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle best --seed 1
  puzzledb boggle best --size 5 --lexicon en --timeout 60
  puzzledb boggle best --size 3x3 --prove --dice fr
  puzzledb boggle best --size 3x3 --prove --at-least 700")]
pub(super) struct Args {
    /// Rows and columns, as 4 or 3x5
    #[arg(long, default_value = "4", value_parser = parse_size)]
    size: (usize, usize),
    /// The lexicon [default: fr, or en with English dice]
    #[arg(long, value_name = "NAME", value_parser = lexicon_name)]
    lexicon: Option<String>,
    /// Only boards that these dice can show: fr, en, en5, or a file with a die on each line
    #[arg(long, value_name = "SET")]
    dice: Option<String>,
    /// Prove that no board is better, up to 16 cells; after Ctrl-C it goes on where it stopped
    #[arg(long)]
    prove: bool,
    /// Make the proof list every board with this score or more
    #[arg(long, value_name = "SCORE", requires = "prove", value_parser = clap::value_parser!(u32).range(1..))]
    at_least: Option<u32>,
    /// The seed; it gives the same board on any number of threads [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many times to anneal from a random board
    #[arg(long, value_name = "N", default_value_t = 48, value_parser = clap::value_parser!(u64).range(1..=1 << 32))]
    runs: u64,
    /// Stop after this long, with the best board so far
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,
    /// The set to add the boards to
    #[arg(long, value_name = "NAME", default_value = "boggle-best")]
    set: String,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut search = Search::new(self.size, self.seed.unwrap_or_else(fresh_seed), self.runs)?;
        (search.threads, search.timeout, search.dice) = (self.threads, self.timeout, self.dice);
        let mut options = BestOptions::default();
        (options.lexicon, options.set) = (self.lexicon, self.set);
        (options.prove, options.at_least) = (self.prove, self.at_least);
        // A mistake leaves no new database behind.
        boggle::check_best(context.read_if_there()?.as_ref(), &search, &options)?;
        let boards = boggle::best_boards(&context.write()?, &search, &options)?;
        let columns = ["id", "set_name", "board", "lexicon", "word_count", "score", "proved"];
        let shown = columns.len() - usize::from(!self.prove);
        context.table(&columns[..shown], |table| {
            boards.iter().try_for_each(|it| {
                let BestBoard { id, set_name, board, lexicon, word_count, score, proved, .. } = it;
                let row = values![*id, set_name, board, lexicon, *word_count, *score, *proved];
                table.row(row[..shown].iter().copied())
            })
        })
    }
}
