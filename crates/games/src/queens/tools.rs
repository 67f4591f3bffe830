//! The N-Queens paper's search, step by step. Its other functions are in
//! [`engine::queens::backtrack`](puzzledb_engine::queens::backtrack).

use std::ops::ControlFlow;

use puzzledb_engine::queens::backtrack::{self, Verdict};
use puzzledb_engine::queens::{Position, Square};

pub use super::puzzle::DEFAULT_SIZE;
use crate::model::{Error, Result};

/// The queens of a partial solution, in the order that they are written: `a1 e2` or `["a1","e2"]`.
/// It fails unless they are on a board of this size.
pub fn parse_partial(size: usize, text: &str) -> Result<Vec<Square>> {
    let queens = Square::parse_list(text).map_err(Error::input)?;
    Position::new(size, queens.clone()).map_err(Error::input)?;
    Ok(queens)
}

/// Queens as [`parse_partial`] reads them.
pub fn write_partial(queens: &[Square]) -> String {
    queens.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// The paper's search from a partial solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The size of the board.
    pub size: usize,
    /// The queens that it starts with.
    pub queens: Vec<Square>,
    /// Whether to stop at the first solution.
    pub first: bool,
    /// Whether to leave out the nodes that are abandoned.
    pub no_abandoned: bool,
}

/// A node of the search tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Node<'a> {
    /// How many queens the search has added.
    pub depth: usize,
    /// All the queens, in the order that they were placed.
    pub queens: &'a [Square],
    /// What the paper's `examine` says of them.
    pub verdict: Verdict,
}

/// The size of a search, nodes that were left out included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Traced {
    /// All the nodes.
    pub nodes: u64,
    /// Those that were abandoned.
    pub abandoned: u64,
    /// Those that are solutions.
    pub solutions: u64,
}

impl Trace {
    /// The whole search from these queens.
    pub fn new(size: usize, queens: Vec<Square>) -> Self {
        Self { size, queens, first: false, no_abandoned: false }
    }

    /// Shows `visit` each node, depth first.
    pub fn each(&self, mut visit: impl FnMut(Node) -> Result<()>) -> Result<Traced> {
        let mut traced = Traced::default();
        let end = backtrack::trace(self.size, &self.queens, &mut |queens, verdict| {
            traced.nodes += 1;
            traced.abandoned += u64::from(verdict == Verdict::Abandon);
            traced.solutions += u64::from(verdict == Verdict::Accept);
            let depth = queens.len() - self.queens.len();
            let is_hidden = self.no_abandoned && verdict == Verdict::Abandon && depth > 0;
            match if is_hidden { Ok(()) } else { visit(Node { depth, queens, verdict }) } {
                Ok(()) if !self.first || traced.solutions == 0 => ControlFlow::Continue(()),
                end => ControlFlow::Break(end),
            }
        });
        end.break_value().transpose().map(|_| traced)
    }

    /// Shows `visit` each line of the tree, drawn as text.
    pub fn draw(&self, mut visit: impl FnMut(&str) -> Result<()>) -> Result<Traced> {
        let mut lasts = Vec::new();
        self.each(|node| visit(&self.line(node.queens, node.verdict, &mut lasts)))
    }

    /// A node of the tree. `lasts` says of each node above it whether it is its parent's last.
    fn line(&self, partial: &[Square], verdict: Verdict, lasts: &mut Vec<bool>) -> String {
        let Some((&queen, added)) = partial[self.queens.len()..].split_last() else {
            let root =
                if partial.is_empty() { "empty board".to_owned() } else { write_partial(partial) };
            return format!("{root} {verdict}");
        };
        let earlier = &partial[..partial.len() - 1];
        let attacker = |square| earlier.iter().find(|&&other| backtrack::attack(square, other));
        let mut siblings = (queen.file + 1..self.size as u32).map(|file| Square { file, ..queen });
        let is_last = siblings.all(|sibling| self.no_abandoned && attacker(sibling).is_some());
        lasts.truncate(added.len());
        let stems: String = lasts.iter().map(|&last| if last { "   " } else { "│  " }).collect();
        lasts.push(is_last);
        let remark = match attacker(queen) {
            Some(attacker) => format!(", attacked by {attacker}"),
            None if verdict == Verdict::Accept => format!(": {}", write_partial(partial)),
            None => String::new(),
        };
        format!("{stems}{}─ {queen} {verdict}{remark}", if is_last { '└' } else { '├' })
    }
}
