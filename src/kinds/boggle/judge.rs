//! Judging lists of words.

use super::game::Boggle;
use super::puzzle::{Answer, Puzzle};
use super::shelf::Shelf;
use super::solver::MethodName;
use super::words::{summary, written_words};
use crate::engine::Budget;
use crate::engine::boggle::game::{self, Ruling};
use crate::engine::boggle::{self, Totals, check};
use crate::model::{
    Choice, Error, Judge, Judgement, Method, Outcome, Result, Status, counted, quote,
};

impl Judge for Boggle {
    type VerifyOptions = ();

    fn verify(
        shelf: &Shelf,
        puzzle: &Puzzle,
        method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let answer = &outcome.answer;
        if outcome.status != Status::Solved {
            let is_blank = answer.score.is_none()
                && answer.words.is_none()
                && outcome.status >= Status::OutOfBudget;
            return if is_blank {
                Ok(())
            } else {
                Err(Error::input("the answer does not fit its status"))
            };
        }
        let asked = method.option("lexicon");
        let name = asked.as_str().unwrap_or(&puzzle.lexicon);
        if answer.lexicon.as_deref() != Some(name) {
            return Err(Error::input(format!("the stored lexicon is not `{name}`")));
        }
        let lexicon = shelf.get(name)?;
        let actual = if method.name == MethodName::Score.name() {
            check::totals(&puzzle.board, lexicon)
        } else {
            let words = answer.found()?;
            let fault = |(word, fault)| Error::input(format!("{}: {fault}", quote(word)));
            check::list(&puzzle.board, lexicon, &words).map_err(fault)?;
            Totals::of(&words)
        };
        if (answer.word_count, answer.score) != (Some(actual.words), Some(actual.score)) {
            let (stored, actual) =
                (answer.summary().unwrap_or_default(), summary(actual.words, actual.score, name));
            return Err(Error::input(format!("found {stored}, expected {actual}")));
        }
        Ok(())
    }

    /// The answer is a list of words.
    fn check(
        shelf: &Shelf,
        puzzle: &Puzzle,
        _best: Option<&Outcome<Answer>>,
        answer: &str,
        budget: &Budget,
    ) -> Result<Judgement> {
        let lexicon = shelf.get(&puzzle.lexicon)?;
        let list = [written_words(answer)];
        let rulings = game::referee(&puzzle.board, lexicon, &list).concat();
        for (word, ruling) in list[0].iter().zip(&rulings) {
            if let Ruling::Refused(fault) = ruling {
                return Ok(Judgement::wrong(format!(
                    "{} is {fault} (lexicon {})",
                    quote(word),
                    puzzle.lexicon
                )));
            }
        }
        let all = boggle::Solver::new(lexicon).score(&puzzle.board, budget)?;
        let (whole, points) = (
            summary(all.words, all.score, &puzzle.lexicon),
            rulings.iter().map(Ruling::points).sum::<u32>(),
        );
        Ok(match rulings.len() {
            words if words == all.words as usize => Judgement::correct(format!("all {whole}")),
            words => Judgement::legal(format!(
                "{}, {}, of {whole}",
                counted(words, "word"),
                counted(points, "point")
            )),
        })
    }
}
