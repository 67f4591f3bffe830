//! A Halma position and its game, with the corner at the bottom left.

use puzzledb_engine::halma::plain::Pawns;
use puzzledb_engine::halma::{Position, Square, check};

use super::game::Halma;
use super::puzzle::{Answer, advance, ends};
use crate::draw::{Drawable, Ink, Point, Svg, Tone, colour};
use crate::model::{Error, Result, counted};

impl Drawable for Halma {
    type ShowOptions = ();

    fn text(start: &Position, answer: Option<&Answer>, (): &(), ink: Ink) -> Result<String> {
        let bound = answer.and_then(|answer| answer.lower_bound);
        let bound = bound.map(|bound| format!("lower bound {}\n", counted(bound, "move")));
        Ok(text(start, legal_play(answer, start)?, ink) + &bound.unwrap_or_default())
    }

    fn picture(start: &Position, answer: Option<&Answer>, (): &()) -> Result<Svg> {
        Ok(svg(start, legal_play(answer, start)?))
    }
}

/// The largest board whose start and end fit side by side in a terminal.
const MAX_BESIDE: usize = 16;

/// The most moves that a terminal drawing lists, and that a picture traces.
const MAX_LISTED: usize = 300;

/// The moves to draw. An answer that was edited into an illegal game is refused.
fn legal_play<'a>(answer: Option<&'a Answer>, start: &Position) -> Result<&'a [Vec<Square>]> {
    let play = answer.and_then(|answer| answer.play.as_deref()).unwrap_or_default();
    check::replay(start, play).map_err(|fault| Error::input(fault).within("the stored game"))?;
    Ok(play)
}

fn dissatisfaction(pawns: &Pawns) -> u32 {
    pawns.iter().map(|pawn| pawn.distance()).sum()
}

pub(super) fn spelt(squares: &[Square], between: &str) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(between)
}

fn summary(start: &Position) -> String {
    let (size, pawns) = (start.size(), counted(start.pawns().len(), "pawn"));
    format!("{size}x{size}, {pawns}, {} jumps", start.jumps())
}

fn ending(start: &Position, end: &Pawns, moves: usize) -> String {
    let (left, least) = (dissatisfaction(end), start.least_dissatisfaction());
    let state = if left == least { "tidy".to_owned() } else { format!("tidy is {least}") };
    match moves {
        0 => format!("dissatisfaction {left}, {state}"),
        _ => {
            let (moves, first) = (counted(moves, "move"), start.dissatisfaction());
            format!("{moves}, dissatisfaction {first} to {left}, {state}")
        }
    }
}

/// The start, the end and the moves between. A pawn is `o`, and a free square of the goal `+`.
fn text(start: &Position, moves: &[Vec<Square>], ink: Ink) -> String {
    let mut pawns = Pawns::from_iter(start.pawns().iter().copied());
    let mut lines = board(start, &pawns, Tone::Marked, ink);
    if !moves.is_empty() {
        advance(&mut pawns, moves);
        let end = board(start, &pawns, Tone::Answer, ink);
        if start.size() <= MAX_BESIDE {
            lines.iter_mut().zip(end).for_each(|(left, right)| *left += &format!("    {right}"));
        } else {
            lines.push(String::new());
            lines.extend(end);
        }
    }
    lines.push(summary(start));
    let listed = moves.iter().zip(1..=MAX_LISTED);
    lines.extend(listed.map(|(path, number)| format!("{number:>3}. {}", spelt(path, " "))));
    if moves.len() > MAX_LISTED {
        lines.push(format!("and {} more in `query halma-game`", moves.len() - MAX_LISTED));
    }
    lines.push(ending(start, &pawns, moves.len()));
    lines.join("\n") + "\n"
}

/// Lines of equal width. Columns are labelled by their last digit.
fn board(start: &Position, pawns: &Pawns, tone: Tone, ink: Ink) -> Vec<String> {
    let (size, rim) = (start.size() as u8, start.rim());
    let mark = |square: Square| match pawns.contains(&square) {
        true => ink.paint(tone, " o"),
        false => ink.paint(Tone::Faint, if square.distance() <= rim { " +" } else { " ." }),
    };
    let row = |y| {
        let squares: String = (0..size).map(|x| mark(Square::new(x, y))).collect();
        ink.paint(Tone::Faint, format!("{y:>2}")) + &squares
    };
    let labels: String = (0..size).map(|x| format!(" {}", x % 10)).collect();
    (0..size).rev().map(row).chain([ink.paint(Tone::Faint, format!("  {labels}"))]).collect()
}

const MARGIN: f64 = 30.0;
const GOAL: &str = "#e3eefa";

/// The most steps of a walk-through, and the most pawns drawn over them all. A longer game advances
/// several moves a step.
const MAX_STEPS: usize = 160;
const MAX_DOTS: usize = 10_000;

/// How many of the last jumps of a move are drawn as arrows.
const MAX_ARROWS: usize = 2;

/// The longest game whose moves are written under the board, to give the traces their order.
const MAX_WRITTEN: usize = 90;

struct Canvas {
    svg: Svg,
    size: f64,
    /// The side of a square: even, so that centres are whole numbers.
    side: f64,
}

impl Canvas {
    fn centre(&self, square: Square) -> Point {
        let (x, y) = (f64::from(square.x), f64::from(square.y));
        (MARGIN + (x + 0.5) * self.side, MARGIN + (self.size - y - 0.5) * self.side)
    }

    fn centres(&self, squares: &[Square]) -> Vec<Point> {
        squares.iter().map(|&square| self.centre(square)).collect()
    }

    /// One path that puts a disc on each of the squares.
    fn dots(&self, squares: impl IntoIterator<Item = Square>, scale: f64, colour: &str) -> String {
        let dot = |(x, y): Point| format!("M{x} {y}h.01");
        let path: String = squares.into_iter().map(|square| dot(self.centre(square))).collect();
        let width = (scale * self.side).round();
        format!(
            r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
        )
    }

    fn pawns(&self, pawns: &Pawns, colour: &str) -> String {
        self.dots(pawns.iter().copied(), 0.62, colour)
    }

    fn grid(&mut self, start: &Position, font: f64) {
        let rim = start.rim();
        let goal = Square::all(start.size()).filter(|square| square.distance() <= rim);
        let side = self.side;
        let tile = |(x, y): Point| {
            format!("M{} {}h{side}v{side}h-{side}z", x - side / 2.0, y - side / 2.0)
        };
        let goal: String = goal.map(|square| tile(self.centre(square))).collect();
        self.svg.add(format_args!(r#"<path d="{goal}" fill="{GOAL}"/>"#));
        let length = self.size * self.side;
        let rule = |line: usize| {
            let at = MARGIN + line as f64 * self.side;
            format!("M{MARGIN} {at}h{length}M{at} {MARGIN}v{length}")
        };
        let rules: String = (0..=start.size()).map(rule).collect();
        self.svg.add(format_args!(r#"<path d="{rules}" stroke="{}"/>"#, colour::RULE));
        let style = colour::fill(colour::FAINT);
        for at in (0..start.size() as u8).step_by(if self.side < 20.0 { 5 } else { 1 }) {
            let (x, y) = self.centre(Square::new(at, at));
            self.svg.text((x, MARGIN + length + 12.0), font, &style, at);
            self.svg.text((MARGIN - 13.0, y), font, &style, at);
        }
    }
}

/// The position alone, with larger labels.
pub(super) fn still(start: &Position) -> Svg {
    let size = start.size() as f64;
    let side = (2.0 * (400.0 / size).floor()).min(40.0);
    let length = size * side + 2.0 * MARGIN;
    let mut canvas = Canvas { svg: Svg::new(length, length), size, side };
    canvas.grid(start, (0.6 * side).clamp(13.0, 19.0));
    canvas.svg.add(canvas.pawns(&start.pawns().iter().copied().collect(), colour::INK));
    canvas.svg
}

/// A step for each move, then the whole game: the start in grey, the end in blue, the moves between.
fn svg(start: &Position, moves: &[Vec<Square>]) -> Svg {
    let size = start.size() as f64;
    let side = (2.0 * (400.0 / size).floor()).min(56.0);
    let length = size * side + 2.0 * MARGIN;
    let width = length.max(340.0);
    let written = if moves.len() <= MAX_WRITTEN { moves } else { &[] };
    let across = (width / 110.0) as usize;
    let height = length + 20.0 + 15.0 * written.len().div_ceil(across) as f64;
    let mut canvas = Canvas { svg: Svg::new(width, height), size, side };
    canvas.grid(start, 12.0);
    let first = Pawns::from_iter(start.pawns().iter().copied());
    let (mut pawns, stroke) = (first.clone(), (side / 16.0).max(1.2));
    let stay = canvas.pawns(&first, colour::INK);
    if moves.is_empty() {
        canvas.svg.add(stay);
    } else {
        let step = canvas.svg.step(format!("start: {}", ending(start, &first, 0)));
        canvas.svg.during(step..=step, |svg| svg.add(stay));
        let stride = moves.len().div_ceil(MAX_STEPS.min(MAX_DOTS / first.len()));
        for (index, run) in moves.chunks(stride).enumerate() {
            advance(&mut pawns, run);
            let (number, path) = (index * stride + run.len(), &run[run.len() - 1]);
            let ((from, to), left) = (ends(path), dissatisfaction(&pawns));
            let moves = match run.len() {
                1 => format!("move {number}:"),
                count => format!("moves {} to {number} at once, the last", number + 1 - count),
            };
            let step = canvas.svg.step(format!("{moves} {from} to {to}, dissatisfaction {left}"));
            let dots =
                canvas.pawns(&pawns, colour::INK) + &canvas.pawns(&[to].into(), colour::ANSWER);
            let points = canvas.centres(path);
            canvas.svg.during(step..=step, |svg| {
                svg.add(dots);
                let plain = points.len().saturating_sub(MAX_ARROWS + 1);
                if plain > 0 {
                    svg.line(&points[..=plain], stroke, colour::MARKED);
                }
                for hop in points[plain..].windows(2) {
                    svg.arrow(hop[0], hop[1], 0.0, stroke, colour::MARKED);
                }
            });
        }
        let step = canvas.svg.step(ending(start, &pawns, moves.len()));
        let traced = if moves.len() <= MAX_LISTED { moves } else { &[] };
        let trace = |path: &Vec<Square>| -> String {
            let points = canvas.centres(path).into_iter().zip(0..);
            points
                .map(|((x, y), at)| format!("{}{x} {y}", if at == 0 { 'M' } else { ' ' }))
                .collect()
        };
        let traces: String = traced.iter().map(trace).collect();
        let ends = canvas.dots(first, 0.8, "#9aa5b1") + &canvas.pawns(&pawns, colour::ANSWER);
        canvas.svg.during(step..=step, |svg| {
            svg.add(format_args!(
                r#"<path d="{traces}" fill="none" stroke="{}" stroke-width="{stroke}" stroke-linejoin="round"/>{ends}"#,
                colour::MARKED
            ));
        });
    }
    let style = colour::fill(colour::INK);
    canvas.svg.text((width / 2.0, 15.0), 14.0, &style, summary(start));
    canvas.svg.text((width / 2.0, length + 6.0), 14.0, &style, ending(start, &pawns, moves.len()));
    let faint = colour::fill(colour::FAINT);
    for (index, path) in written.iter().enumerate() {
        let x = ((index % across) as f64 + 0.5) * width / across as f64;
        let text = format!("{}. {} to {}", index + 1, path[0], path[path.len() - 1]);
        canvas.svg.text((x, length + 25.0 + 15.0 * (index / across) as f64), 11.0, &faint, text);
    }
    canvas.svg
}
