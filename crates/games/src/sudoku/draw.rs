//! A Sudoku grid, with its givens told apart from the digits filled in.

use puzzledb_engine::sudoku::{Grid, symbol};

use super::game::Sudoku;
use super::puzzle::{Answer, Puzzle};
use crate::draw::{Drawable, Ink, Svg, Tone, colour};
use crate::model::{Result, counted};

impl Drawable for Sudoku {
    type ShowOptions = ();

    fn text(puzzle: &Puzzle, answer: Option<&Answer>, (): &(), ink: Ink) -> Result<String> {
        let summary = match answer {
            Some(Answer { grade: Some(_), .. }) => ", one solution".to_owned(),
            _ => answer
                .and_then(|it| it.counted().summary())
                .map_or_else(String::new, |it| format!(", {it}")),
        };
        let drawing = text(&puzzle.grid, answer.and_then(|answer| answer.solution.as_ref()), ink);
        Ok(format!("{drawing}{}{summary}\n", counted(puzzle.grid.clues(), "clue")))
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, (): &()) -> Result<Svg> {
        let remark = match answer {
            Some(Answer { count: Some(0), .. }) => Some("no solution".to_owned()),
            Some(Answer { count: Some(count @ 2..), count_is_exact, .. }) => Some(format!(
                "one of {}{count} solutions",
                if *count_is_exact == Some(true) { "" } else { "at least " }
            )),
            _ => None,
        };
        let mut svg = svg(&puzzle.grid, answer.and_then(|answer| answer.solution.as_ref()));
        if let Some(remark) = remark {
            let (width, height) = svg.size();
            svg.extend_down(24.0);
            let style = r##"fill="#a85f00" font-weight="bold""##;
            svg.text((width / 2.0, height + 6.0), 15.0, style, remark);
        }
        Ok(svg)
    }
}

/// The puzzle, and beside or under it the grid filled in. Colour marks the new digits too.
fn text(puzzle: &Grid, filled: Option<&Grid>, ink: Ink) -> String {
    let mut lines = frame(puzzle, puzzle, ink);
    match filled.map(|filled| frame(puzzle, filled, ink)) {
        Some(beside) if puzzle.order().side() <= 9 => {
            lines.iter_mut().zip(beside).for_each(|(line, more)| *line += &format!("   {more}"));
        }
        Some(under) => lines.extend([String::new()].into_iter().chain(under)),
        None => {}
    }
    lines.join("\n") + "\n"
}

fn frame(puzzle: &Grid, filled: &Grid, ink: Ink) -> Vec<String> {
    let ((high, wide), side) = (puzzle.order().boxes(), puzzle.order().side());
    let rule = ink.paint(Tone::Faint, format!("+{}", "-".repeat(2 * wide + 1)).repeat(high) + "+");
    let bar = ink.paint(Tone::Faint, '|');
    let cell = |at: usize| {
        let digit = filled.cells().get(at).copied().unwrap_or(0);
        let mark = char::from(symbol(digit));
        match (digit, puzzle.cells()[at]) {
            (0, _) => ink.paint(Tone::Faint, mark),
            (_, 0) => ink.paint(Tone::Answer, mark),
            _ => mark.to_string(),
        }
    };
    let mut lines = vec![rule.clone()];
    for row in 0..side {
        let mut parts = vec![bar.clone()];
        for first in (row * side..(row + 1) * side).step_by(wide) {
            parts.extend((first..first + wide).map(cell).chain([bar.clone()]));
        }
        lines.push(parts.join(" "));
        if (row + 1) % high == 0 {
            lines.push(rule.clone());
        }
    }
    lines
}

const MARGIN: f64 = 12.0;

/// Givens are bold, and shaded once there are other digits, so they stand out in grey too.
pub(super) fn svg(puzzle: &Grid, filled: Option<&Grid>) -> Svg {
    grid(puzzle, filled, MARGIN, 0.58)
}

/// With no margin. A key has larger digits, so that it can be printed smaller.
pub(super) fn on_paper(puzzle: &Grid, filled: Option<&Grid>) -> Svg {
    grid(puzzle, filled, 1.5, if filled.is_some() { 0.7 } else { 0.6 })
}

/// `font` is the size of a digit, as a share of a cell.
fn grid(puzzle: &Grid, filled: Option<&Grid>, margin: f64, font: f64) -> Svg {
    let ((high, wide), side) = (puzzle.order().boxes(), puzzle.order().side());
    let step = if side <= 9 { 48.0 } else { 34.0 };
    let at = |index: usize| margin + step * index as f64;
    let mut svg = Svg::new(at(side) + margin, at(side) + margin);
    let given_style = format!(r#"fill="{}" font-weight="bold""#, colour::INK);
    let filled_style = colour::fill(colour::ANSWER);
    let digits = filled.unwrap_or(puzzle).cells();
    for (cell, (&given, &digit)) in puzzle.cells().iter().zip(digits).enumerate() {
        let (x, y) = (at(cell % side), at(cell / side));
        if given != 0 && filled.is_some() {
            svg.rect((x, y), (step, step), r##"fill="#e9edf1""##);
        }
        if digit != 0 {
            let style = if given == 0 { &filled_style } else { &given_style };
            let centre = (x + step / 2.0, y + step / 2.0);
            svg.text(centre, font * step, style, char::from(symbol(digit)));
        }
    }
    for (down, across, width, colour) in [(1, 1, 1.0, colour::RULE), (high, wide, 2.5, colour::INK)]
    {
        for line in 0..=side {
            if line % down == 0 {
                svg.line(&[(at(0), at(line)), (at(side), at(line))], width, colour);
            }
            if line % across == 0 {
                svg.line(&[(at(line), at(0)), (at(line), at(side))], width, colour);
            }
        }
    }
    svg
}
