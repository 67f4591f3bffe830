//! Making puzzles: a filled grid, the cages and marks that are true of it, and as few givens as a
//! person needs.

mod cages;
mod fill;
mod jigsaw;
mod marks;

#[cfg(test)]
mod tests;

use super::grid::{Digits, Grid, Size};
use super::human::{Level, Pad, Sheet};
use super::layout::Layout;
use super::puzzle::Puzzle;
use super::rule::{Kind, Rule};
use super::solve::solve;
use super::solver::Var;
use crate::{Budget, Rng, Stop};
use cages::Cages;

/// The filled grids that are tried for one puzzle.
const MAX_TRIES: usize = 2000;

/// A kind of puzzle that can be made. Families combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Cages with sums cover the grid.
    Killer,
    /// Regions take the place of the boxes.
    Jigsaw,
    /// Both diagonals are houses.
    Diagonal,
    /// Windows between the boxes are houses.
    Windoku,
    /// Thermometers.
    Thermo,
    /// Arrows.
    Arrow,
    /// White and black dots, which are not all given.
    Kropki,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Some cells are marked odd or even.
    OddEven,
    /// Signs between cells of a box.
    GreaterThan,
}

impl Family {
    /// Each with its name.
    pub const NAMED: [(&str, Self); 10] = [
        ("killer", Self::Killer),
        ("jigsaw", Self::Jigsaw),
        ("diagonal", Self::Diagonal),
        ("windoku", Self::Windoku),
        ("thermo", Self::Thermo),
        ("arrow", Self::Arrow),
        ("kropki", Self::Kropki),
        ("anti-knight", Self::AntiKnight),
        ("odd-even", Self::OddEven),
        ("greater-than", Self::GreaterThan),
    ];
}

/// The puzzles that are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    size: Size,
    families: Vec<Family>,
    level: Option<Level>,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size has no boxes, and the puzzle no regions.
    #[error("a {0} grid has no boxes, so its rules must include `jigsaw`")]
    NoBoxes(Size),
    /// The size has no square boxes.
    #[error("a windoku is 4x4, 9x9 or 16x16")]
    NoWindows,
    /// No filled grid keeps the rules.
    #[error("no {0} grid keeps all of these rules")]
    Impossible(Size),
    /// None of the tries gave the level.
    #[error(
        "{MAX_TRIES} tries gave no such puzzle; ask for another level, a larger size or fewer rules"
    )]
    TooRare,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Recipe {
    /// With no level, puzzles are easy, medium or hard as they come.
    pub fn new(
        size: Size,
        families: &[Family],
        level: Option<Level>,
    ) -> Result<Self, GenerateError> {
        let mut families = families.to_vec();
        families.sort_unstable();
        families.dedup();
        let recipe = Self { size, families, level };
        if size.box_shape().is_none() && !recipe.has(Family::Jigsaw) {
            return Err(GenerateError::NoBoxes(size));
        }
        if recipe.has(Family::Windoku) && size.box_shape().is_none_or(|(high, wide)| high != wide) {
            return Err(GenerateError::NoWindows);
        }
        Ok(recipe)
    }

    fn has(&self, family: Family) -> bool {
        self.families.contains(&family)
    }

    fn grid_rules(&self) -> Vec<Rule> {
        let kinds = [
            (Family::Diagonal, Kind::RisingDiagonal),
            (Family::Diagonal, Kind::FallingDiagonal),
            (Family::Windoku, Kind::Windoku),
            (Family::AntiKnight, Kind::AntiKnight),
        ];
        let wanted = kinds.into_iter().filter(|&(family, _)| self.has(family));
        wanted.map(|(_, kind)| Rule::new(kind, Vec::new())).collect()
    }
}

/// A puzzle with one solution, and its level.
pub fn generate(
    recipe: &Recipe,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Puzzle, Level), GenerateError> {
    let mut filled = None;
    for tries in 0..MAX_TRIES {
        // A grid can take longer to fill than to set, so it serves for a few tries.
        if tries % 8 == 0 {
            filled = Some(match recipe.has(Family::Jigsaw) {
                true => jigsaw::filled(recipe.size, &recipe.grid_rules(), rng, budget)?,
                false => {
                    let layout = Layout::boxed(recipe.size);
                    let solution = fill::any(&layout, &recipe.grid_rules(), rng, budget)?;
                    (layout, solution.ok_or(GenerateError::Impossible(recipe.size))?)
                }
            });
        }
        let Some((layout, solution)) = &filled else { continue };
        let limit = recipe.level.unwrap_or(Level::Hard);
        // Other rules make a killer easier, so later tries have the cages of a harder one.
        let cages =
            Level::ALL.iter().copied().filter(|&level| level >= limit).cycle().nth(tries / 16);
        let setter =
            Setter { recipe, layout, solution, limit, cages: cages.unwrap_or(limit), budget };
        if let Some(made) = setter.set(rng)? {
            return Ok(made);
        }
    }
    Err(GenerateError::TooRare)
}

/// Sets a puzzle on one filled grid, no harder than `limit`.
struct Setter<'a> {
    recipe: &'a Recipe,
    layout: &'a Layout,
    solution: &'a Grid,
    limit: Level,
    /// The level that the sizes of its cages are meant for.
    cages: Level,
    budget: &'a Budget,
}

impl Setter<'_> {
    /// A puzzle at the level that the recipe asks for, if this try gives one.
    fn set(&self, rng: &mut Rng) -> Result<Option<(Puzzle, Level)>, Stop> {
        let Some(marks) = marks::of(self.recipe, self.layout, self.solution, rng) else {
            return Ok(None);
        };
        let mut rules = [self.recipe.grid_rules(), marks].concat();
        let bare = match self.recipe.has(Family::Killer) {
            true => self.add_cages(&mut rules, rng)?,
            false => None,
        };
        let (givens, mut level) = match bare {
            Some(level) => (self.no_givens(), level),
            None => self.givens(&rules, rng)?,
        };
        // Lines are few, so it is only a puzzle with no givens that can spare some.
        let has_spare = self.recipe.has(Family::Kropki) || self.recipe.has(Family::GreaterThan);
        if self.recipe.level.is_some() && (has_spare || givens == self.no_givens()) {
            level = self.thin(&mut rules, &givens, level, rng)?;
        }
        if self.recipe.level.is_some_and(|wanted| wanted != level) {
            return Ok(None);
        }
        let puzzle =
            Puzzle::new(self.layout.clone(), givens, rules).expect("the rules are well formed");
        // The steps prove as much, but the promise is the solver's.
        let found = solve(&puzzle, 2, self.budget)?;
        found.cut_short.map_or(Ok(()), Err)?;
        assert_eq!((found.count, found.solution.as_ref()), (1, Some(self.solution)), "{puzzle}");
        Ok(Some((puzzle, level)))
    }

    fn sheet<'a>(&'a self, rules: &'a [Rule]) -> Sheet<'a> {
        Sheet::new(self.layout, rules, self.limit)
    }

    fn no_givens(&self) -> Vec<Digits> {
        vec![self.layout.size().digits(); self.layout.size().area()]
    }

    /// The level of the steps that finish a pad or reach its goal, if they are within the limit.
    fn level(&self, pad: &mut Pad, rules: &[Rule]) -> Result<Option<Level>, Stop> {
        if self.limit <= Level::Hard {
            return pad.work(self.limit, self.budget);
        }
        // Hard steps are slow to run out, so the solver first turns away what has several solutions.
        // Cages and lines slow the solver down more than they do the steps.
        let has_clues = rules.iter().any(|rule| !rule.cells.is_empty());
        let first = if has_clues { Level::Hard } else { Level::Easy };
        if let found @ Some(_) = pad.work(first, self.budget)? {
            return Ok(found);
        }
        if self.has_another_solution(pad, rules)? {
            return Ok(None);
        }
        let level = pad.work(Level::Expert, self.budget)?.unwrap_or(Level::Extreme);
        Ok(Some(level).filter(|&level| level <= self.limit))
    }

    /// If the pad has a goal, any other solution is known to differ from ours there.
    fn has_another_solution(&self, pad: &Pad, rules: &[Rule]) -> Result<bool, Stop> {
        let mut marks = Vec::from_iter(pad.open.iter().map(|&set| set as Digits));
        pad.goals.for_each(|cell| marks[usize::from(cell)] &= !(pad.true_digit(cell) as Digits));
        let wanted = if pad.goals.is_empty() { 2 } else { 1 };
        let puzzle =
            Puzzle::new(self.layout.clone(), marks, rules.to_vec()).expect("they are well formed");
        let found = solve(&puzzle, wanted, self.budget)?;
        found.cut_short.map_or(Ok(found.count == wanted), Err)
    }

    /// Adds cages, and cuts them again where a person would be stuck. Returns the level, unless the
    /// puzzle still needs givens.
    fn add_cages(&self, rules: &mut Vec<Rule>, rng: &mut Rng) -> Result<Option<Level>, Stop> {
        let (mut cages, others) = (Cages::new(self.solution, self.cages, rng), rules.len());
        for _ in 0..self.solution.digits().len() {
            rules.splice(others.., cages.rules());
            let sheet = self.sheet(rules);
            let mut pad = Pad::new(&sheet, &self.no_givens(), self.solution);
            if let found @ Some(_) = self.level(&mut pad, rules)? {
                return Ok(found);
            }
            cages.cut_again(&pad.blanks(), rng);
        }
        Ok(None)
    }

    /// Gives a digit wherever a person would be stuck, and then takes back each that can go.
    fn givens(&self, rules: &[Rule], rng: &mut Rng) -> Result<(Vec<Digits>, Level), Stop> {
        let (sheet, mut givens) = (self.sheet(rules), self.no_givens());
        let pad_of = |givens: &[Digits]| Pad::new(&sheet, givens, self.solution);
        // Without a clue, the digits could be relabelled.
        if !sheet.clues.is_empty()
            && let Some(level) = self.level(&mut pad_of(&givens), rules)?
        {
            return Ok((givens, level));
        }
        let (mut pad, mut given) = (pad_of(&givens), Vec::<Var>::new());
        while pad.work(Level::Easy, self.budget)?.is_none() {
            let blanks = pad.blanks();
            let cell = blanks[rng.below(blanks.len())];
            pad.give(cell);
            givens[usize::from(cell)] = pad.open[usize::from(cell)] as Digits;
            given.push(cell);
        }
        let mut level = Level::Easy;
        rng.shuffle(&mut given);
        for cell in given {
            let at = usize::from(cell);
            let digit = std::mem::replace(&mut givens[at], self.layout.size().digits());
            // Once this digit is found again, the rest follows as it did when it was given.
            let mut pad = pad_of(&givens);
            pad.goals.insert(cell);
            match self.level(&mut pad, rules)? {
                Some(needed) => level = level.max(needed),
                None => givens[at] = digit,
            }
        }
        Ok((givens, level))
    }

    /// Takes lines and marks away until the puzzle is as hard as the limit. Two of each kind stay.
    fn thin(
        &self,
        rules: &mut Vec<Rule>,
        givens: &[Digits],
        mut level: Level,
        rng: &mut Rng,
    ) -> Result<Level, Stop> {
        let is_spare = |rule: &&Rule| rule.kind != Kind::Cage && !rule.cells.is_empty();
        let mut spare = Vec::from_iter(rules.iter().filter(is_spare).cloned());
        rng.shuffle(&mut spare);
        for rule in spare {
            if level == self.limit {
                break;
            }
            let rest = Vec::from_iter(rules.iter().filter(|&other| *other != rule).cloned());
            if rest.iter().filter(|other| other.kind == rule.kind).count() >= 2
                && let Some(harder) =
                    self.level(&mut Pad::new(&self.sheet(&rest), givens, self.solution), &rest)?
            {
                (*rules, level) = (rest, harder);
            }
        }
        Ok(level)
    }
}
