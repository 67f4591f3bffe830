//! Judging answers from the rules alone, with none of the solvers' code.

use std::collections::HashMap;

use super::{Position, Square};

/// Why some queens are not a solution of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A queen is off the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// Two queens share the named line.
    #[error("{0} and {1} attack each other along a {2}")]
    Attack(Square, Square, &'static str),
    /// A queen of the position is not there.
    #[error("the placed queen {0} is missing")]
    Missing(Square),
    /// There are too few queens.
    #[error("there {} {found} {}, expected {expected}", if *found == 1 { "is" } else { "are" }, if *found == 1 { "queen" } else { "queens" })]
    Incomplete {
        /// The number of queens.
        found: usize,
        /// The size of the board.
        expected: usize,
    },
}

/// Judges `queens`, in any order, as a solution of `position`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::queens::{Position, Square, check};
///
/// let fault = check::solution(&Position::empty(4)?, &Square::parse_list("b1 d2 c3 a4")?);
/// assert_eq!(fault.unwrap_err().to_string(), "d2 and c3 attack each other along a diagonal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solution(position: &Position, queens: &[Square]) -> Result<(), Fault> {
    let size = position.size();
    if let Some(&off) = queens.iter().find(|queen| queen.rank.max(queen.file) as usize >= size) {
        return Err(Fault::OffBoard(off));
    }
    peace(queens)?;
    let mut sorted = queens.to_vec();
    sorted.sort_unstable();
    match position.queens().iter().find(|placed| sorted.binary_search(placed).is_err()) {
        Some(&placed) => Err(Fault::Missing(placed)),
        None if queens.len() < size => {
            Err(Fault::Incomplete { found: queens.len(), expected: size })
        }
        None => Ok(()),
    }
}

/// Finds the first queen that attacks an earlier one.
pub fn peace(queens: &[Square]) -> Result<(), Fault> {
    let mut first: Option<(usize, Fault)> = None;
    let mut holders = HashMap::with_capacity_and_hasher(queens.len(), rustc_hash::FxBuildHasher);
    for (line, by_rank, by_file) in
        [("rank", 1, 0), ("file", 0, 1), ("diagonal", 1, 1), ("diagonal", 1, -1)]
    {
        holders.clear();
        let before = first.as_ref().map_or(queens.len(), |(index, _)| *index);
        for (index, &queen) in queens[..before].iter().enumerate() {
            let number = by_rank * i64::from(queen.rank) + by_file * i64::from(queen.file);
            if let Some(holder) = holders.insert(number, queen) {
                first = Some((index, Fault::Attack(holder, queen, line)));
                break;
            }
        }
    }
    first.map_or(Ok(()), |(_, fault)| Err(fault))
}

/// The number of solutions, by trying every order of the free files. `None` past 10 free ranks
/// or a size of 1,000, where that is slow.
pub fn recount(position: &Position) -> Option<u64> {
    fn orders(ranks: &[u32], files: &[u32], placed: &[Square], added: &mut Vec<Square>) -> u64 {
        let Some((&rank, ranks)) = ranks.split_first() else { return 1 };
        let mut count = 0;
        for &file in files {
            let reaches = |other: &Square| {
                other.file == file || other.file.abs_diff(file) == other.rank.abs_diff(rank)
            };
            if !added.iter().chain(placed).any(reaches) {
                added.push(Square { rank, file });
                count += orders(ranks, files, placed, added);
                added.pop();
            }
        }
        count
    }
    let (size, placed) = (position.size(), position.queens());
    if peace(placed).is_err() {
        return Some(0);
    }
    if size > placed.len() + 10 || size > 1000 {
        return None;
    }
    let free = |line_of: fn(&Square) -> u32| -> Vec<u32> {
        (0..size as u32).filter(|&line| placed.iter().all(|queen| line_of(queen) != line)).collect()
    };
    Some(orders(&free(|queen| queen.rank), &free(|queen| queen.file), placed, &mut Vec::new()))
}
