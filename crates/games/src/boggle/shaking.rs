//! Boards from dice, and their level: the number of words that there are to find.

use puzzledb_engine::boggle::{self, Board, Solver};
use puzzledb_engine::{Budget, Rng};

use super::dice::Dice;
use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use crate::game::{Bands, Level, parse_level, request_at, too_rare};
use crate::model::{OPTION, Result, Syntax, bail, options, parse_size, quote};

const WORDS: Bands = Bands([10, 30, 100, 300]);

/// A level is given up after so many boards.
const TRIES: usize = 100_000;

fn parse_side(text: &str) -> Result<usize, String> {
    let side = parse_size(text).ok().filter(|&(rows, columns)| rows == columns && rows >= 3);
    let fault =
        || format!("found {}, expected 3, 4 or 5, or more with dice of your own", quote(text));
    side.map(|(side, _)| side).filter(|&side| side <= Board::MAX_SIDE).ok_or_else(fault)
}

options! {
    pub struct GenerateOptions {
        /// fr (the paper's), en (English 4x4), en5 (English 5x5), or a file with the six faces of a die on each line
        dice: Option<Dice> = Syntax::value("SET", Dice::parse).otherwise(DEFAULT_LEXICON),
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
        use boggle::Dice::{English, English5, French};
        let usual = if lexicon.as_deref() == Some("en") { English } else { French };
        let dice = dice.unwrap_or(Dice::Named(usual));
        let own =
            if matches!(dice, Dice::Named(English | English5)) { "en" } else { DEFAULT_LEXICON };
        let is_small = level.is_some_and(|level| level <= Level::Medium);
        let side = size.unwrap_or(if is_small { dice.side().min(3) } else { dice.side() });
        if side > dice.side() {
            let more = if side == 5 && matches!(dice, Dice::Named(_)) {
                "en5"
            } else {
                "a file with that many"
            };
            bail!(
                Usage,
                "{OPTION}size {side} takes {} dice; give {OPTION}dice {more}",
                side * side
            );
        }
        Ok(Self { dice, lexicon: lexicon.unwrap_or_else(|| own.to_owned()), side, level })
    }

    pub(super) fn request(&self) -> String {
        let side =
            if self.side < self.dice.side() { format!(" {}", self.side) } else { String::new() };
        request_at(format!("{} {}{side}", self.dice, self.lexicon), self.level)
    }

    pub(super) fn shake(
        &self,
        lexicons: &Lexicons,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Board> {
        let mut shake = || self.dice.shake(self.side, rng);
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
