//! Filling a grid at random, under rules that only keep cells apart.

use crate::variant::grid::{Digits, Grid};
use crate::variant::layout::Layout;
use crate::variant::puzzle::Puzzle;
use crate::variant::rule::Rule;
use crate::variant::rules::definition;
use crate::variant::solve::solve;
use crate::variant::solver::{CellSet, Model, Set, Var, is_open, members, present_and_lone};
use crate::{Budget, Rng, Stop};

/// The searches that are started afresh before the solver is asked.
const RESTARTS: usize = 20;

pub struct Filler {
    pub peers: Vec<CellSet>,
    houses: Vec<Vec<Var>>,
    all: Set,
}

/// A filled grid, unless there is none.
pub fn any(
    layout: &Layout,
    rules: &[Rule],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Grid>, Stop> {
    let (size, filler) = (layout.size(), Filler::new(layout, rules));
    for _ in 0..RESTARTS {
        budget.check()?;
        if let Some(digits) = filler.finish(&vec![0; size.area()], rng) {
            return Ok(Some(Grid::of(size, digits)));
        }
    }
    // Grids are rare under these rules. Any has its first row in order once it is relabelled, and
    // the solver is steered to another each time by ruling out digits while some grid is left.
    let mut marks = vec![size.digits(); size.area()];
    marks[..size.side()].iter_mut().zip(0..).for_each(|(set, place)| *set = 1 << place);
    let solved = |marks: &[Digits]| {
        let puzzle = Puzzle::new(layout.clone(), marks.to_vec(), rules.to_vec());
        Ok(solve(&puzzle.expect("they are well formed"), 1, budget)?.solution)
    };
    let Some(mut grid) = solved(&marks)? else { return Ok(None) };
    for _ in 0..size.side() {
        let (cell, mut fewer) = (size.side() + rng.below(size.area() - size.side()), marks.clone());
        fewer[cell] &= !(1 << (grid.digits()[cell] - 1));
        if let Some(other) = solved(&fewer)? {
            (marks, grid) = (fewer, other);
        }
    }
    let mut labels = Vec::from_iter(1..=size.side() as u8);
    rng.shuffle(&mut labels);
    Ok(Some(Grid::of(size, grid.digits().iter().map(|&it| labels[usize::from(it) - 1]).collect())))
}

impl Filler {
    pub fn new(layout: &Layout, rules: &[Rule]) -> Self {
        let size = layout.size();
        let mut model = Model::new(layout, &vec![size.digits(); size.area()], rules);
        rules.iter().for_each(|rule| (definition(rule.kind).constrain)(rule, &mut model));
        Self { peers: model.peers, houses: model.houses, all: size.digits().into() }
    }

    /// Fills the zeros of `digits`, unless a short search fails to.
    pub fn finish(&self, digits: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
        let open = digits.iter().map(|&digit| if digit == 0 { self.all } else { 1 << (digit - 1) });
        let settled = (0..).zip(digits).filter(|it| *it.1 != 0).map(|it| it.0);
        let open = self.search(open.collect(), settled.collect(), &mut (2 * digits.len()), rng)?;
        Some(open.iter().map(|set| set.trailing_zeros() as u8 + 1).collect())
    }

    /// `settled` are the cells whose digits their peers still have.
    fn search(
        &self,
        mut open: Vec<Set>,
        settled: Vec<Var>,
        guesses: &mut usize,
        rng: &mut Rng,
    ) -> Option<Vec<Set>> {
        self.spread(&mut open, settled)?;
        let start = rng.below(open.len());
        let blanks = (start..open.len()).chain(0..start).filter(|&cell| is_open(open[cell]));
        let Some(cell) = blanks.min_by_key(|&cell| open[cell].count_ones()) else {
            return Some(open);
        };
        let mut places = Vec::from_iter(members(open[cell]));
        rng.shuffle(&mut places);
        places.into_iter().find_map(|place| {
            *guesses = guesses.checked_sub(1)?;
            open[cell] = 1 << place;
            self.search(open.clone(), vec![cell as Var], guesses, rng)
        })
    }

    /// Writes every single. Fails at a dead end.
    fn spread(&self, open: &mut [Set], mut settled: Vec<Var>) -> Option<()> {
        while !settled.is_empty() {
            while let Some(cell) = settled.pop() {
                let digit = Some(open[usize::from(cell)]).filter(|&set| set != 0)?;
                self.peers[usize::from(cell)].for_each(|peer| {
                    let set = &mut open[usize::from(peer)];
                    if *set & digit != 0 {
                        *set ^= digit;
                        settled.extend((!is_open(*set)).then_some(peer));
                    }
                });
            }
            for house in &self.houses {
                let (present, lone) = present_and_lone(house, open);
                (present == self.all).then_some(())?;
                for &cell in if lone == 0 { &[] } else { &house[..] } {
                    if let own @ 1.. = open[usize::from(cell)] & lone {
                        open[usize::from(cell)] = Some(own).filter(|&own| !is_open(own))?;
                        settled.push(cell);
                    }
                }
            }
        }
        Some(())
    }
}
