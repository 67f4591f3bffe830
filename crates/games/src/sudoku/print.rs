//! Sudoku on paper.

use puzzledb_engine::sudoku::rating::{self, Level};
use puzzledb_engine::sudoku::{self, Order};

use super::draw::on_paper;
use super::game::Sudoku;
use super::puzzle::Answer;
use crate::draw::{Panel, Printable};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status, bail};

/// How far a key counts solutions.
const MOST_COUNTED: u64 = 1000;

impl Printable for Sudoku {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "Each row, each column and each box with a bold border holds every digit exactly once. The digits are 1 to 9 \
             on a 9x9 grid, 1 to 6 on a 6x6 one and so on; larger grids go on with letters from A.",
            "Chaque ligne, chaque colonne et chaque bloc bordé de gras contient chaque chiffre une seule fois : de 1 à 9 \
             sur une grille 9x9, de 1 à 6 sur une 6x6, etc. Les grilles plus grandes continuent par les lettres, dès A.",
        )
    }

    fn task(language: Language) -> &'static str {
        language.pick("Fill in every blank cell.", "Remplissez toutes les cases vides.")
    }

    fn question(case: &Case<Self>, _: Language) -> Result<Panel> {
        let (grid, budget) = (&case.puzzle.grid, case.budget);
        // Whatever is harder than expert is extreme, so the longest chains need not be found.
        let rated = rating::rate_up_to(grid, *Level::Expert.ratings().end(), budget).ok();
        let level = rated.map(|found| found.map_or(Level::Extreme, |found| found.level()));
        Ok(Panel { level, ..Panel::new(Some(on_paper(grid, None)), Vec::new()) })
    }

    fn answer_key(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let grid = &case.puzzle.grid;
        let Answer { solution, count, count_is_exact, .. } = &best.answer;
        if best.status > Status::Unsolvable {
            return Ok(Panel::unknown(language));
        }
        let (mut count, mut is_exact) = (count.unwrap_or(0), *count_is_exact == Some(true));
        if !is_exact
            && grid.order() <= Order::CLASSIC
            && let Ok(found) = sudoku::solve(grid, MOST_COUNTED, case.budget)
        {
            (count, is_exact) = (count.max(found.count), found.count_is_exact);
        }
        let line = count_in_words(count, is_exact, language);
        Ok(Panel::new(Some(on_paper(grid, solution.as_ref())), vec![line]))
    }

    /// Not every method counts, so this does.
    fn solution(case: &Case<Self>, _: &Outcome<Answer>, _: Language) -> Result<Panel> {
        let grid = &case.puzzle.grid;
        let found = sudoku::solve(grid, 2, case.budget)?;
        expect_blanks(found.solution.as_ref() == Some(grid))?;
        expect_one(found.count, found.count_is_exact)?;
        Ok(Panel::new(Some(on_paper(grid, found.solution.as_ref())), Vec::new()))
    }
}

pub(crate) fn expect_blanks(is_full: bool) -> Result<()> {
    if is_full {
        bail!("it has no blank cell");
    }
    Ok(())
}

/// Fails unless a count shows that there is exactly one solution.
pub(crate) fn expect_one(count: u64, is_exact: bool) -> Result<()> {
    match (count, is_exact) {
        (1, true) => Ok(()),
        (2.., _) => bail!("it has several solutions"),
        _ => bail!("it is not known to have exactly one solution"),
    }
}

/// What a key says of the solution that it shows.
pub(crate) fn count_in_words(count: u64, is_exact: bool, language: Language) -> String {
    match (count, is_exact) {
        (0, _) => language.say("There is no solution.", "Il n'y a pas de solution."),
        (1, true) => language.say("This is the only solution.", "C'est la seule solution."),
        (_, true) => language
            .pick(format!("One of {count} solutions."), format!("Une des {count} solutions.")),
        _ => format!(
            "{} {}.",
            language.pick("One of at least", "Une parmi au moins"),
            language.counted(count, "solution", "solution")
        ),
    }
}
