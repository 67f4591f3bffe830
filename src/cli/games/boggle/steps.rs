//! The steps of the paper: `neighbours`, `lookup` and `paths`.

use puzzledb::boggle::{self, Lookup, PathOptions, parse_cell, write_path};
use puzzledb::text::{counted, parse_size};
use puzzledb::{Result, ValueRef, values};

use super::board::{BOARD_HELP, LexiconArg};
use crate::cli::common::context::Context;

/// List the cells next to a cell (questions 3 and 4)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle neighbours 2,2
  puzzledb boggle neighbours 0,1 --board pers/latg/sine/ters")]
pub(super) struct NeighboursArgs {
    /// Row and column from 0, as 2,2 or 2 2
    #[arg(required = true, num_args = 1..=2)]
    cell: Vec<String>,
    /// Rows and columns, as 4 or 3x5
    #[arg(long, default_value = "4", value_parser = parse_size, conflicts_with = "board")]
    size: (usize, usize),
    #[arg(long, help = BOARD_HELP)]
    board: Option<String>,
}

impl NeighboursArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let board = match &self.board {
            Some(text) => boggle::board(context.read_if_there()?.as_ref(), text)?,
            None => boggle::blank_board(self.size)?,
        };
        let (cell, width) =
            (parse_cell(&self.cell.join(" "), &board)?, 2 + usize::from(self.board.is_some()));
        context.table(&["row", "column", "tile"][..width], |table| {
            board.neighbours(cell).try_for_each(|next| {
                table.row(values![next.0, next.1, board.tile(next)].into_iter().take(width))
            })
        })
    }
}

/// Look for words in the sorted list by binary search (question 5)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle lookup grille --steps
  puzzledb boggle lookup plate plat --lexicon en")]
pub(super) struct LookupArgs {
    /// The words
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    lexicon: LexiconArg,
    /// Print each comparison
    #[arg(long)]
    steps: bool,
}

impl LookupArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let name = self.lexicon.name();
        let lexicon = boggle::lexicon(context.read_if_there()?.as_ref(), name)?;
        let lookups = self
            .words
            .iter()
            .map(|word| boggle::lookup(&lexicon, word))
            .collect::<Result<Vec<_>>>()?;
        if self.steps {
            let columns = ["word", "step", "first", "last", "middle", "middle_word", "word_is"];
            context.table(&columns, |table| {
                for Lookup { word, probes, .. } in &lookups {
                    for (step, it) in (1..).zip(probes) {
                        let places = [step, it.first, it.last, it.middle].map(ValueRef::from);
                        let ends = values![&it.middle_word, it.word_is];
                        table.row([word.into()].into_iter().chain(places).chain(ends))?;
                    }
                }
                Ok(())
            })?;
        } else {
            context.table(&["word", "found", "is_prefix", "steps"], |table| {
                lookups.iter().try_for_each(|it| {
                    table.row(values![&it.word, it.found, it.is_prefix, it.probes.len()])
                })
            })?;
        }
        context.note(format!("lexicon {name}, {}", counted(lexicon.word_count(), "word")));
        Ok(())
    }
}

/// List the paths that begin a word (question 7), or all paths (question 6)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle paths pers/latg/sine/ters --from 0,0
  puzzledb boggle paths pers/latg/sine/ters --all --count")]
pub(super) struct PathsArgs {
    #[arg(help = BOARD_HELP)]
    board: String,
    /// Only paths from this cell, such as 0,0
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// Every path, whether or not a word begins so; a 4x4 board has 12 million
    #[arg(long)]
    all: bool,
    /// Only paths of at most this many cells
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u16).range(1..))]
    max_length: Option<u16>,
    /// Print how many there are, by length
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    lexicon: LexiconArg,
}

impl PathsArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (setup, mut options) =
            (self.lexicon.with_board(context, &self.board)?, PathOptions::default());
        options.from = self.from.map(|text| parse_cell(&text, &setup.board)).transpose()?;
        (options.all, options.max_length) = (self.all, self.max_length.map(usize::from));
        let counts = if self.count {
            let counts = setup.paths(&options, |_, _| Ok(()))?;
            let mut lengths = counts.iter().enumerate().filter(|&(_, &paths)| paths > 0);
            context.table(&["cells", "paths"], |table| {
                lengths.try_for_each(|(cells, &paths)| table.row(values![cells, paths]))
            })?;
            counts
        } else {
            context.table(&["letters", "is_word", "path"], |table| {
                setup.paths(&options, |letters, path| {
                    table.row(values![letters, setup.lexicon.contains(letters), &write_path(path)])
                })
            })?
        };
        let paths = counted(counts.iter().sum::<u64>(), "path");
        context.note(format!("{paths} (lexicon {})", setup.lexicon_name));
        Ok(())
    }
}
