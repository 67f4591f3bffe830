//! Constraints that no rule states, but that follow from several.
//!
//! A *block* is some houses that do not overlap, so its sum is known. So is that of cages that nearly
//! cover it. The *innies* are the cells in the block but not the cages, and the *outies* those in the
//! cages but not the block. The innies less the outies add to the difference of the two sums.

use super::model::{Model, Sum};
use super::sets::CellSet;
use super::store::Var;

/// The most innies or outies that are worth a constraint, and the most if there are both.
const MAX_PURE: usize = 5;
const MAX_MIXED: usize = 4;

/// The same for sums that are long themselves, and how many such constraints are kept.
const MAX_LONG: usize = 12;
const LONG_KEPT: usize = 8;

/// The most houses that are compared two by two.
const MAX_HOUSES: usize = 96;

/// Cells with a known sum.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub cells: CellSet,
    pub total: i32,
}

impl Area {
    /// The two together. They must share no cell.
    fn join(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, total: self.total + other.total }
    }

    fn join_if_apart(self, other: Self) -> Self {
        if (self.cells & other.cells).is_empty() { self.join(other) } else { self }
    }

    /// What its innies and outies add to, if `cover` is the cages. The first term is positive.
    fn less(self, cover: Self) -> Sum {
        let mut terms = Vec::new();
        (self.cells & !cover.cells).for_each(|cell| terms.push((cell, 1)));
        (cover.cells & !self.cells).for_each(|cell| terms.push((cell, -1)));
        let mut sum = Sum::new(terms, self.total - cover.total);
        if sum.terms.first().is_some_and(|term| term.1 < 0) {
            sum.terms.iter_mut().for_each(|term| term.1 = -term.1);
            sum.total = -sum.total;
        }
        sum
    }
}

/// The sums that only add up cells.
pub fn areas(model: &Model, sums: &[Sum]) -> Vec<Area> {
    let area = |sum: &Sum| {
        let mut cells = CellSet::default();
        for &(var, weight) in &sum.terms {
            (weight == 1 && model.is_cell(var)).then(|| cells.insert(var))?;
        }
        Some(Area { cells, total: sum.total })
    };
    sums.iter().filter_map(area).collect()
}

fn houses(model: &Model) -> Vec<Area> {
    let side = model.size().side() as i32;
    model.house_sets.iter().map(|&cells| Area { cells, total: side * (side + 1) / 2 }).collect()
}

/// The blocks that a player would try: each house, and each run of rows or of columns.
pub fn simple_blocks(model: &Model) -> Vec<Area> {
    let (side, mut blocks) = (model.size().side(), houses(model));
    for first in 0..2 * side {
        let mut block = blocks[first];
        for line in first + 1..(first / side + 1) * side {
            block = block.join(blocks[line]);
            blocks.push(block);
        }
    }
    blocks
}

/// The blocks of several boxes or regions: all of them up to 9x9, and those of up to three beyond.
pub fn box_blocks(model: &Model) -> Vec<Area> {
    let (side, layout) = (model.size().side(), model.layout());
    let most = if side <= 9 { side - 1 } else { 3 };
    let count = if layout.has_boxes() { side } else { layout.regions().len() };
    let mut blocks = vec![(Area::default(), 0)];
    for house in houses(model).into_iter().skip(2 * side).take(count) {
        for at in 0..blocks.len() {
            let (block, houses) = blocks[at];
            if houses < most && (block.cells & house.cells).is_empty() {
                blocks.push((block.join(house), houses + 1));
            }
        }
    }
    blocks.into_iter().filter(|&(_, houses)| houses > 1).map(|(block, _)| block).collect()
}

/// The cells that the cages leave, if they are no more than a row's worth. Their sum makes one more
/// cage. Of cages that overlap, the earlier is used.
pub fn gap(model: &Model, cages: &[Area]) -> Option<Sum> {
    let side = model.size().side();
    let grid = houses(model).into_iter().take(side).fold(Area::default(), Area::join);
    let cover = cages.iter().fold(Area::default(), |cover, &cage| cover.join_if_apart(cage));
    (1..=side).contains(&(grid.cells & !cover.cells).len()).then(|| grid.less(cover))
}

/// The short sums of innies and outies. Of cages that overlap, the earlier is used.
pub fn innies_and_outies(cages: &[Area], blocks: &[Area], side: usize) -> Vec<Sum> {
    let (mut covered, mut apart, mut sums) = (CellSet::default(), Vec::new(), Vec::new());
    for cage in cages {
        if (cage.cells & covered).is_empty() {
            covered = covered | cage.cells;
            apart.push((cage, cage.cells.len()));
        }
    }
    for block in blocks.iter().filter(|block| (block.cells & !covered).len() <= side) {
        // Try the cages that are wholly inside, those that are mostly so, and all that touch it.
        let mut covers = [Area::default(); 3];
        for &(cage, length) in apart.iter().filter(|it| !(it.0.cells & block.cells).is_empty()) {
            let outside = cage.cells & !block.cells;
            let first =
                if outside.is_empty() { 0 } else { 1 + usize::from(2 * outside.len() >= length) };
            covers[first] = covers[first].join(*cage);
        }
        let mut cover = Area::default();
        for more in covers.into_iter().filter(|more| !more.cells.is_empty()) {
            cover = cover.join(more);
            let (innies, outies) = (block.cells & !cover.cells, cover.cells & !block.cells);
            let most = if innies.is_empty() || outies.is_empty() { MAX_PURE } else { MAX_MIXED };
            let length = (innies | outies).len();
            // A longer one is worth it too if its digits must be mostly high, or mostly low.
            let twice_mean = (innies.len() as i32 - outies.len() as i32) * (side as i32 + 1);
            let skew = twice_mean.abs_diff(2 * (block.total - cover.total)) as usize;
            if length <= most || length <= side && 2 * skew >= length * (side - 1) {
                sums.push(block.less(cover));
            }
        }
    }
    sums
}

/// Innies and outies of long sums such as little killers, which cross each other, so that each block
/// has its own best cover. They are worth having if they have far fewer cells than that cover.
pub fn long_innies_and_outies(long: &[Area], blocks: &[Area]) -> Vec<Sum> {
    let mut sums = Vec::new();
    for block in blocks {
        // How many more innies and outies there would be with a sum than without it.
        let growth =
            |sum: &Area| sum.cells.len() as i32 - 2 * (sum.cells & block.cells).len() as i32;
        let mut useful: Vec<_> = (0..).zip(long).map(|(at, sum)| (growth(sum), at)).collect();
        useful.retain(|&(growth, _)| growth < 2);
        useful.sort_unstable();
        let mut cover = Area::default();
        for part in useful.chunk_by(|a, b| (a.0 < 0) == (b.0 < 0)) {
            for sum in part.iter().map(|&(_, at): &(i32, u32)| long[at as usize]) {
                cover = cover.join_if_apart(sum);
            }
            let length = (block.cells & !cover.cells | cover.cells & !block.cells).len();
            if length <= MAX_LONG && 2 * length <= cover.cells.len() {
                sums.extend(Some(block.less(cover)).filter(|sum| !sums.contains(sum)));
            }
        }
    }
    let shortest =
        (0..=MAX_LONG).flat_map(|length| sums.iter().filter(move |it| it.terms.len() == length));
    shortest.take(LONG_KEPT).cloned().collect()
}

/// Where two houses share several cells, what is left of one holds the digits of what is left of the
/// other. This lists those two parts, unless both houses are among the first `skipped`.
pub fn overlaps(model: &Model, skipped: usize) -> Vec<[Vec<Var>; 2]> {
    let mut overlaps = Vec::new();
    for (at, &first) in model.house_sets.iter().enumerate().take(MAX_HOUSES).skip(skipped) {
        for &second in model.house_sets[..at].iter().filter(|&&second| (first & second).len() > 1) {
            overlaps.push([(first & !second).to_vec(), (second & !first).to_vec()]);
        }
    }
    overlaps
}
