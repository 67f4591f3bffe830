//! Boggle as a game.

use std::sync::Arc;

use serde_json::json;

use super::dice::Dice;
use super::lexicon::lexicons::Lexicons;
use super::puzzle::{Answer, Puzzle};
use super::shaking::{GenerateOptions, Shaker};
use super::solver::{BoggleSolver, MethodName, SolveOptions};
use crate::game::{Game, Generator, ReadFile};
use crate::model::{Result, Rows, Tabular};

pub struct Boggle;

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
        SolveOptions { lexicon, at_least, dice }: SolveOptions,
        lexicons: &Arc<Lexicons>,
    ) -> Result<BoggleSolver> {
        if let Some(name) = &lexicon {
            lexicons.get(name)?;
        }
        Ok(BoggleSolver { method, lexicon, at_least, dice, lexicons: lexicons.clone() })
    }

    fn recorded_options(solver: &BoggleSolver) -> serde_json::Value {
        let BoggleSolver { lexicon, at_least, dice, .. } = solver;
        match solver.method {
            MethodName::Rivals => {
                let dice = dice.as_ref().map(Dice::to_string);
                json!({ "lexicon": lexicon, "at_least": at_least, "dice": dice })
            }
            _ => json!({ "lexicon": lexicon }),
        }
    }

    fn generator(options: GenerateOptions, lexicons: &Arc<Lexicons>) -> Result<Generator<Puzzle>> {
        let (shaker, lexicons) = (Shaker::new(options)?, lexicons.clone());
        Ok(Generator::each(shaker.request(), move |rng, _, budget| {
            Ok((None, Puzzle::new(shaker.shake(&lexicons, rng, budget)?, &shaker.lexicon)))
        }))
    }

    fn inline_file(option: &str, value: &str, read: ReadFile) -> Result<String> {
        if option == "dice" { Dice::inline(value, read) } else { Ok(value.to_owned()) }
    }

    fn unfiltered(lexicons: &Lexicons) -> Option<Lexicons> {
        Some(lexicons.unfiltered())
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
