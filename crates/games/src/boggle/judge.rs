//! Judging lists of words.

use std::collections::BTreeSet;

use puzzledb_engine::Stop;
use puzzledb_engine::boggle::game::{self, Ruling};
use puzzledb_engine::boggle::{self, Totals, check};

use super::game::Boggle;
use super::lexicon::filter::Filter;
use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::{summary, written_words};
use super::prove::{self, Total};
use super::puzzle::{Answer, Puzzle};
use super::rivals;
use super::solver::{BoggleSolver, MethodName, RIVALS};
use crate::game::{Case, Claims, Judge, Judgement, Quantity, Trial, share};
use crate::model::{Choice, Method, Outcome, Result, Status, bail, counted, fault, quote};

impl Judge for Boggle {
    type VerifyOptions = ();
    type Quantity = Total;

    const IS_ALWAYS_SOLVABLE: bool = true;

    fn verify(
        lexicons: &Lexicons,
        puzzle: &Puzzle,
        method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let answer = &outcome.answer;
        if outcome.status >= Status::OutOfBudget && answer.score.is_none() && answer.words.is_none()
        {
            return Ok(());
        }
        if outcome.status != Status::Solved {
            bail!("the answer does not fit its status");
        }
        let asked = method.option("lexicon");
        let name = asked.as_str().unwrap_or(&puzzle.lexicon);
        if answer.lexicon.as_deref() != Some(name) {
            bail!("the stored lexicon is not `{name}`");
        }
        let lexicon = lexicons.get(name)?;
        let actual = if [MethodName::Score.name(), RIVALS].contains(&&*method.name) {
            check::totals(&puzzle.board, lexicon)
        } else {
            let words = answer.found()?;
            let fault = |(word, fault)| fault!("{}: {fault}", quote(word));
            check::list(&puzzle.board, lexicon, &words).map_err(fault)?;
            Totals::of(&words)
        };
        if (answer.word_count, answer.score) != (Some(actual.words), Some(actual.score)) {
            let (stored, actual) =
                (answer.summary().unwrap_or_default(), summary(actual.words, actual.score, name));
            bail!("found {stored}, expected {actual}");
        }
        if method.name == RIVALS {
            let detail = outcome.detail.as_deref().unwrap_or_default();
            rivals::verify((&puzzle.board, actual.score), lexicon, method, detail)?;
        }
        Ok(())
    }

    fn claims(Outcome { answer, .. }: &Outcome<Answer>) -> Claims<Total> {
        let unproved = match (&answer.lexicon, answer.word_count, answer.score) {
            (Some(lexicon), Some(words), Some(score)) => {
                vec![
                    Total::Words(lexicon.clone()).exactly(words),
                    Total::Points(lexicon.clone()).exactly(score),
                ]
            }
            _ => Vec::new(),
        };
        Claims { shown: None, unproved }
    }

    fn prove(case: &Case<Self>, trial: &mut Trial<Total>) -> Result<(), Stop> {
        let &Case { shared: lexicons, puzzle, budget } = case;
        let names: BTreeSet<_> = trial.open().map(|total| total.lexicon().to_owned()).collect();
        // A result passes `verify` only if its lexicon is at hand.
        let mut lexicons =
            names.iter().filter_map(|name| Some((&**name, lexicons.get(name).ok()?)));
        lexicons.try_for_each(|lexicon| prove::prove(&puzzle.board, lexicon, trial, budget))
    }

    fn counterexample(case: &Case<Self>, answer: &Answer) -> Option<String> {
        let lexicon = case.shared.get(answer.lexicon.as_ref()?).ok()?;
        let mut missing = prove::words(&case.puzzle.board, lexicon, case.budget).ok()?;
        for listed in answer.words.as_ref()?.unpack().ok()? {
            missing.remove(&*listed.word);
        }
        Some(format!("the list lacks {}", quote(missing.first()?)))
    }

    fn needs_best(_puzzle: &Puzzle, _answer: &str) -> bool {
        false
    }

    fn check_against(
        case: &Case<Self>,
        solver: &BoggleSolver,
        answer: &str,
    ) -> Result<Option<Judgement>> {
        let Some(lexicon) = &solver.lexicon else { return Ok(None) };
        let puzzle = &Puzzle::new(case.puzzle.board.clone(), lexicon);
        Self::check(&Case { puzzle, ..*case }, None, answer).map(Some)
    }

    /// The answer is a list of words. Its credit is its share of the board's points, less a point for
    /// each word that is refused, so that listing the whole lexicon earns nothing. A word that keys leave
    /// out is good, and counts towards the board's points only if the list has it.
    fn check(case: &Case<Self>, _: Option<&Outcome<Answer>>, answer: &str) -> Result<Judgement> {
        let &Case { shared: lexicons, puzzle, budget } = case;
        let lexicon = lexicons.get(&puzzle.lexicon)?;
        let list = [written_words(without_set(answer))];
        let rulings = game::referee(&puzzle.board, lexicon, &list).concat();
        let mut words = boggle::Solver::new(lexicon).words(&puzzle.board, budget)?;
        let (all, filter) = (Totals::of(&words), Filter::of(lexicon));
        let is_listed = |word: &str| {
            list[0].iter().any(|it| lexicon.fold(it.trim()).is_ok_and(|it| it == word))
        };
        words.retain(|found| !filter.hides(&found.word) || is_listed(&found.word));
        let due = Totals::of(&words);
        let points = rulings.iter().map(Ruling::points).sum::<u32>();
        let refused =
            || list[0].iter().zip(&rulings).filter(|(_, it)| matches!(it, Ruling::Refused(_)));
        let credit =
            Some(share((points as usize).saturating_sub(refused().count()), due.score as usize));
        if let Some((word, fault)) = refused().next() {
            let detail = format!("{} is {fault} (lexicon {})", quote(word), puzzle.lexicon);
            return Ok(match list[0].iter().any(|word| word.chars().all(char::is_alphabetic)) {
                true => Judgement::partly_right(detail, credit),
                false => Judgement::malformed(detail),
            });
        }
        let whole = summary(all.words, all.score, &puzzle.lexicon);
        if rulings.len() == due.words as usize {
            return Ok(Judgement::correct(match all.words - due.words {
                0 => format!("all {whole}"),
                spared => format!("all {whole}, apart from {spared} that keys leave out"),
            }));
        }
        let (words, points) = (counted(rulings.len(), "word"), counted(points, "point"));
        Ok(Judgement::legal(format!("{words}, {points}, of {whole}"), credit))
    }
}

/// The inside of a set or a tuple as Python prints it: `{'cat'}`, `set()` or `frozenset({'cat'})`.
fn without_set(text: &str) -> &str {
    let call = ["set(", "frozenset("].into_iter().find_map(|call| text.strip_prefix(call));
    call.unwrap_or(text).trim_start_matches(['{', '(']).trim_end_matches(['}', ')'])
}
