//! The picture, layer by layer.

use puzzledb_engine::variant::{Cell, Grid, Kind, Puzzle, Rule};

use super::canvas::{Canvas, Medium, STEP};
use super::marks::{draw_cages, draw_signs, is_cage, pieces};
use super::outside::{draw_outside, is_outside};
use super::shading::{name_tints, shade};
use super::sides::draw_sides;
use super::strokes::{draw_ends, draw_line, is_line, name_line};
use crate::draw::{Svg, colour};
use crate::sudoku::shown;

const DIGIT: f64 = 0.54 * STEP;

/// The puzzle with its givens in bold, and any other digits of `filled`.
pub(in super::super) fn picture(puzzle: &Puzzle, filled: Option<&Grid>) -> Svg {
    let margin = if puzzle.rules().iter().any(is_outside) { STEP } else { 12.0 };
    with_digits(rules(puzzle, margin, Medium::Screen), puzzle, filled, DIGIT)
}

/// The puzzle to print, which needs no colour.
pub(in super::super) fn on_paper(puzzle: &Puzzle) -> Svg {
    let margin = if puzzle.rules().iter().any(is_outside) { STEP } else { 2.0 };
    with_digits(rules(puzzle, margin, Medium::Paper), puzzle, None, DIGIT)
}

/// A key, which can be printed small: the digits and the borders, without the rules.
pub(in super::super) fn digits_alone(puzzle: &Puzzle, filled: Option<&Grid>) -> Svg {
    let mut canvas = Canvas::new(puzzle.size(), 2.0, Medium::Paper);
    borders(&mut canvas, puzzle);
    with_digits(canvas, puzzle, filled, 0.7 * STEP)
}

fn with_digits(mut canvas: Canvas, puzzle: &Puzzle, filled: Option<&Grid>, font: f64) -> Svg {
    canvas.svg.keep_legible(font);
    let (size, givens) = (puzzle.size(), puzzle.givens());
    let styles =
        [colour::fill(colour::ANSWER), format!(r#"fill="{}" font-weight="bold""#, colour::INK)];
    let digits = filled.filter(|grid| grid.size() == size).unwrap_or(&givens).digits();
    for (index, cell) in size.cells().enumerate() {
        match digits[index] {
            0 => pencil_marks(&mut canvas, cell, puzzle.marks()[index]),
            digit => {
                let style = &styles[usize::from(givens.digits()[index] > 0)];
                canvas.svg.text(canvas.at(cell, 0.03, 0.0), font, style, shown(digit));
            }
        }
    }
    canvas.svg
}

/// The rules with no digit, to lie under a board; and whether it has a margin of one cell, for clues outside.
pub(in super::super) fn backdrop(puzzle: &Puzzle) -> (Svg, bool) {
    let has_margin = puzzle.rules().iter().any(is_outside);
    (rules(puzzle, if has_margin { STEP } else { 0.0 }, Medium::Screen).svg, has_margin)
}

/// Whether a picture leaves no doubt of a rule's cells, even in grey.
pub(in super::super) fn is_told_by_its_picture(puzzle: &Puzzle, rule: &Rule) -> bool {
    let shares_a_cell = |other: &Rule| {
        other != rule && is_cage(other) && other.cells.iter().any(|it| rule.cells.contains(it))
    };
    let is_unbroken = rule.cells.array_windows().all(|[cell, next]| {
        cell.row().abs_diff(next.row()).max(cell.column().abs_diff(next.column())) == 1
    });
    let is_crowded =
        |by: &dyn Fn(&Rule) -> bool| puzzle.rules().iter().any(|other| other != rule && by(other));
    let shares_its_edge = |other: &Rule| {
        other.cells.len() == 2
            && !is_cage(other)
            && other.cells.iter().all(|it| rule.cells.contains(it))
    };
    // Lines of one sort may share their bulb or their circle.
    let is_tangled = |other: &Rule| {
        let from = usize::from(other.kind == rule.kind && other.cells[0] == rule.cells[0]);
        is_line(other) && other.cells[from..].iter().any(|it| rule.cells.contains(it))
    };
    match rule.kind {
        Kind::Cage | Kind::Sum => {
            let is_listed_twice = |at: usize| rule.cells[..at].contains(&rule.cells[at]);
            !(0..rule.cells.len()).any(is_listed_twice)
                && pieces(puzzle.size(), &rule.cells).len() == 1
                && !puzzle.rules().iter().any(shares_a_cell)
        }
        // An odd cell's disc would pass for a bulb.
        Kind::Thermometer | Kind::SlowThermometer => {
            let is_odd = |other: &Rule| other.kind == Kind::Odd && covers(rule, other);
            is_unbroken && !is_crowded(&is_odd) && !is_crowded(&is_tangled)
        }
        Kind::Arrow => is_unbroken && !is_crowded(&is_tangled),
        Kind::Odd | Kind::Even => !is_crowded(&|other| covers(other, rule)),
        Kind::Maximum | Kind::Minimum | Kind::Quadruple | Kind::GreaterThan => true,
        Kind::WhiteDot | Kind::BlackDot | Kind::Difference | Kind::Ratio | Kind::X | Kind::V => {
            !is_crowded(&shares_its_edge)
        }
        // Clues of several sorts may share a place, and are then small.
        _ if is_outside(rule) => !is_crowded(&|other| is_outside(other) && other.kind != rule.kind),
        _ => rule.cells.is_empty(),
    }
}

/// Whether a line, or the circle at its end, may hide the shape of an odd or even cell.
fn covers(line: &Rule, parity: &Rule) -> bool {
    use Kind::{Arrow, Between, DoubleArrow, Lockout, PillArrow, SlowThermometer, Thermometer};
    let cells = match line.kind {
        Arrow => &line.cells[..1],
        Thermometer | SlowThermometer | PillArrow | DoubleArrow | Between | Lockout => {
            &line.cells[..]
        }
        _ => &[],
    };
    cells.contains(&parity.cells[0])
}

fn rules(puzzle: &Puzzle, margin: f64, medium: Medium) -> Canvas {
    let mut canvas = Canvas::new(puzzle.size(), margin, medium);
    shade(&mut canvas, puzzle);
    puzzle.rules().iter().for_each(|rule| draw_line(&mut canvas, rule));
    puzzle.rules().iter().for_each(|rule| draw_ends(&mut canvas, rule));
    borders(&mut canvas, puzzle);
    draw_cages(&mut canvas, puzzle.rules());
    name_tints(&mut canvas, puzzle);
    puzzle.rules().iter().for_each(|rule| name_line(&mut canvas, rule));
    draw_signs(&mut canvas, puzzle.rules());
    draw_sides(&mut canvas, puzzle.rules());
    draw_outside(&mut canvas, puzzle.rules());
    canvas
}

fn borders(canvas: &mut Canvas, puzzle: &Puzzle) {
    let (size, layout) = (puzzle.size(), puzzle.layout());
    let mut paths = [String::new(), String::new()];
    for (cell, step) in size.cells().flat_map(|cell| [(cell, (-1, 0)), (cell, (0, -1))]) {
        let Some(other) = size.step(cell, step) else { continue };
        let ((x, y), command) = (canvas.at(cell, -0.5, -0.5), if step.0 == 0 { 'v' } else { 'h' });
        let is_bold = layout.region_of(cell) != layout.region_of(other);
        paths[usize::from(is_bold)] += &format!("M{x} {y}{command}{STEP}");
    }
    let ((x, y), side) = (canvas.at(Cell::new(0, 0), -0.5, -0.5), STEP * size.side() as f64);
    paths[1] += &format!("M{x} {y}h{side}v{side}h-{side}z");
    for (path, (width, colour)) in paths.iter().zip([(1.0, "#aeb7c1"), (3.0, colour::INK)]) {
        canvas.svg.add(format_args!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
        ));
    }
}

fn pencil_marks(canvas: &mut Canvas, cell: Cell, marks: u16) {
    let across = if canvas.size.side() > 9 { 4 } else { 3 };
    let place = |index: u8| (f64::from(index) + 0.5) / f64::from(across) * 0.84 - 0.42;
    for digit in (0..16)
        .filter(|digit| marks != canvas.size.digits() && marks >> digit & 1 == 1)
        .collect::<Vec<u8>>()
    {
        let at = canvas.at(cell, place(digit / across), place(digit % across));
        canvas.svg.text(at, 40.0 / f64::from(across), colour::fill(colour::INK), shown(digit + 1));
    }
}
