//! Queens on a chessboard, and the paper's search as steps.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::ControlFlow;

use puzzledb_engine::queens::backtrack::{self, Verdict};
use puzzledb_engine::queens::{Position, Square};

use super::game::Queens;
use super::puzzle::Answer;
use crate::draw::{Drawable, Ink, Point, Svg, Tone, colour, short};
use crate::model::{Error, Result, counted};

impl Drawable for Queens {
    type ShowOptions = ();

    fn text(position: &Position, answer: Option<&Answer>, (): &(), ink: Ink) -> Result<String> {
        let mut text = text(position, &squares(position, answer)?, ink);
        if let Some(solution) =
            answer.and_then(|answer| answer.solution.as_ref()).filter(|text| text.len() < 400)
        {
            text += &format!("solution {solution}\n");
        }
        if let Some(Answer { count: Some(count), fundamental, .. }) = answer {
            let classes = fundamental.map(|classes| format!(", {classes} up to symmetry"));
            text += &format!("{}{}\n", counted(count, "solution"), classes.unwrap_or_default());
        }
        Ok(text)
    }

    fn picture(position: &Position, answer: Option<&Answer>, (): &()) -> Result<Svg> {
        Ok(svg(position, &squares(position, answer)?))
    }
}

/// The largest board whose squares are drawn. A larger one is a plot of its queens.
const MAX_SQUARES: usize = 52;

/// The most steps in a walk-through, and the largest board that has one.
const MAX_STEPS: usize = 600;
const MAX_SEARCHED: usize = 12;
/// The largest board whose walk-through has every node.
const MAX_WHOLE: usize = 5;

fn file_name(file: usize) -> String {
    Square { rank: 0, file: file as u32 }.file_name()
}

/// The queens of `solution` that the position does not have.
fn added(position: &Position, solution: &[Square]) -> Vec<Square> {
    let is_new = |queen: &Square| position.queens().binary_search(queen).is_err();
    solution.iter().copied().filter(is_new).collect()
}

/// The board with rank 1 at the bottom: `Q` is a placed queen and `q` one that the answer adds.
fn text(position: &Position, solution: &[Square], ink: Ink) -> String {
    let size = position.size();
    let block = if size <= MAX_SQUARES { 1 } else { size.div_ceil(40) };
    let (added, mut marks) = (added(position, solution), BTreeMap::new());
    for (queens, mark) in
        [(&added[..], (Tone::Answer, 'q')), (position.queens(), (Tone::Marked, 'Q'))]
    {
        marks.extend(
            queens.iter().map(|at| ((at.rank as usize / block, at.file as usize / block), mark)),
        );
    }
    let (side, digits) = (size.div_ceil(block), size.to_string().len());
    let pitch = if block == 1 && size > 26 { 3 } else { 2 };
    let mut out = String::new();
    for row in (0..side).rev() {
        out += &ink.paint(Tone::Faint, format!("{:>digits$}", row * block + 1));
        for column in 0..side {
            let (tone, mark) = marks.get(&(row, column)).copied().unwrap_or((Tone::Faint, '.'));
            out += &ink.paint(tone, format!("{mark:>pitch$}"));
        }
        out.push('\n');
    }
    let key = match block {
        1 => (0..size)
            .fold(" ".repeat(digits), |key, file| key + &format!("{:>pitch$}", file_name(file))),
        _ => format!("{size}x{size} squares, {block}x{block} a character"),
    };
    out += &(ink.paint(Tone::Faint, key) + "\n");
    if !added.is_empty() && !position.queens().is_empty() {
        out += "Q placed, q added\n";
    }
    out
}

/// Where the board lies in a picture.
#[derive(Clone, Copy)]
struct Frame {
    size: usize,
    square: f64,
}

const MARGIN: f64 = 30.0;

/// A crown in a box of 100 by 100 about the origin.
const CROWN: &str =
    "M-27 20-36-20-19 0-18-30-6-3 0-35 6-3 18-30 19 0 36-20 27 20zM-28 25h56v9h-56z";

impl Frame {
    fn side(self) -> f64 {
        self.size as f64 * self.square
    }

    fn canvas(self) -> Svg {
        Svg::new(self.side() + 2.0 * MARGIN, self.side() + 2.0 * MARGIN)
    }

    fn centre_of(self, square: Square) -> Point {
        self.centre(square.rank as usize, square.file as usize)
    }

    fn centre(self, rank: usize, file: usize) -> Point {
        let along = |line: usize| (line as f64 + 0.5) * self.square;
        (MARGIN + along(file), MARGIN + self.side() - along(rank))
    }

    fn queen(self, svg: &mut Svg, queen: Square, fill: &str, edge: &str) {
        let (x, y) = self.centre_of(queen);
        let [x, y, scale] = [x, y, self.square / 100.0].map(short);
        svg.add(format_args!(
            r#"<path transform="translate({x} {y}) scale({scale})" d="{CROWN}" fill="{fill}" stroke="{edge}" stroke-width="4" stroke-linejoin="round"/>"#
        ));
    }

    fn placed(self, svg: &mut Svg, queen: Square) {
        self.queen(svg, queen, colour::INK, colour::INK);
    }

    fn added(self, svg: &mut Svg, queen: Square) {
        self.queen(svg, queen, "white", colour::ANSWER);
    }

    fn chessboard(self, svg: &mut Svg) {
        let (mut dark, square) = (String::new(), self.square);
        for rank in 0..self.size {
            for file in (rank % 2..self.size).step_by(2) {
                let (x, y) = self.centre(rank, file);
                let (left, top) = (x - square / 2.0, y - square / 2.0);
                let _ = write!(dark, "M{left} {top}h{square}v{square}h-{square}z");
            }
        }
        svg.add(format_args!(r##"<path d="{dark}" fill="#d3c3a5"/>"##));
    }

    fn labels(self, svg: &mut Svg, font: f64) {
        let (size, style) = ((0.55 * self.square).min(font), colour::fill(colour::FAINT));
        for line in 0..self.size {
            let (x, y) = self.centre(line, line);
            svg.text((x, MARGIN + self.side() + 13.0), size, &style, file_name(line));
            svg.text((MARGIN - 13.0, y), size, &style, line + 1);
        }
    }

    /// A dot for each queen, or for each few that fall on the same spot.
    fn plot(self, svg: &mut Svg, queens: &[Square], fill: &str) {
        let spot = |queen: &Square| {
            let (x, y) = self.centre_of(*queen);
            let grain = if queens.len() > 10_000 { 6.0 } else { 1.0 };
            [x, y].map(|at| ((at / grain).round() * grain) as u32)
        };
        let spots: BTreeSet<_> = queens.iter().map(spot).collect();
        let dots: String = spots.iter().map(|[x, y]| format!("M{x} {y}h0")).collect();
        let width = short((0.8 * self.square).max(3.0));
        svg.add(format_args!(
            r#"<path d="{dots}" stroke="{fill}" stroke-width="{width}" stroke-linecap="round"/>"#
        ));
    }
}

/// The board: placed queens are dark and added ones white. A small one has the steps of the search.
fn svg(position: &Position, solution: &[Square]) -> Svg {
    let size = position.size();
    let square = match size {
        ..=MAX_SQUARES => (780 / size).min(48) as f64,
        _ => 780.0 / size as f64,
    };
    let frame = Frame { size, square };
    let mut svg = frame.canvas();
    let (corner, sides) = ((MARGIN - 1.0, MARGIN - 1.0), (frame.side() + 2.0, frame.side() + 2.0));
    let style = format!(r##"fill="#f7f1e3" stroke="{}" stroke-width="2""##, colour::INK);
    svg.rect(corner, sides, style);
    let added = added(position, solution);
    if size > MAX_SQUARES {
        frame.plot(&mut svg, &added, colour::ANSWER);
        frame.plot(&mut svg, position.queens(), colour::MARKED);
        let (placed, added) = (position.queens().len(), added.len());
        let key = format!("{size}x{size}: {placed} placed (orange), {added} added (blue)");
        let place = (MARGIN + frame.side() / 2.0, MARGIN + frame.side() + 15.0);
        svg.text(place, 13.0, colour::fill(colour::FAINT), key);
        return svg;
    }
    frame.chessboard(&mut svg);
    frame.labels(&mut svg, 13.0);
    position.queens().iter().for_each(|&queen| frame.placed(&mut svg, queen));
    if !added.is_empty() {
        match search(position, &added) {
            Some(nodes) => walk_through(&mut svg, frame, &nodes),
            None => lay_out(&mut svg, frame, &added),
        }
    }
    svg
}

/// Whether a board has the names of its rows and columns. It can be printed smaller without them.
pub(super) enum Labels {
    Shown,
    Hidden,
}

/// The board alone, with larger labels. `None` if it is too large for squares.
pub(super) fn still(position: &Position, solution: &[Square], labels: Labels) -> Option<Svg> {
    let size = Some(position.size()).filter(|&size| size <= MAX_SQUARES)?;
    let frame = Frame { size, square: (780 / size).min(40) as f64 };
    let mut svg = frame.canvas();
    frame.chessboard(&mut svg);
    match labels {
        Labels::Shown => frame.labels(&mut svg, 21.0),
        Labels::Hidden => svg.keep_legible(frame.square),
    }
    let style = format!(r#"fill="none" stroke="{}" stroke-width="2""#, colour::INK);
    svg.rect((MARGIN, MARGIN), (frame.side(), frame.side()), style);
    position.queens().iter().for_each(|&queen| frame.placed(&mut svg, queen));
    added(position, solution).into_iter().for_each(|queen| frame.added(&mut svg, queen));
    Some(svg)
}

/// A queen that the search tries, after `depth` others.
struct Node {
    depth: usize,
    queen: Square,
    attacker: Option<Square>,
}

/// The paper's search until it has added `goal`, if that is short enough to step through. Queens
/// that are attacked at once are kept only on the smallest boards.
fn search(position: &Position, goal: &[Square]) -> Option<Vec<Node>> {
    let (size, placed, mut nodes) = (position.size(), position.queens().len(), Vec::new());
    if size > MAX_SEARCHED {
        return None;
    }
    let end = backtrack::trace(size, position.queens(), &mut |partial, verdict| {
        let Some((&queen, earlier)) = partial.split_last().filter(|_| partial.len() > placed)
        else {
            return ControlFlow::Continue(());
        };
        if verdict != Verdict::Abandon || size <= MAX_WHOLE {
            let attacker = earlier.iter().copied().find(|&other| backtrack::attack(queen, other));
            nodes.push(Node { depth: earlier.len() - placed, queen, attacker });
        }
        match partial[placed..] == *goal {
            false if nodes.len() < MAX_STEPS => ControlFlow::Continue(()),
            arrived => ControlFlow::Break(arrived),
        }
    });
    end.break_value()?.then_some(nodes)
}

/// A step for each queen of the answer, and none of the search.
fn lay_out(svg: &mut Svg, frame: Frame, added: &[Square]) {
    const WHY: &str =
        "The paper's search is too long to show here, so the steps only lay out the answer";
    svg.step(format!("The position. {WHY}"));
    for &queen in added {
        let step = svg.step(format!("{queen}. {WHY}"));
        svg.during(step..=usize::MAX, |svg| frame.added(svg, queen));
    }
}

/// A step for each node. Its queen stays until the search comes back to its rank or one before.
fn walk_through(svg: &mut Svg, frame: Frame, nodes: &[Node]) {
    svg.step(match frame.size {
        ..=MAX_WHOLE => "The position. Each step is a node of the paper's search",
        _ => "The position. The steps follow the paper's search, without the queens that it abandons at once",
    });
    let deepest = nodes.last().map_or(0, |node| node.depth);
    for (index, &Node { depth, queen, attacker }) in nodes.iter().enumerate() {
        let step = svg.step(match attacker {
            Some(attacker) => format!("{queen}: {}, attacked by {attacker}", Verdict::Abandon),
            None if depth == deepest => format!("{queen}: {}", Verdict::Accept),
            None => format!("{queen}: {}", Verdict::Continue),
        });
        let lifted = nodes[index + 1..].iter().position(|later| later.depth <= depth);
        svg.during(step..=lifted.map_or(usize::MAX, |after| step + after), |svg| match attacker {
            None => frame.added(svg, queen),
            Some(attacker) => {
                svg.line(&[attacker, queen].map(|at| frame.centre_of(at)), 3.0, colour::MARKED);
                frame.queen(svg, queen, colour::MARKED, colour::MARKED);
            }
        });
    }
}

/// The queens of an answer, by rank.
pub(super) fn squares(position: &Position, answer: Option<&Answer>) -> Result<Vec<Square>> {
    let text = answer.and_then(|answer| answer.solution.as_deref()).unwrap_or_default();
    Ok(Position::parse(position.size(), text).map_err(Error::input)?.queens().to_vec())
}
