//! Random grids, rules and puzzles.

use crate::variant::rules::{Cells, Values, definition, diagonal_from, square_at};
use crate::variant::{Cell, Digits, Grid, Kind, Layout, Puzzle, Rule, Size, check, solve};
use crate::{Budget, Rng};

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

/// A full grid that keeps to the usual boxes: a pattern, with its digits, bands and stacks shuffled.
pub fn grid(rng: &mut Rng, size: Size) -> Grid {
    let side = size.side();
    let (height, width) = size.box_shape().unwrap_or((1, side));
    let mut order = |count: usize, length: usize| {
        let mut blocks: Vec<Vec<_>> =
            (0..count).map(|at| (at * length..).take(length).collect()).collect();
        blocks.iter_mut().for_each(|block| rng.shuffle(block));
        rng.shuffle(&mut blocks);
        blocks.concat()
    };
    let (rows, columns, digits) = (order(width, height), order(height, width), order(1, side));
    let digit = |cell: Cell| {
        let row = rows[cell.row()];
        digits[(row % height * width + row / height + columns[cell.column()]) % side] as u8 + 1
    };
    Grid::new(size.cells().map(digit).collect()).unwrap()
}

/// Boxes, none, or regions that `grid` keeps to, which need not be connected.
pub fn layout(rng: &mut Rng, grid: &Grid) -> Layout {
    let size = grid.size();
    let layout = if rng.below(4) == 0 { Layout::latin(size) } else { Layout::boxed(size) };
    if rng.below(4) > 0 {
        return layout;
    }
    let mut labels: Vec<_> = size.cells().map(|cell| Some(cell.row() as u32)).collect();
    for _ in 0..4 * size.area() {
        let (a, b) = (rng.below(size.area()), rng.below(size.area()));
        if grid.digits()[a] == grid.digits()[b] {
            labels.swap(a, b);
        }
    }
    let dropped = pick(rng, &[0, 0, 1, 2]);
    labels.iter_mut().for_each(|label| *label = label.filter(|&label| label >= dropped));
    layout.with_regions(&labels).unwrap()
}

/// A king's walk, which may cross itself.
fn walk(rng: &mut Rng, size: Size, length: usize) -> Vec<Cell> {
    let mut cells = vec![size.cell(rng.below(size.area()))];
    while cells.len() < length {
        let step = (pick(rng, &[-1, 0, 1]), pick(rng, &[-1, 0, 1]));
        let next = size.step(cells[cells.len() - 1], step);
        cells.extend(next.filter(|cell| !cells.contains(cell) || rng.below(12) == 0));
    }
    cells
}

/// A well-formed rule, unless the size has none of this kind or they are rare.
pub fn rule(rng: &mut Rng, size: Size, kind: Kind) -> Option<Rule> {
    let (form, side) = (&definition(kind).form, size.side());
    (0..50).find_map(|_| {
        let (line, longest) = (rng.below(side), pick(rng, &[3, 5, 5, side + 3]));
        let length = 1 + rng.below(longest);
        let mut cells = match form.cells {
            Cells::Grid => Vec::new(),
            Cells::One => walk(rng, size, 1),
            Cells::Edge => walk(rng, size, 2),
            Cells::Square => square_at(walk(rng, size, 1)[0]),
            Cells::List(_) | Cells::Set | Cells::Marked => walk(rng, size, length),
            Cells::Line | Cells::View if rng.below(2) == 0 => size.row(line),
            Cells::Line | Cells::View => size.column(line),
            Cells::Diagonal => diagonal_from(size, walk(rng, size, 1)[0])?,
        };
        if rng.below(2) == 0 {
            cells.reverse();
        }
        let values = match form.values {
            Values::None => Vec::new(),
            Values::Total(_) if kind == Kind::PillArrow => vec![pick(rng, &[2, 2, 3])],
            Values::Total(_) => vec![rng.below(2 + cells.len() * (side + 2) * 3 / 4) as u16],
            Values::Digit(_) => vec![1 + rng.below(side) as u16],
            Values::Digits => (0..=rng.below(4)).map(|_| 1 + rng.below(side) as u16).collect(),
        };
        Some(Rule { kind, cells, values }).filter(|rule| form.admit(rule, size).is_ok())
    })
}

/// A rule that `grid` keeps to, if one turns up.
pub fn true_rule(rng: &mut Rng, layout: &Layout, grid: &Grid, kind: Kind) -> Option<Rule> {
    let tries = if definition(kind).form.cells == Cells::Grid { 1 } else { 100 };
    (0..tries).find_map(|_| {
        let rule = rule(rng, grid.size(), kind)?;
        let puzzle = Puzzle::with_givens(layout.clone(), grid, vec![rule.clone()]).unwrap();
        check(&puzzle, grid).is_ok().then_some(rule)
    })
}

/// Marks that allow `grid`: givens, but for about so many `blanks`, a few of which have pencil marks.
pub fn marks(rng: &mut Rng, grid: &Grid, blanks: usize) -> Vec<Digits> {
    let size = grid.size();
    let mark = |&digit: &u8| match (rng.below(size.area()) < blanks, rng.below(8)) {
        (false, _) => 1 << (digit - 1),
        (true, 0) => rng.bits() as Digits & size.digits() | 1 << (digit - 1),
        (true, _) => size.digits(),
    };
    grid.digits().iter().map(mark).collect()
}

/// The puzzle with so many `blanks`, or fewer if that leaves too many solutions to list.
pub fn with_few_solutions(
    rng: &mut Rng,
    layout: &Layout,
    grid: &Grid,
    rules: &[Rule],
    blanks: usize,
) -> Puzzle {
    let puzzle = Puzzle::new(layout.clone(), marks(rng, grid, blanks), rules.to_vec()).unwrap();
    if solve(&puzzle, 100, &Budget::default()).unwrap().count_is_exact {
        return puzzle;
    }
    with_few_solutions(rng, layout, grid, rules, blanks * 9 / 10)
}

/// A puzzle with rules of these kinds, most of which are true of one grid.
pub fn puzzle(rng: &mut Rng, side: usize, kinds: &[Kind], blanks: usize) -> Puzzle {
    let grid = grid(rng, Size::new(side).unwrap());
    let layout = layout(rng, &grid);
    let mut rules = Vec::new();
    for &kind in kinds {
        let is_free = rng.below(4 * kinds.len()) == 0;
        let planted = true_rule(rng, &layout, &grid, kind).filter(|_| !is_free);
        rules.extend(
            planted.or_else(|| rule(rng, grid.size(), kind).filter(|_| is_free || kinds.len() < 3)),
        );
    }
    // A rule that cannot be met may keep the plain search a long time, unless there are more givens.
    let full = Puzzle::with_givens(layout.clone(), &grid, rules.clone()).unwrap();
    let blanks = if check(&full, &grid).is_ok() { blanks } else { blanks * 4 / 5 };
    with_few_solutions(rng, &layout, &grid, &rules, blanks)
}
