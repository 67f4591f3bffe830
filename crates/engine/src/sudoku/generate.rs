//! The paper's section 3: fill a grid, then erase cells while the puzzle keeps its property.

use std::ops::{Range, RangeInclusive};

use super::board::Board;
use super::lanes::{self, Sharing};
use super::learn::Learner;
use super::rules::{Grade, Grid, House, Order, digits, set_of};
use super::singles;
use crate::simd::Backend;
use crate::{Budget, Rng, Stop};

/// The conflicts spent on showing that a cell of a large grid can go, unless it must be minimal.
const EFFORT: u64 = 100;

/// The pattern that a puzzle's givens form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    HalfTurn,
    /// The same after a quarter turn.
    QuarterTurn,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// The cell that the symmetry takes `cell` to.
    pub(super) fn image(self, side: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        match self {
            Self::None => cell,
            Self::HalfTurn => (last - row) * side + last - column,
            Self::QuarterTurn => column * side + last - row,
            Self::Mirror => row * side + last - column,
            Self::Diagonal => column * side + row,
        }
    }

    /// The sets of cells that are erased together.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbit = |start: usize| -> Vec<usize> {
            let next = |&cell: &usize| Some(self.image(side, cell)).filter(|&cell| cell != start);
            std::iter::successors(Some(start), next).collect()
        };
        (0..side * side).map(orbit).filter(|cells| cells.iter().min() == cells.first()).collect()
    }
}

/// The puzzles to make. The default is 9x9, of any grade and pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// Their order.
    pub order: Order,
    /// Their grade, or `None` for whichever comes.
    pub grade: Option<Grade>,
    /// The pattern of their givens.
    pub symmetry: Symmetry,
    /// Whether erasing any given, with its images under the symmetry, must allow a second solution.
    pub minimal: bool,
    /// How many givens they have, or `None` for as few as erasing leaves.
    pub clues: Option<RangeInclusive<usize>>,
}

impl Default for Recipe {
    fn default() -> Self {
        let (grade, symmetry, minimal, clues) = Default::default();
        Self { order: Order::CLASSIC, grade, symmetry, minimal, clues }
    }
}

impl Recipe {
    /// A seed that depends on `seed` and on every condition. The default recipe's is `seed` itself.
    #[doc(hidden)]
    pub fn series(&self, seed: u64) -> u64 {
        let grade = self.grade.map_or("", Grade::name);
        let pattern = (0..81).map(|cell| self.symmetry.image(9, cell) as u8);
        let order = if self.order.is_square() { self.order.get() } else { self.order.side() };
        let clues = self.clues.as_ref().map(|clues| format!("{clues:?}")).unwrap_or_default();
        let bytes = grade
            .bytes()
            .chain(pattern)
            .chain([order as u8, self.minimal.into()])
            .chain(clues.bytes());
        if *self == Self::default() { seed } else { Rng::series(seed, bytes) }
    }
}

/// Why puzzles could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// This many tries in a row missed the grade, or the number of clues.
    #[error("{0} tries gave no such puzzle: it is too rare with these options")]
    TooRare(usize),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Makes the puzzles with these `numbers` in the endless series that `recipe` and `seed` define.
/// Each has exactly one solution, and different recipes give unrelated puzzles. A few hundred at a time
/// is fastest; the budget is for them all.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::{Grade, Recipe, generate, solve};
///
/// let mut recipe = Recipe::default();
/// recipe.grade = Some(Grade::Medium);
/// let budget = Budget::default();
/// for puzzle in generate(&recipe, 7, 0..10, &budget)? {
///     assert_eq!(solve(&puzzle, 2, &budget)?.grade, Some(Grade::Medium));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    recipe: &Recipe,
    seed: u64,
    numbers: Range<u64>,
    budget: &Budget,
) -> Result<Vec<Grid>, GenerateError> {
    in_series(recipe, recipe.series(seed), numbers, budget)
}

/// The same, from a seed that is the request's own.
pub(super) fn in_series(
    recipe: &Recipe,
    seed: u64,
    numbers: Range<u64>,
    budget: &Budget,
) -> Result<Vec<Grid>, GenerateError> {
    let orbits = recipe.symmetry.orbits(recipe.order.side());
    let eraser = Eraser { recipe, orbits, backend: Backend::best(), budget };
    // Only 9x9 grids gain from company, and a grade that is out of reach shows on the first puzzle.
    let (together, tries) = match recipe.order.side() {
        ..9 => (1, 2000),
        9 => (512, 20_000),
        10..16 => (1, 200),
        _ => (1, 20),
    };
    let mut puzzles = Vec::new();
    for start in numbers.clone().step_by(together) {
        let group = start..numbers.end.min(start.saturating_add(together as u64));
        let mut wanted: Vec<_> = group.map(|number| (number, Rng::new(seed, number))).collect();
        for _ in 0..tries {
            if wanted.is_empty() {
                break;
            }
            let drafts = eraser.drafts(wanted.iter_mut().map(|(_, rng)| rng))?;
            let grades = recipe.grade.map(|_| eraser.grades(&drafts)).unwrap_or_default();
            for (index, ((number, rng), draft)) in
                std::mem::take(&mut wanted).into_iter().zip(drafts).enumerate()
            {
                if grades.get(index) == recipe.grade.as_ref()
                    && recipe.clues.iter().all(|clues| clues.contains(&draft.clues()))
                {
                    puzzles.push((number, draft));
                } else {
                    wanted.push((number, rng));
                }
            }
        }
        if !wanted.is_empty() {
            return Err(GenerateError::TooRare(tries));
        }
    }
    puzzles.sort_unstable_by_key(|&(number, _)| number);
    Ok(puzzles.into_iter().map(|(_, puzzle)| puzzle).collect())
}

struct Eraser<'a> {
    recipe: &'a Recipe,
    orbits: Vec<Vec<usize>>,
    backend: Backend,
    budget: &'a Budget,
}

impl Eraser<'_> {
    /// One puzzle for each stream. The puzzles advance together, an orbit at a time.
    fn drafts<'a>(&self, streams: impl Iterator<Item = &'a mut Rng>) -> Result<Vec<Grid>, Stop> {
        let (mut puzzles, mut plans, mut floors) = (Vec::new(), Vec::new(), Vec::new());
        for rng in streams {
            puzzles.push(random_solution(self.recipe.order, rng, self.budget)?);
            let mut plan: Vec<&[usize]> = self.orbits.iter().map(Vec::as_slice).collect();
            rng.shuffle(&mut plan);
            plans.push(plan);
            // Erasing stops at a number of clues that is drawn from those wanted.
            let clues = self.recipe.clues.as_ref().filter(|_| !self.recipe.minimal);
            floors.push(clues.map_or(0, |it| it.start() + rng.below(it.clone().count())));
        }
        for step in 0..self.orbits.len() {
            self.budget.check()?;
            let orbits: Vec<&[usize]> = plans.iter().map(|plan| plan[step]).collect();
            let mut trials = puzzles.clone();
            for (trial, orbit) in trials.iter_mut().zip(&orbits) {
                orbit.iter().for_each(|&cell| trial.cells_mut()[cell] = 0);
            }
            let verdicts = match self.recipe.grade {
                Some(grade) if grade != Grade::Hard && !self.recipe.minimal => {
                    self.grades(&trials).into_iter().map(|found| found <= grade).collect()
                }
                _ => self.stay_unique(&puzzles, &trials, &orbits)?,
            };
            for (at, (trial, is_good)) in trials.into_iter().zip(verdicts).enumerate() {
                if is_good && (floors[at] == 0 || trial.clues() >= floors[at]) {
                    puzzles[at] = trial;
                }
            }
        }
        Ok(puzzles)
    }

    /// What singles make of each puzzle.
    fn grades(&self, puzzles: &[Grid]) -> Vec<Grade> {
        if self.recipe.order != Order::CLASSIC {
            let grade = |puzzle| singles::singles(puzzle).grade.unwrap_or(Grade::Hard);
            return puzzles.iter().map(grade).collect();
        }
        let cells: Vec<_> = puzzles.iter().filter_map(Grid::as_classic).collect();
        let mut grades = Vec::with_capacity(puzzles.len());
        lanes::sift(self.backend, &cells, &mut |sifted| grades.push(sifted.grade()));
        grades
    }

    /// Whether each trial, which is a puzzle less an orbit, is proved to have no new solution. A new
    /// one would differ from the old within the orbit, so that is all there is to look for.
    fn stay_unique(
        &self,
        puzzles: &[Grid],
        trials: &[Grid],
        orbits: &[&[usize]],
    ) -> Result<Vec<bool>, Stop> {
        let mut verdicts = vec![true; puzzles.len()];
        let (mut roots, mut owners) = (Vec::with_capacity(puzzles.len()), Vec::new());
        for (index, trial) in trials.iter().enumerate() {
            for &cell in orbits[index] {
                let old = set_of(puzzles[index].cells()[cell]);
                if let Some(cells) = trial.as_classic() {
                    roots.push_mut(lanes::node(cells))[cell] ^= old as u16;
                    owners.push(index);
                } else if verdicts[index] {
                    verdicts[index] = self.is_forced(trial, cell, old)?;
                }
            }
        }
        let searches =
            lanes::search(self.backend, &roots, 1, Sharing::Allowed, self.budget, &mut |_, _| {});
        for (search, index) in searches.into_iter().zip(owners) {
            verdicts[index] &= search.stop.map_or(Ok(search.count == 0), Err)?;
        }
        Ok(verdicts)
    }

    /// Whether `cell` is proved to hold a digit of `set` in every solution of `puzzle`.
    fn is_forced(&self, puzzle: &Grid, cell: usize, set: u32) -> Result<bool, Stop> {
        let Ok(mut board) = Board::new(puzzle) else { return Ok(true) };
        singles::fill(&mut board);
        let mut options = board.options();
        options[cell] &= !set;
        if options[cell] == 0 {
            return Ok(true);
        }
        let mut learner = Learner::new(puzzle.order(), &options);
        let effort = if self.recipe.minimal { u64::MAX } else { EFFORT };
        Ok(learner.next_within(effort, self.budget)?.is_none() && learner.is_exhausted())
    }
}

/// A random complete grid.
fn random_solution(order: Order, rng: &mut Rng, budget: &Budget) -> Result<Grid, Stop> {
    loop {
        budget.check()?;
        // The boxes of the diagonal share no house, so they can be filled freely.
        let mut board = Board::empty(order);
        let mut labels: Vec<u8> = digits(order.all_digits()).collect();
        for b in 0..order.get() {
            rng.shuffle(&mut labels);
            for (cell, &digit) in order.cells_of(House::Box(b * (order.get() + 1))).zip(&labels) {
                board.place(cell, digit);
            }
        }
        let solution = if order <= Order::CLASSIC {
            let mut blanks: Vec<usize> = board.blanks().collect();
            complete(&mut board, &mut blanks, rng).then_some(board.grid)
        } else {
            let mut learner = Learner::new(order, &board.options());
            learner.scramble(rng);
            learner.next_within(20_000, budget)?
        };
        if let Some(solution) = solution {
            return Ok(solution);
        }
    }
}

/// Fills `blanks` by backtracking with random digits, in the tightest cell first.
fn complete(board: &mut Board, blanks: &mut [usize], rng: &mut Rng) -> bool {
    let mut tightest = (u32::MAX, 0);
    for (index, &cell) in blanks.iter().enumerate() {
        tightest = tightest.min((board.candidates(cell).count_ones(), index));
        if tightest.0 <= 1 {
            break;
        }
    }
    if blanks.is_empty() {
        return true;
    }
    blanks.swap(0, tightest.1);
    let (cell, mut left) = (blanks[0], board.candidates(blanks[0]));
    while let Some(digit) = digits(left).nth(rng.below(left.count_ones() as usize)) {
        board.place(cell, digit);
        if complete(board, &mut blanks[1..], rng) {
            return true;
        }
        board.erase(cell);
        left ^= set_of(digit);
    }
    false
}
