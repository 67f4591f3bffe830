//! The steps of the paper: `neighbours`, `lookup` and `paths`.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::{BOARD_HELP, LexiconArg, Table, find_puzzle};
use crate::cli::Context;
use crate::engine::boggle::{Board, Cell, bisect, fold};
use crate::engine::literal::{json_pairs, quote};
use crate::error::{Error, Result, counted};
use crate::flags::parse_size;
use crate::read::boggle::DEFAULT_LEXICON;
use crate::rows::Value;
use crate::store::boggle::lexicons;

/// Reads `2,3`, `2 3` or `(2,3)` as a cell that has a tile.
fn read_cell(text: &str, board: &Board) -> Result<Cell> {
    let numbers = text.split([' ', ',', '(', ')', '[', ']']).filter(|part| !part.is_empty());
    let [Ok(row), Ok(column)] = numbers.map(str::parse).collect::<Vec<_>>()[..] else {
        return Err(Error::input(format!("found {}, expected a cell such as 2,3", quote(text))));
    };
    let last = (board.rows() - 1, board.columns() - 1);
    match board.tile((row, column)) {
        Some(_) => Ok((row, column)),
        None if row <= last.0 && column <= last.1 => {
            Err(Error::input(format!("the cell {row},{column} is blocked")))
        }
        None => Err(Error::input(format!(
            "found {row},{column}, expected a cell from 0,0 to {},{}",
            last.0, last.1
        ))),
    }
}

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
        let (rows, columns) = self.size;
        let board = match &self.board {
            Some(text) => find_puzzle(context.read_if_there()?.as_ref(), text)?.board,
            None => {
                Board::check_size(rows, columns).map_err(Error::usage)?;
                vec!["a".repeat(columns); rows].join("/").parse().map_err(Error::usage)?
            }
        };
        let (cell, width) =
            (read_cell(&self.cell.join(" "), &board)?, 2 + usize::from(self.board.is_some()));
        context.table(&["row", "column", "tile"][..width], |table| {
            board.neighbours(cell).try_for_each(|next| {
                table.row(
                    [next.0.into(), next.1.into(), board.tile(next).into()].into_iter().take(width),
                )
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
        let name = self.lexicon.lexicon.as_deref().unwrap_or(DEFAULT_LEXICON);
        let lexicon = lexicons::load(context.read_if_there()?.as_ref(), name)?;
        let list = lexicon.words();
        let folded = |word: &String| {
            fold(word).map_err(|flaw| {
                Error::input(format!("{} has {flaw}, which no word has", quote(word)))
            })
        };
        let words = self.words.iter().map(folded).collect::<Result<Vec<_>>>()?;
        let columns: &[&str] = match self.steps {
            true => &["word", "step", "first", "last", "middle", "middle_word", "word_is"],
            false => &["word", "found", "is_prefix", "steps"],
        };
        context.table(columns, |table| {
            for word in &words {
                let mut probes = Vec::new();
                let found =
                    bisect::lookup(list, word, |range, middle| probes.push((range, middle)))
                        .is_ok();
                if !self.steps {
                    table.row([
                        word.into(),
                        found.into(),
                        bisect::is_prefix(list, word).into(),
                        probes.len().into(),
                    ])?;
                    continue;
                }
                for (step, (range, middle)) in (1usize..).zip(probes) {
                    let side = match word.cmp(&list[middle]) {
                        Ordering::Less => "before",
                        Ordering::Equal => "found",
                        Ordering::Greater => "after",
                    };
                    let places = [step, range.start, range.end - 1, middle].map(Value::from);
                    table.row(
                        [word.into()]
                            .into_iter()
                            .chain(places)
                            .chain([(&list[middle]).into(), side.into()]),
                    )?;
                }
            }
            Ok(())
        })?;
        context.note(format!("lexicon {name}, {}", counted(list.len(), "word")));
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
        let Table { board, lexicon, lexicon_name } =
            Table::find(context, &self.board, &self.lexicon)?;
        let starts = match &self.from {
            Some(text) => vec![read_cell(text, &board)?],
            None => board.cells().collect(),
        };
        let (list, longest) = (lexicon.words(), usize::from(self.max_length.unwrap_or(u16::MAX)));
        let mut counts = vec![0u64; board.cells().count() + 1];
        let columns: &[&str] =
            if self.count { &["cells", "paths"] } else { &["letters", "is_word", "path"] };
        context.table(columns, |table| {
            for start in starts {
                let search = bisect::paths(&board, start, lexicon.qu(), |path, letters| {
                    if !self.all && !bisect::is_prefix(list, letters) {
                        return ControlFlow::Continue(false);
                    }
                    counts[path.len()] += 1;
                    if !self.count
                        && let Err(error) = table.row([
                            letters.into(),
                            lexicon.contains(letters).into(),
                            (&json_pairs(path)).into(),
                        ])
                    {
                        return ControlFlow::Break(error);
                    }
                    ControlFlow::Continue(path.len() < longest)
                });
                search.break_value().map_or(Ok(()), Err)?;
            }
            let mut lengths =
                counts.iter().enumerate().filter(|&(_, &paths)| self.count && paths > 0);
            lengths.try_for_each(|(cells, &paths)| table.row([cells.into(), paths.into()]))
        })?;
        context.note(format!(
            "{} (lexicon {lexicon_name})",
            counted(counts.iter().sum::<u64>(), "path")
        ));
        Ok(())
    }
}
