//! A diagram as a picture. Marks differ in shape as well as colour, so that they print in grey.

use puzzledb_engine::sudoku::House;
use puzzledb_engine::sudoku::rating::{Candidate, Role, Step};

use super::key::{Sign, key};
use super::panel::{Link, Marking, Panel, Panels};
use crate::draw::{Point, Svg, colour, short};
use crate::model::wrapped;

const CELL: f64 = 78.0;
/// The distance between the candidates of a cell, and the radius of a mark on one.
const PITCH: f64 = 24.5;
const RADIUS: f64 = 9.5;
/// The room on each side of a grid, which holds the numbers of its rows and columns.
const MARGIN: f64 = 30.0;
const PANEL: f64 = 9.0 * CELL + 2.0 * MARGIN;
const LINE: f64 = 27.0;
const FONT: f64 = 16.0;

const HOUSES: &str = r##"fill="#3d8fe0" fill-opacity="0.17""##;
const CLEARED: &str = r##"fill="none" stroke="#d98200" stroke-width="3" stroke-dasharray="9 5""##;
const CELLS: &str = r##"fill="#fff1b0""##;
const TIES: &str = "#e3cf6f";

/// Draws a step as an SVG document: the grid before it, with its candidates and its pattern marked,
/// then a key and the step in words. A chain has a grid for each branch.
pub fn step_picture(step: &Step) -> String {
    let panels = Panels::of(step);
    let (count, key) = (panels.drawn.len(), key(&panels.drawn));
    let across = count.min(2);
    let width = across as f64 * PANEL;
    // The caption's letters are on average narrower than half their height.
    let caption = wrapped(&panels.caption(), ((width - 2.0 * MARGIN) / (0.5 * FONT)) as usize);
    let heading = if panels.drawn[0].heading.is_some() { LINE } else { 0.0 };
    let (top, tall) = (1.7 * LINE, PANEL + heading - MARGIN / 2.0);
    let key_top = top + count.div_ceil(across) as f64 * tall + LINE / 2.0;
    let caption_top = key_top + (key.len().div_ceil(across) as f64 + 0.5) * LINE;

    let mut svg = Svg::new(width, caption_top + caption.len() as f64 * LINE);
    words(&mut svg, (MARGIN, LINE), 1.3 * FONT, "bold", &panels.title());
    for (index, panel) in panels.drawn.iter().enumerate() {
        let (x, y) = ((index % across) as f64 * PANEL, top + (index / across) as f64 * tall);
        if let Some(heading) = &panel.heading {
            words(&mut svg, (x + MARGIN, y + LINE / 2.0), FONT, "bold", heading);
        }
        Diagram { corner: (x + MARGIN, y + heading + MARGIN), panel, candidate_size: 15.0 }
            .draw(&mut svg);
    }
    for (index, (sign, meaning)) in key.iter().enumerate() {
        let down = key.len().div_ceil(across);
        let (x, y) =
            ((index / down) as f64 * PANEL + MARGIN, key_top + (index % down) as f64 * LINE);
        sample(&mut svg, (x + 16.0, y), *sign);
        words(&mut svg, (x + 44.0, y), FONT, "normal", meaning);
    }
    for (index, line) in caption.iter().enumerate() {
        words(&mut svg, (MARGIN, caption_top + index as f64 * LINE), FONT, "normal", line);
    }
    svg.render(&panels.title(), false)
}

/// What [`step_picture`] draws, in parts that a page can lay out for its screen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepParts {
    /// The technique and its rating.
    pub title: String,
    /// Each grid as an SVG document, with its heading if there are several.
    pub grids: Vec<(Option<String>, String)>,
    /// Each sign as an SVG document, with its meaning.
    pub key: Vec<(String, String)>,
    /// The step in words.
    pub caption: String,
}

/// Draws a step in parts. Its candidates are as large as their cells allow.
pub fn step_parts(step: &Step) -> StepParts {
    let panels = Panels::of(step);
    let grid = |panel: &Panel| {
        let side = 9.0 * CELL + MARGIN + 6.0;
        let mut svg = Svg::new(side, side);
        Diagram { corner: (MARGIN, MARGIN), panel, candidate_size: 22.0 }.draw(&mut svg);
        (panel.heading.clone(), svg.render(&panels.title(), false))
    };
    let sign = |(sign, meaning): (Sign, String)| {
        let mut svg = Svg::new(34.0, 30.0);
        sample(&mut svg, (17.0, 15.0), sign);
        (svg.render(&meaning, false), meaning)
    };
    StepParts {
        title: panels.title(),
        grids: panels.drawn.iter().map(grid).collect(),
        key: key(&panels.drawn).into_iter().map(sign).collect(),
        caption: panels.caption(),
    }
}

fn words(svg: &mut Svg, start: Point, size: f64, weight: &str, text: &str) {
    let style = format!(r#"fill="{}" font-weight="{weight}" text-anchor="start""#, colour::INK);
    svg.text(start, size, style, text);
}

/// A sign, for the key.
fn sample(svg: &mut Svg, (x, y): Point, sign: Sign) {
    let mut patch = |style| svg.rect((x - 14.0, y - 8.0), (28.0, 16.0), style);
    match sign {
        Sign::Houses => patch(HOUSES),
        Sign::Cleared => patch(CLEARED),
        Sign::Cells => patch(CELLS),
        Sign::Ties => svg.line(&[(x - 11.0, y), (x + 11.0, y)], 6.0, TIES),
        Sign::Assumed => start(svg, (x, y)),
        Sign::Turn => badge(svg, (x, y), 0),
        Sign::Mark(role) => mark(svg, (x, y), role),
        Sign::Arrow(link) => arrow(svg, [(x - 15.0, y), (x, y), (x + 15.0, y)], link),
    }
}

/// A panel, at its place in the picture.
struct Diagram<'a> {
    corner: Point,
    panel: &'a Panel,
    candidate_size: f64,
}

impl Diagram<'_> {
    fn at(&self, row: f64, column: f64) -> Point {
        (self.corner.0 + column * CELL, self.corner.1 + row * CELL)
    }

    fn centre(&self, cell: usize) -> Point {
        self.at((cell / 9) as f64 + 0.5, (cell % 9) as f64 + 0.5)
    }

    fn spot(&self, Candidate { cell, digit }: Candidate) -> Point {
        let ((x, y), index) = (self.centre(cell), digit - 1);
        (x + PITCH * (f64::from(index % 3) - 1.0), y + PITCH * (f64::from(index / 3) - 1.0))
    }

    fn cover(&self, svg: &mut Svg, house: House, inset: f64, style: &str) {
        let (row, column, rows, columns) = match house {
            House::Row(row) => (row, 0, 1.0, 9.0),
            House::Column(column) => (0, column, 9.0, 1.0),
            House::Box(index) => (index / 3 * 3, index % 3 * 3, 3.0, 3.0),
        };
        let (x, y) = self.at(row as f64, column as f64);
        let size = (columns * CELL - 2.0 * inset, rows * CELL - 2.0 * inset);
        svg.rect((x + inset, y + inset), size, style);
    }

    fn draw(&self, svg: &mut Svg) {
        let picture = &self.panel.picture;
        picture.houses.iter().for_each(|&house| self.cover(svg, house, 0.0, HOUSES));
        for &cell in &picture.cells {
            svg.rect(self.at((cell / 9) as f64, (cell % 9) as f64), (CELL, CELL), CELLS);
        }
        self.frame(svg);
        picture.cleared.iter().for_each(|&house| self.cover(svg, house, 2.0, CLEARED));
        for &[from, to] in &picture.ties {
            // Off the centre, a tie passes between the candidates.
            let beside = |(x, y): Point| (x + PITCH / 2.0, y + PITCH / 2.0);
            svg.line(&[beside(self.centre(from)), beside(self.centre(to))], 6.0, TIES);
        }
        self.arrows(svg);
        for (&candidate, &Marking { part, fate, is_assumed, .. }) in &self.panel.marks {
            let spot = self.spot(candidate);
            if is_assumed {
                start(svg, spot);
            }
            part.into_iter().chain(fate).for_each(|role| mark(svg, spot, role));
        }
        self.digits(svg);
        for (&candidate, marking) in &self.panel.marks {
            let (x, y) = self.spot(candidate);
            marking.turn.into_iter().for_each(|turn| badge(svg, (x + 12.0, y - 12.0), turn));
        }
    }

    /// In a cell with three marks or more, arrows would hide each other, and the marks say enough.
    fn arrows(&self, svg: &mut Svg) {
        let Panel { marks, arrows, .. } = self.panel;
        let has_turns = marks.values().any(|marking| marking.turn.is_some());
        let is_crowded = |cell| has_turns && marks.keys().filter(|it| it.cell == cell).count() > 2;
        let spots = Vec::from_iter(marks.keys().map(|&candidate| self.spot(candidate)));
        for it in arrows.iter().filter(|it| it.from.cell != it.to.cell || !is_crowded(it.to.cell)) {
            // Straight lines show the shape that gives a skyscraper or a kite its name.
            let may_be_straight =
                !self.panel.picture.chain.is_empty() && it.from.cell != it.to.cell;
            let ends = [it.from, it.to].map(|end| self.spot(end));
            let curve = bow(ends, may_be_straight, &spots, self.at(4.5, 4.5));
            arrow(svg, curve, it.link);
        }
    }

    fn frame(&self, svg: &mut Svg) {
        for (every, width, colour) in [(1, 1.0, colour::RULE), (3, 2.5, colour::INK)] {
            for line in (0..=9).step_by(every).map(f64::from) {
                svg.line(&[self.at(line, 0.0), self.at(line, 9.0)], width, colour);
                svg.line(&[self.at(0.0, line), self.at(9.0, line)], width, colour);
            }
        }
        let style = colour::fill(colour::FAINT);
        for number in 1..=9 {
            let along = f64::from(number) - 0.5;
            svg.text(self.at(along, -0.2), 14.0, &style, format_args!("r{number}"));
            svg.text(self.at(-0.16, along), 14.0, &style, format_args!("c{number}"));
        }
    }

    /// When the reasoning is about one digit, all its candidates stand out, marked or not.
    fn digits(&self, svg: &mut Svg) {
        let (step, only_digit) = (&self.panel.step, self.panel.only_digit());
        let [placed, faint] = [colour::INK, colour::FAINT].map(colour::fill);
        let bold = format!(r#"{placed} font-weight="bold""#);
        for (cell, digit) in step.grid().cells().iter().enumerate().filter(|(_, it)| **it != 0) {
            svg.text(self.centre(cell), 0.5 * CELL, &placed, digit);
        }
        for candidate in step.candidates() {
            let matters =
                self.panel.marks.contains_key(&candidate) || only_digit == Some(candidate.digit);
            let style = if matters { &bold } else { &faint };
            svg.text(self.spot(candidate), self.candidate_size, style, candidate.digit);
        }
    }
}

/// `a` to `z`, then `a2` and so on: letters, which cannot be taken for candidates.
fn badge(svg: &mut Svg, at: Point, turn: usize) {
    let round = if turn < 26 { String::new() } else { (turn / 26 + 1).to_string() };
    svg.circle(at, 7.0, colour::fill(colour::INK));
    let label = format!("{}{round}", char::from(b'a' + (turn % 26) as u8));
    svg.text((at.0, at.1 - 0.5), 11.0, r#"fill="white" font-weight="bold""#, label);
}

fn start(svg: &mut Svg, (x, y): Point) {
    let half = RADIUS + 2.0;
    let style = format!(r#"fill="white" stroke="{}" stroke-width="2.5""#, colour::INK);
    svg.rect((x - half, y - half), (2.0 * half, 2.0 * half), style);
}

fn mark(svg: &mut Svg, (x, y): Point, role: Role) {
    let style =
        |fill: &str, stroke: &str| format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.5""#);
    match role {
        Role::Pattern => svg.circle((x, y), RADIUS, style("#b5d7f7", colour::ANSWER)),
        Role::On => svg.circle((x, y), RADIUS, style("#9be3b0", "#13753a")),
        Role::Off => {
            let dashed = style("#ffe9c7", "#a86400") + r#" stroke-dasharray="3 2""#;
            svg.circle((x, y), RADIUS, dashed);
        }
        Role::Alternative => {
            let (reach, style) = (RADIUS + 2.5, style("#e2c6f5", "#7b2fb0"));
            let [left, x, right, top, y, bottom] =
                [x - reach, x, x + reach, y - reach, y, y + reach].map(short);
            svg.add(format_args!(
                r#"<path d="M{left} {y}L{x} {top}L{right} {y}L{x} {bottom}Z" {style}/>"#
            ));
        }
        Role::Removed => {
            // The stroke is pale, so that the digit can be read over it.
            svg.line(&[(x - RADIUS, y + RADIUS), (x + RADIUS, y - RADIUS)], 2.5, "#f08c96");
            let ring = r##"fill="none" stroke="#d11a2a" stroke-width="2.5""##;
            svg.circle((x, y), RADIUS + 1.0, ring);
        }
        Role::Placed => {
            let ring = |width| format!(r##"fill="none" stroke="#13753a" stroke-width="{width}""##);
            svg.circle((x, y), RADIUS, ring(1.5));
            svg.circle((x, y), RADIUS + 4.0, ring(3.0));
        }
    }
}

/// The start, control point and end of a curve between two marks. It bends, so that it has some length
/// even between neighbours in a cell, and whichever way passes under the fewest of `marks` without
/// leaving the grid, whose centre is `middle`.
fn bow(
    [from, to]: [Point; 2],
    may_be_straight: bool,
    marks: &[Point],
    middle: Point,
) -> [Point; 3] {
    let (dx, dy, length) = (to.0 - from.0, to.1 - from.1, distance(from, to));
    let bend = (0.12 * length).clamp(22.0, 36.0) / length;
    let controls = [0.0, 1.0, -1.0, 1.8, -1.8, 2.6, -2.6, 3.6, -3.6, 4.8, -4.8].map(|times| {
        (from.0 + dx / 2.0 + dy * bend * times, from.1 + dy / 2.0 - dx * bend * times)
    });
    let crossings = |&control: &Point| {
        let point = |t: f64| between(between(from, control, t), between(control, to, t), t);
        let points = Vec::from_iter((0..=64).map(|step| point(f64::from(step) / 64.0)));
        let is_crossed = |&&mark: &&Point| {
            mark != from && mark != to && points.iter().any(|&it| distance(it, mark) < RADIUS + 5.0)
        };
        let is_outside =
            |&(x, y): &Point| (x - middle.0).abs().max((y - middle.1).abs()) > 4.6 * CELL;
        (points.iter().any(is_outside), marks.iter().filter(is_crossed).count())
    };
    let control = controls
        .into_iter()
        .skip(usize::from(!may_be_straight))
        .min_by_key(crossings)
        .expect("there are several");
    [towards(from, control, RADIUS + 1.0), control, towards(to, control, RADIUS + 2.0)]
}

fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

fn towards(from: Point, to: Point, length: f64) -> Point {
    between(from, to, length / distance(from, to))
}

fn arrow(svg: &mut Svg, [from, control, to]: [Point; 3], link: Link) {
    const WIDTH: f64 = 2.0;
    let (colour, dashes) = match link {
        Link::Weak | Link::NotBoth => ("#c06f00", "6 3"),
        Link::Strong => ("#13753a", "none"),
        // It is pale, so that the candidates that it crosses can be read.
        Link::Either => ("#7fd69b", "none"),
        Link::Inner => ("#7b2fb0", "2 3"),
    };
    let has_head = !matches!(link, Link::Either | Link::NotBoth);
    let neck = if has_head { towards(to, control, 3.2 * WIDTH) } else { to };
    let width = if link == Link::Either { 2.5 * WIDTH } else { WIDTH };
    let [a, b, c, d, e, f] = [from.0, from.1, control.0, control.1, neck.0, neck.1].map(short);
    svg.add(format_args!(
        r#"<path d="M{a} {b}Q{c} {d} {e} {f}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#
    ));
    if has_head {
        svg.arrow(neck, to, 0.0, WIDTH, colour);
    }
}
