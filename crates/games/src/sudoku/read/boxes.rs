//! The boxes that a drawing shows, which must be those of a plain grid.

use puzzledb_engine::sudoku::{self, Order, words};

use crate::model::{Result, bail};
use crate::read::is_border;

pub(super) const BARS: [char; 5] = ['|', '!', '│', '┃', '║'];

/// A line of a frame: how many cells or rows come before it, and whether it is heavy.
type Stroke = (usize, bool);

/// Whether a line is part of a frame, even one with a single dash to each cell.
pub(super) fn is_rule(line: &str) -> bool {
    sudoku::is_rule(line) || is_border(line) && line.contains("-+-")
}

/// Refuses a drawing whose bars or rules cut it into other boxes than its `order` has.
pub(super) fn expect_boxes(drawing: &str, order: Order) -> Result<()> {
    let (side, (height, width)) = (order.side(), order.boxes());
    let (mut rules, mut rows, mut fits) = (Vec::new(), 0, true);
    for line in drawing.split(['\n', '/']).filter(|line| !line.trim().is_empty()) {
        if is_rule(line) {
            rules.push((rows, line.contains(['=', '━', '═'])));
        } else {
            rows += 1;
            fits &= line.len() == side || divides(bars(line, side), side, width);
        }
    }
    // If rows are missing, some of the rules were rows of dashes.
    if !fits || rows == side && !divides(rules, side, height) {
        bail!(
            "the boxes of this drawing are not those of a plain {side}x{side} Sudoku, which have {height} rows and \
             {width} columns; `import variant` reads others, as ISS text or a link"
        );
    }
    Ok(())
}

/// The bars of a row, which may start with a label. Without any, spaces between equal runs of cells are bars.
fn bars(row: &str, side: usize) -> Vec<Stroke> {
    let (is_packed, first) = (words(row).count() < side, words(row).next().map_or(0, str::len));
    if is_packed && !row.contains(BARS) {
        let is_even =
            words(row).all(|word| word.len() == first) && words(row).count() * first == side;
        return (0..side).step_by(first.max(1)).filter(|_| is_even).map(|at| (at, false)).collect();
    }
    let (mut bars, mut cells) = (Vec::new(), 0);
    for part in row.split_inclusive(BARS) {
        cells +=
            words(part).map(|word| if is_packed { word.chars().count() } else { 1 }).sum::<usize>();
        bars.push((cells, part.ends_with(['┃', '║'])));
    }
    let Some(label) = cells.checked_sub(side) else { return Vec::new() };
    bars.into_iter().map(|(at, is_heavy)| (at.saturating_sub(label), is_heavy)).collect()
}

/// Whether strokes could be those of boxes that are `size` across. Only heavy ones count if there are any, and
/// strokes around every cell show no boxes.
fn divides(mut strokes: Vec<Stroke>, side: usize, size: usize) -> bool {
    strokes.retain(|(at, _)| (1..side).contains(at));
    let has_heavy = strokes.iter().any(|it| it.1);
    let mut places = Vec::from_iter(strokes.iter().filter(|it| it.1 == has_heavy).map(|it| it.0));
    places.dedup();
    match places.first() {
        Some(&step)
            if side.is_multiple_of(step)
                && places.iter().copied().eq((step..side).step_by(step)) =>
        {
            step == 1 || step == size
        }
        _ => places.iter().all(|at| at.is_multiple_of(size)),
    }
}
