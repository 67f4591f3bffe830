//! `puzzledb boggle play`.

use std::cmp::Ordering;
use std::io::{self, BufRead, IsTerminal};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use super::{BOARD_HELP, LexiconArg, Table, hint, score};
use crate::cli::Context;
use crate::cli::generate::fresh_seed;
use crate::draw::{self, Ink, Tone};
use crate::engine::Rng;
use crate::engine::boggle::game::{self, Level, Ruling};
use crate::engine::boggle::{Found, Totals};
use crate::error::{Result, counted};
use crate::read::boggle::written_words;
use crate::store::boggle::{best_first, dice_and_lexicon, summary};
use crate::write::printable;

/// Play a round against an artificial partner
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle play
  puzzledb boggle play --lexicon en --level expert --seconds 60")]
pub(super) struct Args {
    #[arg(help = format!("{BOARD_HELP} [default: a shake of the dice]"), conflicts_with = "dice")]
    board: Option<String>,
    /// How well the partner plays
    #[arg(long, value_enum, default_value_t = Strength::Casual)]
    level: Strength,
    /// The length of the round
    #[arg(long, value_name = "SECS", default_value_t = 180, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// fr (the paper's), en (English 4x4) or en5 (English 5x5) [default: en for that lexicon, else fr]
    #[arg(long, value_name = "SET")]
    dice: Option<String>,
    #[command(flatten)]
    lexicon: LexiconArg,
    /// The seed of the dice and the partner [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Strength {
    /// Finds a few short words
    Beginner,
    /// Finds a fifth of the short words and the odd long one
    Casual,
    /// Finds half of the short words and many long ones
    Expert,
    /// Finds every word
    Perfect,
}

/// The seconds left at which the player is warned.
const WARNINGS: [u64; 2] = [60, 15];

/// How long the scores wait for Enter, which keeps a half-typed word from going to the shell.
const GRACE: Duration = Duration::from_secs(4);

const MISSED_SHOWN: usize = 10;

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut rng = Rng::new(seed, 0);
        let table = match &self.board {
            Some(text) => Table::find(context, text, &self.lexicon)?,
            None => {
                let (dice, lexicon) = dice_and_lexicon(self.dice.as_deref(), self.lexicon.lexicon)?;
                Table::new(context.read_if_there()?.as_ref(), dice.shake(&mut rng), lexicon)?
            }
        };
        let level = match self.level {
            Strength::Beginner => Level::Beginner,
            Strength::Casual => Level::Casual,
            Strength::Expert => Level::Expert,
            Strength::Perfect => Level::Perfect,
        };
        let words = table.words(context)?;
        let partner = game::partner(&words, level, &mut rng);
        let length = Duration::from_secs(self.seconds);
        context.print(format!(
            "{} against the {} partner (lexicon {}, --seed {seed}).\n\
             Type words and press Enter. Enter alone shows the board, ? gives a hint, . ends the round.\n",
            clock(length),
            format!("{level:?}").to_lowercase(),
            table.lexicon_name
        ))?;
        let mut round = Round {
            table: &table,
            words: &words,
            ink: context.ink(),
            written: Vec::new(),
            hints: 0,
        };
        round.play(context, length)?;
        context.print(round.ending(&partner))
    }
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The lines that are typed. The thread is never joined, since it may be waiting for one.
fn typed_lines() -> Receiver<String> {
    let (sender, receiver) = crossbeam_channel::bounded(16);
    std::thread::spawn(move || {
        let mut lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    receiver
}

struct Round<'a> {
    table: &'a Table,
    words: &'a [Found],
    ink: Ink,
    /// The player's good words.
    written: Vec<String>,
    /// The hints given since the last good word.
    hints: u8,
}

impl Round<'_> {
    fn play(&mut self, context: &Context, length: Duration) -> Result<()> {
        let (lines, is_live) = (typed_lines(), io::stdin().is_terminal());
        context.print(self.board())?;
        let end = Instant::now() + length;
        let left = || end.saturating_duration_since(Instant::now());
        let prompt =
            || if is_live { context.print(format!("{} > ", clock(left()))) } else { Ok(()) };
        let mut warnings =
            WARNINGS.map(Duration::from_secs).into_iter().filter(|&at| at < length).peekable();
        prompt()?;
        loop {
            let warning = warnings.peek().copied();
            match lines.recv_deadline(end - warning.unwrap_or_default()) {
                Ok(line) if line.trim() == "." => return Ok(()),
                Ok(line) if !left().is_zero() => {
                    context.print(self.reply(line.trim())).and_then(|()| prompt())?
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return context.print(if is_live { "\n" } else { "" });
                }
                Err(RecvTimeoutError::Timeout) if warning.is_some() => {
                    warnings.next();
                    let warning = self.ink.paint(Tone::Marked, format!("{} left", clock(left())));
                    // A terminal that takes colours can also put this at the right of the line
                    // being typed, and come back to it.
                    match self.ink.colour {
                        true => context.print(format!("\x1b7\x1b[50G{warning}\x1b8"))?,
                        false => context.print(format!("\n{warning}\n")).and_then(|()| prompt())?,
                    }
                }
                _ => break,
            }
        }
        let bell = self.ink.paint(Tone::Marked, "Time is up!");
        context.print(format!("\n{bell}{}\n", if is_live { " Press Enter." } else { "" }))?;
        if is_live {
            let _ = lines.recv_timeout(GRACE);
        }
        Ok(())
    }

    fn board(&self) -> String {
        format!(
            "\n{}\n",
            draw::boggle::text(&self.table.board, self.table.lexicon.qu(), &[], self.ink)
        )
    }

    fn written(&self) -> Vec<&str> {
        self.written.iter().map(String::as_str).collect()
    }

    fn reply(&mut self, line: &str) -> String {
        match line {
            "" => self.board(),
            "?" => {
                self.hints = hint::LEVELS.min(self.hints + 1);
                hint::hint(
                    self.table,
                    &hint::remaining(self.words, &self.written()),
                    self.hints,
                    self.ink,
                )
            }
            _ => written_words(line).into_iter().map(|word| self.take(word)).collect(),
        }
    }

    fn take(&mut self, word: &str) -> String {
        let list = [[self.written(), vec![word]].concat()];
        let remark =
            match game::referee(&self.table.board, &self.table.lexicon, &list).concat().pop() {
                Some(Ruling::Refused(fault)) => fault.to_string(),
                ruling => {
                    self.written.push(word.to_owned());
                    self.hints = 0;
                    self.ink.paint(
                        Tone::Answer,
                        counted(ruling.as_ref().map_or(0, Ruling::points), "point"),
                    )
                }
            };
        format!("  {}: {remark}\n", printable(word))
    }

    /// Both sheets, the scores, and the best words that the player missed.
    fn ending(&self, partner: &[&Found]) -> String {
        let lists = [self.written(), partner.iter().map(|found| &*found.word).collect()];
        let rulings = game::referee(&self.table.board, &self.table.lexicon, &lists);
        let with = |player: usize, wanted: fn(&Ruling) -> bool| {
            let entries =
                lists[player].iter().zip(&rulings[player]).filter(|(_, ruling)| wanted(ruling));
            listed(entries.map(|(word, _)| printable(word).into_owned()))
        };
        let [own, others] = [0, 1].map(|player| score::points(&rulings[player]));
        let [own_words, other_words] =
            [0, 1].map(|player| with(player, |ruling| ruling.points() > 0));
        let shared = with(0, |ruling| *ruling == Ruling::Shared);
        let mut missed = hint::remaining(self.words, &lists[0]);
        best_first(&mut missed);
        let missed = listed(
            missed
                .iter()
                .take(MISSED_SHOWN)
                .map(|found| format!("{} ({})", found.word, found.points())),
        );
        let result = match own.cmp(&others) {
            Ordering::Greater => "You win.",
            Ordering::Equal => "A draw.",
            Ordering::Less => "The partner wins.",
        };
        let all = Totals::of(self.words);
        format!(
            "\nYour words: {own_words}\nThe partner's: {other_words}\nShared, so cancelled: {shared}\n\n\
             You {own}, partner {others}. {}\n\nBest words missed: {missed}\n{} has {}.\n",
            self.ink.paint(Tone::Answer, result),
            self.table.board,
            summary(all.words, all.score, &self.table.lexicon_name),
        )
    }
}

fn listed(words: impl Iterator<Item = String>) -> String {
    words.reduce(|list, word| list + ", " + &word).unwrap_or_else(|| "none".to_owned())
}
