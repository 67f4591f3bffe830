//! `puzzledb boggle score`.

use std::path::Path;

use puzzledb::boggle::{Player, Score};
use puzzledb::text::counted;
use puzzledb::{Result, Source, fault, values};

use super::board::{BOARD_HELP, LexiconArg};
use crate::cli::common::context::Context;
use crate::cli::common::progress::spelt;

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

fn read_player(list: &str) -> Result<Player> {
    match list.split_once('=') {
        Some((name, words)) if !Path::new(list).exists() => Ok(Player::new(name, words)),
        _ => Player::read(&Source::File(list.into())).map_err(|error| match error.line() {
            Some(_) => error,
            None => {
                fault!("{}; expected a file of words, or NAME=WORD,WORD", spelt(error.message()))
            }
        }),
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let setup = self.lexicon.with_board(context, &self.board)?;
        let players =
            self.lists.iter().map(|list| read_player(list)).collect::<Result<Vec<_>>>()?;
        let scores = setup.score(&players)?;
        if self.totals {
            context.table(&["player", "points", "scored", "shared", "refused"], |table| {
                scores.iter().try_for_each(|it| {
                    let counts = values![it.points, it.scored, it.shared, it.refused];
                    table.row([(&it.player).into()].into_iter().chain(counts))
                })
            })?;
        } else {
            context.table(&["player", "word", "points", "ruling"], |table| {
                for Score { player, words, .. } in &scores {
                    for it in words {
                        table.row(values![player, &it.word, it.points, &it.ruling])?;
                    }
                }
                Ok(())
            })?;
        }
        let winners: Vec<_> =
            scores.iter().filter(|it| it.is_first).map(|it| &*it.player).collect();
        let ending = match winners[..] {
            _ if players.len() == 1 => String::new(),
            [winner] => format!(": {winner} wins"),
            _ => format!(": {} draw", winners.join(" and ")),
        };
        let points: Vec<_> = scores
            .iter()
            .map(|it| format!("{} {}", it.player, counted(it.points, "point")))
            .collect();
        context.note(format!("{}{ending} (lexicon {})", points.join(", "), setup.lexicon_name));
        Ok(())
    }
}
