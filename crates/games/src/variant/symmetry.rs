//! A variant in disguise is turned or mirrored, and has other digits if no rule does sums or compares.

use puzzledb_engine::variant::{self, Cell, Grid, Kind, Layout, Puzzle, Rule, Size};
use puzzledb_engine::{Budget, Rng};

use super::game::Variant;
use super::puzzle::Answer;
use crate::game::{CHECK_TIMEOUT, DisguiseKeys, Key, Storable, Symmetric, key_of, shuffled};
use crate::model::{Error, Outcome, Result, Row, fault_of};

#[derive(Clone)]
pub struct Disguise {
    /// Its bits say whether to mirror the rows, to mirror the columns, and then to exchange the two.
    turn: u8,
    /// What each digit becomes. A blank stays 0.
    labels: Vec<u8>,
}

impl Disguise {
    fn turning(size: Size, turn: u8) -> Self {
        Self { turn, labels: (0..=size.side() as u8).collect() }
    }

    fn cell(&self, size: Size, cell: Cell) -> Cell {
        let mirrored =
            |bit: u8, at: usize| if self.turn & bit == 0 { at } else { size.side() - 1 - at };
        let (row, column) = (mirrored(1, cell.row()), mirrored(2, cell.column()));
        if self.turn & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }
    }

    /// Something for each cell, in its new place.
    fn moved<T: Copy>(&self, size: Size, values: &[T]) -> Vec<T> {
        let mut moved = values.to_vec();
        size.cells()
            .zip(values)
            .for_each(|(cell, &it)| moved[size.index(self.cell(size, cell))] = it);
        moved
    }

    fn grid(&self, grid: &Grid) -> Result<Grid> {
        let label = |&digit: &u8| self.labels.get(usize::from(digit)).copied().unwrap_or(digit);
        Grid::new(self.moved(grid.size(), grid.digits()).iter().map(label).collect())
            .map_err(Error::input)
    }

    fn rule(&self, size: Size, rule: &Rule) -> Rule {
        let mut cells = Vec::from_iter(rule.cells.iter().map(|&cell| self.cell(size, cell)));
        let swaps_diagonals = (self.turn & 3).count_ones() == 1;
        let kind = match rule.kind {
            Kind::LittleKiller => return Rule::little_killer(cells, rule.value() as u16),
            Kind::RisingDiagonal if swaps_diagonals => Kind::FallingDiagonal,
            Kind::FallingDiagonal if swaps_diagonals => Kind::RisingDiagonal,
            kind => kind,
        };
        if matches!(kind, Kind::Quadruple | Kind::Sandwich) {
            cells.sort_unstable();
        }
        Rule { kind, cells, values: rule.values.clone() }
    }
}

/// The turns that leave a puzzle's boxes and rules what they are.
fn turns(puzzle: &Puzzle) -> std::ops::Range<u8> {
    let (size, has) = (puzzle.size(), |kind| puzzle.rules().iter().any(|rule| rule.kind == kind));
    let is_square = size.box_shape().is_none_or(|(high, wide)| high == wide);
    let reads_one_way = has(Kind::PillArrow) || has(Kind::ColumnIndexer) || has(Kind::RowIndexer);
    if reads_one_way || has(Kind::Windoku) && !is_square {
        0..1
    } else if is_square || !puzzle.layout().has_boxes() && !has(Kind::DisjointGroups) {
        0..8
    } else {
        0..4
    }
}

/// Whether its rules ask only that digits be equal or different.
fn ignores_values(puzzle: &Puzzle) -> bool {
    use Kind::*;
    puzzle.rules().iter().all(|rule| match rule.kind {
        RisingDiagonal | FallingDiagonal | Windoku | DisjointGroups | ExtraRegion => true,
        AntiKnight | AntiKing | Clone | Palindrome => true,
        _ => rule.kind == Cage && rule.value() == 0,
    })
}

/// A rule with its cells in an order that does not depend on how they were listed.
fn tidied(rule: &Rule) -> Rule {
    use Kind::*;
    let mut rule = rule.clone();
    let last = rule.cells.len().saturating_sub(1);
    match rule.kind {
        Thermometer | SlowThermometer | GreaterThan | LittleKiller | XSum | Skyscraper => {}
        Arrow => rule.cells[1..].sort_unstable(),
        PillArrow => rule.cells[usize::from(rule.values[0])..].sort_unstable(),
        DoubleArrow | Between | Lockout if last > 0 => {
            rule.cells.swap(1, last);
            let (ends, inner) = rule.cells.split_at_mut(2);
            [ends, inner].into_iter().for_each(<[_]>::sort_unstable);
        }
        Palindrome | Whisper | RegionSum | Zipper | Entropic | Modular => {
            rule.cells = rule.cells.clone().min(rule.cells.iter().rev().copied().collect());
        }
        _ => rule.cells.sort_unstable(),
    }
    rule.values.sort_unstable();
    rule
}

/// Stands for everything but the givens and pencil marks.
fn key_of_rules(puzzle: &Puzzle) -> Key {
    let mut rules = Vec::from_iter(puzzle.rules().iter().map(tidied));
    rules.sort_unstable();
    rules.dedup();
    key_of((puzzle.layout(), rules))
}

/// Where each digit may stand, whichever digit that is.
fn unlabelled(marks: &[u16]) -> Key {
    let mut places = Vec::from_iter(
        (0..16).map(|bit| key_of(Vec::from_iter(marks.iter().map(|it| it >> bit & 1)))),
    );
    places.sort_unstable();
    key_of(places)
}

impl Symmetric for Variant {
    type Disguise = Disguise;

    fn disguises(puzzle: &Puzzle, rng: &mut Rng) -> impl Iterator<Item = Disguise> {
        let (turns, relabels) = (shuffled(turns(puzzle).collect(), rng), ignores_values(puzzle));
        let count = if relabels { usize::MAX } else { turns.len() };
        turns.cycle().take(count).map(move |turn| {
            let mut disguise = Disguise::turning(puzzle.size(), turn);
            if relabels {
                rng.shuffle(&mut disguise.labels[1..]);
            }
            disguise
        })
    }

    fn disguised(puzzle: &Puzzle, disguise: &Disguise) -> Result<Puzzle> {
        let (size, old) = (puzzle.size(), puzzle.layout());
        let mut layout = if old.has_boxes() { Layout::boxed(size) } else { Layout::latin(size) };
        if !old.regions().is_empty() {
            let region =
                |cell| old.regions().iter().position(|it| it.contains(&cell)).map(|it| it as u32);
            let regions = disguise.moved(size, &Vec::from_iter(size.cells().map(region)));
            layout = layout.with_regions(&regions).map_err(Error::input)?;
        }
        let relabelled = |marks: &u16| {
            let kept =
                disguise.labels[1..].iter().enumerate().filter(|(bit, _)| marks >> bit & 1 == 1);
            kept.fold(0, |all, (_, label)| all | 1 << (label - 1))
        };
        let marks = disguise.moved(size, puzzle.marks()).iter().map(relabelled).collect();
        let rules = puzzle.rules().iter().map(|rule| disguise.rule(size, rule)).collect();
        Puzzle::new(layout, marks, rules).map_err(Error::input)
    }

    fn carried(
        _: &Puzzle,
        outcome: &Outcome<Answer>,
        disguise: &Disguise,
    ) -> Result<Outcome<Answer>> {
        let solution =
            outcome.answer.solution.as_ref().map(|grid| disguise.grid(grid)).transpose()?;
        Ok(outcome.with(Answer { solution, ..outcome.answer }))
    }

    fn key(puzzle: &Puzzle) -> Key {
        key_of((key_of_rules(puzzle), puzzle.marks()))
    }

    fn least_key(puzzle: &Puzzle) -> Option<Key> {
        let turned = turns(puzzle)
            .map(|turn| Self::disguised(puzzle, &Disguise::turning(puzzle.size(), turn)));
        let key = |it: Puzzle| match ignores_values(&it) {
            true => key_of((key_of_rules(&it), unlabelled(it.marks()))),
            false => Self::key(&it),
        };
        turned.flatten().map(key).min()
    }
}

/// The same for a grid however it is turned, and whatever its digits are called.
pub(super) fn key_of_solution(grid: &Grid) -> Option<Key> {
    let marks = Vec::from_iter(grid.digits().iter().map(|&digit| (1u32 << digit >> 1) as u16));
    (0..8)
        .map(|turn| unlabelled(&Disguise::turning(grid.size(), turn).moved(grid.size(), &marks)))
        .min()
}

/// From a row of an id, a solution if one is stored, and a puzzle. `solutions` is the budget for finding one
/// that is not, or `None` if the puzzle's own key is enough.
pub(super) fn keys_of_row(row: Row, solutions: Option<&Budget>) -> Result<DisguiseKeys> {
    let ([id, stored], columns) = row.split();
    let (id, Ok(puzzle)) = (id.integer()?, fault_of(Variant::puzzle(columns))?) else {
        return Ok(DisguiseKeys { id: id.integer()?, puzzle: None, solution: None });
    };
    let solved = |budget: &Budget| match stored.to_string().parse() {
        Ok(grid) if variant::check(&puzzle, &grid).is_ok() => Ok(Some(grid)),
        _ => variant::solve(&puzzle, 1, &budget.at_most(CHECK_TIMEOUT)).map(|found| found.solution),
    };
    let unknown = |stop| Error::from(stop).within(format!("variant {id} needs `solve` first"));
    let solution = solutions.map(solved).transpose().map_err(unknown)?.flatten();
    let solution = solution.as_ref().and_then(key_of_solution);
    Ok(DisguiseKeys { id, puzzle: Variant::least_key(&puzzle), solution })
}
