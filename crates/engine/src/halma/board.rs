//! Move generation on any board: a word of bits for each column and each row.

use super::word::{Word, bit, squares};
use super::{Jumps, Position, Square};

const LINES: usize = Position::MAX_SIZE;

/// A board that pawns are put on and lifted from.
pub struct Board {
    size: u32,
    jumps: Jumps,
    /// Bit `y` of `columns[x]` and bit `x` of `rows[y]` say that `(x,y)` has a pawn.
    columns: [u64; LINES],
    rows: [u64; LINES],
    /// On a small board, its quicker rules and the pawns as one word.
    small: Option<Word<u64>>,
    word: u64,
    /// The squares that the pawn under study has reached, laid out as `columns`.
    seen: [u64; LINES],
    /// The same as a list. Jumps reach a quarter of the board at most, which leaves room for steps.
    reached: Box<[Square; Square::COUNT]>,
}

impl Board {
    /// The board of `position`, with its pawns.
    pub fn new(position: &Position) -> Self {
        let mut board = Self {
            size: position.size() as u32,
            jumps: position.jumps(),
            columns: [0; LINES],
            rows: [0; LINES],
            small: Word::new(position),
            word: 0,
            seen: [0; LINES],
            reached: Box::new([Square::default(); Square::COUNT]),
        };
        board.toggle_all(position.pawns());
        board
    }

    /// The board of `position`, bare.
    pub fn empty(position: &Position) -> Self {
        Self::new(&position.with_pawns(&[]))
    }

    /// Puts a pawn on a free square, or lifts it from a taken one.
    #[inline]
    pub(super) fn toggle(&mut self, square: Square) {
        let (x, y) = lines(square);
        self.columns[x] ^= 1 << y;
        self.rows[y] ^= 1 << x;
        self.word ^= bit::<u64>(square);
    }

    /// Puts all these pawns down, or lifts them all.
    #[inline]
    pub fn toggle_all(&mut self, squares: &[Square]) {
        squares.iter().for_each(|&square| self.toggle(square));
    }

    /// The square at an offset, if it is on the board and free.
    pub(super) fn free(&self, square: Square, (dx, dy): (i64, i64)) -> Option<Square> {
        let shifted = (i64::from(square.x) + dx, i64::from(square.y) + dy);
        Square::on(self.size as usize, shifted)
            .filter(|it| self.columns[it.x as usize] >> it.y & 1 == 0)
    }

    /// The squares that the pawn on `from` reaches in one move.
    #[inline]
    pub fn reach(&mut self, from: Square) -> &[Square] {
        let Some(small) = &self.small else { return self.reach_by_lines(from) };
        let reached = squares(small.reach(self.word ^ bit::<u64>(from), bit(from)));
        let mut count = 0;
        for to in reached {
            self.reached[count % Square::COUNT] = to;
            count += 1;
        }
        &self.reached[..count]
    }

    /// The same on any board: the landings of jumps in breadth-first order, then the steps.
    #[inline]
    fn reach_by_lines(&mut self, from: Square) -> &[Square] {
        let mut end = match self.jumps {
            // A short jump passes over another parity class, so the pawn need not be lifted.
            Jumps::Short => self.flood(from, short_jumps),
            Jumps::Long => {
                self.toggle(from);
                let end = self.flood(from, long_jumps);
                self.toggle(from);
                end
            }
        };
        let (x, y) = lines(from);
        let inside = u64::MAX >> (64 - self.size);
        let (column, row) = (!self.columns[x] & inside, !self.rows[y] & inside);
        let Square { x: across, y: up } = from;
        for (is_free, square) in [
            (row << 1 >> x, Square::new(across.wrapping_sub(1), up)),
            (column << 1 >> y, Square::new(across, up.wrapping_sub(1))),
            (row >> 1 >> x, Square::new(across + 1, up)),
            (column >> 1 >> y, Square::new(across, up + 1)),
        ] {
            self.reached[end % Square::COUNT] = square;
            end += is_free as usize & 1;
        }
        &self.reached[1..end]
    }

    /// Lists `from` and then all that chains of jumps reach, and gives the length of the list.
    #[inline]
    fn flood(&mut self, from: Square, jumps: impl Fn(u64, usize) -> u64) -> usize {
        let inside = u64::MAX >> (64 - self.size);
        self.reached[0] = from;
        let (x, y) = lines(from);
        let (mut column, mut row) =
            (jumps(self.columns[x], y) & inside, jumps(self.rows[y], x) & inside);
        if column | row == 0 {
            return 1;
        }
        self.seen[x] = 1 << y;
        let (mut next, mut end, mut at) = (1, 1, (x, y));
        loop {
            while column != 0 {
                self.visit((at.0, column.trailing_zeros() as usize), &mut end);
                column &= column - 1;
            }
            while row != 0 {
                self.visit((row.trailing_zeros() as usize, at.1), &mut end);
                row &= row - 1;
            }
            if next == end {
                break;
            }
            at = lines(self.reached[next % Square::COUNT]);
            column = jumps(self.columns[at.0], at.1) & inside;
            row = jumps(self.rows[at.1], at.0) & inside;
            next += 1;
        }
        self.reached[..end].iter().for_each(|&square| self.seen[lines(square).0] = 0);
        end
    }

    /// Adds a square to the list if it is new, without a branch.
    #[inline]
    fn visit(&mut self, (x, y): (usize, usize), end: &mut usize) {
        self.reached[*end % Square::COUNT] = Square::new(x as u8, y as u8);
        *end += !(self.seen[x % LINES] >> y) as usize & 1;
        self.seen[x % LINES] |= 1 << y;
    }

    /// Plays a legal move, and gives the squares that it visits by the fewest jumps.
    pub(super) fn play(&mut self, from: Square, to: Square) -> Vec<Square> {
        let mut path = vec![to];
        if from.distance() % 2 == to.distance() % 2 {
            // The list is in breadth-first order, so the first square a jump away is the nearest.
            let reached = [&[from], self.reach_by_lines(from)].concat();
            self.toggle(from);
            while let Some(&last) = path.last().filter(|&&last| last != from) {
                let before = reached.iter().find(|&&square| self.is_jump(square, last));
                path.push(*before.expect("the move is legal"));
            }
        } else {
            self.toggle(from);
            path.push(from);
        }
        self.toggle(to);
        path.reverse();
        path
    }

    fn is_jump(&self, from: Square, to: Square) -> bool {
        let jumps = if self.jumps == Jumps::Short { short_jumps } else { long_jumps };
        let (x, y) = lines(from);
        (from.x == to.x && jumps(self.columns[x], y) >> to.y & 1 == 1)
            || (from.y == to.y && jumps(self.rows[y], x) >> to.x & 1 == 1)
    }
}

#[inline]
fn lines(square: Square) -> (usize, usize) {
    (usize::from(square.x) % LINES, usize::from(square.y) % LINES)
}

/// Where short jumps from place `at` land on a line with these pawns.
#[inline]
fn short_jumps(pawns: u64, at: usize) -> u64 {
    let here = 1 << at;
    ((here << 1 & pawns) << 1 | (here >> 1 & pawns) >> 1) & !pawns
}

/// Where long jumps from the free place `at` land on a line with these pawns.
#[inline]
fn long_jumps(pawns: u64, at: usize) -> u64 {
    // Each side is shifted to start at `at`. Its nearest pawn must be alone up to twice as far.
    let (above, below) = (pawns >> at, pawns << (63 - at));
    let (up, down) = (2 * above.trailing_zeros(), 2 * below.leading_zeros());
    let is_up = (above & above.wrapping_sub(1)).trailing_zeros() > up;
    let is_down =
        (down < 64) & (below.wrapping_shr(63u32.wrapping_sub(down)) == 1 << (down / 2 % 64));
    u64::from(is_up).wrapping_shl(up) << at
        | (u64::from(is_down) << 63).wrapping_shr(down) >> (63 - at)
}
