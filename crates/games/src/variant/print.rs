//! Variant Sudoku on paper.

use puzzledb_engine::variant::human;

use super::draw::{picture, printed_rules};
use super::game::Variant;
use super::puzzle::Answer;
use super::solver::only_solution;
use crate::draw::{Panel, Printable};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status};
use crate::sudoku::{count_in_words, level_in_words};

impl Printable for Variant {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "Put a digit in each cell so that no row or column repeats one. Each puzzle has further rules of its own, \
             which are printed with it. Cells are named by row and column from the top left: R2C7.",
            "Placez un chiffre par case, sans répétition dans une ligne ni une colonne. Chaque grille a d'autres règles, \
             imprimées avec elle. Une case est nommée par sa ligne et sa colonne, depuis le haut à gauche : R2C7.",
        )
    }

    fn task(language: Language) -> &'static str {
        crate::sudoku::Sudoku::task(language)
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let solution = only_solution(case.puzzle, case.budget).ok();
        let level = solution.and_then(|it| human::level(case.puzzle, &it, case.budget).ok());
        let label = level.map(|level| level_in_words(level, language).to_owned());
        Ok(Panel {
            label,
            ..Panel::new(Some(picture(case.puzzle, None)), printed_rules(case.puzzle, language))
        })
    }

    fn answer_key(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let Answer { solution, count, count_is_exact, .. } = &best.answer;
        if best.status > Status::Unsolvable {
            return Ok(Panel::unknown(language));
        }
        let count = count.unwrap_or(solution.is_some().into());
        let line = count_in_words(count, *count_is_exact == Some(true), language);
        Ok(Panel::new(Some(picture(case.puzzle, solution.as_ref())), vec![line]))
    }
}
