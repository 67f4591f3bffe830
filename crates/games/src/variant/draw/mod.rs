//! A variant Sudoku as players know it: dashed cages, bulbs, arrows and dots.

mod canvas;
mod marks;
mod outside;
mod picture;
mod shading;
mod sides;
mod strokes;
mod terminal;

#[cfg(test)]
mod tests;

use picture::is_told_by_its_picture;
pub(super) use picture::{backdrop, digits_alone, on_paper, picture};

use puzzledb_engine::variant::{Layout, Rule};

use super::game::Variant;
use super::puzzle::{Answer, Puzzle};
use super::words::{listed, rules_of};
use crate::draw::{Drawable, Ink, Svg, colour};
use crate::model::{Language, Result, wrapped};

impl Drawable for Variant {
    type ShowOptions = ();

    fn text(puzzle: &Puzzle, answer: Option<&Answer>, (): &(), ink: Ink) -> Result<String> {
        let solution = answer.and_then(|answer| answer.solution.as_ref());
        let mut lines = terminal::lines(puzzle, solution, ink);
        lines.extend(rules_of(puzzle, Language::English).iter().flat_map(|it| wrapped(it, 79)));
        lines.extend(answer.and_then(summary));
        Ok(lines.join("\n") + "\n")
    }

    /// Some rules leave no mark on the grid, so all are written under it.
    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, (): &()) -> Result<Svg> {
        let mut svg = picture(puzzle, answer.and_then(|answer| answer.solution.as_ref()));
        let (width, style) = (svg.size().0, colour::fill(colour::INK));
        let remark = answer.filter(|answer| !answer.is_unique()).and_then(summary);
        let is_usual = *puzzle.layout() == Layout::boxed(puzzle.size());
        let sentences = printed_rules(puzzle, Language::English)
            .into_iter()
            .skip(is_usual.into())
            .chain(remark);
        for line in sentences.flat_map(|it| wrapped(&it, (width / 6.6) as usize)) {
            svg.text((width / 2.0, svg.size().1 + 4.0), 13.0, &style, line);
            svg.extend_down(17.0);
        }
        Ok(svg)
    }
}

fn summary(answer: &Answer) -> Option<String> {
    let level = answer.level.map(|level| format!("one solution, {}", level.name()));
    level.or_else(|| answer.counted().summary())
}

/// Its rules in sentences, and the cells of those that the picture leaves in doubt.
pub(super) fn printed_rules(puzzle: &Puzzle, language: Language) -> Vec<String> {
    rules_of(puzzle, language).into_iter().chain(listed(in_doubt(puzzle))).collect()
}

pub(super) fn in_doubt(puzzle: &Puzzle) -> impl Iterator<Item = &Rule> {
    puzzle.rules().iter().filter(|rule| !is_told_by_its_picture(puzzle, rule))
}
