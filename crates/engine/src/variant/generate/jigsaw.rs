//! Random regions, with a grid that fills them.
//!
//! Most layouts of a large grid are slow to fill, or cannot be filled. So this starts from a filled
//! one, and by turns trades cells of one digit between regions and writes some digits afresh.

use super::GenerateError;
use super::fill::{self, Filler};
use crate::variant::grid::{Grid, Size};
use crate::variant::layout::Layout;
use crate::variant::rule::Rule;
use crate::{Budget, Rng};

const ROUNDS: usize = 8;

/// The most regions that hand a cell round in one trade.
const MAX_TRADERS: usize = 4;

/// The starts that are tried for a size that has no boxes.
const STARTS: usize = 200;

struct Jigsaw {
    size: Size,
    /// Each cell's region and digit.
    regions: Vec<usize>,
    digits: Vec<u8>,
}

pub fn filled(
    size: Size,
    rules: &[Rule],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Layout, Grid), GenerateError> {
    let mut jigsaw = Jigsaw::start(size, rules, rng, budget)?;
    for _ in 0..ROUNDS {
        budget.check()?;
        jigsaw.trade(rng);
        jigsaw.write_afresh(rules, rng);
    }
    Ok((layout_of(size, &jigsaw.regions), Grid::of(size, jigsaw.digits)))
}

fn layout_of(size: Size, regions: &[usize]) -> Layout {
    let labels = Vec::from_iter(regions.iter().map(|&region| Some(region as u32)));
    Layout::latin(size).with_regions(&labels).expect("each region has a row's worth of cells")
}

/// The cells that share an edge with `cell`.
pub fn beside(side: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / side, cell % side);
    let steps = [(row > 0, cell.wrapping_sub(side)), (column > 0, cell.wrapping_sub(1))];
    let steps =
        steps.into_iter().chain([(column + 1 < side, cell + 1), (row + 1 < side, cell + side)]);
    steps.filter(|step| step.0).map(|step| step.1)
}

/// Regions cut from a path that winds through bands of two or three rows. The side is odd.
fn winding(side: usize, rng: &mut Rng) -> Vec<usize> {
    let (mut regions, mut top, mut passed) = (vec![0; side * side], 0, 0);
    for band in 0.. {
        let height = (2 + rng.below(2)).min(side - top);
        for (step, down) in (0..side).flat_map(|step| (0..height).map(move |down| (step, down))) {
            let row = top + if step % 2 == 0 { down } else { height - 1 - down };
            let column = if band % 2 == 0 { step } else { side - 1 - step };
            regions[row * side + column] = passed / side;
            passed += 1;
        }
        top += height;
        if top == side {
            break;
        }
    }
    regions
}

impl Jigsaw {
    fn start(
        size: Size,
        rules: &[Rule],
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Self, GenerateError> {
        if size.box_shape().is_some() {
            let layout = Layout::boxed(size);
            let grid = fill::any(&layout, rules, rng, budget)?.ok_or(GenerateError::TooRare)?;
            let regions = size.cells().filter_map(|cell| layout.region_of(cell)).collect();
            return Ok(Self { size, regions, digits: grid.digits().to_vec() });
        }
        for _ in 0..STARTS {
            budget.check()?;
            let regions = winding(size.side(), rng);
            let filler = Filler::new(&layout_of(size, &regions), rules);
            if let Some(digits) = filler.finish(&vec![0; size.area()], rng) {
                return Ok(Self { size, regions, digits });
            }
        }
        Err(GenerateError::TooRare)
    }

    /// Hands cells of one digit round some regions, many times over. Each region stays in one piece.
    fn trade(&mut self, rng: &mut Rng) {
        let (side, area) = (self.size.side(), self.size.area());
        let mut moves = Vec::new();
        for _ in 0..3 * area {
            let first = rng.below(area);
            let (home, digit) = (self.regions[first], self.digits[first]);
            let mut next = Some(first);
            moves.clear();
            while let Some(cell) = next.filter(|_| moves.len() < MAX_TRADERS) {
                let from = self.regions[cell];
                let others = beside(side, cell).map(|it| self.regions[it]).filter(|&it| it != from);
                let Some(to) = others.clone().nth(rng.below(others.count().max(1))) else { break };
                if moves.iter().any(|&(_, _, taken)| taken == to) {
                    break;
                }
                moves.push((cell, from, to));
                next = (0..area).find(|&it| self.digits[it] == digit && self.regions[it] == to);
                if to == home {
                    moves.iter().for_each(|&(cell, _, to)| self.regions[cell] = to);
                    if !moves.iter().all(|&(cell, ..)| self.piece_of(cell) == side) {
                        moves.iter().for_each(|&(cell, from, _)| self.regions[cell] = from);
                    }
                    break;
                }
            }
        }
    }

    /// The number of cells that can be reached from `first` within its region.
    fn piece_of(&self, first: usize) -> usize {
        let (mut piece, mut done, mut count) = ([first; 16], 0, 1);
        while done < count {
            for cell in beside(self.size.side(), piece[done]) {
                if self.regions[cell] == self.regions[first] && !piece[..count].contains(&cell) {
                    piece[count] = cell;
                    count += 1;
                }
            }
            done += 1;
        }
        count
    }

    /// Erases up to six digits everywhere and fills the grid again, so that it forgets the first regions.
    fn write_afresh(&mut self, rules: &[Rule], rng: &mut Rng) {
        let filler = Filler::new(&layout_of(self.size, &self.regions), rules);
        let mut labels = Vec::from_iter(1..=self.size.side() as u8);
        for _ in 0..3 {
            rng.shuffle(&mut labels);
            let kept = &labels[labels.len().min(6)..];
            let start = Vec::from_iter(
                self.digits.iter().map(|it| if kept.contains(it) { *it } else { 0 }),
            );
            if let Some(digits) = filler.finish(&start, rng) {
                self.digits = digits;
                return;
            }
        }
    }
}
