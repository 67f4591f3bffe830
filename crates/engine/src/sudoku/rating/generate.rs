//! Puzzles to order.
//!
//! Each puzzle has its own endless series of *drafts*: random puzzles from which no clue can go. A
//! draft with too few clues is given more, and the first that then fits the request is taken.

use std::ops::{Range, RangeInclusive};

use super::scale::{Level, Rating};
use super::shape::Shape;
use super::technique::Technique;
use super::{Difficulty, RateError, explain, rate_up_to};
use crate::sudoku::{self, Grid, Recipe, Symmetry};
use crate::{Budget, Rng, Stop};

/// The puzzles to make: they meet every condition. The default allows any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Their rating.
    pub ratings: RangeInclusive<Rating>,
    /// Their level.
    pub level: Option<Level>,
    /// A technique that their solve uses. It need not be the hardest, unless `ratings` sees to that.
    pub technique: Option<Technique>,
    /// A shape that their solve uses, likewise.
    pub shape: Option<Shape>,
    /// Their number of clues.
    pub clues: RangeInclusive<usize>,
    /// The pattern of their clues.
    pub symmetry: Symmetry,
    /// Whether erasing any clue, with its images under the symmetry, must allow a second solution.
    pub minimal: bool,
    /// How many grids to try for each puzzle before giving up: 200,000 by default. Each draft is one,
    /// and so is each attempt to add clues to it. It has no effect on which puzzles are made.
    pub tries: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            ratings: Rating::MIN..=Rating::MAX,
            level: None,
            technique: None,
            shape: None,
            clues: 0..=81,
            symmetry: Symmetry::None,
            minimal: false,
            tries: 200_000,
        }
    }
}

/// Why puzzles could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No rating is in the range and of the level, and high enough for the technique.
    #[error("no puzzle can have such a rating, level and technique at once")]
    ImpossibleRating,
    /// No number of clues in the range makes a puzzle with the symmetry.
    #[error(
        "no puzzle has such a number of clues: it takes 17 to 80, and one that suits the symmetry"
    )]
    ImpossibleClues,
    /// This many tries in a row missed.
    #[error("{0} tries gave no such puzzle: it is too rare")]
    TooRare(u64),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Makes the puzzles with these `numbers` in the endless series that `request` and `seed` define.
/// Each depends on its number alone, so threads can share out the numbers in any way. Different
/// requests give unrelated puzzles. The budget is for them all.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::Symmetry;
/// use puzzledb::engine::sudoku::rating::{Level, Request, Technique, generate, rate};
///
/// let mut request = Request::default();
/// request.level = Some(Level::Hard);
/// request.technique = Some(Technique::XyWing);
/// request.symmetry = Symmetry::HalfTurn;
/// let budget = Budget::default();
/// for puzzle in generate(&request, 7, 0..3, &budget)? {
///     assert!(rate(&puzzle, &budget)?.techniques.contains(Technique::XyWing));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    request: &Request,
    seed: u64,
    numbers: Range<u64>,
    budget: &Budget,
) -> Result<Vec<Grid>, GenerateError> {
    let maker = Maker::new(request, budget)?;
    let series = request.series(seed);
    numbers.map(|number| maker.puzzle(Rng::new(series, number).bits())).collect()
}

impl Request {
    /// Whether the request can be met, as far as can be told without trying.
    pub fn check(&self) -> Result<(), GenerateError> {
        Maker::new(self, &Budget::default()).map(drop)
    }

    /// A seed that depends on `seed` and on every condition.
    #[doc(hidden)]
    pub fn series(&self, seed: u64) -> u64 {
        let words =
            [self.level.map_or("", Level::name), self.technique.map_or("", Technique::name)];
        let Self { ratings, clues, .. } = self;
        let text = format!("{} {} {clues:?} {}", ratings.start(), ratings.end(), words.join(" "));
        let text = text + self.shape.map_or("", Shape::name);
        let pattern = (0..81).map(|cell| self.symmetry.image(9, cell) as u8);
        Rng::series(seed, text.bytes().chain(pattern).chain(self.minimal.then_some(1)))
    }
}

struct Maker<'a> {
    request: &'a Request,
    /// The ratings that meet every condition.
    ratings: RangeInclusive<Rating>,
    /// The sets of cells that the symmetry fills together.
    orbits: Vec<Vec<usize>>,
    budget: &'a Budget,
}

impl<'a> Maker<'a> {
    fn new(request: &'a Request, budget: &'a Budget) -> Result<Self, GenerateError> {
        let (mut low, mut high) = request.ratings.clone().into_inner();
        if let Some(level) = request.level {
            (low, high) = (low.max(*level.ratings().start()), high.min(*level.ratings().end()));
        }
        if let Some(technique) = request.technique {
            low = low.max(*technique.ratings().start());
        }
        if let Some(shape) = request.shape {
            low = low.max(shape.lowest_rating());
        }
        let occurs = |technique: &Technique| *technique != Technique::DirectClaiming;
        let gives = |technique: Technique| {
            low.max(*technique.ratings().start()) <= high.min(*technique.ratings().end())
        };
        if !Technique::ALL.iter().copied().filter(occurs).any(gives)
            || !request.technique.iter().all(occurs)
        {
            return Err(GenerateError::ImpossibleRating);
        }

        let orbits = request.symmetry.orbits(9);
        let sums = orbits.iter().fold(1u128, |sums, orbit| sums | sums << orbit.len());
        if !(17..=80).any(|clues| request.clues.contains(&clues) && sums >> clues & 1 == 1) {
            return Err(GenerateError::ImpossibleClues);
        }
        Ok(Self { request, ratings: low..=high, orbits, budget })
    }

    /// The first puzzle that fits, from the drafts of `seed`.
    fn puzzle(&self, seed: u64) -> Result<Grid, GenerateError> {
        let recipe = Recipe { symmetry: self.request.symmetry, minimal: true, ..Recipe::default() };
        let (mut drafted, mut tried) = (0, 0);
        while tried < self.request.tries {
            // Drafts come faster in company, but the common requests need only a few.
            let numbers = drafted..drafted + drafted.clamp(4, 256);
            drafted = numbers.end;
            let drafts =
                match sudoku::generate::in_series(&recipe, seed, numbers.clone(), self.budget) {
                    Ok(drafts) => drafts,
                    Err(sudoku::GenerateError::Stopped(stop)) => return Err(stop.into()),
                    Err(error) => unreachable!("drafts have no condition to miss: {error}"),
                };
            for (draft, number) in drafts.into_iter().zip(numbers) {
                if tried >= self.request.tries {
                    break;
                }
                tried += 1;
                if let Some(puzzle) =
                    self.finish(draft, &mut Rng::new(!seed, number), &mut tried)?
                {
                    return Ok(puzzle);
                }
            }
        }
        Err(GenerateError::TooRare(self.request.tries))
    }

    /// Gives `draft` the clues that it lacks, and returns it if it then fits.
    fn finish(
        &self,
        mut draft: Grid,
        rng: &mut Rng,
        tried: &mut u64,
    ) -> Result<Option<Grid>, Stop> {
        let clues = &self.request.clues;
        // Only full houses rate 1.0, and it takes a nearly full grid to need nothing else.
        let is_unfinished = |draft: &Grid| {
            let is_too_hard = || matches!(self.rate(draft), Ok(None));
            draft.clues() < *clues.start() || *self.ratings.end() < Rating(12) && is_too_hard()
        };
        if !self.request.minimal && is_unfinished(&draft) {
            if !self.is_hard_enough(&draft)? {
                return Ok(None);
            }
            let solution = sudoku::solve(&draft, 1, self.budget)?.solution;
            let solution = solution.expect("a draft has a solution");
            let mut orbits: Vec<_> =
                self.orbits.iter().filter(|orbit| draft.cells()[orbit[0]] == 0).collect();
            rng.shuffle(&mut orbits);
            let mut untried = 81 - draft.clues();
            for orbit in orbits {
                if draft.clues() + untried < *clues.start() {
                    return Ok(None);
                }
                untried -= orbit.len();
                *tried += 1;
                let mut fuller = draft.clone();
                orbit.iter().for_each(|&cell| fuller.cells_mut()[cell] = solution.cells()[cell]);
                if fuller.clues() <= 80.min(*clues.end()) && self.is_hard_enough(&fuller)? {
                    draft = fuller;
                    if !is_unfinished(&draft) {
                        break;
                    }
                }
            }
        }
        let fits = clues.contains(&draft.clues())
            && self.rate(&draft)?.map_or(Ok(false), |found| self.suffices(&draft, found))?;
        Ok(fits.then_some(draft))
    }

    /// How hard `puzzle` is, unless it is too hard.
    fn rate(&self, puzzle: &Grid) -> Result<Option<Difficulty>, Stop> {
        proper(rate_up_to(puzzle, *self.ratings.end(), self.budget))
    }

    fn suffices(&self, puzzle: &Grid, difficulty: Difficulty) -> Result<bool, Stop> {
        let Request { technique, shape, .. } = *self.request;
        let uses = |technique| difficulty.techniques.contains(technique);
        let may_do = difficulty.rating >= *self.ratings.start()
            && technique.into_iter().chain(shape.map(Shape::technique)).all(uses);
        if !may_do || shape.is_none() {
            return Ok(may_do);
        }
        for step in proper(explain(puzzle, self.budget))? {
            if step?.shape() == shape {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_hard_enough(&self, puzzle: &Grid) -> Result<bool, Stop> {
        let takes_any = *self.ratings.start() == Rating::MIN && self.request.technique.is_none();
        Ok(takes_any
            || self.rate(puzzle)?.map_or(Ok(true), |found| self.suffices(puzzle, found))?)
    }
}

fn proper<T>(rated: Result<T, RateError>) -> Result<T, Stop> {
    rated.map_err(|error| match error {
        RateError::Stopped(stop) => stop,
        error => unreachable!("a draft is a proper puzzle: {error}"),
    })
}
