//! Hints in words.

use puzzledb_engine::sudoku::rating::{self, Candidate, RateError, Step, Steps};
use puzzledb_engine::sudoku::{self, Grid, Order};
use puzzledb_engine::{Budget, Stop};

use super::mistake::{count, diagnose, entries, shown};
use super::stages::{Area, Stage, sentence, stages};
use crate::model::{Error, Result, bail};
use crate::sudoku::puzzle::cell_name;

/// A deduction and its reason.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The cell that it fills in, as `r1c2`; `None` if nothing more follows.
    pub cell: Option<String>,
    /// The symbol that goes there.
    pub digit: Option<String>,
    /// The hardest technique that it takes, such as `hidden single`; or else why nothing follows:
    /// `mistake`, `no solution`, `several solutions` or `complete`.
    pub rule: &'static str,
    /// Why, in a sentence for each step.
    pub reason: String,
    /// The same a little at a time: where to look, which technique, and the step. If nothing follows and
    /// there is no mistake to look for, all three give the reason.
    pub stages: [Stage; 3],
}

impl Hint {
    fn last(rule: &'static str, reason: String) -> Self {
        let stages = std::array::from_fn(|_| Stage { text: sentence(&reason), cells: Vec::new() });
        Self { cell: None, digit: None, rule, reason, stages }
    }

    fn mistake(position: &Grid, wrong: &[usize]) -> Self {
        let (order, is_one) = (position.order(), wrong.len() == 1);
        let reason = format!(
            "{} {} wrong",
            entries(position, wrong, "and"),
            if is_one { "is" } else { "are" }
        );
        let area = Area::around(order, wrong);
        let texts = [
            format!("Look for a mistake in {}.", area.name),
            match is_one {
                true => "One digit there is wrong.".to_owned(),
                false => format!("{} digits there are wrong.", wrong.len()),
            },
            sentence(&reason),
        ];
        Self { stages: stages(order, texts, &area, wrong), ..Self::last("mistake", reason) }
    }

    /// A digit that is placed at once. `area` holds its cell, and `meaning` says what `rule` is.
    fn direct(
        order: Order,
        placed @ Candidate { cell, digit }: Candidate,
        (rule, meaning): (&'static str, &str),
        area: &Area,
        reason: String,
    ) -> (Candidate, Self) {
        let (name, digit) = (cell_name(cell, order.side()), shown(digit));
        let texts = [
            format!("Look at {}.", area.name),
            format!("The technique: {rule}, {meaning}."),
            format!("{name} is {digit}: {reason}."),
        ];
        let stages = stages(order, texts, area, &[cell]);
        (placed, Self { cell: Some(name), digit: Some(digit), rule, reason, stages })
    }

    /// The digit that the last of some steps places.
    fn of_steps(placed: Candidate, steps: &[Step]) -> Self {
        let hardest = steps.iter().max_by_key(|step| step.rating()).expect("there is one");
        let (areas, reason) = (Vec::from_iter(steps.iter().map(Area::of_step)), told(steps));
        let places = Vec::from_iter(areas.iter().map(|area| &*area.name));
        let titles = Vec::from_iter(steps.iter().map(Step::title)).join(", then ");
        let texts = [
            format!("Look at {}.", places.join("; then at ")),
            format!("The technique{}: {titles}.", if steps.len() > 1 { "s" } else { "" }),
            reason.clone(),
        ];
        Self {
            cell: Some(cell_name(placed.cell, 9)),
            digit: Some(shown(placed.digit)),
            rule: hardest.technique().title(),
            reason,
            stages: stages(Order::CLASSIC, texts, &areas[0], &[placed.cell]),
        }
    }
}

/// The next placement, then the one that follows from it, until the grid is full or nothing more
/// follows. A grid with no solution has one hint, which says what is wrong.
///
/// Singles come first. Where there are none, a proper 9x9 puzzle goes on by the techniques of
/// [`rating`], and any other by trial.
pub fn hints(grid: &Grid, budget: &Budget) -> impl Iterator<Item = Result<Hint>> + use<> {
    Hints { course: Course::Unchecked(grid.clone()), budget: budget.clone() }
}

/// The [`hints`] for a player who has come from `puzzle` to `position`, which may leave the givens
/// out. If the player has written any wrong digit, there is one hint, which names them all.
pub fn hints_from(
    puzzle: &Grid,
    position: &Grid,
    budget: &Budget,
) -> Result<impl Iterator<Item = Result<Hint>> + use<>> {
    let (side, found) = (puzzle.order().side(), position.order().side());
    if side != found {
        bail!("the position is {found}x{found}, and the puzzle {side}x{side}");
    }
    let answer = sudoku::solve(puzzle, 2, budget)?;
    answer.cut_short.map_or(Ok(()), Err)?;
    // Of a puzzle with several solutions, only the givens are known.
    let known = answer.solution.as_ref().filter(|_| answer.count == 1).unwrap_or(puzzle).cells();
    let written = || (0..).zip(position.cells()).filter(|(_, digit)| **digit != 0);
    let is_wrong = |&(cell, &digit): &(usize, &u8)| known[cell] != 0 && known[cell] != digit;
    let wrong: Vec<_> = written().filter(is_wrong).map(|(cell, _)| cell).collect();
    let course = if wrong.is_empty() {
        let write = |grid: Grid, (cell, &digit)| grid.with(cell, digit);
        Course::Unchecked(written().fold(puzzle.clone(), write))
    } else {
        Course::Mistaken(Box::new(Hint::mistake(position, &wrong)))
    };
    Ok(Hints { course, budget: budget.clone() })
}

struct Hints {
    course: Course,
    budget: Budget,
}

/// Where the next hint comes from.
enum Course {
    Unchecked(Grid),
    Mistaken(Box<Hint>),
    /// A grid with a solution. A proper 9x9 one has its steps too, which keep what they eliminate.
    Sound(Grid, Option<Box<Steps>>),
    Over,
}

impl Iterator for Hints {
    type Item = Result<Hint>;

    fn next(&mut self) -> Option<Result<Hint>> {
        let hint = match std::mem::replace(&mut self.course, Course::Over) {
            Course::Unchecked(grid) => self.first(grid),
            Course::Mistaken(hint) => Ok(*hint),
            Course::Sound(grid, steps) => self.advance(&grid, steps),
            Course::Over => return None,
        };
        Some(hint.map_err(Error::from))
    }
}

impl Hints {
    /// Steps from a wrong digit would be sound and useless, so the grid is solved before any is taken.
    fn first(&mut self, grid: Grid) -> Result<Hint, Stop> {
        let is_solvable = match rating::explain(&grid, &self.budget) {
            Ok(steps) => return self.advance(&grid, Some(Box::new(steps))),
            Err(RateError::Stopped(stop)) => return Err(stop),
            Err(RateError::NoSolution) => false,
            Err(RateError::Size(_)) => count(&grid, 1, &self.budget)? > 0,
            Err(RateError::SeveralSolutions | RateError::Complete) => true,
        };
        if is_solvable {
            self.advance(&grid, None)
        } else {
            Ok(Hint::last("no solution", diagnose(&grid, &self.budget)?))
        }
    }

    /// A single that needs no pencil marks if there is one, and else what `steps` lead to.
    fn advance(&mut self, grid: &Grid, mut steps: Option<Box<Steps>>) -> Result<Hint, Stop> {
        let (order, side) = (grid.order(), grid.order().side());
        let (Candidate { cell, digit }, hint) =
            match (sudoku::hint(grid, &self.budget)?, &mut steps) {
                (sudoku::Hint::NakedSingle { cell, digit }, _) => {
                    let reason = "its row, column and box hold every other digit";
                    let (rule, area) = (
                        ("naked single", "a cell that only one digit fits"),
                        Area::around(order, &[cell]),
                    );
                    Hint::direct(order, Candidate { cell, digit }, rule, &area, reason.to_owned())
                }
                (sudoku::Hint::HiddenSingle { cell, digit, house }, _) => {
                    let reason = format!("{} has no other place in {house}", shown(digit));
                    let (rule, area) = (
                        ("hidden single", "a digit with only one place"),
                        Area::of_houses(order, &[house]),
                    );
                    Hint::direct(order, Candidate { cell, digit }, rule, &area, reason)
                }
                (sudoku::Hint::Trial { .. }, Some(steps)) => {
                    let (placed, taken) = up_to_a_placement(steps)?;
                    (placed, Hint::of_steps(placed, &taken))
                }
                (sudoku::Hint::Trial { cell, digit, candidates }, None) => {
                    let others = candidates.into_iter().filter(|&other| other != digit).map(shown);
                    let others = Vec::from_iter(others).join(" or ");
                    let reason =
                        format!("no single is left, and {others} here leads to a contradiction");
                    let (rule, area) = (
                        ("trial", "of each candidate of a cell that has few"),
                        Area::around(order, &[cell]),
                    );
                    Hint::direct(order, Candidate { cell, digit }, rule, &area, reason)
                }
                (sudoku::Hint::Choice { cell, digits }, _) => {
                    let (cell, [a, b]) = (cell_name(cell, side), digits.map(shown));
                    let reason = format!("no single is left, and {cell} can be {a} or {b}");
                    return Ok(Hint::last("several solutions", reason));
                }
                (sudoku::Hint::Complete, _) => {
                    return Ok(Hint::last("complete", "the grid is full and correct".to_owned()));
                }
                (fault, _) => unreachable!("hints keep a grid's solutions, yet found {fault:?}"),
            };
        let next = grid.with(cell, digit);
        if next.cells().contains(&0) {
            steps.iter_mut().for_each(|steps| steps.place(cell, digit));
            self.course = Course::Sound(next, steps);
        }
        Ok(hint)
    }
}

/// The next digit that `steps` place, and the steps that it takes.
fn up_to_a_placement(steps: &mut Steps) -> Result<(Candidate, Vec<Step>), Stop> {
    let mut taken: Vec<Step> = Vec::new();
    loop {
        let step = taken.push_mut(steps.next().expect("a blank takes a step")?);
        let placed = step.placements().next();
        if let Some(placed) = placed {
            return Ok((placed, taken));
        }
    }
}

/// Steps in words. Each of several has a label, which a player can stop at and work the rest out.
fn told(steps: &[Step]) -> String {
    let labelled = |step: &Step| {
        let title = step.technique().title();
        match refuted(step) {
            Some(Candidate { cell, digit, .. }) => {
                format!("({title}: a trial of {digit} in {}) {step}", cell_name(cell, 9))
            }
            None => format!("({title}) {step}"),
        }
    };
    match steps {
        [only] => only.to_string(),
        several => Vec::from_iter(several.iter().map(labelled)).join(" "),
    }
}

/// The candidate that a chain tries, if it is told as a contradiction and so removes it.
fn refuted(step: &Step) -> Option<Candidate> {
    let branches = if step.picture().chain.is_empty() { step.branches() } else { Vec::new() };
    let start = branches.first()?.first()?;
    let is_one_trial = start.is_on && branches.iter().all(|branch| branch[0] == *start);
    step.eliminations().find(|&removed| is_one_trial && removed == start.candidate)
}
