//! The eight symmetries of the board, and how a count of the empty board uses them.
//!
//! The **cross** is the two ranks and two files on either side of the middle. Every symmetry maps
//! it to itself, so it is enough to complete one of each orbit of the ways to put queens on it, and
//! to multiply. The borders would do as well for that, but queens near the middle attack more
//! squares, and the search that is left has less than half as many nodes.

use super::backtrack::attack;
use super::free::Free;
use super::{Solution, Square};
use crate::{Budget, Stop};

/// A symmetry, as three bits: flip the ranks, flip the files, then exchange the two.
type Symmetry = u8;

const HALF_TURN: Symmetry = 0b011;
const QUARTER_TURN: Symmetry = 0b101;

fn image(Square { rank, file }: Square, symmetry: Symmetry, size: u32) -> Square {
    let flip = |line, bit| if symmetry & bit == 0 { line } else { size - 1 - line };
    let (rank, file) = (flip(rank, 1), flip(file, 2));
    if symmetry & 4 == 0 { Square { rank, file } } else { Square { rank: file, file: rank } }
}

/// The middle lines that a count of the empty board fills first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Middle {
    Cross,
    /// Only the cross's two ranks, which the first four symmetries map to themselves.
    Ranks,
}

/// If the sorted `queens` are the least of their images under the first so many `symmetries`, how
/// many different images they have.
fn orbit(queens: &[Square], size: u32, symmetries: Symmetry) -> Option<u64> {
    let mut unmoved = 0;
    for symmetry in 0..symmetries {
        let mut moved: Vec<_> = queens.iter().map(|&queen| image(queen, symmetry, size)).collect();
        moved.sort_unstable();
        if moved[..] < *queens {
            return None;
        }
        unmoved += u64::from(moved == queens);
    }
    Some(u64::from(symmetries) / unmoved)
}

impl Solution {
    /// If this is the first in order among its rotations and reflections, and so stands for their
    /// fundamental solution, how many different ones there are.
    pub fn fundamental(&self) -> Option<usize> {
        orbit(&self.squares().collect::<Vec<_>>(), self.0.len() as u32, 8).map(|size| size as usize)
    }
}

/// One of each orbit of the ways to fill the middle, in order, with the size of the orbit.
pub(super) fn fillings(middle: Middle, size: u32) -> Vec<(Vec<Square>, u64)> {
    let symmetries = if middle == Middle::Cross { 8 } else { 4 };
    let low = (size / 2).saturating_sub(1);
    let mut ways = vec![Vec::new()];
    for turn in (0..symmetries).step_by(4) {
        for line in [low, size - 1 - low] {
            let on_line = |file| image(Square { rank: line, file }, turn, size);
            let mut longer = Vec::new();
            for queens in ways {
                if (0..size).any(|file| queens.contains(&on_line(file))) {
                    longer.push(queens);
                    continue;
                }
                let open = |new: &Square| queens.iter().all(|&old| !attack(old, *new));
                let squares = (0..size).map(on_line).filter(open);
                longer.extend(squares.map(|new| [&queens[..], &[new]].concat()));
            }
            ways = longer;
        }
    }
    let least = |mut queens: Vec<Square>| {
        queens.sort_unstable();
        orbit(&queens, size, symmetries).map(|orbit| (queens, orbit))
    };
    ways.into_iter().filter_map(least).collect()
}

/// The number of pairs of a solution that has `queens` and a symmetry, other than the identity,
/// that leaves it unchanged. `rest` is what those queens leave of an empty board.
pub(super) fn fixed_pairs(queens: &[Square], rest: &Free, budget: &Budget) -> Result<u64, Stop> {
    if rest.size == 1 {
        return Ok(7);
    }
    // No reflection leaves a larger solution unchanged: a queen would attack its own image.
    let mut pairs = 0;
    for (turn, times) in [(HALF_TURN, 1), (QUARTER_TURN, 2)] {
        let mut added: Vec<_> =
            queens.iter().flat_map(|&queen| images(queen, turn, rest.size)).collect();
        added.retain(|image| !queens.contains(image));
        added.sort_unstable();
        added.dedup();
        if let Some(rest) = rest.with(&added) {
            pairs += times * unchanged_by(turn, &rest, budget)?;
        }
    }
    Ok(pairs)
}

/// A square, and the others that repeating a turn takes it to.
fn images(first: Square, turn: Symmetry, size: u32) -> impl Iterator<Item = Square> {
    let next = move |&last: &Square| Some(image(last, turn, size)).filter(|&to| to != first);
    std::iter::successors(Some(first), next)
}

/// Counts completions by adding each queen together with its images.
fn unchanged_by(turn: Symmetry, free: &Free, budget: &Budget) -> Result<u64, Stop> {
    let Some(&rank) = free.ranks.first() else { return Ok(1) };
    budget.check()?;
    let mut count = 0;
    for queen in free.open_on_rank(rank) {
        if let Some(rest) = free.with(&Vec::from_iter(images(queen, turn, free.size))) {
            count += unchanged_by(turn, &rest, budget)?;
        }
    }
    Ok(count)
}
