//! The ids of Simon Tatham's Solo: `PARAMETERS:GIVENS[,REGIONS][,CAGES,SUMS]`.

use super::error::ReadError;
use crate::variant::grid::{Cell, Grid, Size};
use crate::variant::layout::Layout;
use crate::variant::puzzle::Puzzle;
use crate::variant::rule::{Kind, Rule};

/// `AxB` for boxes A high and B wide, or `Nj` for a jigsaw; then `x` for diagonals and `k` for cages.
pub fn id(text: &str) -> Option<Result<Puzzle, ReadError>> {
    let (first, rest) = leading_number(text)?;
    let (rest, description) = rest.split_once(':')?;
    let (boxes, flags) = match rest.strip_prefix('j') {
        Some(flags) => (None, flags),
        None => {
            leading_number(rest.strip_prefix('x')?).map(|(width, flags)| (Some(width), flags))?
        }
    };
    let shape = &text[..text.len() - flags.len() - description.len() - 1];
    Some(match Size::new(usize::from(first) * usize::from(boxes.unwrap_or(1))) {
        Some(size) => read(size, boxes.map(|_| first.into()), flags, description),
        None => Err(ReadError::unknown_grid(shape)),
    })
}

fn leading_number(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn read(
    size: Size,
    box_height: Option<usize>,
    flags: &str,
    description: &str,
) -> Result<Puzzle, ReadError> {
    if !["", "x", "k", "xk", "kx"].contains(&flags) {
        return Err(ReadError::unknown_rule(flags));
    }
    let mut parts = description.split(',');
    let mut part = |expected| parts.next().ok_or_else(|| ReadError::syntax(expected, ""));
    let givens = part("givens")?;
    let digits = numbers(size, givens)?.into_iter().map(|digit| digit.min(255) as u8);
    let givens =
        Grid::new(digits.collect()).map_err(|_| ReadError::syntax("digits of the grid", givens))?;
    let layout = match box_height {
        None => Layout::latin(size).with_regions(&blocks(size, part("regions")?)?)?,
        Some(height) if size.box_shape().is_some_and(|usual| usual.0 == height) => {
            Layout::boxed(size)
        }
        Some(height) => {
            let label =
                |cell: Cell| cell.row() / height * height + cell.column() / (size.side() / height);
            let labels: Vec<_> = size.cells().map(|cell| Some(label(cell) as u32)).collect();
            Layout::latin(size).with_regions(&labels)?
        }
    };
    let mut rules = Vec::new();
    if flags.contains('x') {
        rules.extend(
            [Kind::RisingDiagonal, Kind::FallingDiagonal].map(|it| Rule::new(it, Vec::new())),
        );
    }
    if flags.contains('k') {
        let (labels, sums) = (blocks(size, part("cages")?)?, numbers(size, part("sums")?)?);
        for first in (0..size.area()).filter(|&at| labels[at] == Some(at as u32)) {
            let places = || (first..size.area()).filter(|&at| labels[at] == labels[first]);
            let mut own = places().map(|at| sums[at]).filter(|&sum| sum > 0);
            let (Some(sum), None) = (own.next(), own.next()) else {
                return Err(ReadError::syntax(
                    "a cage with one sum",
                    &size.cell(first).to_string(),
                ));
            };
            rules.push(Rule::with_value(
                Kind::Cage,
                places().map(|at| size.cell(at)).collect(),
                sum,
            ));
        }
    }
    match parts.next() {
        Some(extra) => Err(ReadError::syntax("the end of the id", extra)),
        None => Ok(Puzzle::with_givens(layout, &givens, rules)?),
    }
}

/// A number for each cell, from numbers, `_` between two of them, and `a` to `z` for 1 to 26 zeros.
fn numbers(size: Size, text: &str) -> Result<Vec<u16>, ReadError> {
    let refusal = || ReadError::syntax("a number or a blank for each cell", text);
    let (mut numbers, mut rest) = (Vec::new(), text);
    while let Some(symbol) = rest.bytes().next().filter(|_| numbers.len() <= size.area()) {
        if symbol.is_ascii_lowercase() {
            numbers.resize(numbers.len() + usize::from(symbol - b'a') + 1, 0);
        } else if symbol != b'_' {
            let (number, after) = leading_number(rest).ok_or_else(refusal)?;
            numbers.push(number);
            rest = after;
            continue;
        }
        rest = &rest[1..];
    }
    if numbers.len() == size.area() { Ok(numbers) } else { Err(refusal()) }
}

/// For each cell, the place of the first cell of its block.
///
/// The text walks the inner edges: the upright ones row by row, the level ones column by column, and
/// then one more wall. `_` is a wall, `a` to `y` are 1 to 25 gaps and a wall, and `z` is 25 gaps.
fn blocks(size: Size, text: &str) -> Result<Vec<Option<u32>>, ReadError> {
    let refusal = || ReadError::syntax("a wall or a gap for each edge", text);
    let (side, mut is_gap) = (size.side(), Vec::new());
    let half = side * (side - 1);
    for symbol in text.bytes().take(2 * half + 2) {
        let gaps = match symbol {
            b'_' => 0,
            b'a'..=b'z' => usize::from(symbol - b'a' + 1).min(25),
            _ => return Err(refusal()),
        };
        is_gap.resize(is_gap.len() + gaps, true);
        is_gap.extend((symbol != b'z').then_some(false));
    }
    if is_gap.len() != 2 * half + 1 || is_gap.pop() == Some(true) {
        return Err(refusal());
    }
    let mut labels: Vec<_> = (0..size.area() as u32).map(Some).collect();
    for edge in (0..2 * half).filter(|&edge| is_gap[edge]) {
        let (line, along) = (edge % half / (side - 1), edge % half % (side - 1));
        let (at, step) =
            if edge < half { (line * side + along, 1) } else { (along * side + line, side) };
        let (a, b) = (labels[at], labels[at + step]);
        labels.iter_mut().filter(|label| **label == a.max(b)).for_each(|label| *label = a.min(b));
    }
    Ok(labels)
}
