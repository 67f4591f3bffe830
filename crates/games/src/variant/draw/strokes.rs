//! The rules that are drawn as lines through cells.

use puzzledb_engine::variant::{Cell, Kind, Rule};

use super::canvas::{Canvas, Medium, STEP, outlined, way};
use crate::draw::{Point, colour};
use crate::variant::words::line_letter;

const GREY: &str = "#c3c9d0";
const DARK: &str = "#6b7785";
const THICK: f64 = 0.26 * STEP;
const ROUND: f64 = 0.38 * STEP;

/// The colour of a line that has no other feature.
fn plain_colour(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Palindrome => GREY,
        Kind::Renban => "#cfa9f0",
        Kind::Nabner => "#ecd95c",
        Kind::Whisper => "#8fdc8f",
        Kind::RegionSum => "#94c5f5",
        Kind::Zipper => "#f7b6d2",
        Kind::Entropic => "#f8bd85",
        Kind::Modular => "#74d4cc",
        _ => return None,
    })
}

pub(super) fn is_line(rule: &Rule) -> bool {
    use Kind::{Arrow, Between, DoubleArrow, Lockout, PillArrow, SlowThermometer, Thermometer};
    let ended = [Thermometer, SlowThermometer, Arrow, PillArrow, DoubleArrow, Between, Lockout];
    ended.contains(&rule.kind) || plain_colour(rule.kind).is_some()
}

/// Dashes tell it from the shaft of an arrow.
fn diagonal(canvas: &mut Canvas, (x, y): Point, (to_x, to_y): Point) {
    let style = outlined("none", "#7fb2e5", 2.0);
    canvas
        .svg
        .add(format_args!(r#"<path d="M{x} {y}L{to_x} {to_y}" {style} stroke-dasharray="5 7"/>"#));
}

pub(super) fn draw_line(canvas: &mut Canvas, rule: &Rule) {
    let (points, last) = (canvas.centres(&rule.cells), canvas.size.side() - 1);
    let corner = |row: usize, column: usize| {
        let outwards = |index: usize| if index == 0 { -0.5 } else { 0.5 };
        canvas.at(Cell::new(row, column), outwards(row), outwards(column))
    };
    let rising = (corner(last, 0), corner(0, last));
    let falling = (corner(0, 0), corner(last, last));
    match rule.kind {
        Kind::RisingDiagonal => diagonal(canvas, rising.0, rising.1),
        Kind::FallingDiagonal => diagonal(canvas, falling.0, falling.1),
        Kind::Thermometer | Kind::SlowThermometer => canvas.svg.line(&points, THICK, GREY),
        Kind::Arrow => shaft(canvas, rule.cells[0], &rule.cells[1..]),
        Kind::PillArrow => {
            let (pill, cells) = rule.cells.split_at(rule.value() as usize);
            let distance = |from: &&Cell| {
                cells.first().map(|&to| way(**from, to)).map(|(a, b)| (a * a + b * b) as u32)
            };
            shaft(canvas, *pill.iter().min_by_key(distance).unwrap_or(&pill[0]), cells);
        }
        Kind::DoubleArrow => canvas.svg.line(&points, 2.0, DARK),
        Kind::Between | Kind::Lockout => canvas.svg.line(&points, 0.14 * STEP, GREY),
        kind => {
            if let Some(colour) = plain_colour(kind) {
                canvas.svg.line(&[&points[..1], &points].concat(), 0.8 * THICK, colour);
            }
        }
    }
}

/// Bulbs and circles, which lie over every line.
pub(super) fn draw_ends(canvas: &mut Canvas, rule: &Rule) {
    let (points, circled) = (canvas.centres(&rule.cells), &outlined("white", DARK, 2.0));
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
    match rule.kind {
        Kind::Thermometer => canvas.svg.circle(first, ROUND, colour::fill(GREY)),
        Kind::SlowThermometer => {
            canvas.svg.circle(first, ROUND - 3.0, outlined("white", GREY, 6.0))
        }
        Kind::Arrow => canvas.svg.circle(first, ROUND, circled),
        Kind::PillArrow => {
            for (width, colour) in [(2.0, DARK), (-2.0, "white")] {
                canvas.svg.line(&points[..rule.value() as usize], 2.0 * ROUND + width, colour);
            }
        }
        Kind::DoubleArrow | Kind::Between => {
            [first, last].into_iter().for_each(|end| canvas.svg.circle(end, ROUND, circled));
        }
        Kind::Lockout => [first, last].into_iter().for_each(|end| diamond(canvas, end, circled)),
        _ => {}
    }
}

/// Writes a line's number on its first stretch, and on paper its letter.
pub(super) fn name_line(canvas: &mut Canvas, rule: &Rule) {
    let letter = line_letter(rule.kind).filter(|_| canvas.medium == Medium::Paper);
    let mut text = String::from_iter(letter);
    text.extend(
        matches!(rule.kind, Kind::Whisper | Kind::Modular).then(|| rule.value().to_string()),
    );
    let place = match canvas.centres(&rule.cells)[..] {
        _ if text.is_empty() => return,
        [first, second, ..] => (first.0.midpoint(second.0), first.1.midpoint(second.1)),
        [(x, y)] => (x, y - 0.3 * STEP),
        [] => return,
    };
    canvas.label(place, &text);
}

fn shaft(canvas: &mut Canvas, from: Cell, cells: &[Cell]) {
    let path = [&[from], cells].concat();
    let [.., before, last] = path[..] else { return };
    let (down, across) = way(before, last);
    let length = down.hypot(across).max(1.0);
    let heading = (down / length, across / length);
    // The head stands clear of the cell's digit.
    let tip = canvas.at(last, 0.33 * heading.0, 0.33 * heading.1);
    canvas.svg.line(&[canvas.centres(&path), vec![tip]].concat(), 2.0, "#8d98a4");
    canvas.chevron(tip, heading, 0.14 * STEP, DARK);
}

fn diamond(canvas: &mut Canvas, (x, y): Point, style: &str) {
    let reach = 0.46 * STEP;
    canvas.svg.add(format_args!(
        r#"<path d="M{x} {:.1}l{reach:.1} {reach:.1}l-{reach:.1} {reach:.1}l-{reach:.1} -{reach:.1}z" {style}/>"#,
        y - reach
    ));
}
