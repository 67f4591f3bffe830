//! `puzzledb boggle best`.

use std::time::{Duration, Instant};

use puzzledb::boggle::{self, Best, Search};
use puzzledb::text::{counted, parse_size};
use puzzledb::{Result, fresh_seed, values};

use super::board::LexiconArg;
use crate::cli::common::args;
use crate::cli::common::context::Context;

/// Search for the highest-scoring board by annealing on every core, and store it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle best --seed 1
  puzzledb boggle best --size 5 --lexicon en --timeout 60")]
pub(super) struct Args {
    /// Rows and columns, as 4 or 3x5
    #[arg(long, default_value = "4", value_parser = parse_size)]
    size: (usize, usize),
    #[command(flatten)]
    lexicon: LexiconArg,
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
    /// The set to add the board to
    #[arg(long, value_name = "NAME", default_value = "boggle-best")]
    set: String,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut search = Search::new(self.size, self.seed.unwrap_or_else(fresh_seed), self.runs)?;
        (search.threads, search.timeout) = (self.threads, self.timeout);
        let name = self.lexicon.name();
        let lexicon = boggle::lexicon(context.read_if_there()?.as_ref(), name)?;
        let (db, start) = (context.write()?, Instant::now());
        let Best { board, totals, runs, reached, .. } = boggle::search(&db, &search, &lexicon)?;
        context.note(format!(
            "{reached} of {} reached {} in {:.1} s (lexicon {name}, --seed {}); a better board is not ruled out",
            counted(runs, "run"),
            counted(totals.score, "point"),
            start.elapsed().as_secs_f64(),
            search.seed
        ));
        let id = boggle::keep_board(&db, &board, name, &self.set)?;
        context.table(&["id", "set_name", "board", "lexicon", "word_count", "score"], |table| {
            table.row(values![id, &self.set, &board.to_string(), name, totals.words, totals.score])
        })
    }
}
