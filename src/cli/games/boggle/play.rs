//! `puzzledb boggle play`.

use std::cmp::Ordering;
use std::io::{self, BufRead, IsTerminal};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use puzzledb::boggle::{self, Filter, Round, Setup, summary, written_words};
use puzzledb::engine::Rng;
use puzzledb::engine::boggle::game::{Level, Ruling};
use puzzledb::text::{counted, printable};
use puzzledb::{Ink, Result, Tone, fresh_seed};

use super::board::{BOARD_HELP, LexiconArg};
use crate::cli::common::args::given;
use crate::cli::common::context::Context;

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
    /// fr (the paper's), en (English 4x4), en5 (English 5x5), or a file of dice [default: en for that lexicon, else fr]
    #[arg(long, value_name = "SET")]
    dice: Option<String>,
    #[command(flatten)]
    lexicon: LexiconArg,
    /// The seed of the dice and the partner [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Let the partner and the hints use slurs and obscenities
    #[arg(long)]
    unfiltered: bool,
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
        let mut setup = match &self.board {
            Some(text) => self.lexicon.with_board(context, text)?,
            None => {
                let flags = given([("dice", self.dice), ("lexicon", self.lexicon.lexicon)]);
                boggle::shake(context.read_if_there()?.as_ref(), &flags, &mut rng)?
            }
        };
        if self.unfiltered {
            setup.filter = Filter::NONE;
        }
        let level = match self.level {
            Strength::Beginner => Level::Beginner,
            Strength::Casual => Level::Casual,
            Strength::Expert => Level::Expert,
            Strength::Perfect => Level::Perfect,
        };
        let mut round = Round::new(setup, level, &mut rng, &context.monitor.budget())?;
        let length = Duration::from_secs(self.seconds);
        context.print(format!(
            "{} against the {} partner (lexicon {}, --seed {seed}).\n\
             Type words and press Enter. Enter alone shows the board, ? gives a hint, . ends the round.\n",
            clock(length),
            format!("{level:?}").to_lowercase(),
            round.setup().lexicon_name
        ))?;
        play(context, &mut round, length)?;
        context.print(ending(&round, context.ink()))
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

/// Takes words until the time is up or the player stops.
fn play(context: &Context, round: &mut Round, length: Duration) -> Result<()> {
    let (lines, is_live, ink) = (typed_lines(), io::stdin().is_terminal(), context.ink());
    context.print(board(round, ink))?;
    let end = Instant::now() + length;
    let left = || end.saturating_duration_since(Instant::now());
    let prompt = || if is_live { context.print(format!("{} > ", clock(left()))) } else { Ok(()) };
    let mut warnings =
        WARNINGS.map(Duration::from_secs).into_iter().filter(|&at| at < length).peekable();
    prompt()?;
    loop {
        let warning = warnings.peek().copied();
        match lines.recv_deadline(end - warning.unwrap_or_default()) {
            Ok(line) if line.trim() == "." => return Ok(()),
            Ok(line) if !left().is_zero() => {
                context.print(reply(round, line.trim(), ink)).and_then(|()| prompt())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return context.print(if is_live { "\n" } else { "" });
            }
            Err(RecvTimeoutError::Timeout) if warning.is_some() => {
                warnings.next();
                let warning = ink.paint(Tone::Marked, format!("{} left", clock(left())));
                // A terminal that takes colours can also put this at the right of the line
                // being typed, and come back to it.
                match ink == Ink::Colour {
                    true => context.print(format!("\x1b7\x1b[50G{warning}\x1b8"))?,
                    false => context.print(format!("\n{warning}\n")).and_then(|()| prompt())?,
                }
            }
            _ => break,
        }
    }
    let bell = ink.paint(Tone::Marked, "Time is up!");
    context.print(format!("\n{bell}{}\n", if is_live { " Press Enter." } else { "" }))?;
    if is_live {
        let _ = lines.recv_timeout(GRACE);
    }
    Ok(())
}

fn board(round: &Round, ink: Ink) -> String {
    format!("\n{}\n", round.setup().draw(&[], ink))
}

fn reply(round: &mut Round, line: &str, ink: Ink) -> String {
    match line {
        "" => return board(round, ink),
        "?" => return round.hint(ink),
        _ => {}
    }
    let remark = |word| {
        let remark = match round.play(word) {
            Ruling::Refused(fault) => fault.to_string(),
            ruling => ink.paint(Tone::Answer, counted(ruling.points(), "point")),
        };
        format!("  {}: {remark}\n", printable(word))
    };
    written_words(line).into_iter().map(remark).collect()
}

/// Both sheets, the scores, and the best words that the player missed.
fn ending(round: &Round, ink: Ink) -> String {
    let (end, Setup { board, lexicon_name, .. }) = (round.ending(), round.setup());
    let missed = end.missed.iter().take(MISSED_SHOWN);
    let missed = missed.map(|(word, points)| format!("{word} ({points})")).collect();
    let [own_words, other_words, shared, missed] =
        [end.words, end.partner_words, end.shared, missed].map(listed);
    let (own, others) = (end.points, end.partner_points);
    let result = match own.cmp(&others) {
        Ordering::Greater => "You win.",
        Ordering::Equal => "A draw.",
        Ordering::Less => "The partner wins.",
    };
    let hidden = match end.left_out {
        0 => String::new(),
        words => format!(", counting {words} that the partner and these lists leave out"),
    };
    format!(
        "\nYour words: {own_words}\nThe partner's: {other_words}\nShared, so cancelled: {shared}\n\n\
         You {own}, partner {others}. {}\n\nBest words missed: {missed}\n{board} has {}{hidden}.\n",
        ink.paint(Tone::Answer, result),
        summary(end.board_words, end.board_points, lexicon_name),
    )
}

fn listed(words: Vec<String>) -> String {
    if words.is_empty() { "none".to_owned() } else { printable(&words.join(", ")).into_owned() }
}
