//! Boggle as a game.

use std::sync::Arc;

use puzzledb_engine::boggle::Dice;
use serde_json::json;

use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use super::puzzle::{Answer, Puzzle};
use super::solver::{BoggleSolver, MethodName, SolveOptions};
use crate::game::{Game, Generator};
use crate::model::{Result, Rows, Syntax, Tabular, options, parse_name};

pub struct Boggle;

const DICE: [(&str, Dice); 3] =
    [("fr", Dice::French), ("en", Dice::English), ("en5", Dice::English5)];

options! {
    pub struct GenerateOptions {
        /// fr (the paper's), en (English 4x4) or en5 (English 5x5)
        dice: Option<Dice> = Syntax::value("SET", |text| parse_name(text, &DICE)).otherwise(DEFAULT_LEXICON),
        /// The boards' own lexicon
        lexicon: Option<String> = Syntax::value("NAME", lexicon_name).otherwise("that of the dice"),
    }
}

impl GenerateOptions {
    /// The dice and the lexicon. Each follows the other by default.
    pub(super) fn dice_and_lexicon(self) -> (Dice, String) {
        let usual =
            if self.lexicon.as_deref() == Some("en") { Dice::English } else { Dice::French };
        let dice = self.dice.unwrap_or(usual);
        let own = if dice == Dice::French { "fr" } else { "en" };
        (dice, self.lexicon.unwrap_or_else(|| own.to_owned()))
    }
}

impl Game for Boggle {
    const NAME: &'static str = "boggle";
    const PRINTED_COLUMNS: &'static [&'static str] =
        &["board", "lexicon", "word_count", "score", "words"];

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Shared = Lexicons;
    type MethodName = MethodName;
    type SolveOptions = SolveOptions;
    type Solver = BoggleSolver;
    type GenerateOptions = GenerateOptions;
    type Cost = (bool, bool);

    fn solver(
        method: MethodName,
        SolveOptions { lexicon }: SolveOptions,
        lexicons: &Arc<Lexicons>,
    ) -> Result<BoggleSolver> {
        if let Some(name) = &lexicon {
            lexicons.get(name)?;
        }
        Ok(BoggleSolver { method, lexicon, lexicons: lexicons.clone() })
    }

    fn recorded_options(solver: &BoggleSolver) -> serde_json::Value {
        json!({ "lexicon": solver.lexicon })
    }

    fn generator(options: GenerateOptions) -> Result<Generator<Puzzle>> {
        let (dice, lexicon) = options.dice_and_lexicon();
        let name = DICE.iter().find(|(_, it)| *it == dice).map_or("", |(name, _)| name);
        Ok(Generator::each(format!("{name} {lexicon}"), move |rng, _, _| {
            Ok((None, Puzzle::new(dice.shake(rng), &lexicon)))
        }))
    }

    /// The best answer uses the board's own lexicon, and then lists its words.
    fn cost(puzzle: Option<&Puzzle>, answer: &Answer) -> Self::Cost {
        (answer.lexicon.as_ref() != puzzle.map(|puzzle| &puzzle.lexicon), answer.words.is_none())
    }

    fn print_answer(puzzle: &Puzzle, answer: &Answer, row: &mut Rows) {
        let words = answer.words.as_ref().and_then(|words| words.unpack().ok());
        let words = words
            .map(|words| words.into_iter().map(|found| found.word).collect::<Vec<_>>().join(" "));
        answer.write(row.push_display(&puzzle.board));
        row.push(words.as_ref());
    }
}
