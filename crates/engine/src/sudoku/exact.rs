//! The default method: a solution, how many there are, and the grade.

use super::board::Board;
use super::lanes::{self, Node, Sharing, Sifted};
use super::learn::Learner;
use super::rules::{Grade, Grid};
use super::tally::{Answer, Tally};
use super::{singles, spread};
use crate::simd::Backend;
use crate::{Budget, Stop};

/// Fewer puzzles than this leave too many lanes idle.
const FEWEST_SIDE_BY_SIDE: usize = 32;

/// Solves and grades `puzzle`, and counts its solutions up to `limit`, or to 1 if that is 0. A limit
/// of 2 tells whether the solution is the only one.
///
/// Fails if the budget runs out before a solution is found or ruled out.
pub fn solve(puzzle: &Grid, limit: u64, budget: &Budget) -> Result<Answer, Stop> {
    solve_on(Backend::best(), puzzle, limit, budget)
}

/// [`solve`] with a chosen back end.
pub fn solve_on(
    backend: Backend,
    puzzle: &Grid,
    limit: u64,
    budget: &Budget,
) -> Result<Answer, Stop> {
    let (limit, mut first) = (limit.max(1), None);
    let keep_first = &mut |solution| _ = first.get_or_insert(solution);
    let (tally, grade) = match puzzle.as_classic() {
        Some(cells) => spread::solve(backend, cells, limit, budget, keep_first),
        None => learn(puzzle, limit, &budget.restarted(), keep_first),
    };
    Tally { first, ..tally }.answer(limit, grade)
}

/// Does what [`solve`] does for each of `puzzles`, on this thread. With AVX-512, 9x9 puzzles are
/// solved side by side in the lanes of a vector, so give it a few hundred or more at a time. The
/// timeout applies to each puzzle.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::{Grid, Order, solve_batch};
///
/// let puzzles = [Grid::empty(Order::CLASSIC), "11..............".parse()?];
/// let answers = solve_batch(&puzzles, 100, &Budget::default());
/// assert_eq!(answers[0].clone()?.count, 100);
/// assert_eq!(answers[1].clone()?.solution, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_batch<'a>(
    puzzles: impl IntoIterator<Item = &'a Grid>,
    limit: u64,
    budget: &Budget,
) -> Vec<Result<Answer, Stop>> {
    solve_batch_on(Backend::best(), puzzles, limit, budget)
}

/// [`solve_batch`] with a chosen back end.
pub fn solve_batch_on<'a>(
    backend: Backend,
    puzzles: impl IntoIterator<Item = &'a Grid>,
    limit: u64,
    budget: &Budget,
) -> Vec<Result<Answer, Stop>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    // Spreading a grid over vectors is the faster way, unless it leaves half of each unused or has
    // no shuffles to do it with.
    if matches!(backend.width(), None | Some(512)) && puzzles.len() >= FEWEST_SIDE_BY_SIDE {
        return solve_side_by_side(backend, &puzzles, limit, budget);
    }
    puzzles.iter().map(|puzzle| solve_on(backend, puzzle, limit, budget)).collect()
}

/// [`solve_batch`], with a lane for each 9x9 puzzle.
pub(super) fn solve_side_by_side(
    backend: Backend,
    puzzles: &[&Grid],
    limit: u64,
    budget: &Budget,
) -> Vec<Result<Answer, Stop>> {
    let limit = limit.max(1);
    let classic: Vec<_> = puzzles.iter().filter_map(|puzzle| puzzle.as_classic()).collect();
    let answers = solve_classic(backend, &classic, limit, budget);
    if answers.len() == puzzles.len() {
        return answers;
    }
    let mut answers = answers.into_iter();
    let answer = |puzzle: &&Grid| {
        let in_batch = puzzle.as_classic().and_then(|_| answers.next());
        in_batch.unwrap_or_else(|| solve_on(backend, puzzle, limit, budget))
    };
    puzzles.iter().map(answer).collect()
}

fn solve_classic(
    backend: Backend,
    puzzles: &[&[u8; 81]],
    limit: u64,
    budget: &Budget,
) -> Vec<Result<Answer, Stop>> {
    let mut answers = Vec::with_capacity(puzzles.len());
    let (mut hard, mut roots) = (Vec::new(), Vec::new());
    lanes::sift(backend, puzzles, &mut |sifted| match sifted {
        Sifted::Solved(grade, solution) => {
            answers
                .push(Tally { first: Some(solution), count: 1, stop: None }.answer(limit, grade));
        }
        Sifted::Open(node) => {
            hard.push(answers.len());
            roots.push(*node);
            // The search below gives the answer that takes this place.
            answers.push(Err(Stop::Cancelled));
        }
    });

    let mut firsts = vec![None; roots.len()];
    let searches =
        lanes::search(backend, &roots, limit, Sharing::Allowed, budget, &mut |root, node| {
            firsts[root].get_or_insert_with(|| lanes::grid(node));
        });
    // Lanes that share a tree meet its solutions in an order that depends on the batch, so where
    // there may be several, the first is found again by one lane.
    let is_arbitrary =
        |&root: &usize| searches[root].shared && searches[root].count >= limit.min(2);
    let again: Vec<usize> = (0..roots.len()).filter(is_arbitrary).collect();
    let again_roots: Vec<Node> = again.iter().map(|&root| roots[root]).collect();
    lanes::search(backend, &again_roots, 1, Sharing::Forbidden, budget, &mut |index, node| {
        firsts[again[index]] = Some(lanes::grid(node));
    });

    for ((index, first), search) in hard.into_iter().zip(firsts).zip(searches) {
        let tally = Tally { first, count: search.count, stop: search.stop };
        answers[index] = tally.answer(limit, Grade::Hard);
    }
    answers
}

/// Hands up to `limit` solutions of a puzzle of any order to `visit`.
fn learn(
    puzzle: &Grid,
    limit: u64,
    budget: &Budget,
    mut visit: impl FnMut(Grid),
) -> (Tally, Grade) {
    let mut tally = Tally::default();
    let Ok(mut board) = Board::new(puzzle) else { return (tally, Grade::Hard) };
    let grade = singles::fill(&mut board);
    if grade != Grade::Hard {
        visit(board.grid);
        return (Tally { count: 1, ..tally }, grade);
    }
    let mut learner = Learner::new(puzzle.order(), &board.options());
    while tally.count < limit {
        match learner.next_solution(budget) {
            Ok(Some(solution)) => visit(solution),
            Ok(None) => break,
            Err(stop) => return (Tally { stop: Some(stop), ..tally }, grade),
        }
        tally.count += 1;
    }
    (tally, grade)
}

/// Hands the solutions of `puzzle` to `visit`, up to `limit` of them, and returns how many that was.
/// Their order depends on the puzzle alone.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::solutions;
///
/// let mut all = Vec::new();
/// solutions(&"1234............".parse()?, u64::MAX, &Budget::default(), |grid| all.push(grid))?;
/// assert_eq!(all.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions(
    puzzle: &Grid,
    limit: u64,
    budget: &Budget,
    mut visit: impl FnMut(Grid),
) -> Result<u64, Stop> {
    let (tally, _) = match puzzle.as_classic() {
        _ if limit == 0 => return Ok(0),
        Some(cells) => spread::solve(Backend::best(), cells, limit, budget, &mut visit),
        None => learn(puzzle, limit, budget, visit),
    };
    tally.stop.map_or(Ok(tally.count), Err)
}
