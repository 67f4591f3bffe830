//! Boards from dice, and their level: the number of words that there are to find.

use puzzledb_engine::boggle::{Board, Dice, Solver};
use puzzledb_engine::{Budget, Rng};

use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use crate::game::{Bands, Level, parse_level, request_at, too_rare};
use crate::model::{OPTION, Result, Syntax, bail, options, parse_name, parse_size, quote};

const WORDS: Bands = Bands([10, 30, 100, 300]);

/// A level is given up after so many boards.
const TRIES: usize = 100_000;

const DICE: [(&str, Dice); 3] =
    [("fr", Dice::French), ("en", Dice::English), ("en5", Dice::English5)];

fn parse_side(text: &str) -> Result<usize, String> {
    let side =
        parse_size(text).ok().filter(|(rows, columns)| rows == columns && (3..=5).contains(rows));
    side.map(|(side, _)| side).ok_or_else(|| format!("found {}, expected 3, 4 or 5", quote(text)))
}

options! {
    pub struct GenerateOptions {
        /// fr (the paper's), en (English 4x4) or en5 (English 5x5)
        dice: Option<Dice> = Syntax::value("SET", |text| parse_name(text, &DICE)).otherwise(DEFAULT_LEXICON),
        /// The boards' own lexicon
        lexicon: Option<String> = Syntax::value("NAME", lexicon_name).otherwise("that of the dice"),
        /// The side of the board, from 3 up to that of the dice
        size: Option<usize> = Syntax::value("N", parse_side).otherwise("that of the dice; 3 if easy or medium"),
        /// By the number of words: easy, medium, hard, expert or extreme
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
    }
}

/// A board with no word has none.
pub(super) fn level(words: u32) -> Option<Level> {
    (words > 0).then(|| WORDS.level(words as usize))
}

/// The options, with their defaults worked out.
pub(super) struct Shaker {
    dice: Dice,
    pub(super) lexicon: String,
    side: usize,
    level: Option<Level>,
}

impl Shaker {
    /// The dice and the lexicon each follow the other by default.
    pub(super) fn new(
        GenerateOptions { dice, lexicon, size, level }: GenerateOptions,
    ) -> Result<Self> {
        let usual = if lexicon.as_deref() == Some("en") { Dice::English } else { Dice::French };
        let dice = dice.unwrap_or(usual);
        let own = if dice == Dice::French { "fr" } else { "en" };
        let is_small = level.is_some_and(|level| level <= Level::Medium);
        let side = size.unwrap_or(if is_small { 3 } else { dice.side() });
        if side > dice.side() {
            bail!(Usage, "{OPTION}size {side} takes {} dice; give {OPTION}dice en5", side * side);
        }
        Ok(Self { dice, lexicon: lexicon.unwrap_or_else(|| own.to_owned()), side, level })
    }

    pub(super) fn request(&self) -> String {
        let name = DICE.iter().find(|(_, it)| *it == self.dice).map_or("", |(name, _)| name);
        let side =
            if self.side < self.dice.side() { format!(" {}", self.side) } else { String::new() };
        request_at(format!("{name} {}{side}", self.lexicon), self.level)
    }

    pub(super) fn shake(
        &self,
        lexicons: &Lexicons,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Board> {
        let mut shake = || self.dice.shake_some(self.side, rng);
        let Some(wanted) = self.level else { return Ok(shake()) };
        let mut solver = Solver::new(lexicons.get(&self.lexicon)?);
        for _ in 0..TRIES {
            let board = shake();
            if level(solver.score(&board, budget)?.words) == Some(wanted) {
                return Ok(board);
            }
            budget.check()?;
        }
        Err(too_rare(wanted, TRIES, "size"))
    }
}
