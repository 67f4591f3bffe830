//! The paper's algorithm, as written: examine a partial solution, and extend it if it may go on.

use std::fmt;
use std::ops::ControlFlow;

use super::cap::{ListError, cap_for, has_room};
use super::{Position, Solution, Square};
use crate::Budget;

/// What [`examine`] says of a partial solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is a solution.
    Accept,
    /// Two queens attack each other.
    Abandon,
    /// It needs more queens.
    Continue,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Accept => "ACCEPT",
            Self::Abandon => "ABANDON",
            Self::Continue => "CONTINUE",
        })
    }
}

/// Whether two queens share a rank, a file or a diagonal.
pub fn attack(a: Square, b: Square) -> bool {
    a.rank == b.rank || a.file == b.file || a.rank.abs_diff(b.rank) == a.file.abs_diff(b.file)
}

/// Judges a partial solution on a board of `size`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::queens::Square;
/// use puzzledb::engine::queens::backtrack::{Verdict, examine, extend};
///
/// let partial = Square::parse_list(r#"["a1","e2","h3","f4"]"#)?;
/// assert_eq!(examine(8, &partial), Verdict::Continue);
/// let verdicts: Vec<_> = extend(8, &partial).map(|longer| examine(8, &longer)).collect();
/// assert_eq!(verdicts[..3], [Verdict::Abandon, Verdict::Abandon, Verdict::Continue]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn examine(size: usize, partial: &[Square]) -> Verdict {
    if (0..partial.len()).any(|k| partial[..k].iter().any(|&other| attack(partial[k], other))) {
        Verdict::Abandon
    } else if partial.len() == size {
        Verdict::Accept
    } else {
        Verdict::Continue
    }
}

/// Copies of a partial solution with one more queen on the first empty rank, once on each file.
pub fn extend(size: usize, partial: &[Square]) -> impl Iterator<Item = Vec<Square>> {
    let lines = (0..=u32::MAX).take(size);
    let empty = lines.clone().find(|&rank| partial.iter().all(|queen| queen.rank != rank));
    lines.filter_map(move |file| Some([partial, &[Square { rank: empty?, file }]].concat()))
}

/// Shows `visit` each node of the search tree below `partial`, parents first, until it breaks.
pub fn trace<B>(
    size: usize,
    partial: &[Square],
    visit: &mut impl FnMut(&[Square], Verdict) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let verdict = examine(size, partial);
    visit(partial, verdict)?;
    if verdict == Verdict::Continue {
        for longer in extend(size, partial) {
            trace(size, &longer, visit)?;
        }
    }
    ControlFlow::Continue(())
}

/// Every solution, in order, if there are at most [`list_cap`](super::list_cap).
pub fn solve(position: &Position, budget: &Budget) -> Result<Vec<Solution>, ListError> {
    cap_for(position)?;
    let (size, mut solutions) = (position.size(), Vec::new());
    let search = trace(size, position.queens(), &mut |partial, verdict| {
        if verdict == Verdict::Accept {
            solutions.push(Solution::of(size, partial.iter().copied()));
        }
        match budget.check() {
            Err(stop) => ControlFlow::Break(stop.into()),
            Ok(()) => has_room(position, solutions.len(), budget)
                .map_or_else(ControlFlow::Break, ControlFlow::Continue),
        }
    });
    search.break_value().map_or(Ok(solutions), Err)
}
