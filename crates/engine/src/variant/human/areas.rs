//! What follows from counting over several houses: innies and outies, and a jigsaw's leftovers.

use super::Level;
use super::clue::{Clue, Shape, Source};
use crate::variant::grid::{Cell, Size};
use crate::variant::layout::Layout;
use crate::variant::rule::{Kind, Rule};
use crate::variant::solver::{CellSet, Var};

/// The most cells that are worth adding up or comparing, blank or not.
const MAX_CELLS: usize = 6;

/// Houses that share no cell, by their numbers.
#[derive(Clone, Copy)]
pub enum Area {
    /// From the first to the last: one house, or rows or columns that lie side by side.
    Run(usize, usize),
    Two(usize, usize),
}

impl Area {
    pub fn houses(self) -> usize {
        match self {
            Self::Run(first, last) => last - first + 1,
            Self::Two(..) => 2,
        }
    }
}

/// The cells of an area outside some jigsaw regions hold the digits of those regions' cells outside it.
pub struct Leftovers {
    pub area: Area,
    pub inside: Vec<Var>,
    pub outside: Vec<Var>,
}

fn set_of(size: Size, cells: &[Cell]) -> CellSet {
    let mut set = CellSet::default();
    cells.iter().for_each(|&cell| set.insert(size.index(cell) as Var));
    set
}

/// Every run of up to `most` rows or columns, short of the whole grid. `lines` are the rows and then
/// the columns.
fn runs(lines: &[CellSet], most: usize) -> Vec<(Area, CellSet)> {
    let (side, mut runs) = (lines.len() / 2, Vec::new());
    for first in 0..lines.len() {
        let mut cells = CellSet::default();
        let longest = most.min(side - (first % side).max(1));
        for (last, &line) in lines.iter().enumerate().skip(first).take(longest) {
            cells = cells | line;
            runs.push((Area::Run(first, last), cells));
        }
    }
    runs
}

pub fn innies_and_outies(
    size: Size,
    houses: &[Vec<Var>],
    rules: &[Rule],
    limit: Level,
) -> Vec<Clue> {
    let summed =
        rules.iter().filter(|it| matches!(it.kind, Kind::Cage | Kind::Sum) && it.value() > 0);
    let cages = summed.map(|rule| (set_of(size, &rule.cells), rule));
    let cages = Vec::from_iter(cages.filter(|(cells, rule)| cells.len() == rule.cells.len()));
    // Cages that overlap have no common total.
    let overlap = cages.iter().fold([CellSet::default(); 2], |[once, twice], &(cells, _)| {
        [once | cells, twice | once & cells]
    })[1];
    let apart = cages.iter().filter(|(cells, _)| (*cells & overlap).is_empty());
    let cages = Vec::from_iter(apart.map(|&(cells, rule)| (cells, rule.value())));
    if cages.is_empty() {
        return Vec::new();
    }

    let (side, houses) = (size.side(), Vec::from_iter(houses.iter().map(|it| CellSet::of(it))));
    // An easy step counts over one house.
    let most = if limit > Level::Easy { side } else { 1 };
    let mut areas = runs(&houses[..2 * side], most);
    for (last, &cells) in houses.iter().enumerate().skip(2 * side).take(2 * side) {
        areas.push((Area::Run(last, last), cells));
        let others =
            (2 * side..last).filter(|&first| most > 1 && (houses[first] & cells).is_empty());
        areas.extend(others.map(|first| (Area::Two(first, last), houses[first] | cells)));
    }
    areas.sort_by_key(|(area, _)| area.houses());

    let (mut clues, mut known) = (Vec::new(), Vec::new());
    for (area, cells) in areas {
        let total = (area.houses() * side * (side + 1) / 2) as i32;
        let (mut innies, mut covered) = ((cells, total), (CellSet::default(), -total));
        for &(cage, sum) in cages.iter().filter(|(cage, _)| !(*cage & cells).is_empty()) {
            if cage & cells == cage {
                innies = (innies.0 & !cage, innies.1 - sum);
            }
            covered = (covered.0 | cage, covered.1 + sum);
        }
        let outies = (covered.0 & !cells, covered.1);
        let outies = (covered.0 & cells == cells).then_some((Source::Outies(area), outies));
        let innies = (innies.0 != cells).then_some((Source::Innies(area), innies));
        for (source, (cells, total)) in innies.into_iter().chain(outies) {
            if (1..=MAX_CELLS).contains(&cells.len()) && !known.contains(&cells) {
                known.push(cells);
                let shape = Shape::Sum(vec![1; cells.len()], total);
                clues.push(Clue { source, cells: cells.to_vec(), shape });
            }
        }
    }
    clues
}

pub fn leftovers(layout: &Layout) -> Vec<Leftovers> {
    let (size, side) = (layout.size(), layout.size().side());
    let regions = Vec::from_iter(layout.regions().iter().map(|cells| set_of(size, cells)));
    if regions.is_empty() {
        return Vec::new();
    }
    let lines = (0..side).map(|at| size.row(at)).chain((0..side).map(|at| size.column(at)));
    let compared = |(area, cells): (Area, CellSet)| {
        let mostly_inside = regions.iter().filter(|&&region| 2 * (region & cells).len() > side);
        let covered = mostly_inside.fold(CellSet::default(), |all, &region| all | region);
        let (inside, outside) = (cells & !covered, covered & !cells);
        (inside.len() == outside.len() && (1..=MAX_CELLS).contains(&inside.len()))
            .then(|| Leftovers { area, inside: inside.to_vec(), outside: outside.to_vec() })
    };
    let lines = Vec::from_iter(lines.map(|cells| set_of(size, &cells)));
    runs(&lines, side).into_iter().filter_map(compared).collect()
}
