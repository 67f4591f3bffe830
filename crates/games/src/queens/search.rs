//! The search that a person would make, which gives a position its level and its trace.
//!
//! It takes the empty row or column with the fewest open squares, the first such row before any column,
//! and tries those squares in order. A try is a *guess* unless it is the last one left. A trace must end in
//! its task's answer, so it passes over the tries that would lead to another solution.

use puzzledb_engine::queens::{Position, Square, check};

use crate::game::{Bands, Level};

const GUESSES: Bands = Bands([0, 3, 15, 63]);

/// It gives up past so many guesses, and does not start on a larger board.
const MOST_GUESSES: usize = 500;
pub(super) const LARGEST: usize = 64;

/// The size at which a level is common.
pub(super) fn usual_size(level: Level) -> usize {
    [12, 12, 14, 18, 22][level as usize]
}

pub(super) fn usual_placed(level: Option<Level>, size: usize) -> usize {
    if level == Some(Level::Easy) { size / 2 } else { size / 4 }
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Row(u32),
    Column(u32),
}

impl Line {
    fn has(self, square: Square) -> bool {
        match self {
            Self::Row(rank) => square.rank == rank,
            Self::Column(file) => square.file == file,
        }
    }
}

pub(super) enum Step {
    /// A line's open squares, and the one that is tried first. With none, it is a dead end.
    Look(Line, Vec<Square>, Option<Square>),
    /// A guess is taken back, with the queens after it, for the next square of its line.
    Back { failed: Square, next: Square },
}

pub(super) struct Search {
    size: u32,
    /// Those on the board. They are a solution if there are enough.
    queens: Vec<Square>,
    guesses: usize,
    /// There are none if the placed queens attack each other.
    pub(super) steps: Vec<Step>,
}

impl Search {
    /// `None` if the board is too large.
    pub(super) fn of(position: &Position) -> Option<Self> {
        Self::run(position, Self::fill)
    }

    /// The search that ends in this solution, or with none. `None` too if [`Self::of`] gives up.
    pub(super) fn ending_in(position: &Position, goal: Option<&Position>) -> Option<Self> {
        let plain = Self::of(position).filter(Self::is_finished)?;
        match goal.filter(|&goal| plain.solution().as_ref() != Some(goal)) {
            Some(goal) => Self::run(position, |search, open| search.reach(open, goal.queens())),
            None => Some(plain),
        }
    }

    fn run(position: &Position, fill: impl FnOnce(&mut Self, &[Square]) -> bool) -> Option<Self> {
        let size = (position.size() <= LARGEST).then(|| position.size() as u32)?;
        let mut search = Self { size, queens: Vec::new(), guesses: 0, steps: Vec::new() };
        if check::peace(position.queens()).is_ok() {
            let all = (0..size).flat_map(|rank| (0..size).map(move |file| Square { rank, file }));
            search.queens = position.queens().to_vec();
            let open =
                search.queens.iter().fold(all.collect(), |open: Vec<_>, &it| spared(&open, it));
            fill(&mut search, &open);
        }
        Some(search)
    }

    pub(super) fn level(&self) -> Level {
        GUESSES.level(self.guesses)
    }

    /// Whether it found a solution, or showed that there is none.
    pub(super) fn is_finished(&self) -> bool {
        self.guesses <= MOST_GUESSES
    }

    pub(super) fn solution(&self) -> Option<Position> {
        let size = self.size as usize;
        Position::new(size, self.queens.clone()).ok().filter(|_| self.queens.len() == size)
    }

    /// Whether the queens so far lead to a solution.
    fn fill(&mut self, open: &[Square]) -> bool {
        let Some(line) = self.narrowest(open) else { return true };
        let squares = Vec::from_iter(open.iter().copied().filter(|&square| line.has(square)));
        self.steps.push(Step::Look(line, squares.clone(), squares.first().copied()));
        for (at, &square) in squares.iter().enumerate() {
            let next = squares.get(at + 1).copied();
            self.guesses += usize::from(next.is_some());
            if !self.is_finished() {
                break;
            }
            self.queens.push(square);
            if self.fill(&spared(open, square)) {
                return true;
            }
            self.queens.pop();
            self.steps.extend(next.map(|next| Step::Back { failed: square, next }));
        }
        false
    }

    /// The same on the way to `goal`. Of the squares before its own, it tries those that are seen to fail.
    fn reach(&mut self, open: &[Square], goal: &[Square]) -> bool {
        let Some(line) = self.narrowest(open) else { return true };
        let squares = Vec::from_iter(open.iter().copied().filter(|&square| line.has(square)));
        let Some(own) = squares.iter().position(|it| goal.contains(it)) else { return false };
        let mut failures = Vec::new();
        for &square in &squares[..own] {
            let queens = [&self.queens[..], &[square]].concat();
            let mut branch = Self { queens, guesses: self.guesses + 1, steps: Vec::new(), ..*self };
            if !branch.fill(&spared(open, square)) && branch.is_finished() {
                self.guesses = branch.guesses;
                failures.push((square, branch.steps));
            }
        }
        let tries = Vec::from_iter(failures.iter().map(|it| it.0).chain([squares[own]]));
        self.steps.push(Step::Look(line, squares.clone(), Some(tries[0])));
        for ((failed, steps), &next) in failures.into_iter().zip(&tries[1..]) {
            self.steps.extend(steps.into_iter().chain([Step::Back { failed, next }]));
        }
        self.queens.push(squares[own]);
        self.reach(&spared(open, squares[own]), goal)
    }

    /// `None` if every line has its queen.
    fn narrowest(&self, open: &[Square]) -> Option<Line> {
        let (mut rows, mut columns) = ([0; LARGEST], [0; LARGEST]);
        for square in open {
            rows[square.rank as usize] += 1;
            columns[square.file as usize] += 1;
        }
        let rows = (0..self.size).map(Line::Row).zip(rows);
        let lines = rows.chain((0..self.size).map(Line::Column).zip(columns));
        let empty = lines.filter(|(line, _)| !self.queens.iter().any(|&queen| line.has(queen)));
        empty.min_by_key(|&(_, count)| count).map(|(line, _)| line)
    }
}

/// The open squares that a new queen leaves so.
fn spared(open: &[Square], queen: Square) -> Vec<Square> {
    let is_spared = |square: &Square| {
        let (up, across) = (square.rank.abs_diff(queen.rank), square.file.abs_diff(queen.file));
        up != 0 && across != 0 && up != across
    };
    open.iter().copied().filter(is_spared).collect()
}
