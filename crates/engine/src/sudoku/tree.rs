//! The paper's section 2.3: explore the tree of grids, depth first or breadth first.
//!
//! As the paper advises, singles are filled in at each node. The two walks differ only in which end
//! of the queue they take the next node from.

use std::collections::VecDeque;

use super::board::Board;
use super::rules::{Grade, Grid, digits};
use super::singles;
use super::tally::{Answer, Tally};
use crate::{Budget, Stop};

/// The most grids that may wait in the queue. A sparse puzzle gets there long before breadth-first
/// search reaches a solution, and more room would only put off the failure.
const LONGEST_QUEUE: usize = 250_000;

/// The order in which the tree is explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// The newest grid first.
    DepthFirst,
    /// The oldest grid first.
    BreadthFirst,
}

/// Shows up to `limit` solutions to `visit`. Also returns the number of nodes visited.
pub fn explore(
    puzzle: &Grid,
    walk: Walk,
    limit: u64,
    budget: &Budget,
    mut visit: impl FnMut(&Grid),
) -> (Result<Answer, Stop>, u64) {
    let mut queue: VecDeque<Board> = Board::new(puzzle).into_iter().collect();
    let mut tally = Tally::default();
    let mut grade = None;
    let mut states = 0;
    while tally.count < limit.max(1) && tally.stop.is_none() {
        let next = match walk {
            Walk::DepthFirst => queue.pop_back(),
            Walk::BreadthFirst => queue.pop_front(),
        };
        let Some(mut board) = next else { break };
        states += 1;
        grade = grade.or(Some(singles::fill(&mut board)));
        let Some(mut moves) = fewest_moves(&board) else {
            visit(&board.grid);
            tally.count += 1;
            tally.first.get_or_insert(board.grid);
            continue;
        };
        if walk == Walk::DepthFirst {
            moves.reverse();
        }
        for (cell, digit) in moves {
            let mut child = board.clone();
            child.place(cell, digit);
            queue.push_back(child);
        }
        let bytes = queue.len() * (size_of::<Board>() + puzzle.cells().len());
        let bytes = if queue.len() > LONGEST_QUEUE { usize::MAX } else { bytes };
        tally.stop = budget.check().and(budget.fits(bytes)).err();
    }
    (tally.answer(limit, grade.unwrap_or(Grade::Hard)), states.max(1))
}

/// The shortest list of moves of which every solution plays exactly one: the candidates of a cell,
/// or the places of a digit in a house. A complete board has no such list.
fn fewest_moves(board: &Board) -> Option<Vec<(usize, u8)>> {
    let cell = board.blanks().min_by_key(|&cell| board.candidates(cell).count_ones())?;
    let mut moves: Vec<_> = digits(board.candidates(cell)).map(|digit| (cell, digit)).collect();
    for house in 0..board.layout.houses.len() {
        if moves.len() <= 2 {
            break;
        }
        for digit in digits(board.missing(house)) {
            if board.places(house, digit).count() < moves.len() {
                moves = board.places(house, digit).map(|cell| (cell, digit)).collect();
            }
        }
    }
    Some(moves)
}
