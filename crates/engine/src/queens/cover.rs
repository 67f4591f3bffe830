//! A complete search for boards of any width, as an exact cover.
//!
//! Each free rank and file needs one queen and each diagonal takes at most one. The search keeps
//! the number of open squares on every free line and branches on the line that has fewest, so a
//! forced queen is placed at once and a dead line ends the branch however far away it is.

use std::ops::ControlFlow;

use super::free::Free;
use super::{Solution, Square};
use crate::{Budget, Pace, Rng, Stop};

/// What one open square costs in all the tables.
const BYTES_PER_SQUARE: usize = 48;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// It saw every solution.
    Exhausted,
    /// The visitor had seen enough.
    Satisfied,
    /// It used its nodes.
    Tired,
}

pub(super) struct Cover {
    squares: Vec<Square>,
    /// The lines through each square: rank, file and two diagonals, in one numbering in which the
    /// ranks and files come first.
    lines: Vec<[u32; 4]>,
    /// The squares of each line, in the order in which they are tried.
    members: Vec<Vec<u32>>,
    /// The number of ranks and files.
    needed: usize,
    /// The queens placed by all searches so far.
    pub nodes: u64,
}

/// A line being branched on.
struct Branch {
    line: usize,
    /// The next of its members to try.
    next: usize,
    /// The length of the trail before the branch.
    trail: usize,
}

/// The board in the middle of a search.
struct State {
    open: Vec<bool>,
    /// The open squares on each rank and file, plus [`FILLED`] once it has its queen.
    counts: Vec<u32>,
    /// The squares closed so far, in order, in the first `closed` places.
    trail: Vec<u32>,
    closed: usize,
}

const FILLED: u32 = 1 << 30;

impl Cover {
    pub fn new(free: &Free, budget: &Budget) -> Result<Self, Stop> {
        let width = free.ranks.len();
        // An eighth of the squares are open even between the queens of a nearly full board.
        budget.fits(width.saturating_mul(width) / 8 * (BYTES_PER_SQUARE / 6))?;
        let (mut open, pace) = (0, Pace::new(budget));
        for &rank in &free.ranks {
            pace.spend(width)?;
            open += free.open_on_rank(rank).count();
            budget.fits(open * BYTES_PER_SQUARE)?;
        }
        let mut cover = Self {
            squares: Vec::with_capacity(open),
            lines: Vec::with_capacity(open),
            members: vec![Vec::new(); 2 * width],
            needed: 2 * width,
            nodes: 0,
        };
        let mut numbers = rustc_hash::FxHashMap::default();
        for (row, &rank) in free.ranks.iter().enumerate() {
            budget.check()?;
            for (column, &file) in free.files.iter().enumerate() {
                let square = Square { rank, file };
                if !free.is_open(square) {
                    continue;
                }
                let [rising, falling] = free.diagonals(square).map(|diagonal| {
                    *numbers.entry(diagonal).or_insert_with(|| {
                        cover.members.push(Vec::new());
                        cover.members.len() - 1
                    })
                });
                let lines = [row, width + column, rising, falling];
                lines.iter().for_each(|&line| cover.members[line].push(cover.squares.len() as u32));
                cover.lines.push(lines.map(|line| line as u32));
                cover.squares.push(square);
            }
        }
        Ok(cover)
    }

    /// Makes the next search try squares in a new order.
    pub fn shuffle(&mut self, rng: &mut Rng, budget: &Budget) -> Result<(), Stop> {
        self.reorder(budget, |members| rng.shuffle(members))
    }

    /// Makes the next search start with `solution`, and go on to those nearest it.
    pub fn start_from(&mut self, solution: &Solution, budget: &Budget) -> Result<(), Stop> {
        let is_in = |square: &Square| solution.0[square.rank as usize] == square.file;
        let is_in: Vec<bool> = self.squares.iter().map(is_in).collect();
        self.reorder(budget, |members| members.sort_by_key(|&member| !is_in[member as usize]))
    }

    fn reorder(&mut self, budget: &Budget, mut order: impl FnMut(&mut [u32])) -> Result<(), Stop> {
        let pace = Pace::new(budget);
        self.members[..self.needed].iter_mut().try_for_each(|members| {
            order(members);
            pace.spend(members.len())
        })
    }

    /// Shows `visit` the added queens of each solution, placing at most `nodes` queens in all.
    pub fn search(
        &mut self,
        nodes: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> Result<End, Stop> {
        let (limit, pace) = (self.nodes.saturating_add(nodes), Pace::new(budget));
        let mut state = State {
            open: vec![true; self.squares.len()],
            counts: self.members[..self.needed].iter().map(|line| line.len() as u32).collect(),
            trail: vec![0; self.squares.len() + 1],
            closed: 0,
        };
        let (mut branches, mut queens) = (Vec::<Branch>::new(), Vec::new());
        loop {
            match state.scarcest() {
                None if visit(&queens).is_break() => return Ok(End::Satisfied),
                None | Some((_, 0)) => {}
                Some((line, _)) => branches.push(Branch { line, next: 0, trail: state.closed }),
            }
            // Goes back to the deepest branch that has a square left to try.
            let square = loop {
                let Some(branch) = branches.last_mut() else { return Ok(End::Exhausted) };
                let members = &self.members[branch.line];
                if branch.next > 0 {
                    self.lift(&mut state, members[branch.next - 1], branch.trail);
                    queens.pop();
                }
                let is_open = |&member: &u32| state.open[member as usize];
                if let Some(skipped) = members[branch.next..].iter().position(is_open) {
                    branch.next += skipped + 1;
                    break members[branch.next - 1];
                }
                branches.pop();
            };
            if self.nodes == limit {
                return Ok(End::Tired);
            }
            self.nodes += 1;
            pace.spend(self.needed.max(64))?;
            self.place(&mut state, square);
            queens.push(self.squares[square as usize]);
        }
    }

    fn place(&self, state: &mut State, square: u32) {
        let (lines, before) = (self.lines[square as usize], state.closed);
        for line in lines {
            for &member in &self.members[line as usize] {
                state.trail[state.closed] = member;
                state.closed += usize::from(std::mem::take(&mut state.open[member as usize]));
            }
        }
        for &member in &state.trail[before..state.closed] {
            let [rank, file, ..] = self.lines[member as usize];
            state.counts[rank as usize] -= 1;
            state.counts[file as usize] -= 1;
        }
        lines[..2].iter().for_each(|&line| state.counts[line as usize] += FILLED);
    }

    fn lift(&self, state: &mut State, square: u32, trail: usize) {
        let lines = self.lines[square as usize];
        lines[..2].iter().for_each(|&line| state.counts[line as usize] -= FILLED);
        for &member in &state.trail[trail..state.closed] {
            let [rank, file, ..] = self.lines[member as usize];
            state.open[member as usize] = true;
            state.counts[rank as usize] += 1;
            state.counts[file as usize] += 1;
        }
        state.closed = trail;
    }
}

impl State {
    /// The rank or file without a queen that has the fewest open squares, and how many.
    fn scarcest(&self) -> Option<(usize, u32)> {
        let fewest = self.counts.iter().copied().min().filter(|&fewest| fewest < FILLED)?;
        Some((self.counts.iter().position(|&count| count == fewest)?, fewest))
    }
}
