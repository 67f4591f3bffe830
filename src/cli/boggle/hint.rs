//! `puzzledb boggle hint`.

use std::collections::BTreeMap;

use super::{BOARD_HELP, LexiconArg, Table};
use crate::cli::Context;
use crate::draw::{self, Ink};
use crate::engine::boggle::game::{self, Ruling};
use crate::engine::boggle::{Found, Totals, fold};
use crate::engine::literal::{json_pairs, quote};
use crate::error::Result;
use crate::read::boggle::written_words;
use crate::store::boggle::summary;

/// Help a learner: how many words remain, then a first letter and length, then the path
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle hint 1
  puzzledb boggle hint pers/latg/sine/ters ail ain --lexicon en --level 3")]
pub(super) struct Args {
    #[arg(help = BOARD_HELP)]
    board: String,
    /// The words found so far
    #[arg(value_name = "WORD")]
    found: Vec<String>,
    /// 1: how many words remain; 2: the first letter and length of one; 3: its path
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(LEVELS)))]
    level: u8,
    #[command(flatten)]
    lexicon: LexiconArg,
}

pub(super) const LEVELS: u8 = 3;

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let table = Table::find(context, &self.board, &self.lexicon)?;
        let found = self.found.join(" ");
        let lists = [written_words(&found)];
        for (word, ruling) in
            lists[0].iter().zip(game::referee(&table.board, &table.lexicon, &lists).concat())
        {
            if let Ruling::Refused(fault) = ruling {
                context.note(format!("{} is {fault}", quote(word)));
            }
        }
        let remaining = remaining(&table.words(context)?, &lists[0]);
        let levels = if remaining.is_empty() { 1 } else { self.level };
        (1..=levels)
            .try_for_each(|level| context.print(hint(&table, &remaining, level, context.ink())))?;
        if self.level < LEVELS && !remaining.is_empty() {
            context.note(format!("--level {} says more", self.level + 1));
        }
        Ok(())
    }
}

/// The words that are not among those written.
pub(super) fn remaining(words: &[Found], written: &[&str]) -> Vec<Found> {
    let written: Vec<_> = written.iter().filter_map(|word| fold(word).ok()).collect();
    words.iter().filter(|found| !written.contains(&found.word)).cloned().collect()
}

/// The lines of one level of help. Levels 2 and 3 are about the same word, one of the shortest.
pub(super) fn hint(table: &Table, remaining: &[Found], level: u8, ink: Ink) -> String {
    let Some(Found { word, path, .. }) = remaining.iter().min_by_key(|found| found.word.len())
    else {
        return format!("No word remains (lexicon {}).\n", table.lexicon_name);
    };
    match level {
        1 => {
            let mut lengths = BTreeMap::new();
            remaining.iter().for_each(|found| *lengths.entry(found.word.len()).or_insert(0) += 1);
            let lengths: Vec<_> =
                lengths.iter().map(|(letters, words)| format!("{letters}: {words}")).collect();
            let totals = Totals::of(remaining);
            format!(
                "Still to find: {}.\nWords by length: {}\n",
                summary(totals.words, totals.score, &table.lexicon_name),
                lengths.join("   ")
            )
        }
        2 => format!(
            "One starts with {} and has {} letters.\n",
            word[..1].to_uppercase(),
            word.len()
        ),
        _ => format!(
            "Its path is {}:\n{}",
            json_pairs(path),
            draw::boggle::text(&table.board, table.lexicon.qu(), path, ink)
        ),
    }
}
