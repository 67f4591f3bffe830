//! `puzzledb boggle score`.

use std::path::Path;

use super::{BOARD_HELP, LexiconArg, Table};
use crate::cli::Context;
use crate::engine::boggle::game::{self, Ruling};
use crate::error::{Error, Result, counted};
use crate::read::boggle::{word_list, written_words};
use crate::read::{Input, ReadOptions, Source};

/// Referee the players' lists: shared words are cancelled, and each refusal is explained
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle score 1 ann.txt bob.txt --totals
  puzzledb boggle score pers/latg/sine/ters --lexicon en ann=plate,pets bob=plate,stain")]
pub(super) struct Args {
    #[arg(help = BOARD_HELP)]
    board: String,
    /// For each player, a file of words named after them, or NAME=WORD,WORD
    #[arg(value_name = "LIST", required = true)]
    lists: Vec<String>,
    /// Print a row for each player, not for each word
    #[arg(long)]
    totals: bool,
    #[command(flatten)]
    lexicon: LexiconArg,
}

/// A player's name and what they wrote.
fn read_list(list: &str) -> Result<(String, String)> {
    match list.split_once('=') {
        Some((name, words)) if !Path::new(list).exists() => Ok((name.to_owned(), words.to_owned())),
        _ => {
            let open = Input::open(&Source::File(list.into()), &ReadOptions::default());
            let mut input = open.map_err(|error| {
                Error::input(format!("{error}; expected a file of words, or NAME=WORD,WORD"))
            })?;
            Ok((input.origin().set, word_list(&mut input)?))
        }
    }
}

pub(super) fn points(rulings: &[Ruling]) -> u32 {
    rulings.iter().map(Ruling::points).sum()
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let table = Table::find(context, &self.board, &self.lexicon)?;
        let players = self.lists.iter().map(|list| read_list(list)).collect::<Result<Vec<_>>>()?;
        for (at, (name, _)) in players.iter().enumerate() {
            if players[..at].iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::input(format!("two players are called `{name}`")));
            }
        }
        let lists: Vec<_> = players.iter().map(|(_, text)| written_words(text)).collect();
        let rulings = game::referee(&table.board, &table.lexicon, &lists);
        let sheets = || players.iter().map(|(name, _)| name).zip(&rulings);
        if self.totals {
            context.table(&["player", "points", "scored", "shared", "refused"], |rows| {
                sheets().try_for_each(|(name, rulings)| {
                    let scored = rulings.iter().filter(|ruling| ruling.points() > 0).count();
                    let shared = rulings.iter().filter(|&ruling| *ruling == Ruling::Shared).count();
                    let refused = rulings.len() - scored - shared;
                    rows.row([
                        name.into(),
                        points(rulings).into(),
                        scored.into(),
                        shared.into(),
                        refused.into(),
                    ])
                })
            })?;
        } else {
            context.table(&["player", "word", "points", "ruling"], |rows| {
                for ((name, rulings), list) in sheets().zip(&lists) {
                    for (&word, ruling) in list.iter().zip(rulings) {
                        rows.row([
                            name.into(),
                            word.into(),
                            ruling.points().into(),
                            (&ruling.to_string()).into(),
                        ])?;
                    }
                }
                Ok(())
            })?;
        }
        let most = rulings.iter().map(|rulings| points(rulings)).max();
        let winners: Vec<_> = sheets()
            .filter(|(_, rulings)| Some(points(rulings)) == most)
            .map(|(name, _)| &**name)
            .collect();
        let scores: Vec<_> = sheets()
            .map(|(name, rulings)| format!("{name} {}", counted(points(rulings), "point")))
            .collect();
        let ending = match winners[..] {
            _ if players.len() == 1 => String::new(),
            [winner] => format!(": {winner} wins"),
            _ => format!(": {} draw", winners.join(" and ")),
        };
        context.note(format!("{}{ending} (lexicon {})", scores.join(", "), table.lexicon_name));
        Ok(())
    }
}
