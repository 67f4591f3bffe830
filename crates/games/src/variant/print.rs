//! Variant Sudoku on paper.

use puzzledb_engine::variant::{self, human};

use super::draw::{digits_alone, in_doubt, on_paper};
use super::game::Variant;
use super::puzzle::Answer;
use super::solver::only_solution;
use super::words::{listed_on_paper, rules_on_paper};
use crate::draw::{Panel, Printable};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status};
use crate::sudoku::{count_in_words, expect_blanks, expect_one};

impl Printable for Variant {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "Put a digit in each cell so that no row or column repeats one, and so that the further rules hold. \
             Cells are named by row and column from the top left: R2C7.",
            "Placez un chiffre par case, sans répétition dans une ligne ni une colonne, en respectant les autres \
             règles. Une case est nommée par sa ligne et sa colonne, depuis le haut à gauche : R2C7.",
        )
    }

    fn task(language: Language) -> &'static str {
        crate::sudoku::Sudoku::task(language)
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let solution = only_solution(case.puzzle, case.budget).ok();
        let level = solution.and_then(|it| human::level(case.puzzle, &it, case.budget).ok());
        let lines = listed_on_paper(in_doubt(case.puzzle), language).collect();
        let rules = rules_on_paper(case.puzzle, language);
        Ok(Panel { level, rules, ..Panel::new(Some(on_paper(case.puzzle)), lines) })
    }

    fn answer_key(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let Answer { solution, count, count_is_exact, .. } = &best.answer;
        if best.status > Status::Unsolvable {
            return Ok(Panel::unknown(language));
        }
        let count = count.unwrap_or(solution.is_some().into());
        let line = count_in_words(count, *count_is_exact == Some(true), language);
        Ok(Panel::new(Some(digits_alone(case.puzzle, solution.as_ref())), vec![line]))
    }

    fn solution(case: &Case<Self>, _: &Outcome<Answer>, _: Language) -> Result<Panel> {
        let found = variant::solve(case.puzzle, 2, case.budget)?;
        expect_blanks(!case.puzzle.givens().digits().contains(&0))?;
        expect_one(found.count, found.count_is_exact)?;
        Ok(Panel::new(Some(digits_alone(case.puzzle, found.solution.as_ref())), Vec::new()))
    }
}
